"""The facilitator's controls for the whole room: its place in the plan, its clock and its settings."""

import time

import msgspec
from msgspec.structs import replace

from workshop.box import find
from workshop.lesson.players import attendance, breaks, groups, mending, tables
from workshop.lesson.playing import dealing, play, take_back
from workshop.lesson.room import Room
from workshop.model import bell, names, typed
from workshop.model.clock import STAGES, Stage
from workshop.model.lesson import Status
from workshop.model.plan import LONGEST_STEP
from workshop.model.settings import Settings
from workshop.rules.game import Deal, LastRound
from workshop.rules.refusal import Refused


def go(room: Room, stage: Stage, step: int = 0) -> None:
    """Moves the lesson to one of a stage's steps.

    Play starts all tables at once, and leaving it stops them.
    """
    clock = room.lesson.clock
    if (stage, step) == (clock.stage, clock.step):
        return
    if step not in range(room.lesson.plan.stages.count(stage)):
        raise Refused("plan.no_such_step")
    if clock.reached("play") and STAGES.index(stage) < STAGES.index("play"):
        raise Refused("stages.already_playing")
    if not clock.reached("play") and STAGES.index(stage) > STAGES.index("play"):
        raise Refused("play.not_started")
    with room.changing() as lesson:
        begun = clock.reached("play")
        if stage == "play" and not begun:
            _start(room)
        elif stage in ("ceremony", "debrief"):
            _stop_all(room, for_good=stage == "debrief")
        clock.stage, clock.step, clock.paused, lesson.admission.roll_call = stage, step, False, False
        lesson.slide, lesson.last_round, lesson.questionnaire.asking = 0, False, None
        if stage != "play":
            clock.allowed[stage] = clock.used[stage] + 60 * lesson.step.minutes
        left = bell.time_left(lesson, time.time())
        if left is None or (left <= 0 and not begun):
            clock.bell = time.time() + bell.time_needed(lesson)
        keep_to_the_bell(room)


def set_bell(room: Room, seconds: float | None = None) -> None:
    """Sets the bell so long from now, or else for the plan's end.

    Play gets back what an earlier bell took.
    """
    with room.changing() as lesson:
        clock = lesson.clock
        if seconds is not None and not clock.reached("ceremony"):
            clock.allowed["play"] = max(clock.allowed["play"], 60.0 * lesson.plan.play_minutes)
            clock.timed_by_hand = False
        clock.bell = time.time() + (bell.time_needed(lesson) if seconds is None else seconds)
        keep_to_the_bell(room)
        if clock.stage == "play":
            _withdraw_needless_calls(room)


def keep_to_the_bell(room: Room) -> None:
    """Shortens play, while it runs, by the time that the steps after it would lack before the bell."""
    clock = room.lesson.clock
    outlook = bell.outlook(room.lesson, time.time()) if clock.stage == "play" else None
    if outlook and outlook.play < clock.allowed["play"]:
        with room.changing():
            clock.allowed["play"] = outlook.play


def settle(room: Room) -> None:
    """Ends the paper games whose last scores have not been entered, as they stand."""
    with room.changing():
        _stop_all(room, for_good=True)


def _start(room: Room) -> None:
    lesson = room.lesson
    attendance.clear_the_absent(room)
    if lesson.settings.seats_automatically:
        mending.even_out(room)
    occupied = [table for table in lesson.tables.values() if room.members(table)]
    if not occupied and lesson.settings.mode != "paper":  # printed cards can be played by the clock alone
        raise Refused("stages.nobody")
    for table in occupied:
        dealing.begin(room, table)


def _stop_all(room: Room, for_good: bool) -> None:
    for table in room.lesson.tables.values():
        play.stop_once(room, table)
        if for_good:
            play.stop(room, table)


def pause(room: Room, paused: bool) -> None:
    with room.changing() as lesson:
        lesson.clock.paused = paused
        lesson.admission.roll_call &= paused


def mute(room: Room, muted: bool) -> None:
    with room.changing() as lesson:
        lesson.muted = muted


