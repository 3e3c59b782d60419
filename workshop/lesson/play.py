"""Moves: making them, and taking them back. Each is on disk before it counts."""

from collections.abc import Sequence

from msgspec import Struct

from workshop.lesson import crews, stopwatch
from workshop.lesson.match import Match, Step
from workshop.lesson.model import Table
from workshop.lesson.people import check_open
from workshop.lesson.room import Room
from workshop.rules.game import Entry, LastRound, Move, SeatMove, Stop, Timeout
from workshop.rules.record import read_move
from workshop.rules.refusal import Refused


class Submission(Struct, frozen=True):
    """A tap. Sent again with the same id, it gets the first answer and does nothing more."""

    id: str | None
    decision: str
    seat: int | None = None
    facilitator: bool = False


def _fresh(room: Room, table: Table, submission: Submission) -> Match | None:
    """The game that the tap is for, or None if this very tap has already counted."""
    match = room.latest(table)
    if match is None:
        raise Refused("play.not_started")
    # A tap that counted has changed the decision, unless it was the room's call.
    stale = match.is_stale(submission.decision, submission.seat)
    if (stale or submission.facilitator) and _has_counted(room, table, submission):
        return None
    if stale:
        raise Refused("play.stale")
    check_open(room)
    if room.lesson.clock.paused and not submission.facilitator:
        raise Refused("play.paused")
    if table.lineups[-1].abandoned:
        raise Refused("play.over")
    return match


def _has_counted(room: Room, table: Table, submission: Submission) -> bool:
    return any(
        room.store.has_submission(room.code, lineup.match, submission.id) for lineup in table.lineups[-2:]
    )


def submit(room: Room, table: Table, submission: Submission, fields: dict[str, object]) -> None:
    """The seat is the sender's own, whatever the fields say."""
    match = _fresh(room, table, submission)
    if match is None:
        return
    if match.mode == "phones" and not submission.facilitator:
        if submission.seat is None:
            raise Refused("play.watching")
        fields = {**fields, "seat": submission.seat}
    move = read_move(match.rules, fields)
    allowed = not isinstance(move, SeatMove) if submission.facilitator else isinstance(move, SeatMove | Entry)
    if not allowed:
        raise Refused("play.not_yours")
    make(room, table, move, submission.id)


def is_held(room: Room, table: Table, move: Move) -> bool:
    match, watch = room.live(table), table.stopwatch
    window = match.wait.window if match and match.wait and watch and watch.window_open else None
    return window is not None and isinstance(move, window.holds)


def make(room: Room, table: Table, move: Move, submission: str | None = None) -> None:
    match = room.live(table)
    if match is None:
        raise Refused("play.over")
    after = match.after(move, room.lesson.clock.played)
    if is_held(room, table, move):
        raise Refused("play.window_open")
    if after.result.winners:
        with room.changing(table):
            _keep(room, table, after, submission)
            _unlock_next(room, table, after)
    else:
        _keep(room, table, after, submission)
        room.tell(table, only_a_move=not after.result.over)


def _keep(room: Room, table: Table, match: Match, submission: str | None) -> None:
    with room.store.saving():
        room.store.add_step(room.code, match, submission)
    room.matches[match.id] = match
    stopwatch.follow(room, table)


def _unlock_next(room: Room, table: Table, match: Match) -> None:
    if crew := room.crew(table):
        crews.unlock(room, crew, min(table.lineups[-1].level + 1, match.rules.levels))


def ready(room: Room, table: Table, submission: Submission) -> None:
    if _fresh(room, table, submission) and submission.seat is not None:
        mark_ready(room, table, submission.seat)


def mark_ready(room: Room, table: Table, seat: int) -> None:
    """This seat needs the window no longer."""
    watch = table.stopwatch
    if watch and watch.window_open and seat not in watch.ready:
        with room.changing(table):
            watch.ready.append(seat)
            stopwatch.follow(room, table)


def undo(room: Room, table: Table, submission: Submission) -> None:
    """A player's own last move, if it showed nothing hidden. The facilitator may take back any."""
    match = _fresh(room, table, submission)
    if match is None:
        return
    index = match.last_turn
    if index is None:
        raise Refused("play.nothing_to_undo" if match.rules.undoable else "play.no_undo")
    if not room.may_take_back(table):
        raise Refused("play.over")
    if not (submission.facilitator or match.may_undo(submission.seat)):
        raise Refused("play.cannot_undo")
    with room.changing(table):
        earlier = _go_back(room, table, match, index - 1, submission.id)
        crew, lineup = room.crew(table), table.lineups[-1]
        if crew and match.result.winners and crew.unlocked == lineup.level + 1 > lineup.unlocked > 0:
            crews.reset(room, crew, lineup.unlocked)
        calls = match.steps[index + 1 :]
        then, now = earlier.pace, match.pace
        if then and now and then.turns_left_in_round < now.turns_left_in_round:
            # The call was for the round that is being taken back, not for the one before it.
            calls = tuple(step for step in calls if step.move != LastRound())
        _play_again(
            room, table, earlier, [s for s in calls if s.move in earlier.rules.room_moves(earlier.state)]
        )


def withdraw_last_round(room: Room, table: Table) -> None:
    match = room.live(table)
    if match and LastRound in match.calls:
        index = next(i for i, step in enumerate(match.steps) if step.move == LastRound())
        with room.changing(table):
            watch = table.stopwatch
            _play_again(room, table, _go_back(room, table, match, index - 1), match.steps[index + 1 :])
            table.stopwatch = watch


def _go_back(room: Room, table: Table, match: Match, index: int, submission: str | None = None) -> Match:
    state = room.store.state(room.code, match.id, match.steps[index].number, match.rules)
    earlier = match.back_to(index, state)
    _keep(room, table, earlier, submission)
    return earlier


def _play_again(room: Room, table: Table, match: Match, steps: Sequence[Step]) -> None:
    for step in steps:
        if step.move is not None:
            match = match.after(step.move, step.at)
            _keep(room, table, match, None)


def call(room: Room, table: Table, move: LastRound | Stop | Timeout) -> bool:
    """Makes one of the room's moves, if the table's game takes it now."""
    match = room.live(table)
    if match is None or move not in match.rules.room_moves(match.state):
        return False
    make(room, table, move)
    return True


def stop_once(room: Room, table: Table) -> None:
    """As `stop`, but a paper table may still enter what happened before it."""
    match = room.live(table)
    if match and match.mode == "paper":
        if Stop not in match.calls:
            call(room, table, Stop())
    else:
        stop(room, table)


def stop(room: Room, table: Table) -> None:
    """Ends the game at once. One that has no way to stop, or that all left with no score, is abandoned.

    A paper table may have a last settlement to enter. Stopping it again ends it without that.
    """
    match = room.live(table)
    if not (match or table.dealing):
        return
    with room.changing(table):
        table.dealing = None
        if match and (
            (room.deserted(table) and not any(match.result.scores)) or not call(room, table, Stop())
        ):
            table.lineups[-1].abandoned, table.stopwatch = True, None
