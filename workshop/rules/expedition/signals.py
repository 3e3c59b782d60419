"""Signals: the one thing that a player may tell the crew."""

from msgspec.structs import replace

from workshop.rules.expedition.cards import ROCKET, of_suit
from workshop.rules.expedition.facts import Kind, Signalled
from workshop.rules.expedition.missions import first_signal_trick
from workshop.rules.expedition.moves import Signal
from workshop.rules.expedition.state import Shown, State, with_item
from workshop.rules.game import Outcome
from workshop.rules.refusal import Refused


def signal_kind(hand: tuple[str, ...], card: str) -> Kind | None:
    """Returns what showing this card of the hand would say, or None if it may not be shown."""
    if card[0] == ROCKET:
        return None
    colour = of_suit(hand, card[0])
    if len(colour) == 1:
        return "only"
    return "highest" if card == max(colour) else "lowest" if card == min(colour) else None


def signallers(state: State) -> tuple[int, ...]:
    """Returns who may signal now, as far as the table knows, so as not to give away a hand of rockets."""
    if state.trick.cards or "silence" in state.rules or state.phase != "play":
        return ()
    if state.trick_number < first_signal_trick(state.rules):
        return ()
    return tuple(seat for seat, shown in enumerate(state.signals) if shown is None)


def signal_moves(state: State, seat: int) -> list[Signal]:
    if seat not in signallers(state):
        return []
    hand = state.hands[seat]
    return [Signal(seat, card) for card in hand if signal_kind(hand, card)]


def as_heard(state: State, shown: Shown) -> Shown:
    return Shown(shown.card, None) if "static" in state.rules else shown


def signal(state: State, move: Signal) -> Outcome[State]:
    _check_moment(state, move.seat)
    hand = state.hands[move.seat]
    if move.card not in hand:
        raise Refused("expedition.refused.not_in_hand", card=move.card)
    if move.card[0] == ROCKET:
        raise Refused("expedition.refused.signal_rocket")
    kind = signal_kind(hand, move.card)
    if kind is None:
        raise Refused("expedition.refused.signal_middle", card=move.card, suit=move.card[0])
    shown = Shown(move.card, kind)
    state = replace(state, signals=with_item(state.signals, move.seat, shown))
    return Outcome(state, (Signalled(move.seat, move.card, as_heard(state, shown).kind),), revealed=True)


def _check_moment(state: State, seat: int) -> None:
    if "silence" in state.rules:
        raise Refused("expedition.refused.silence")
    if state.phase != "play":
        raise Refused("expedition.refused.signal_early")
    if state.signals[seat] is not None:
        raise Refused("expedition.refused.signal_used")
    if state.trick_number < first_signal_trick(state.rules):
        raise Refused("expedition.refused.delay", n=first_signal_trick(state.rules))
    if state.trick.cards:
        raise Refused("expedition.refused.signal_mid_trick")
