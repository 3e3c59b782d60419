"""Quitting the program from its console. Only the zip's entry offers it, as it has no window to close."""

from dataclasses import dataclass

import gevent
from flask import Blueprint, abort
from werkzeug import Response

from workshop.language import WORDS
from workshop.web import replies
from workshop.web.contexts import Context
from workshop.web.services import services

LAST_PAGE = 1.5  # seconds for the browser to fetch the last page's styles

routes = Blueprint("quitting", __name__, url_prefix="/quit")


@routes.before_request
def _only_where_offered() -> None:
    if services().stop is None:
        abort(404)


@dataclass(frozen=True, kw_only=True)
class QuitQuestion(Context):
    in_use: list[tuple[str, int]]  # each lesson's name, and its devices


@routes.get("")
def ask() -> Response:
    rooms = services().lessons.rooms.values()
    in_use = [(room.lesson.settings.name, len(room.online)) for room in rooms if room.online]
    return replies.page(
        "console/quit.html", QuitQuestion(in_use=in_use), title=WORDS[replies.language()]("desktop.quit")
    )


@routes.post("")
def stop() -> Response:
    gevent.spawn_later(LAST_PAGE, services().stop)
    return replies.page("console/stopped.html")
