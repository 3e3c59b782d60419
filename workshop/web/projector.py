"""The projector. It shows no secret, so the join code opens it, though with masked names when hosted."""

from collections import defaultdict
from typing import Any

from flask import Blueprint, Response, g, request

from workshop.lesson.clock import WARNING
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused
from workshop.web import history, onlookers, polls, replies, returning, slides, visitor
from workshop.web.guards import POLICY
from workshop.web.live import LivePage
from workshop.web.pages import Pages
from workshop.web.paging import page_of
from workshop.web.regions import Region, region
from workshop.web.scenes import Scenes, Seating, TableScene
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


def _live_page(server: Services, code: str, is_the_teacher: bool) -> LivePage:
    room, scenes = server.lessons.room(code), server.scenes
    if server.hosted and not is_the_teacher:
        drawn = server.drawn.setdefault(code, {})
        if "masked" not in drawn:
            drawn["masked"] = onlookers.masked(room), Scenes()
        room, scenes = drawn["masked"]
    return showing(server, room, scenes, server.pages[room.lesson.settings.language])


def for_a_frame(response: Response) -> Response:
    """The console shows it in one, and so do players on a call."""
    response.headers["Content-Security-Policy"] = POLICY.replace("ancestors 'none'", "ancestors 'self'")
    return response


def showing(server: Services, room: Room, scenes: Scenes, pages: Pages) -> LivePage:
    lesson = room.lesson
    tables = [scenes.of(room, t) for t in lesson.tables.values() if room.latest(t) or room.members(t)]
    context: dict[str, Any] = {
        "lesson": lesson,
        "network": server.network,
        "warning": WARNING,
        "scan_again": lesson.clock.paused and returning.stranded_players(server, room) > 0,
        "tables": page_of(tables),
        "sceneries": _sceneries(room, tables, pages) if lesson.clock.stage in ("play", "ceremony") else {},
        "poll": polls.poll(lesson),
        **slides.showing(room, pages),
    }
    return LivePage(pages, "projector/page.html", context, room)


def _open(code: str) -> tuple[Room, bool]:
    """A hosted server shows past lessons to their teacher alone, which leaves few codes worth guessing."""
    g.room = room = visitor.find_room(code)
    is_the_teacher = visitor.is_the_teacher()
    if services().hosted and not is_the_teacher and room.lesson.status != "open":
        raise Refused("hosted.lesson_over")
    return room, is_the_teacher


@routes.get("")
def page(code: str) -> Response:
    room, is_the_teacher = _open(code)
    title = room.lesson.settings.name
    live_page, preview = _live_page(services(), code, is_the_teacher), "preview" in request.args
    response = replies.first_view(
        "projector/shell.html", live_page, f"{request.path}/events", title=title, preview=preview
    )
    return for_a_frame(response)


@routes.get("/events")
def events(code: str) -> Response:
    server, (_, is_the_teacher) = services(), _open(code)
    return replies.stream(code, lambda: _live_page(server, code, is_the_teacher))
