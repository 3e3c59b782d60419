"""The facilitator's hand on the whole room: its stages, its clock and its settings."""

import msgspec
from msgspec.structs import replace

from workshop.box import find
from workshop.lesson.players import attendance, breaks, groups, mending, tables
from workshop.lesson.playing import dealing, play, take_back
from workshop.lesson.room import Room
from workshop.model import names, typed
from workshop.model.clock import STAGES, Stage
from workshop.model.lesson import Status
from workshop.model.settings import LONGEST_STAGE, Settings
from workshop.rules.game import Deal, LastRound
from workshop.rules.refusal import Refused


def go(room: Room, stage: Stage) -> None:
    """Play starts all tables at once, and leaving it stops them."""
    clock = room.lesson.clock
    if stage == clock.stage:
        return
    if clock.reached("play") and STAGES.index(stage) < STAGES.index("play"):
        raise Refused("stages.already_playing")
    if not clock.reached("play") and STAGES.index(stage) > STAGES.index("play"):
        raise Refused("play.not_started")
    with room.changing() as lesson:
        if stage == "play" and not clock.reached("play"):
            _start(room)
        elif stage in ("ceremony", "debrief"):
            _stop_all(room, for_good=stage == "debrief")
        clock.stage, clock.paused, lesson.admission.roll_call = stage, False, False
        lesson.slide, lesson.last_round, lesson.questionnaire.asking = 0, False, None


def _start(room: Room) -> None:
    lesson = room.lesson
    attendance.clear_the_absent(room)
    if lesson.settings.seats_automatically:
        mending.even_out(room)
    occupied = [table for table in lesson.tables.values() if room.members(table)]
    if not occupied:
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
    """To the present stage. A last round that the clock called is withdrawn if there is now time."""
    with room.changing() as lesson:
        clock = lesson.clock
        used = clock.used[clock.stage]
        allowed = max(clock.allowed[clock.stage], used) + 60 * minutes
        if allowed - used > 60 * LONGEST_STAGE:
            raise Refused("stages.too_long", n=LONGEST_STAGE)
        clock.allowed[clock.stage] = max(allowed, used)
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
    """The clock's own calls stand, and so do games that have ended since."""
    with room.changing() as lesson:
        lesson.last_round = False
        _withdraw_needless_calls(room)


def show_slide(room: Room, slide: int) -> None:
    with room.changing() as lesson:
        lesson.slide = max(0, slide)


def set_status(room: Room, status: Status) -> None:
    """Putting a lesson aside keeps its games as they stand. Ending it stops them."""
    with room.changing() as lesson:
        roll_call = lesson.admission.roll_call
        if status == "ended" and lesson.clock.stage == "play":
            go(room, "ceremony")
        if status == "ended":
            _stop_all(room, for_good=True)
            lesson.admission.roll_call, lesson.admission.requests = roll_call, []
        if (lesson.status, status) == ("aside", "open"):
            breaks.release(lesson)
        lesson.status, lesson.clock.paused = status, True


def checked(room: Room, settings: Settings) -> Settings:
    for game in (settings.game, *settings.options, *settings.timers):
        find(room.boxes, game)
    settings = replace(settings, mode=room.boxes[settings.game].playable(settings.mode))
    if settings.minutes.get("play", 0) < 1:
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
    """Games under way keep their setup. Minutes that were added or taken off stay so."""
    with room.changing() as lesson:
        before, settings = lesson.settings, checked(room, settings)
        lesson.settings = settings
        for stage in STAGES:
            lesson.clock.allowed[stage] += 60 * (
                settings.minutes.get(stage, 0) - before.minutes.get(stage, 0)
            )
        for table in lesson.tables.values():
            if not table.lineups and (table.game, table.mode) == (before.game, before.mode):
                tables.set_game(room, table, settings.game, settings.mode)
        if before.school_class != settings.school_class:
            lesson.group_tables = {}
        groups.arrange(room)
        names.settle(lesson)
        if (before.minutes, before.ending) != (settings.minutes, settings.ending):
            _withdraw_needless_calls(room)
