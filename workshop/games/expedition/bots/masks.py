"""Cards as bits. A set of cards is an int, and within a suit a higher bit is a higher card."""

from collections.abc import Iterable, Iterator

NAMES = {
    1 << place: name
    for place, name in enumerate(
        [f"{colour}{number}" for colour in "BGYP" for number in range(1, 10)] + ["R1", "R2", "R3", "R4"]
    )
}
BITS = {name: bit for bit, name in NAMES.items()}
COLOURS = tuple(0x1FF << 9 * colour for colour in range(4))
ROCKETS = 0xF << 36
SUITS = (*COLOURS, ROCKETS)
DECK = (1 << 40) - 1
SUIT_OF = {card: suit for suit in SUITS for card in NAMES if card & suit}
NUMBER = {card: int(name[1]) for card, name in NAMES.items()}
BELOW = {card: suit & (card - 1) for card, suit in SUIT_OF.items()}
ABOVE = {card: suit & ~(2 * card - 1) for card, suit in SUIT_OF.items()}


def mask(names: Iterable[str]) -> int:
    return sum(BITS[name] for name in names)


def each(cards: int) -> Iterator[int]:
    """Yields the cards of a set, lowest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def highest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def lowest(cards: int) -> int:
    return cards & -cards


def playable(hand: int, led: int) -> int:
    """Returns what a hand may play after the card `led`, which is 0 for the leader."""
    return (led and hand & SUIT_OF[led]) or hand


def best_card(trick: int, led: int) -> int:
    return highest(trick & ROCKETS or trick & SUIT_OF[led])
