"""Quitting the program from its console. Only the zip's entry offers it, as it has no window to close."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import gevent
from flask import Blueprint, abort
from werkzeug import Response

from workshop.language import WORDS
from workshop.web import replies
from workshop.web.services import Services, services

LAST_PAGE = 1.5  # seconds for the browser to fetch the last page's styles

routes = Blueprint("quitting", __name__, url_prefix="/quit")
_stoppers: WeakKeyDictionary[Services, Callable[[], None]] = WeakKeyDictionary()


def offer(owner: Services, stop: Callable[[], None]) -> None:
    """Puts Quit on this one console."""
    _stoppers[owner] = stop
    for pages in owner.pages.values():
        pages.share(can_quit=_offered)


def _offered() -> bool:
    return services() in _stoppers


@routes.before_request
def _only_where_offered() -> None:
    if not _offered():
        abort(404)


@routes.get("")
def ask() -> Response:
    rooms = services().lessons.rooms.values()
    in_use = [(room.lesson.settings.name, len(room.online)) for room in rooms if room.online]
    return replies.page("console/quit.html", title=WORDS[replies.language()]("desktop.quit"), in_use=in_use)


@routes.post("")
def stop() -> Response:
    gevent.spawn_later(LAST_PAGE, _stoppers[services()])
    return replies.page("console/stopped.html")
