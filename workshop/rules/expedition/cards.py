"""The 40 cards. A card is its id: a suit's letter and a number, such as `G7`."""

from collections.abc import Iterable, Sequence

COLOURS = "BGYP"
ROCKET = "R"
SUITS = COLOURS + ROCKET
COMMANDER_CARD = "R4"

TASK_CARDS = tuple(f"{colour}{number}" for colour in COLOURS for number in range(1, 10))
CARDS = TASK_CARDS + tuple(f"{ROCKET}{number}" for number in range(1, 5))
_PLACE = {card: place for place, card in enumerate(CARDS)}


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """Sorts cards as a player holds them: suit by suit, rockets last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def of_suit(cards: Iterable[str], suit: str) -> tuple[str, ...]:
    return tuple([card for card in cards if card[0] == suit])


def playable(hand: tuple[str, ...], trick: Sequence[str]) -> tuple[str, ...]:
    return (of_suit(hand, trick[0][0]) or hand) if trick else hand


def winning_card(trick: Sequence[str]) -> str:
    return max(of_suit(trick, ROCKET) or of_suit(trick, trick[0][0]))


def tricks_for(seats: int) -> int:
    return len(CARDS) // seats
