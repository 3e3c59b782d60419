"""The projector. It shows no secret, so the join code opens it, though without names when hosted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, Response, g, request

from workshop.box.regions import Region, region
from workshop.box.scene import Seating, TableScene
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.clock import WARNING
from workshop.model.lesson import Lesson, Player
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.addresses import Network
from workshop.web.console import calls
from workshop.web.contexts import Context
from workshop.web.door import askers
from workshop.web.guards import POLICY
from workshop.web.live import recent_facts
from workshop.web.live.pages import Pages
from workshop.web.live.scenes import Scenes
from workshop.web.live.streams import LivePage
from workshop.web.projector import unnamed
from workshop.web.projector.paging import page_of
from workshop.web.remote import pairing
from workshop.web.services import Services, services
from workshop.web.steps import walk
from workshop.web.steps.kind import Press
from workshop.web.urls import urls

routes = Blueprint("projector", __name__, url_prefix="/projector/<code>")


@dataclass(frozen=True, kw_only=True)
class ProjectorPage(Context):
    """The context of projector/page.html, which also takes a `walk.Shown`."""

    lesson: Lesson
    network: Network
    warning: int  # seconds
    called: list[askers.Called] | None
    tables: Sequence[TableScene]
    sceneries: dict[str, Region]
    guidance: walk.Guidance | None  # only in the teacher's own browser, as are the calls and unread names
    calls: calls.Calls | None
    unread: list[Player]
    names_first: bool  # her yellow button opens the unread names before it does anything else
    stops: list[walk.Stop]
    remote: pairing.State
    remote_address: str | None  # while its QR code is on offer


@dataclass(frozen=True, kw_only=True)
class ProjectorShell(Context):
    preview: bool  # it is inside another page


def _sceneries(room: Room, tables: list[TableScene], pages: Pages) -> dict[str, Region]:
    """Returns the `scenery` that all the tables of a game share, where it has one.

    Most moves change none of it.
    """
    playing: dict[str, list[Seating]] = defaultdict(list)
    for table in tables:
        if hasattr(pages.macros(table.seating.game, "room"), "scenery"):
            playing[table.seating.game].append(table.seating)
    return {
        game: region(
            pages.macros(game, "room").scenery,
            tuple(seatings),
            recent_facts.news(room, game),
            room.lesson.settings.hide_scores,
            len(playing),
        )
        for game, seatings in playing.items()
    }


def as_shown(server: Services, room: Room, to_a_stranger: bool = False) -> tuple[Room, Scenes]:
    """Returns the room without the names that the projector must not show, and its scenes."""
    unread = names.unread(room.lesson)
    if not (unread or to_a_stranger):
        return room, server.scenes
    copies = server.projection(room.code).unnamed
    if to_a_stranger not in copies:
        copy = unnamed.for_a_stranger(room) if to_a_stranger else unnamed.until_read(room, unread)
        copies[to_a_stranger] = copy, Scenes()
    return copies[to_a_stranger]


def _live_page(server: Services, code: str, is_the_teacher: bool, preview: bool) -> LivePage:
    room = server.lessons.room(code)
    shown, scenes = as_shown(server, room, server.hosted and not is_the_teacher)
    pages = server.pages[room.lesson.settings.language].of(room.packs)
    return showing(server, shown, scenes, pages, teachers=room if is_the_teacher and not preview else None)


def for_a_frame(response: Response) -> Response:
    """Lets our own pages show this response in a frame, as the console and players on a call do."""
    response.headers["Content-Security-Policy"] = POLICY.replace("ancestors 'none'", "ancestors 'self'")
    return response


def _is_time_for_names(lesson: Lesson, press: Press) -> bool:
    """Between the steps before play, and as the ceremony begins. A latecomer interrupts nothing else."""
    if lesson.clock.stage == "ceremony":
        return lesson.slide == 0 and press.name in ("slide", "on", "end")
    return press.name == "over" or (press.name == "on" and not lesson.clock.reached("play"))


def showing(
    server: Services, room: Room, scenes: Scenes, pages: Pages, teachers: Room | None = None
) -> LivePage:
    """Builds the page. Given the `teachers` own room, it has her yellow button, calls and unread names."""
    lesson, kinds = room.lesson, server.step_kinds
    tables = [scenes.of(room, t) for t in lesson.tables.values() if room.latest(t) or room.members(t)]
    guidance = walk.guidance(kinds, teachers, pages) if teachers else None
    token = pairing.token(server, teachers) if teachers else None
    context = ProjectorPage(
        lesson=lesson,
        network=server.network,
        warning=WARNING,
        called=askers.called(room) if lesson.admission.roll_call else None,
        tables=page_of(tables),
        sceneries=_sceneries(room, tables, pages) if lesson.clock.stage in ("play", "ceremony") else {},
        guidance=guidance,
        calls=calls.of(teachers) if teachers else None,
        unread=names.unread(teachers.lesson) if teachers else [],
        names_first=guidance is not None and _is_time_for_names(lesson, guidance.press),
        stops=walk.stops(kinds, teachers, pages) if teachers else [],
        remote="offered" if token else pairing.state(server, teachers) if teachers else "none",
        remote_address=token and server.network.scan_url(urls.take_remote(room.code, token)),
    )
    return LivePage(pages, "projector/page.html", [context, walk.shown(kinds, room, pages)], room)


def open_room(code: str) -> tuple[Room, bool]:
    """Returns a room, and whether its teacher is asking.

    Hosted past lessons open only to her, to foil guessing.
    """
    g.room = room = visitor.find_room(code)
    is_the_teacher = visitor.is_the_teacher()
    if services().hosted and not is_the_teacher and room.lesson.status != "open":
        raise Refused("hosted.lesson_over")
    return room, is_the_teacher


@routes.get("")
def page(code: str) -> Response:
    room, is_the_teacher = open_room(code)
    preview = "preview" in request.args
    response = replies.first_view(
        "projector/shell.html",
        _live_page(services(), code, is_the_teacher, preview),
        ProjectorShell(preview=preview),
        stream=f"{request.path}/events{'?preview' if preview else ''}",
        title=room.lesson.settings.name,
    )
    return for_a_frame(response)


@routes.get("/events")
def events(code: str) -> Response:
    server, (_, is_the_teacher), preview = services(), open_room(code), "preview" in request.args
    return replies.stream(code, lambda: _live_page(server, code, is_the_teacher, preview))
