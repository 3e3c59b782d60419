"""The pages that anyone may open: typing a code, joining, and the connection check."""

from flask import Blueprint, g, redirect, request, send_from_directory
from werkzeug import Response

from workshop.language import WORDS, Language
from workshop.lesson import people, typed
from workshop.lesson.model import Player
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused
from workshop.templating import CONTENT
from workshop.web import replies, visitor
from workshop.web.site import Visit, site

MOST_VISITS = 50

routes = Blueprint("door", __name__)


def _open_room(code: str) -> Room:
    room: Room = visitor.find_room(code)
    g.room = room
    people.check_open(room)
    return room


def _device() -> str:
    if device := visitor.device():
        return device
    raise Refused("door.no_cookies")


def _seat_of(room: Room, player: Player) -> Response:
    return redirect(f"/play/{room.code}/{player.id}", 303)


@routes.get("/")
def type_a_code() -> Response:
    code = request.args.get("code")
    if code is None:
        return replies.page("door/code.html", code="", problem=None)
    return redirect(f"/join/{typed.digits(code)[:12] or 0}")


@routes.get("/join/<code>")
def join_form(code: str) -> Response:
    """Chat apps fetch links by themselves, so looking at this page joins nobody."""
    try:
        room = _open_room(code)
    except Refused as refused:
        problem = WORDS[replies.language()].refusal(refused)
        return replies.page("door/code.html", 404, code=typed.digits(code), problem=problem)
    own = [player for player in room.on(visitor.device() or "") if player.status in ("here", "asking")]
    another = bool(own) and "another" in request.args
    table = request.args.get("table", type=int)
    if own and not another:
        if own[0].status == "here" and table not in (None, own[0].table):
            return replies.page("door/move.html", url=f"/play/{room.code}/{own[0].id}", table=table)
        return _seat_of(room, own[0])
    context = {"lesson": room.lesson, "another": another, "table": table}
    return visitor.with_device(replies.page("door/join.html", **context))


@routes.post("/join/<code>")
def join(code: str) -> Response:
    name, table = visitor.field("name"), visitor.field("table", int | None)
    room = _open_room(code)
    site().limits.check("joins", visitor.address())
    site().limits.count("joins", visitor.address())
    return _seat_of(room, people.join(room, name, _device(), table, "another" in request.form))


@routes.post("/join/<code>/recover")
def recover(code: str) -> Response:
    recovery_code = visitor.field("recovery_code")
    room = _open_room(code)
    with visitor.guessing():
        return _seat_of(room, people.recover(room, recovery_code, _device()))


@routes.post("/language")
def switch_language() -> Response:
    return visitor.remember(replies.done(), "language", visitor.field("language", Language))


@routes.get("/check")
def check_page() -> Response:
    return replies.page("door/check.html")


@routes.post("/check")
def check() -> Response:
    visits = site().visits
    visits[:] = [*visits[-MOST_VISITS:], Visit(visitor.address(), site().network.is_own(visitor.address()))]
    site().live.wake_overviews()
    return replies.done()


@routes.get("/icons/<name>")
def icon(name: str) -> Response:
    return send_from_directory(CONTENT / "icons", name, mimetype="image/svg+xml", max_age=24 * 3600)
