"""Approving or refusing those who ask to be let in, and the names that they typed."""

from flask import Blueprint, Response, request

from workshop.ids import RequestId
from workshop.lesson.players import people, roll_call
from workshop.web import replies, visitor
from workshop.web.console.lesson import room
from workshop.web.steps import walk

routes = Blueprint("requests", __name__, url_prefix="/lesson/<code>")


@routes.post("/roll-call")
def begin_roll_call(code: str) -> Response:
    roll_call.begin(room(code))
    return replies.done()


@routes.post("/requests")
def approve_all(code: str) -> Response:
    walk.let_in_those_seen(room(code))
    return replies.done()


@routes.post("/requests/<int:id>/approve")
def approve(code: str, id: RequestId) -> Response:
    roll_call.approve(room(code), id, request.form.get("name"))
    return replies.done()


@routes.post("/requests/<int:id>/refuse")
def refuse(code: str, id: RequestId) -> Response:
    roll_call.refuse(room(code), id)
    return replies.done()


@routes.post("/names")
def pass_names(code: str) -> Response:
    people.pass_names(room(code), visitor.field("names_seen", int | None))
    return replies.done()
