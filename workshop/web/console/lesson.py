"""The console of one lesson: the room at a glance, its stages and its clock."""

from typing import Annotated, Any

from flask import Blueprint, redirect, request
from msgspec import Meta
from werkzeug import Response

from workshop.features.questions import polls
from workshop.language import WORDS, Language
from workshop.lesson import stages
from workshop.lesson.left_out import left_out
from workshop.lesson.outcomes import ceremony, standings
from workshop.lesson.players import mending, people
from workshop.lesson.playing import take_back
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.clock import WARNING, Stage
from workshop.model.lesson import Status
from workshop.rules.text import Text
from workshop.web import next_step, replies, visitor
from workshop.web.console import controls, teachers_view
from workshop.web.door import askers
from workshop.web.live import scenes
from workshop.web.live.streams import LivePage
from workshop.web.projector import slides
from workshop.web.services import Services, services

PAPER_TABLES_A_PAGE = 4

routes = Blueprint("lesson", __name__, url_prefix="/lesson/<code>")


def room(code: str) -> Room:
    return services().lessons.room(code)


def _overview(server: Services, room: Room, language: Language) -> dict[str, Any]:
    lesson, shown, words = room.lesson, slides.showing(room, server.pages[language]), WORDS[language]
    return {
        "lesson": lesson,
        "url": f"/console/lesson/{room.code}",
        "warning": WARNING,
        "hosted": server.hosted,
        "network": server.network,
        "trouble": server.lessons.timekeepers[room.code].trouble,
        "play_is_over": room.play_is_over,
        "too_late": room.too_late,
        "time_is_up": room.time_is_up,
        "class_name": school_class.name if (school_class := room.school_class()) else None,
        "too_small": mending.too_small(room) if lesson.settings.seats_automatically else [],
        "settling": next_step.settling(room),
        "situation": controls.situation(room),
        "next_concepts": slides.next_concepts(room, server.pages[language]),
        "stage_buttons": controls.stage_buttons(room),
        "press": next_step.of(room, words, shown["slide_index"], shown["slide_count"]),
        "next_slide": next_step.next_slide(room, words, shown["slide_index"]),
        "unread": names.unread(lesson),
        "desk": polls.desk(room),
        **shown,
    }


def _left_out(room: Room) -> dict[str, list[Text]]:
    """Names the cards that the settings leave out, for each game on devices that has any."""
    settings = room.lesson.settings
    kinds = [(settings.game, settings.mode), *((t.game, t.mode) for t in room.lesson.tables.values())]
    found = {game: left_out(room, game) for game, mode in dict.fromkeys(kinds) if mode == "phones"}
    return {game: [card.name for card in cards.values()] for game, cards in found.items() if cards}


def _room_page(server: Services, code: str, language: Language) -> LivePage:
    room = server.lessons.room(code)
    everywhere = room.lesson.tables.values()
    context = _overview(server, room, language) | {
        "tables": [teachers_view.in_full(room, scene) for scene in server.scenes.all(room)],
        "room_moves": {
            t.number: tuple(m.rules.room_moves(m.state)) for t in everywhere if (m := room.live(t))
        },
        "askers": askers.for_console(room),
        "take_back": {t.number: take_back.on_offer(room, t) for t in everywhere},
        "speakers": {
            t.number: ceremony.speakers(room, t) for t in everywhere if room.lesson.clock.stage == "ceremony"
        },
        "recovery_codes": tuple(
            (p.id, p.access.recovery_code) for p in room.lesson.players.values() if p.access.recovery_code
        ),
        **teachers_view.context(room),
        "honours": standings.full_results(room).tables if room.lesson.clock.stage == "ceremony" else (),
        "left_out": _left_out(room),
        "unseated": tuple(
            teachers_view.person(room, player)
            for player in room.lesson.players.values()
            if player.status == "here" and player.table is None
        ),
    }
    return LivePage(server.pages[language], "console/room.html", context, room)


def _paper_page(server: Services, code: str, language: Language, page: int) -> LivePage:
    room = server.lessons.room(code)
    paper = [table for table in room.lesson.tables.values() if table.mode == "paper" and room.latest(table)]
    pages = [paper[i : i + PAPER_TABLES_A_PAGE] for i in range(0, len(paper), PAPER_TABLES_A_PAGE)] or [[]]
    page = min(max(page, 1), len(pages))
    context = _overview(server, room, language) | {
        "pages": [[table.number for table in tables] for tables in pages],
        "page": page,
        "tables": [
            (teachers_view.in_full(room, server.scenes.of(room, table)), scenes.viewer(room, table, None))
            for table in pages[page - 1]
        ],
    }
    return LivePage(server.pages[language], "console/paper.html", context, room)


def _open(code: str, live_page: LivePage, stream_url: str) -> Response:
    return replies.first_view(
        "console/shell.html", live_page, stream_url, title=room(code).lesson.settings.name
    )


@routes.get("")
def page(code: str) -> Response:
    return _open(code, _room_page(services(), code, replies.language()), f"{request.path}/events")


@routes.get("/events")
def events(code: str) -> Response:
    server, language = services(), replies.language()
    return replies.stream(code, lambda: _room_page(server, code, language))


@routes.get("/paper/<int:page>")
def paper_page(code: str, page: int) -> Response:
    return _open(code, _paper_page(services(), code, replies.language(), page), f"{request.path}/events")


@routes.get("/paper/<int:page>/events")
def paper_events(code: str, page: int) -> Response:
    server, language = services(), replies.language()
    return replies.stream(code, lambda: _paper_page(server, code, language, page))


@routes.post("/stage")
def go(code: str) -> Response:
    people.check_open(room(code))
    with room(code).changing():
        stages.go(room(code), visitor.field("stage", Stage))
        people.pass_names(room(code), visitor.field("names_seen", int | None))
    return replies.done()


@routes.post("/pause")
def pause(code: str) -> Response:
    stages.pause(room(code), visitor.field("paused", bool))
    return replies.done()


@routes.post("/mute")
def mute(code: str) -> Response:
    stages.mute(room(code), visitor.field("muted", bool))
    return replies.done()


@routes.post("/minutes")
def add_minutes(code: str) -> Response:
    stages.add_minutes(room(code), visitor.field("minutes", Annotated[int, Meta(ge=-60, le=60)]))
    return replies.done()


@routes.post("/last-round")
def call_last_round(code: str) -> Response:
    stages.call_last_round(room(code))
    return replies.done()


@routes.post("/last-round/withdraw")
def withdraw_last_round(code: str) -> Response:
    stages.withdraw_last_round(room(code))
    return replies.done()


@routes.post("/slide/turn")
def turn_slide(code: str) -> Response:
    """By steps, so that a clicker's quick presses all count."""
    here, by = room(code), visitor.field("by", Annotated[int, Meta(ge=-1, le=1)])
    last = len(slides.slides(here, replies.pages())) - 1
    stages.show_slide(here, min(min(here.lesson.slide, last) + by, last))
    return replies.done()


@routes.post("/slide")
def show_slide(code: str) -> Response:
    stages.show_slide(room(code), visitor.field("slide", Annotated[int, Meta(ge=0, le=999)]))
    return replies.done()


@routes.post("/lock")
def lock(code: str) -> Response:
    people.lock(room(code), visitor.field("locked", bool))
    return replies.done()


@routes.post("/status")
def set_status(code: str) -> Response:
    status = visitor.field("status", Status)
    stages.set_status(room(code), status)
    return redirect("/console", 303) if status == "aside" else replies.done()


@routes.post("/delete")
def delete(code: str) -> Response:
    services().lessons.delete(code)
    return redirect("/console", 303)
