"""The projector. It shows no secret, so the join code is enough to open it."""

from collections import defaultdict
from typing import Any

from flask import Blueprint, Response, g, request

from workshop.lesson.clock import WARNING
from workshop.lesson.room import Room
from workshop.web import history, polls, replies, slides, visitor
from workshop.web.guards import POLICY
from workshop.web.live import LivePage
from workshop.web.pages import Pages
from workshop.web.paging import page_of
from workshop.web.regions import Region, region
from workshop.web.scenes import Seating, TableScene
from workshop.web.services import Services, services

routes = Blueprint("projector", __name__, url_prefix="/projector/<code>")


def _sceneries(room: Room, tables: list[TableScene], pages: Pages) -> dict[str, Region]:
    """What all the tables of a game share, where it has a `scenery`. Most moves change none of it."""
    playing: dict[str, list[Seating]] = defaultdict(list)
    for table in tables:
        if hasattr(pages.macros(table.seating.game, "room"), "scenery"):
            playing[table.seating.game].append(table.seating)
    return {
        game: region(
            pages.macros(game, "room").scenery,
            tuple(seatings),
            history.news(room, game),
            room.lesson.settings.hide_scores,
            len(playing),
        )
        for game, seatings in playing.items()
    }


def _live_page(server: Services, code: str) -> LivePage:
    room = server.lessons.room(code)
    lesson, pages = room.lesson, server.pages[room.lesson.settings.language]
    tables = [server.scenes.of(room, t) for t in lesson.tables.values() if room.latest(t) or room.members(t)]
    context: dict[str, Any] = {
        "lesson": lesson,
        "network": server.network,
        "warning": WARNING,
        "tables": page_of(tables),
        "sceneries": _sceneries(room, tables, pages) if lesson.clock.stage in ("play", "ceremony") else {},
        "poll": polls.poll(lesson),
        **slides.showing(room, pages),
    }
    return LivePage(pages, "projector/page.html", context, room)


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
