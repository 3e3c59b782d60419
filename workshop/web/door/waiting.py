"""The page on which a device waits for the teacher to let it in."""

from dataclasses import dataclass

from flask import Blueprint, redirect
from werkzeug import Response

from workshop.language import Language
from workshop.lesson.players import joining, people
from workshop.web import replies, visitor
from workshop.web.contexts import Context
from workshop.web.door import askers, entrance
from workshop.web.live.streams import LivePage
from workshop.web.services import Services, services
from workshop.web.urls import urls

routes = Blueprint("waiting", __name__, url_prefix="/join/<code>/waiting")


@dataclass(frozen=True, kw_only=True)
class WaitingPage(Context):
    code: str
    asked: list[tuple[int, int | None]]  # each request's ticket, and the student's number
    refused: bool
    playing: bool


def _live_page(server: Services, code: str, device: str | None, language: Language) -> LivePage:
    """Builds the waiting page. It names nobody, since whoever asked may be anybody."""
    room = server.lessons.room(code)
    people.check_open(room)
    own = [each for each in room.lesson.admission.requests if each.device == device]
    school_class = room.school_class() if own else None
    numbers = {each.id: each.number for each in school_class.students} if school_class else {}
    context = WaitingPage(
        code=code,
        asked=[
            (askers.tag(each), each.student and numbers.get(each.student)) for each in own if not each.refused
        ],
        refused=any(each.refused for each in own),
        playing=any(each.status == "here" for each in room.players_on(device or "")),
    )
    return LivePage(server.pages[language].of(room.packs), "door/waiting.html", [context], table=None)


@routes.get("")
def page(code: str) -> Response:
    room = entrance.open_room(code)
    shown = _live_page(services(), code, visitor.device(), replies.language())
    title = room.lesson.settings.name
    return replies.first_view("door/waiting_shell.html", shown, title=title)


@routes.get("/events")
def events(code: str) -> Response:
    entrance.open_room(code)
    server, device, language = services(), visitor.device(), replies.language()
    return replies.stream(code, lambda: _live_page(server, code, device, language))


@routes.post("/withdraw")
def withdraw(code: str) -> Response:
    room = entrance.open_room(code)
    device = entrance.own_device(room)
    if any(each.device == device for each in room.lesson.admission.requests):
        joining.withdraw_requests(room, device)
    return redirect(urls.join(code), 303)
