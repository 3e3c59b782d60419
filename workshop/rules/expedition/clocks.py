"""Whom the table waits for, and what happens when their time runs out."""

from workshop.rules.expedition.cards import ROCKET, SUITS, playable
from workshop.rules.expedition.moves import Assign, Pick, Play, Sideline
from workshop.rules.expedition.signals import signallers
from workshop.rules.expedition.state import State
from workshop.rules.expedition.tasks import assignees, hand_over_open, unowned
from workshop.rules.game import SeatMove, Wait, Window

TIMERS = {"sideline": 90, "pick": 60, "assign": 90, "solo": 90, "play": 120, "signal_window": 10}


def awaited(state: State) -> Wait | None:
    phase = state.phase
    if phase == "over":
        return None
    step = f"{state.trick_number}/{len(state.trick.cards)}" if phase == "play" else state.tasks_owned
    seats = speakers(state)
    return Wait(
        f"{phase}/{step}", (state.turn,), phase, Window("signal_window", seats, Play) if seats else None
    )


def speakers(state: State) -> tuple[int, ...]:
    """Returns the seats that the next card would cut short: those who may signal, or hand a task over."""
    if not hand_over_open(state):
        return signallers(state)
    owners = {task.owner for task in state.tasks}
    return tuple(seat for seat in range(state.seats) if seat in owners or seat in signallers(state))


def default_move(state: State) -> SeatMove:
    """Returns the move that `timeout` makes for the awaited seat."""
    seat = state.turn
    match state.phase:
        case "sideline":
            return Sideline(seat, state.able[1])
        case "pick":
            return Pick(seat, unowned(state)[0])
        case "assign":
            return Assign(seat, assignees(state)[0])
        case "solo":
            return Assign(seat, min(assignees(state), key=lambda other: not state.answers[other]))
        case _:
            cards = playable(state.hands[seat], state.trick.cards)
            return Play(seat, min(cards, key=lambda card: (card[0] == ROCKET, card[1], SUITS.index(card[0]))))
