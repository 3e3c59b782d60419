"""Making moves. Each is on disk before it counts."""

from collections.abc import Callable
from typing import cast

from msgspec import Struct

from workshop.lesson.players import tables
from workshop.lesson.players.people import check_open
from workshop.lesson.playing import crews, stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Table
from workshop.model.match import Match
from workshop.rules.game import AddSeat, Entry, LastRound, Move, SeatMove, Simultaneous, Stop, Timeout
from workshop.rules.record import read_move
from workshop.rules.refusal import Refused

Check = Callable[[Match, Move], None]  # may refuse a move for a reason of its own


class Submission(Struct, frozen=True):
    """A tap. Sent again with the same id, it gets the first answer and does nothing more."""

    id: str | None
    decision: str
    seat: int | None = None
    facilitator: bool = False
    after: str | None = None  # the id of the tap that it waited behind


def fresh(room: Room, table: Table, submission: Submission) -> Match | None:
    """Returns the game that a tap is for, or None if the tap has already counted. Refuses a stale one."""
    match = room.latest(table)
    if match is None:
        raise Refused("play.not_started")
    if submission.decision != match.decision and _has_counted(room, table, submission):
        return None
    if match.is_stale(submission.decision, submission.seat, submission.after):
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


def submit(
    room: Room,
    table: Table,
    submission: Submission,
    fields: dict[str, object],
    *,
    only_ask: bool = False,
    check: Check | None = None,
) -> None:
    """Makes a tapped move for the sender's own seat, whatever the fields say. `only_ask` just checks it."""
    match = fresh(room, table, submission)
    if match is None:
        return
    if match.mode == "phones" and not submission.facilitator:
        if submission.seat is None:
            raise Refused("play.watching")
        fields = {**fields, "seat": submission.seat}
    move = read_move(match.rules, fields)
    allowed = not isinstance(move, SeatMove) if submission.facilitator else isinstance(move, SeatMove | Entry)
    if not allowed or isinstance(move, AddSeat):
        raise Refused("play.not_yours")
    if match.together and isinstance(move, SeatMove) and submission.decision != match.decision:
        seen = room.store.state(room.code, match.id, match.step_seen(submission.decision) or 0, match.rules)
        if conflict := cast(Simultaneous, match.rules).conflict(seen, match.state, move):
            raise conflict
    if only_ask:
        match.rules.play(match.state, move)
        return
    if check:
        check(match, move)
    make(room, table, move, submission.id)


def is_held(room: Room, table: Table, move: Move) -> bool:
    match, watch = room.live(table), room.stopwatches.get(table.number)
    window = match.wait.window if match and match.wait and watch and watch.window_open else None
    return window is not None and isinstance(move, window.holds)


def make(room: Room, table: Table, move: Move, submission: str | None = None) -> None:
    match = room.live(table)
    if match is None:
        raise Refused("play.over")
    after = match.after(move, room.lesson.clock.played, submission)
    if is_held(room, table, move):
        raise Refused("play.window_open")
    if after.result.winners and (crew := room.crew(table)):
        with room.changing(table):
            room.commit(table, after, submission)
            crews.win(room, crew, table.lineups[-1].level)
    else:
        room.commit(table, after, submission)
    stopwatch.follow(room, table)


def ready(room: Room, table: Table, submission: Submission, is_ready: bool) -> None:
    """Marks a seat as ready, or as wanting the window.

    Others' moves never make that stale within one game.
    """
    match = room.live(table)
    if match is None or match.step_seen(submission.decision) is None:
        raise Refused("play.stale")
    if submission.seat is None:
        raise Refused("play.watching")
    check_open(room)
    stopwatch.ask(room, table, submission.seat, wanted=not is_ready)


def call(room: Room, table: Table, move: LastRound | Stop | Timeout) -> bool:
    """Makes one of the room's moves, if the table's game takes it now."""
    match = room.live(table)
    if match is None or move not in match.rules.room_moves(match.state):
        return False
    make(room, table, move)
    return True


def may_deal_in(room: Room, table: Table) -> bool:
    match = room.live(table)
    return match is not None and match.mode == "paper" and match.seats < match.rules.seats[-1]


def deal_in(room: Room, player: Player) -> None:
    """Gives a latecomer a seat and a score of their own, in a game that is played with printed cards."""
    table = room.table_of(player)
    if player.seat is not None:
        return
    if not may_deal_in(room, table):
        raise Refused("tables.full", n=table.number)
    with room.changing(table):
        make(room, table, AddSeat())
        tables.sit(room, player, room.matches[table.lineups[-1].match].seats - 1)


def stop_once(room: Room, table: Table) -> None:
    """Stops a game as `stop` does, but a paper table may still enter what happened before it."""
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
        table.dealing, table.ready, table.begins = None, {}, None
        if match and (
            (room.deserted(table) and not any(match.result.scores)) or not call(room, table, Stop())
        ):
            table.lineups[-1].abandoned = True
            stopwatch.follow(room, table)
