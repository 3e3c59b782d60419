"""What the facilitator does for a player."""

from flask import Blueprint, Response

from workshop.lesson import ceremony, people, tables
from workshop.lesson.model import Player
from workshop.lesson.room import Room
from workshop.web import replies, visitor
from workshop.web.console.lesson import room

routes = Blueprint("people", __name__, url_prefix="/lesson/<code>/players/<int:id>")


def _player(code: str, id: int) -> tuple[Room, Player]:
    return room(code), room(code).lesson.player(id)


@routes.post("/name")
def rename(code: str, id: int) -> Response:
    people.rename(*_player(code, id), visitor.field("name"))
    return replies.done()


@routes.post("/move")
def move(code: str, id: int) -> Response:
    tables.move(*_player(code, id), tables.numbered(room(code), visitor.field("table", int)))
    return replies.done()


@routes.post("/sit")
def sit(code: str, id: int) -> Response:
    tables.sit(*_player(code, id), visitor.field("seat", int | None))
    return replies.done()


@routes.post("/remove")
def remove(code: str, id: int) -> Response:
    people.remove(*_player(code, id))
    return replies.done()


@routes.post("/approve")
def approve(code: str, id: int) -> Response:
    people.approve(*_player(code, id))
    return replies.done()


@routes.post("/recovery-code")
def issue_recovery_code(code: str, id: int) -> Response:
    people.issue_recovery_code(*_player(code, id))
    return replies.done()


@routes.post("/stand-in")
def stand_in(code: str, id: int) -> Response:
    people.stand_in(*_player(code, id), visitor.field("on", bool))
    return replies.done()


@routes.post("/lower-hand")
def lower_hand(code: str, id: int) -> Response:
    people.raise_hand(*_player(code, id), False)
    return replies.done()


@routes.post("/spoke")
def spoke(code: str, id: int) -> Response:
    ceremony.praise(*_player(code, id), None)
    return replies.done()


@routes.post("/review")
def review_praise(code: str, id: int) -> Response:
    ceremony.review(*_player(code, id), visitor.field("approved", bool))
    return replies.done()
