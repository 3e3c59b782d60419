"""A student's take-home page. Their device saves it as a picture, so that costs the server nothing."""

from dataclasses import dataclass

from flask import Blueprint
from werkzeug import Response

from workshop.debrief.take_home import Page, page
from workshop.exports.students import student
from workshop.ids import PlayerId
from workshop.language import WORDS
from workshop.lesson.outcomes import standings
from workshop.rules.refusal import Refused
from workshop.web import guards, replies
from workshop.web.contexts import Context
from workshop.web.phone.seat_page import me
from workshop.web.urls import urls

_POLICY = f"{guards.POLICY}; img-src 'self' data: blob:"  # for drawing the picture, and showing it

routes = Blueprint("take_home", __name__, url_prefix="/play/<code>/<int:id>/take-home")


def _page(code: str, id: PlayerId) -> Page:
    room, player = me(code, id)
    if player.status != "here":
        raise Refused("phone.not_you")
    if not (room.lesson.clock.reached("debrief") or room.lesson.status == "ended"):
        raise Refused("take_home.not_yet")
    own = student(room, player)
    return page(room.boxes, standings.lesson_results(room), own, replies.pages().words)


@dataclass(frozen=True, kw_only=True)
class TakeHomePage(Context):
    page: Page
    back: str
    file: str  # the picture's name


@routes.get("")
def read(code: str, id: PlayerId) -> Response:
    own = _page(code, id)
    file = f"{WORDS[replies.language()]('take_home.title')} {own.day} {own.student.number or id}.png"
    response = replies.page(
        "phone/take_home.html",
        TakeHomePage(page=own, back=urls.player(code, id), file=file.replace(" ", "-")),
    )
    response.headers["Content-Security-Policy"] = _POLICY
    return response
