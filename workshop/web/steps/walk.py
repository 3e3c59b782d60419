"""Moving through a lesson's plan. `guidance` gives the yellow button, with all that is shown around it."""

import time
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from workshop.ids import RequestId
from workshop.lesson import stages
from workshop.lesson.players import attendance, mending, people, roll_call
from workshop.lesson.room import Room
from workshop.model import bell, prompts
from workshop.model.clock import Stage
from workshop.web import visitor
from workshop.web.contexts import Context
from workshop.web.live.pages import Pages
from workshop.web.steps.kind import Kinds, Panel, Press, Slide, in_charge


class Timing(NamedTuple):
    """How a lesson stands against the bell, in whole minutes."""

    left: int | None  # until the bell, if there is one
    needed: int  # by the rest of the plan
    behind: int = 0  # less than 0 when ahead
    play: int | None = None  # how long play will be, where it is about to give way
    overrun: int = 0  # past the bell, even once play has given all that it may


class Guidance(NamedTuple):
    press: Press
    at: str  # sent with the press, which counts only if the button is still this one
    prompt: prompts.Prompt
    timing: Timing


class Stop(NamedTuple):
    """A step, as the console's list offers it."""

    title: str
    minutes: int
    stage: Stage
    step: int
    reachable: bool
    confirm: str | None


@dataclass(frozen=True, kw_only=True)
class Shown(Context):
    """What the class is looking at."""

    step_title: str
    instruction: str
    progress: str
    slide: Slide | None
    slide_index: int
    slide_count: int
    on_the_projector: Panel | None


def prompt(room: Room, pages: Pages, place: int) -> prompts.Prompt:
    settings = room.lesson.settings
    return prompts.of(settings.plan, place, settings.game, prompts.ways(settings), pages.words)


def shown(kinds: Kinds, room: Room, pages: Pages) -> Shown:
    if room.lesson.status == "ended" and room.lesson.clock.stage != "ceremony":
        ending = pages.macros("projector", "notice").ending
        return Shown(
            step_title="",
            instruction="",
            progress="",
            slide=ending,
            slide_index=0,
            slide_count=1,
            on_the_projector=None,
        )
    kind = in_charge(kinds, room)
    panel = kind.on_the_projector(room)
    deck = [] if panel else kind.slides(room, pages)
    index = min(room.lesson.slide, len(deck) - 1)
    return Shown(
        step_title=prompt(room, pages, room.lesson.place).title,
        instruction=kind.instruction(room, pages),
        progress=kind.progress(room, pages),
        slide=deck[index] if deck else None,
        slide_index=index,
        slide_count=len(deck),
        on_the_projector=panel,
    )


def guidance(kinds: Kinds, room: Room, pages: Pages) -> Guidance:
    place = room.lesson.place
    press = _held_up(room, pages) or in_charge(kinds, room).press(room, pages) or onward(kinds, room, pages)
    return Guidance(press, f"{place}-{press.name}", prompt(room, pages, place), _timing(room))


def _held_up(room: Room, pages: Pages) -> Press | None:
    """Returns the yellow button for a lesson that is ended, put aside, at a roll call or paused."""
    lesson, words = room.lesson, pages.words
    if lesson.status == "ended":
        return Press("results", words("console.exports"), None, note=words("console.next.ended"))
    if lesson.status == "aside":
        reopen = partial(stages.set_status, room, "open")
        return Press("reopen", words("console.reopen"), reopen, note=words("console.next.aside"))
    if lesson.admission.roll_call:
        plain = [id for id, (_, doubt) in roll_call.waiting(room).items() if doubt is None]
        label = words("roll_call.go_on", n=len(plain)) if plain else words("console.resume")
        note, seen = words("console.next.roll_call"), " ".join(map(str, plain))
        return Press("roll-call", label, partial(let_in_those_seen, room), note=note, seen=seen)
    if lesson.clock.paused:
        resume = partial(stages.pause, room, False)
        return Press("resume", words("console.resume"), resume, note=words("console.next.paused"))
    return None


