"""Joining a class's lesson. These pages show one masked name at most, and never the class."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.language import WORDS
from workshop.lesson import attendance, names
from workshop.rules.refusal import Refused
from workshop.web import door, replies, visitor

routes = Blueprint("by_number", __name__, url_prefix="/join/<code>/student")


@routes.get("")
def confirm(code: str) -> Response:
    room, device = door.open_room(code), visitor.device()
    if room.lesson.settings.school_class is None or device is None:
        return redirect(f"/join/{code}")
    context = {
        "lesson": room.lesson,
        "another": "another" in request.args,
        "table": request.args.get("table", type=int),
    }
    door.count_a_join()
    try:
        student = attendance.find(room, request.args.get("number", ""))
    except Refused as refused:
        problem = WORDS[replies.language()].refusal(refused)
        return replies.page(
            "door/join.html", 404, problem=problem, recovering=False, sharing=False, **context
        )
    player = attendance.player_of(room.lesson, student)
    return replies.page(
        "door/student.html",
        number=student.number,
        name=names.masked(student.name),
        in_use=attendance.in_use(room, student, device),
        asks_nickname=room.lesson.settings.shown_names == "nickname" and not (player and player.nickname),
        **context,
    )


@routes.post("")
def join(code: str) -> Response:
    table, nickname = visitor.field("table", int | None), visitor.field("nickname")
    room = door.open_room(code)
    door.count_a_join()
    student = attendance.find(room, visitor.field("number"))
    player = attendance.join(room, student, door.own_device(), table, "another" in request.form, nickname)
    return door.seat_of(room, player)
