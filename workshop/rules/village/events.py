"""The event pile, and what an event does as it is turned over."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from workshop.rules.refusal import Refused
from workshop.rules.village import facts
from workshop.rules.village.cards import TOP_POSITION, Effect
from workshop.rules.village.draft import Deck, Draft
from workshop.rules.village.referee import protected
from workshop.rules.village.state import Pile, Team, Token, Trade, less


def turn_over(
    pile: Pile, old: str | None, shuffle: Callable[[tuple[str, ...]], tuple[str, ...]]
) -> tuple[str, Pile]:
    """Returns the next event, and the pile after it. Two cards always stay, for a player to peek at."""
    event, cards = pile.cards[0], pile.cards[1:]
    discards = (*pile.discards, old) if old else pile.discards
    return event, Pile(cards + shuffle(discards)) if len(cards) < 2 else Pile(cards, discards)


def choosable(pile: Pile) -> list[str]:
    return sorted({*pile.cards, *pile.discards})


def put_on_top(pile: Pile, event: str) -> Pile:
    if event in pile.cards:
        return Pile((event, *less(pile.cards, event)), pile.discards)
    if event in pile.discards:
        return Pile((event, *pile.cards), less(pile.discards, event))
    raise Refused("village.no.event_not_in_pile", event=event)


def carry_out(draft: Draft, effect: Effect) -> None:
    match effect.kind:
        case "raise_all" | "drop_all":
            _shift_tokens(draft, effect)
        case "steal_card":
            hands = [draft.hand((seat + 1) % len(draft.seats), "resources") for seat in draft.seats]
            taken = [draft.shuffle(hand)[:1] for hand in hands]
            _pass_round(draft, [taken[seat - 1] for seat in draft.seats], -1)
        case "pass_card":
            if any(player.must_give for player in draft.state.players):
                draft.set(phase="giving")
        case "redeal_resources":
            _redeal(draft, "resources")
        case "redeal_projects":
            _redeal(draft, "projects")
        case "catch_up":
            draft.set(catching_up=draft.state.tally.fewest_closed)
            for seat in draft.state.catching_up:
                draft.tell(facts.CaughtUp(seat, draft.draw(seat, "resources", effect.amount)))


def pass_gifts(draft: Draft) -> None:
    _pass_round(draft, [(player.gift,) if player.gift else () for player in draft.state.players], 1)
    for seat in draft.seats:
        draft.set_player(seat, gift=None)
    draft.tell(facts.GiftsPassed())


def _pass_round(draft: Draft, given: Sequence[tuple[str, ...]], by: int) -> None:
    """Passes each seat's `given` cards to its neighbour: 1 is to the left, and -1 to the right."""
    for seat, went in enumerate(given):
        to, giver = (seat + by) % len(given), (seat - by) % len(given)
        for card in went:
            draft.take(seat, "resources", card)
        draft.deal(seat, "resources", given[giver])
        _note(draft, seat, went, given[giver], to, giver)


def _redeal(draft: Draft, deck: Deck) -> None:
    hands = [draft.hand(seat, deck) for seat in draft.seats]
    cards = draft.shuffle(card for hand in hands for card in hand)
    for seat, hand in enumerate(hands):
        dealt, cards = tuple(sorted(cards[: len(hand)])), cards[len(hand) :]
        draft.set_player(seat, **{deck: dealt})
        old, new = Counter(hand), Counter(dealt)
        _note(draft, seat, tuple((old - new).elements()), tuple((new - old).elements()))


def _note(draft: Draft, seat: int, went: tuple[str, ...], came: tuple[str, ...], *neighbours: int) -> None:
    tally = draft.state.tally
    draft.note(seat, Trade(tally.round, tally.event or "", went, came, *neighbours))


def _shift_tokens(draft: Draft, effect: Effect) -> None:
    rising = effect.kind == "raise_all"
    for site in draft.state.board:
        if effect.covers(draft.pack.project[site.id].category) and (
            rising or not protected(draft.pack, site)
        ):
            shift = _raised if rising else _dropped
            shifted = replace(site, teams=tuple(shift(team, effect.amount) for team in site.teams))
            if shifted != site:
                draft.set_site(shifted)
                draft.tell(facts.TokensShifted(site.id, site.missing - shifted.missing))


def _raised(team: Team, amount: int) -> Team:
    tokens, missing = [], team.missing
    for token in team.tokens:
        by = min(amount, missing, TOP_POSITION - token.position)
        tokens.append(Token(token.seat, token.position + by))
        missing -= by
    return replace(team, tokens=tuple(tokens))


def _dropped(team: Team, amount: int) -> Team:
    return replace(team, tokens=tuple(Token(old.seat, max(1, old.position - amount)) for old in team.tokens))
