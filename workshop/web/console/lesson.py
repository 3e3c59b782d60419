"""The console of one lesson: the room at a glance, its plan and its clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from flask import Blueprint, redirect
from msgspec import Meta
from werkzeug import Response

from workshop.lesson import stages
from workshop.lesson.players import people
from workshop.lesson.room import Room
from workshop.model import bell
from workshop.model.clock import Stage
from workshop.model.lesson import Status
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.console import room_page
from workshop.web.live.streams import LivePage
from workshop.web.services import services
from workshop.web.steps import walk
from workshop.web.urls import urls

routes = Blueprint("lesson", __name__, url_prefix="/lesson/<code>")


def room(code: str) -> Room:
    return services().lessons.room(code)


def _open(code: str, shown: LivePage) -> Response:
    return replies.first_view("console/shell.html", shown, title=room(code).lesson.settings.name)


@routes.get("")
def page(code: str) -> Response:
    return _open(code, room_page.of_room(services(), code, replies.language()))


@routes.get("/events")
def events(code: str) -> Response:
    server, language = services(), replies.language()
    return replies.stream(code, lambda: room_page.of_room(server, code, language))


@routes.get("/paper/<int:page>")
def paper_page(code: str, page: int) -> Response:
    return _open(code, room_page.of_paper_tables(services(), code, replies.language(), page))


@routes.get("/paper/<int:page>/events")
def paper_events(code: str, page: int) -> Response:
    server, language = services(), replies.language()
    return replies.stream(code, lambda: room_page.of_paper_tables(server, code, language, page))


@contextmanager
def _going_on(here: Room) -> Iterator[None]:
    """Passes the typed names that the teacher's page listed, if the block moves to another step."""
    before, seen = here.lesson.place, visitor.field("names_seen", int | None)
    yield
    if here.lesson.place != before:
        people.pass_names(here, seen)


@routes.post("/stage")
def go(code: str) -> Response:
    stage, step = visitor.field("stage", Stage), visitor.field("step", int | None)
    with _going_on(room(code)):
        walk.go(services().step_kinds, room(code), stage, step or 0)
    return replies.done()


@routes.post("/next")
def press_yellow(code: str) -> Response:
    """Does what the yellow button says. A press that was meant for an earlier button does nothing."""
    guidance = walk.guidance(services().step_kinds, room(code), replies.pages())
    if guidance.press.act and visitor.field("at") == guidance.at:
        with _going_on(room(code)):
            guidance.press.act()
    return replies.done()


@routes.post("/back")
def go_back(code: str) -> Response:
    walk.back(services().step_kinds, room(code), replies.pages())
    return replies.done()


def seconds_to_the_bell() -> int | None:
    """Reads the form's seconds to the bell. The browser works them out, since only it knows the time zone."""
    seconds: int | None = visitor.field("bell_in", int | None)
    if seconds is not None and not 0 < seconds <= bell.FURTHEST:
        raise Refused("bell.not_ahead", n=bell.FURTHEST // 3600)
    return seconds


@routes.post("/bell")
def set_bell(code: str) -> Response:
    people.check_open(room(code))
    stages.set_bell(room(code), seconds_to_the_bell())
    return replies.done()


@routes.post("/pause")
def pause(code: str) -> Response:
    stages.pause(room(code), visitor.field("paused", bool))
    return replies.done()


@routes.post("/mute")
def mute(code: str) -> Response:
    stages.mute(room(code), visitor.field("muted", bool))
    return replies.done()


@routes.post("/minutes")
def add_minutes(code: str) -> Response:
    stages.add_minutes(room(code), visitor.field("minutes", Annotated[int, Meta(ge=-60, le=60)]))
    return replies.done()


@routes.post("/last-round")
def call_last_round(code: str) -> Response:
    stages.call_last_round(room(code))
    return replies.done()


@routes.post("/last-round/withdraw")
def withdraw_last_round(code: str) -> Response:
    stages.withdraw_last_round(room(code))
    return replies.done()


@routes.post("/slide")
def show_slide(code: str) -> Response:
    stages.show_slide(room(code), visitor.field("slide", Annotated[int, Meta(ge=0, le=999)]))
    return replies.done()


@routes.post("/lock")
def lock(code: str) -> Response:
    people.lock(room(code), visitor.field("locked", bool))
    return replies.done()


@routes.post("/status")
def set_status(code: str) -> Response:
    status = visitor.field("status", Status)
    stages.set_status(room(code), status)
    return redirect(urls.console(), 303) if status == "aside" else replies.done()


@routes.post("/delete")
def delete(code: str) -> Response:
    services().lessons.delete(code)
    return redirect(urls.console(), 303)
