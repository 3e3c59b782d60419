"""Joining a class's lesson. These pages show one masked name at most, and none when hosted."""

from dataclasses import dataclass

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.ids import TableNumber
from workshop.language import WORDS
from workshop.lesson.players import attendance, joining
from workshop.model import names
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.contexts import Context
from workshop.web.door import entrance
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("by_number", __name__, url_prefix="/join/<code>/student")


@dataclass(frozen=True, kw_only=True)
class IsThisYou(Context):
    number: int
    name: str
    asks: bool  # the teacher will be asked
    asks_nickname: bool


@routes.get("")
def confirm(code: str) -> Response:
    room, device = entrance.open_room(code), visitor.device()
    if room.lesson.settings.school_class is None or device is None:
        return redirect(urls.join(code))
    arrival = entrance.Arrival(
        lesson=room.lesson,
        another="another" in request.args,
        table=entrance.asked_table(),
    )
    entrance.count_a_join()
    try:
        student = attendance.find(room, request.args.get("number", ""))
    except Refused as refused:
        problem = WORDS[replies.language()].refusal(refused)
        return replies.page("door/join.html", arrival, entrance.JoinForm(problem=problem), status=404)
    player = attendance.player_of(room, student)
    asks = joining.needs_approval(room, attendance.request_for(room, student, device))
    return replies.page(
        "door/student.html",
        arrival,
        IsThisYou(
            number=student.number,
            name="" if services().hosted else names.masked(student.name),
            asks=asks,
            asks_nickname=room.lesson.settings.shown_names == "nickname"
            and not (player and player.enrolment and player.enrolment.nickname),
        ),
    )


@routes.post("")
def join(code: str) -> Response:
    table, nickname = visitor.field("table", TableNumber | None), visitor.field("nickname")
    room = entrance.open_room(code)
    entrance.count_a_join()
    student = attendance.find(room, visitor.field("number"))
    asked = attendance.request_for(room, student, entrance.own_device(room), table, nickname)
    return entrance.onward(room, joining.enter(room, asked, "another" in request.form))
