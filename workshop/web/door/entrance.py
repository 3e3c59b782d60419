"""The pages that anyone may open: typing a code, joining, and static files."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, abort, g, redirect, request, send_file
from werkzeug import Response

from workshop.ids import PlayerId, TableNumber
from workshop.language import WORDS, Language
from workshop.lesson.players import joining, people, roll_call
from workshop.lesson.room import Room
from workshop.model import names, typed
from workshop.model.lesson import Lesson, Player, Request
from workshop.rules.refusal import Refused
from workshop.templating import icon_files, static_files, static_stamp
from workshop.web import replies, visitor
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("door", __name__)


@dataclass(frozen=True, kw_only=True)
class CodeForm(Context):
    code: str = ""
    problem: str | None = None


@dataclass(frozen=True, kw_only=True)
class Arrival(Context):
    """What each page on the way in passes on to the next."""

    lesson: Lesson
    another: bool  # the device has a player, and is adding one
    table: TableNumber | None


@dataclass(frozen=True, kw_only=True)
class JoinForm(Context):
    called: Sequence[Player] = ()
    recovering: bool = False
    problem: str | None = None


@dataclass(frozen=True, kw_only=True)
class MoveOffer(Context):
    url: str
    table: TableNumber | None


@dataclass(frozen=True, kw_only=True)
class Namesakes(Context):
    name: str
    namesakes: list[Player]
    other_name: str


def open_room(code: str) -> Room:
    room: Room = visitor.find_room(code)
    g.room = room
    people.check_open(room)
    return room


def own_device(room: Room) -> str:
    if device := visitor.device_entering(room.code):
        return device
    raise Refused("door.no_cookies")


def asked_table() -> TableNumber | None:
    """Returns the table that the address names, as a table's tent does."""
    return request.args.get("table", type=lambda text: TableNumber(int(text)))


def onward(room: Room, entered: Player | Request) -> Response:
    """Sends a device to its seat, or to wait for the teacher."""
    if reached := visitor.reached():
        roll_call.note_address(room, reached.ip)
    url = urls.player(room.code, entered.id) if isinstance(entered, Player) else urls.waiting(room.code)
    return visitor.has_entered(redirect(url, 303), room.code)


def _to_call_back(room: Room) -> list[Player]:
    """Lists those who can tap their name at a roll call. A hosted server shows none for a code alone."""
    lesson = room.lesson
    if services().hosted or not lesson.admission.roll_call or lesson.settings.school_class:
        return []
    here = (each for each in lesson.players.values() if each.status == "here" and not each.bot)
    return sorted((each for each in here if each.device not in room.online), key=lambda each: each.table or 0)


@routes.get("/")
def type_a_code() -> Response:
    code = request.args.get("code")
    if code is None:
        return replies.page("door/code.html", CodeForm())
    return redirect(urls.join(typed.digits(code)[:12] or 0))


@routes.get("/join/<code>")
def join_form(code: str) -> Response:
    """Shows the form for joining.

    Chat apps fetch links by themselves, so looking at this page joins nobody.
    """
    try:
        room = open_room(code)
    except Refused as refused:
        problem = WORDS[replies.language()].refusal(refused)
        return replies.page("door/code.html", CodeForm(code=typed.digits(code), problem=problem), status=404)
    device = visitor.device() or ""
    own = [player for player in room.players_on(device) if player.status == "here"]
    waiting = any(each.device == device and not each.refused for each in room.lesson.admission.requests)
    recovering = "recover" in request.args
    another = bool(own or waiting) and "another" in request.args
    table = asked_table()
    if own and not (another or recovering):
        url = urls.player(room.code, own[0].id)
        if table not in (None, own[0].table):
            return replies.page("door/move.html", MoveOffer(url=url, table=table))
        return redirect(url, 303)
    if waiting and not (another or recovering):
        return redirect(urls.waiting(room.code), 303)
    arrival = Arrival(lesson=room.lesson, another=another, table=table)
    form = JoinForm(called=_to_call_back(room), recovering=recovering)
    return visitor.with_device(replies.page("door/join.html", arrival, form))


def count_a_join() -> None:
    services().limits.check("joins", visitor.address())
    services().limits.count("joins", visitor.address())


@routes.post("/join/<code>")
def join(code: str) -> Response:
    name, table = visitor.field("name"), visitor.field("table", TableNumber | None)
    room, another = open_room(code), "another" in request.form
    count_a_join()
    name, device = typed.line(name), own_device(room)
    if joining.namesakes(room, name, device, table, another):
        if "namesake" not in request.form:
            url = urls.is_this_you(code, name=name, table=table, another=another)
            return redirect(url, 303)
        name = names.distinct(room.lesson, name)
    return onward(room, joining.by_name(room, name, device, table, another))


@routes.get("/join/<code>/who")
def is_this_you(code: str) -> Response:
    room, name = open_room(code), typed.line(request.args.get("name", ""))
    table, another = asked_table(), "another" in request.args
    if not (found := joining.namesakes(room, name, own_device(room), table, another)):
        return redirect(urls.join(code))
    arrival = Arrival(lesson=room.lesson, another=another, table=table)
    choice = Namesakes(name=name, namesakes=found, other_name=names.distinct(room.lesson, name))
    return replies.page("door/who.html", arrival, choice)


@routes.post("/join/<code>/claim")
def claim(code: str) -> Response:
    id = visitor.field("player", PlayerId)
    room = open_room(code)
    count_a_join()
    return onward(
        room, joining.claim(room, room.lesson.player(id), own_device(room), "another" in request.form)
    )


@routes.post("/join/<code>/recover")
def recover(code: str) -> Response:
    recovery_code = visitor.field("recovery_code")
    room = open_room(code)
    with visitor.guessing():
        return onward(room, joining.recover(room, recovery_code, own_device(room)))


@routes.post("/language")
def switch_language() -> Response:
    return visitor.remember(replies.done(), "language", visitor.field("language", Language))


@routes.get("/icons/<name>")
def icon(name: str) -> Response:
    return send_file(icon_files().get(name) or abort(404), "image/svg+xml", max_age=24 * 3600)


@routes.get("/static/<stamp>/<path:name>")
def static(stamp: str, name: str) -> Response:
    # Named, since Windows takes the types from its registry, where they are often wrong.
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    # A page from before an upgrade asks under the old stamp. It gets today's file, which it must not keep.
    kept = 365 * 24 * 3600 if stamp == static_stamp() else None
    return send_file(static_files().get(name) or abort(404), kind, max_age=kept)
