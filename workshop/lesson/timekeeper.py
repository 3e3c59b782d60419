"""What the room does by itself as time passes."""

import time
from contextlib import suppress

from workshop.lesson import stages
from workshop.lesson.players import breaks
from workshop.lesson.playing import play, rematch, stopwatch
from workshop.lesson.room import Room, Stopwatch
from workshop.model.lesson import Table
from workshop.model.match import Match
from workshop.rules.game import LastRound, Timeout
from workshop.rules.refusal import Refused

CHECK_EVERY = 0.45  # seconds: every other tick, since timers are whole seconds
CLOCK_WAS_SET = 2  # seconds by which the laptop's clock must jump
EMPTY_SEAT_WAIT = 3  # seconds, so that the others can see whose turn was passed


def catch_up(room: Room) -> None:
    """Brings a loaded lesson's clock up to its last step, since steps are saved more often than the clock."""
    clock = room.lesson.clock
    clock.used["play"] = max([clock.played, *(match.steps[-1].at for match in room.matches.values())])
    for table in room.lesson.tables.values():
        stopwatch.follow(room, table)


class Timekeeper:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._unchecked = 0.0  # seconds of play since the tables' timers were checked
        self._play_was_over = True
        self._trouble: Refused | None = None
        self._booted = time.time() - breaks.uptime()  # by the laptop's clock

    @property
    def trouble(self) -> Refused | None:
        """Returns the refusal that made the timekeeper pause the lesson, if any."""
        return self._trouble if self._room.lesson.clock.paused else None

    def tick(self, seconds: float) -> None:
        room, clock = self._room, self._room.lesson.clock
        self._play_was_over |= clock.stage != "play"
        self._follow_the_laptops_clock()
        if breaks.is_long(room.lesson, room.used_at):
            with suppress(Refused), room.changing() as lesson:  # on a full disk, the next tick tries again
                breaks.after_a_long_one(lesson, room.games_are_over)
        if clock.paused or room.lesson.status != "open":
            with suppress(Refused):
                room.run_clock(0, self._in_use())
            return
        self._trouble = None
        try:
            self._pass(seconds)
        except Refused as refused:
            # Nobody can move, or even pause, on a full disk. Their time must not run meanwhile.
            self._trouble = refused
            room.stop_clock()

    def _follow_the_laptops_clock(self) -> None:
        """Moves the bell when the laptop's clock is set, so that it stays as far away as it was."""
        clock, jump = self._room.lesson.clock, time.time() - breaks.uptime() - self._booted
        if abs(jump) > CLOCK_WAS_SET:
            self._booted += jump
            if clock.bell is not None:
                clock.bell += jump
                self._room.save_soon()

    def _in_use(self) -> bool:
        """Whether a device has it open, or its stage has time left: paper tables need no device."""
        room, clock = self._room, self._room.lesson.clock
        if room.lesson.status != "open" or breaks.uptime() - room.changed_at > breaks.LONGEST_STILLNESS:
            return False
        return bool(room.online) or (
            not clock.paused and clock.used[clock.stage] < clock.allowed[clock.stage]
        )

    def _pass(self, seconds: float) -> None:
        room = self._room
        was_late, was_stopping, was_up = room.too_late, room.stops_soon, room.time_is_up
        room.run_clock(seconds, self._in_use())
        if room.lesson.clock.stage == "play":
            stages.keep_to_the_bell(room)
            late = room.too_late
            if (late, room.stops_soon, room.time_is_up) != (was_late, was_stopping, was_up):
                room.tell()
            self._unchecked += seconds
            if self._unchecked >= CHECK_EVERY or late != was_late:
                passed, self._unchecked = self._unchecked, 0
                _check_tables(room, passed, late)
                self._end_play()

    def _end_play(self) -> None:
        """Begins the ceremony as the last game ends. The facilitator may go back from it for more."""
        over = self._room.play_is_over
        if over and not self._play_was_over:
            stages.go(self._room, "ceremony")
        self._play_was_over = over


def _check_tables(room: Room, seconds: float, late: bool) -> None:
    stopping = room.time_is_up and room.lesson.settings.at_zero == "stop"
    for table in room.lesson.tables.values():
        if stopping:
            play.stop_once(room, table)
        elif match := room.live(table):
            _keep_time(room, table, match, seconds, late)
        elif table.ready:
            rematch.follow(room, table)


def _keep_time(room: Room, table: Table, match: Match, seconds: float, late: bool) -> None:
    if late and room.deserted(table):
        play.stop(room, table)
        return
    if LastRound not in match.calls and (late or (match.pace and room.last_round_is_due(table))):
        play.call(room, table, LastRound())
    if table.mode == "phones" and (watch := room.stopwatches.get(table.number)):
        if _attended(room, table):
            _run_timers(room, table, match, watch)
        else:
            watch.since += seconds
            watch.asked_at = {seat: at + seconds for seat, at in watch.asked_at.items()}
            if watch.half_done is not None:
                watch.half_done += seconds


def _attended(room: Room, table: Table) -> bool:
    """Whether a seated person is online, or only bots play.

    Otherwise the table waits, and is not timed out.
    """
    for player in room.members(table):
        if player.device in room.online and player.seat is not None and not player.automatic:
            return True
    seated = [player for player in room.members(table) if player.seat is not None]
    return bool(seated) and all(player.automatic for player in seated)


def _run_timers(room: Room, table: Table, match: Match, watch: Stopwatch) -> None:
    if match.together or watch.window_open:
        half_done = watch.half_done  # half the table may be done because someone has left
        if stopwatch.follow(room, table) or watch.half_done != half_done:
            room.tell(table)
    now = room.lesson.clock.played
    if watch.window_open or match.wait is None:
        return
    if now < watch.since + 1:
        return  # no timer is shorter, and most tables have just moved
    deadline = stopwatch.deadline(room, table)
    if not any(room.seated(table, seat) for seat in match.wait.seats):
        deadline = watch.since + EMPTY_SEAT_WAIT
    if deadline is not None and now >= deadline:
        play.call(room, table, Timeout())