def let_in_those_seen(room: Room) -> None:
    """Lets in those whose requests were on the page that sent this form."""
    ids = visitor.field("seen").split()
    roll_call.approve_all(room, {RequestId(int(id)) for id in ids if id.isdecimal() and len(id) < 10})


def onward(kinds: Kinds, room: Room, pages: Pages) -> Press:
    """Returns the button that goes to the next step, or after the last to the lesson's end."""
    plan, place = room.lesson.plan, room.lesson.place + 1
    confirm = in_charge(kinds, room).leaving(room, pages)
    if place in (1, plan.play_place) and (press := _unseated(kinds, room, pages)):
        return press
    if place == len(plan.steps):
        return Press("end", pages.words("console.end"), partial(stages.set_status, room, "ended"), confirm)
    return Press("on", prompt(room, pages, place).go, partial(go, kinds, room, *plan.locate(place)), confirm)


def _unseated(kinds: Kinds, room: Room, pages: Pages) -> Press | None:
    """On paper, students do not seat themselves by joining. Only a class has a list to seat them from."""
    lesson, words = room.lesson, pages.words
    here = [player for player in lesson.players.values() if player.status == "here"]
    if lesson.settings.mode != "paper" or any(player.naming.typed_in for player in here):
        return None
    if len(attendance.absent(room)) > len(here):
        seat = partial(_seat_the_class, room)
        return Press("seat", words("attendance.seat_all"), seat, note=words("plan.seat_the_class"))
    if not any(player.table for player in here) and lesson.place + 1 == lesson.plan.play_place:
        return Press(
            "on", words("plan.no_tables"), partial(go, kinds, room, "play"), words("plan.no_tables_confirm")
        )
    return None


def _seat_the_class(room: Room) -> None:
    with room.changing():
        for student in attendance.absent(room):
            attendance.seat(room, student)
        mending.even_out(room)


def go(kinds: Kinds, room: Room, stage: Stage, step: int = 0) -> None:
    people.check_open(room)
    with room.changing() as lesson:
        before = lesson.place
        stages.go(room, stage, step)
        if lesson.place != before:
            in_charge(kinds, room).arrive(room)


def back(kinds: Kinds, room: Room, pages: Pages) -> None:
    """Goes back within the step, or else to the one before it. Never into play, or out of it."""
    lesson = room.lesson
    if in_charge(kinds, room).back(room, pages) or lesson.status != "open":
        return
    if lesson.clock.stage in ("teach", "debrief"):
        with room.changing():
            go(kinds, room, *lesson.plan.locate(lesson.place - 1))
            stages.show_slide(room, len(in_charge(kinds, room).slides(room, pages)) - 1)


def stops(kinds: Kinds, room: Room, pages: Pages) -> list[Stop]:
    """Lists the steps to jump to. Those after play open once it has begun, and those before it then close."""
    lesson, plan = room.lesson, room.lesson.plan
    begun, leaving = lesson.clock.reached("play"), in_charge(kinds, room).leaving(room, pages)
    listed = []
    for place, step in enumerate(plan.steps):
        starts = place == plan.play_place and not begun
        confirm = (
            None if place == lesson.place else pages.words("console.start_confirm") if starts else leaving
        )
        reachable = place >= plan.play_place if begun else place <= plan.play_place
        minutes = round(lesson.clock.allowed["play"] / 60) if step.kind == "play" else step.minutes
        listed.append(
            Stop(prompt(room, pages, place).title, minutes, *plan.locate(place), reachable, confirm)
        )
    return listed


def _timing(room: Room) -> Timing:
    needed = ceil(bell.time_needed(room.lesson) / 60)
    if (outlook := bell.outlook(room.lesson, time.time())) is None:
        return Timing(None, needed)
    behind, play = round(outlook.behind / 60), round(outlook.play / 60)
    gives_way = behind > 0 and outlook.play < room.lesson.clock.allowed["play"]
    given = room.lesson.clock.allowed["play"] - outlook.play
    overrun = max(0, round((outlook.behind - given) / 60)) if outlook.left > 0 else 0
    return Timing(max(0, ceil(outlook.left / 60)), needed, behind, play if gives_way else None, overrun)
