"""What a lesson's console shows: its controls above its room, or above its paper tables."""

from dataclasses import dataclass

from workshop.box.scene import Person, TableScene, Viewer
from workshop.ids import PlayerId, TableNumber
from workshop.language import Language
from workshop.lesson.left_out import left_out
from workshop.lesson.outcomes import standings
from workshop.lesson.players import learning, mending
from workshop.lesson.playing import take_back
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.clock import WARNING
from workshop.model.lesson import Lesson, Player
from workshop.results import TableResults
from workshop.rules.game import Move
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.web.addresses import Network
from workshop.web.console import calls, teachers_view
from workshop.web.contexts import Context
from workshop.web.live import scenes
from workshop.web.live.streams import LivePage
from workshop.web.remote import pairing
from workshop.web.services import Services
from workshop.web.steps import walk
from workshop.web.steps.kind import Button, Panel, in_charge
from workshop.web.urls import urls

PAPER_TABLES_A_PAGE = 4


@dataclass(frozen=True, kw_only=True)
class Controls(Context):
    """The context of console/controls.html, which also takes a `walk.Shown`."""

    lesson: Lesson
    url: str
    class_name: str | None
    hosted: bool
    network: Network
    warning: int  # seconds
    too_small: list[TableNumber]
    guidance: walk.Guidance
    stops: list[walk.Stop]
    buttons: list[Button]
    unread: list[Player]
    calls: calls.Calls


@dataclass(frozen=True, kw_only=True)
class RoomOverview(Context):
    """The context of console/room.html."""

    trouble: Refused | None
    panel: Panel | None
    remote: pairing.State
    remote_address: str | None  # while its QR code is on offer
    left_out: dict[str, list[Text]]
    unseated: tuple[Person, ...]
    tables: list[TableScene]
    crews: tuple[teachers_view.CrewOffer, ...]
    room_moves: dict[TableNumber, tuple[Move, ...]]
    take_back: dict[TableNumber, tuple[int | None, ...]]
    marks: dict[TableNumber, teachers_view.Marks]
    honours: tuple[TableResults, ...]
    recovery_codes: tuple[tuple[PlayerId, str], ...]
    learners: learning.Progress | None


@dataclass(frozen=True, kw_only=True)
class PaperTables(Context):
    """The context of console/paper.html."""

    pages: list[list[TableNumber]]
    page: int
    tables: list[tuple[TableScene, Viewer | None]]


def _controls(server: Services, room: Room, language: Language) -> tuple[Controls, walk.Shown]:
    lesson, kinds, pages = room.lesson, server.step_kinds, server.pages[language].of(room.packs)
    top = Controls(
        lesson=lesson,
        url=urls.lesson(room.code),
        class_name=school_class.name if (school_class := room.school_class()) else None,
        hosted=server.hosted,
        network=server.network,
        warning=WARNING,
        too_small=mending.too_small(room) if lesson.settings.seats_automatically else [],
        guidance=walk.guidance(kinds, room, pages),
        stops=walk.stops(kinds, room, pages),
        buttons=[button for kind in kinds.values() for button in kind.buttons(room, pages)],
        unread=names.unread(lesson),
        calls=calls.of(room),
    )
    return top, walk.shown(kinds, room, pages)


def _left_out(room: Room) -> dict[str, list[Text]]:
    """Names the cards that the settings leave out, for each game on devices that has any."""
    settings = room.lesson.settings
    kinds = [(settings.game, settings.mode), *((t.game, t.mode) for t in room.lesson.tables.values())]
    found = {game: left_out(room, game) for game, mode in dict.fromkeys(kinds) if mode == "phones"}
    return {game: [card.name for card in cards.values()] for game, cards in found.items() if cards}


def of_room(server: Services, code: str, language: Language) -> LivePage:
    room = server.lessons.room(code)
    tables, players = room.lesson.tables.values(), room.lesson.players.values()
    at_the_ceremony = room.lesson.clock.stage == "ceremony"
    token, learners = pairing.token(server, room), learning.progress(room)
    shown = [teachers_view.in_full(room, scene) for scene in server.scenes.all(room)]
    overview = RoomOverview(
        trouble=server.lessons.timekeepers[code].trouble,
        panel=in_charge(server.step_kinds, room).on_the_console(room),
        remote="offered" if token else pairing.state(server, room),
        remote_address=token and server.network.scan_url(urls.take_remote(code, token)),
        left_out=_left_out(room),
        unseated=tuple(
            teachers_view.person(room, p) for p in players if p.status == "here" and p.table is None
        ),
        tables=shown,
        crews=teachers_view.crews_on_offer(room),
        room_moves={t.number: tuple(m.rules.room_moves(m.state)) for t in tables if (m := room.live(t))},
        take_back={t.number: take_back.on_offer(room, t) for t in tables},
        marks={each.seating.number: teachers_view.marks(room, each, learners) for each in shown},
        honours=standings.full_results(room).tables if at_the_ceremony else (),
        recovery_codes=tuple((p.id, p.access.recovery_code) for p in players if p.access.recovery_code),
        learners=learners,
    )
    contexts = *_controls(server, room, language), overview, teachers_view.attendance_panel(room)
    return LivePage(server.pages[language].of(room.packs), "console/room.html", contexts, room)


def of_paper_tables(server: Services, code: str, language: Language, page: int) -> LivePage:
    room = server.lessons.room(code)
    paper = [table for table in room.lesson.tables.values() if table.mode == "paper" and room.latest(table)]
    pages = [paper[i : i + PAPER_TABLES_A_PAGE] for i in range(0, len(paper), PAPER_TABLES_A_PAGE)] or [[]]
    page = min(max(page, 1), len(pages))
    shown = PaperTables(
        pages=[[table.number for table in tables] for tables in pages],
        page=page,
        tables=[
            (teachers_view.in_full(room, server.scenes.of(room, table)), scenes.viewer(room, table, None))
            for table in pages[page - 1]
        ],
    )
    contexts = *_controls(server, room, language), shown
    return LivePage(server.pages[language].of(room.packs), "console/paper.html", contexts, room)
