"""The projector. It shows no secret, so the join code is enough to open it."""

from typing import Any

from flask import Blueprint, Response, g, request

from workshop.lesson import ceremony, standings
from workshop.lesson.clock import WARNING
from workshop.web import replies, slides, visitor
from workshop.web.live import Sight
from workshop.web.site import Site, site

TABLES_AT_ONCE = 12
SECONDS_A_PAGE = 15

routes = Blueprint("projector", __name__, url_prefix="/projector/<code>")


def _sight(server: Site, code: str) -> Sight:
    room = server.hall.room(code)
    lesson, clock = room.lesson, room.lesson.clock
    occupied = [
        table
        for table in lesson.tables.values()
        if room.latest(table) or (room.members(table) and not clock.reached("ceremony"))
    ]
    pages = [occupied[i : i + TABLES_AT_ONCE] for i in range(0, len(occupied), TABLES_AT_ONCE)] or [[]]
    shown = pages[int(clock.used[clock.stage] // SECONDS_A_PAGE) % len(pages)]
    context: dict[str, Any] = {
        "lesson": lesson,
        "network": server.network,
        "warning": WARNING,
        "tables": [server.scenes.of(room, table) for table in shown],
        **slides.showing(room, lesson.settings.language),
    }
    if clock.stage == "ceremony":
        context["places"] = standings.places(room)
        context["speakers"] = {table.number: ceremony.speakers(room, table) for table in shown}
    return Sight(lesson.settings.language, "projector/page.html", context, clock)


@routes.get("")
def page(code: str) -> Response:
    g.room = room = visitor.find_room(code)
    title = room.lesson.settings.name
    return replies.live_page(
        "projector/shell.html", _sight(site(), code), f"{request.path}/events", title=title
    )


@routes.get("/events")
def events(code: str) -> Response:
    g.room = visitor.find_room(code)
    server = site()
    return replies.stream(code, lambda: _sight(server, code))
