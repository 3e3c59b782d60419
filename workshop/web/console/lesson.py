"""The console of one lesson: the room at a glance, its stages and its clock."""

from typing import Annotated

from flask import Blueprint, redirect
from msgspec import Meta
from werkzeug import Response

from workshop.lesson import stages
from workshop.lesson.players import people
from workshop.lesson.room import Room
from workshop.model.clock import Stage
from workshop.model.lesson import Status
from workshop.web import replies, visitor
from workshop.web.console import room_page
from workshop.web.live.streams import LivePage
from workshop.web.projector import slides
from workshop.web.services import services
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


@routes.post("/stage")
def go(code: str) -> Response:
    people.check_open(room(code))
    with room(code).changing():
        stages.go(room(code), visitor.field("stage", Stage))
        people.pass_names(room(code), visitor.field("names_seen", int | None))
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


@routes.post("/slide/turn")
def turn_slide(code: str) -> Response:
    """By steps, so that a clicker's quick presses all count."""
    here, by = room(code), visitor.field("by", Annotated[int, Meta(ge=-1, le=1)])
    last = len(slides.slides(here, replies.pages())) - 1
    stages.show_slide(here, min(min(here.lesson.slide, last) + by, last))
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