def add_minutes(room: Room, minutes: int) -> None:
    """Adds minutes to the present step.

    A last round that the clock called is withdrawn if there is now time.
    """
    with room.changing() as lesson:
        clock = lesson.clock
        used = clock.used[clock.stage]
        allowed = max(clock.allowed[clock.stage], used) + 60 * minutes
        if allowed - used > 60 * LONGEST_STEP:
            raise Refused("stages.too_long", n=LONGEST_STEP)
        clock.allowed[clock.stage] = max(allowed, used)
        clock.timed_by_hand |= clock.stage == "play" and minutes > 0
        _withdraw_needless_calls(room)


def _withdraw_needless_calls(room: Room) -> None:
    for table in room.lesson.tables.values():
        if not room.last_round_is_due(table):
            take_back.withdraw_last_round(room, table)


def call_last_round(room: Room) -> None:
    if room.lesson.clock.stage != "play":
        raise Refused("play.not_started")
    with room.changing() as lesson:
        lesson.last_round = True
        for table in lesson.tables.values():
            play.call(room, table, LastRound())


def withdraw_last_round(room: Room) -> None:
    """Withdraws the facilitator's call of the last round.

    The clock's own calls stand, and so do games that have ended since.
    """
    with room.changing() as lesson:
        lesson.last_round = False
        _withdraw_needless_calls(room)


def show_slide(room: Room, slide: int) -> None:
    with room.changing() as lesson:
        lesson.slide = max(0, slide)


def set_status(room: Room, status: Status) -> None:
    """Opens a lesson, puts it aside with its games as they stand, or ends it and stops them."""
    with room.changing() as lesson:
        roll_call = lesson.admission.roll_call
        if status == "ended" and lesson.clock.stage == "play":
            go(room, "ceremony")
        if status == "ended":
            _stop_all(room, for_good=True)
            lesson.admission.roll_call, lesson.admission.requests = roll_call, []
        if (lesson.status, status) == ("aside", "open"):
            breaks.release(lesson)
        if status != "open":
            lesson.remote = None
        lesson.status, lesson.clock.paused = status, True


def checked(room: Room, settings: Settings) -> Settings:
    for game in (settings.game, *settings.options, *settings.timers):
        find(room.boxes, game)
    settings = replace(settings, mode=room.boxes[settings.game].playable(settings.mode))
    if settings.plan.play_minutes < 1:
        raise Refused("stages.no_time")
    settings.check_table_size(room.rules(settings.game, settings.mode))
    if settings.school_class is not None and room.store.school_class(settings.school_class) is None:
        raise Refused("classes.no_such_class")
    if settings.school_class != room.lesson.settings.school_class and (
        room.history.students or room.history.marks
    ):
        raise Refused("classes.already_joined")
    options = {}
    for game in room.boxes:
        rules = room.rules(game)
        valid = settings.options_for(game, rules)
        # Found now, not when the class is waiting to start.
        rules.begin(rules.set_up(Deal(rules.seats[0], "", "", min(1, rules.levels)), valid))
        options[game] = msgspec.to_builtins(valid)
    return replace(
        settings, name=typed.line(settings.name, typed.LONGEST_TITLE, "typed.no_title"), options=options
    )


def change_settings(room: Room, settings: Settings) -> None:
    """Applies new settings.

    Games under way keep their setup. Minutes that were added or taken off stay so.
    """
    with room.changing() as lesson:
        before, settings = lesson.settings, checked(room, settings)
        lesson.settings = settings
        if added := 60 * (settings.plan.play_minutes - before.plan.play_minutes):
            lesson.clock.allowed["play"] += added
            lesson.clock.timed_by_hand |= added > 0 and lesson.clock.reached("play")
        for table in lesson.tables.values():
            if not table.lineups and (table.game, table.mode) == (before.game, before.mode):
                tables.set_game(room, table, settings.game, settings.mode)
        if before.school_class != settings.school_class:
            lesson.group_tables = {}
        groups.arrange(room)
        names.settle(lesson)
        if (before.plan, before.ending) != (settings.plan, settings.ending):
            _withdraw_needless_calls(room)
