"""The projector. It shows no secret, so the join code is enough to open it."""

import math
import time
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, Response, g, request

from workshop.lesson import ceremony, standings
from workshop.lesson.clock import WARNING
from workshop.web import polls, replies, slides, visitor
from workshop.web.guards import POLICY
from workshop.web.live import LivePage
from workshop.web.services import Services, services

TABLES_AT_ONCE = 12
SECONDS_A_PAGE = 15

routes = Blueprint("projector", __name__, url_prefix="/projector/<code>")


def _page_of(tables: Sequence[Any]) -> Sequence[Any]:
    """Pages turn by real time, so that they go on turning while the lesson is paused."""
    page = int(time.monotonic() / SECONDS_A_PAGE) % max(1, math.ceil(len(tables) / TABLES_AT_ONCE))
    return tables[page * TABLES_AT_ONCE : (page + 1) * TABLES_AT_ONCE]


def _live_page(server: Services, code: str) -> LivePage:
    room = server.lessons.room(code)
    lesson, clock = room.lesson, room.lesson.clock
    if clock.stage == "ceremony":
        shown = _page_of(standings.all_tables(room))
    else:
        shown = _page_of(
            [server.scenes.of(room, t) for t in lesson.tables.values() if room.latest(t) or room.members(t)]
        )
    context: dict[str, Any] = {
        "lesson": lesson,
        "network": server.network,
        "warning": WARNING,
        "tables": shown,
        "poll": polls.poll(lesson),
        **slides.showing(room, server.pages[lesson.settings.language]),
    }
    if clock.stage == "ceremony":
        context["speakers"] = {t.number: ceremony.speakers(room, lesson.tables[t.number]) for t in shown}
        context["praise"] = {t.number: ceremony.on_show(room, lesson.tables[t.number]) for t in shown}
    return LivePage(server.pages[lesson.settings.language], "projector/page.html", context, room)


@routes.get("")
def page(code: str) -> Response:
    g.room = room = visitor.find_room(code)
    title = room.lesson.settings.name
    live_page, preview = _live_page(services(), code), "preview" in request.args
    response = replies.first_view(
        "projector/shell.html", live_page, f"{request.path}/events", title=title, preview=preview
    )
    # The console shows it in a frame.
    response.headers["Content-Security-Policy"] = POLICY.replace("ancestors 'none'", "ancestors 'self'")
    return response


@routes.get("/events")
def events(code: str) -> Response:
    g.room = visitor.find_room(code)
    server = services()
    return replies.stream(code, lambda: _live_page(server, code))
