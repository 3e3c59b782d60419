"""What the facilitator does to a table, and to its crew."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta

from workshop.box import Mode
from workshop.ids import TableNumber
from workshop.language import WORDS
from workshop.lesson.players import attendance, mending, people, tables
from workshop.lesson.playing import crews, play
from workshop.lesson.room import Room
from workshop.model import typed
from workshop.model.lesson import Crew, Table
from workshop.web import edits, replies, taps, visitor
from workshop.web.console.lesson import room

routes = Blueprint("tables", __name__, url_prefix="/lesson/<code>/tables")


def _table(code: str, number: TableNumber) -> tuple[Room, Table]:
    return room(code), room(code).lesson.table(number)


def _crew(code: str, number: TableNumber) -> tuple[Room, Crew]:
    here, table = _table(code, number)
    return here, crews.get_or_create(here, table)


@routes.post("")
def add(code: str) -> Response:
    tables.add(room(code))
    return replies.done()


@routes.post("/even-out")
def even_out(code: str) -> Response:
    mending.even_out(room(code))
    return replies.done()


@routes.post("/<int:number>")
def tap(code: str, number: TableNumber) -> Response:
    return taps.tap(*_table(code, number))


@routes.post("/<int:number>/end-turn")
def end_turn(code: str, number: TableNumber) -> Response:
    return taps.end_turn(*_table(code, number))


@routes.post("/<int:number>/remove")
def remove(code: str, number: TableNumber) -> Response:
    tables.remove(*_table(code, number))
    return replies.done()


@routes.post("/<int:number>/game")
def set_game(code: str, number: TableNumber) -> Response:
    tables.set_game(*_table(code, number), visitor.field("game"), visitor.field("mode", Mode))
    return replies.done()


@routes.post("/<int:number>/stop")
def stop(code: str, number: TableNumber) -> Response:
    play.stop(*_table(code, number))
    return replies.done()


@routes.post("/<int:number>/names")
def add_names(code: str, number: TableNumber) -> Response:
    text, (here, table) = visitor.field("names"), _table(code, number)
    with here.changing():
        before = {player.id for player in here.members(table)}
        twice = []
        if here.lesson.settings.school_class is None:
            twice = people.add_by_name(here, table, typed.names(text) or [text])
        else:
            for student in attendance.listed(here, text):
                attendance.seat(here, student, table)
        for player in here.members(table):
            if player.id not in before and play.may_deal_in(here, table):
                play.deal_in(here, player)
    return (
        replies.message(WORDS[replies.language()]("console.named_twice", names=twice))
        if twice
        else replies.done()
    )


@routes.post("/<int:number>/bot")
def add_bot(code: str, number: TableNumber) -> Response:
    people.add_bot(*_table(code, number))
    return replies.done()


@routes.post("/<int:number>/crew")
def give_crew(code: str, number: TableNumber) -> Response:
    id = visitor.field("crew", Annotated[int, Meta(ge=1, le=10**9)] | None)
    crews.give(*_table(code, number), None if id is None else crews.saved(room(code), id))
    return replies.done()


@routes.post("/<int:number>/crew/name")
def rename_crew(code: str, number: TableNumber) -> Response:
    shown = crews.expected(*_table(code, number))
    name = edits.text("name", shown and shown.name)
    crews.rename(*_crew(code, number), name)
    return replies.done()


@routes.post("/<int:number>/crew/unlock")
def unlock(code: str, number: TableNumber) -> Response:
    crews.unlock(*_crew(code, number), visitor.field("level", int))
    return replies.done()


@routes.post("/<int:number>/crew/reset")
def reset(code: str, number: TableNumber) -> Response:
    crews.reset(*_crew(code, number))
    return replies.done()
