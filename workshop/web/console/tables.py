"""What the facilitator does to a table, and to its crew."""

import re
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta

from workshop.lesson import crews, people, play, tables
from workshop.lesson.model import Crew, Table
from workshop.lesson.room import Room
from workshop.packs.box import Mode
from workshop.web import replies, taps, visitor
from workshop.web.console.lesson import room

routes = Blueprint("tables", __name__, url_prefix="/lesson/<code>/tables")


def _table(code: str, number: int) -> tuple[Room, Table]:
    return room(code), room(code).lesson.table(number)


def _crew(code: str, number: int) -> tuple[Room, Crew]:
    here, table = _table(code, number)
    return here, crews.of(here, table)


@routes.post("")
def add(code: str) -> Response:
    tables.add(room(code))
    return replies.done()


@routes.post("/even-out")
def even_out(code: str) -> Response:
    tables.even_out(room(code))
    return replies.done()


@routes.post("/<int:number>")
def tap(code: str, number: int) -> Response:
    return taps.tap(*_table(code, number), facilitator=True)


@routes.post("/<int:number>/remove")
def remove(code: str, number: int) -> Response:
    tables.remove(*_table(code, number))
    return replies.done()


@routes.post("/<int:number>/game")
def set_game(code: str, number: int) -> Response:
    tables.set_game(*_table(code, number), visitor.field("game"), visitor.field("mode", Mode))
    return replies.done()


@routes.post("/<int:number>/stop")
def stop(code: str, number: int) -> Response:
    play.stop(*_table(code, number))
    return replies.done()


@routes.post("/<int:number>/names")
def add_names(code: str, number: int) -> Response:
    text = visitor.field("names")
    names = [name for name in re.split(r"[,，、;；\t\n]", text) if name.strip()]
    people.add_by_name(*_table(code, number), names or [text])
    return replies.done()


@routes.post("/<int:number>/bot")
def add_bot(code: str, number: int) -> Response:
    people.add_bot(*_table(code, number))
    return replies.done()


@routes.post("/<int:number>/crew")
def give_crew(code: str, number: int) -> Response:
    id = visitor.field("crew", Annotated[int, Meta(ge=1, le=10**9)] | None)
    crews.give(*_table(code, number), None if id is None else crews.saved(room(code), id))
    return replies.done()


@routes.post("/<int:number>/crew/name")
def rename_crew(code: str, number: int) -> Response:
    crews.rename(*_crew(code, number), visitor.field("name"))
    return replies.done()


@routes.post("/<int:number>/crew/unlock")
def unlock(code: str, number: int) -> Response:
    crews.unlock(*_crew(code, number), visitor.field("level", int))
    return replies.done()


@routes.post("/<int:number>/crew/reset")
def reset(code: str, number: int) -> Response:
    crews.reset(*_crew(code, number))
    return replies.done()
