"""A player's phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, abort, g, redirect, request
from werkzeug import Response

from workshop.box.layout import Layout
from workshop.box.regions import Regions
from workshop.box.scene import Seating, TableScene
from workshop.ids import PlayerId, TableNumber
from workshop.language import Language
from workshop.lesson.outcomes import ceremony, standings
from workshop.lesson.players import learning, people, seating, tables
from workshop.lesson.playing import play, posts, rematch, stopwatch
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.lesson import Lesson, Player, Table
from workshop.results import TableResults
from workshop.rules.refusal import Refused
from workshop.web import replies, taps, visitor
from workshop.web.contexts import Context
from workshop.web.live import scenes
from workshop.web.live.pages import Pages
from workshop.web.live.streams import LivePage
from workshop.web.phone import sharing
from workshop.web.projector import unnamed
from workshop.web.services import Services, services
from workshop.web.steps.kind import Panel, in_charge
from workshop.web.urls import urls

routes = Blueprint("phone", __name__, url_prefix="/play/<code>/<int:id>")


@dataclass(frozen=True, kw_only=True)
class SeatPage(Context):
    """The context of phone/page.html, which also takes a `TableCeremony`."""

    lesson: Lesson
    me: Player
    alias: str | None  # what the projector calls her, until the teacher has read her name
    companions: list[Player]
    hand_over: bool
    game: str
    table: TableScene | None
    has_result: bool
    slide: str
    projector: bool
    panel: Panel | None  # the step's own, which covers the game
    choices: list[Seating] | None  # the tables on offer
    tutorial: str | None  # the game whose tutorial is on offer
    is_learning: bool


@dataclass(frozen=True, kw_only=True)
class TableCeremony(Context):
    results: Sequence[TableResults] = ()
    speaker: Player | None = None
    asked: bool = False  # this device may speak for the speaker
    secret: bool = False
    aloud: bool = False  # the table praises its winner without the projector


@dataclass(frozen=True, kw_only=True)
class PhoneShell(Context):
    game: str  # whose stylesheets and scripts it loads


def own_player(room: Room, id: PlayerId, device: str | None) -> Player:
    player = room.lesson.players.get(id)
    if player is None or device is None or player.device != device:
        raise Refused("phone.not_you")
    return player


def me(code: str, id: PlayerId) -> tuple[Room, Player]:
    """Returns the sender's room and player.

    The form is read first, as other requests run while it arrives.
    """
    request.form  # noqa: B018
    device = visitor.device()
    g.room = room = visitor.find_room(code, device)
    player = own_player(room, id, device)
    services().live.heard(code, player.device or "")
    if player.status != "here" and request.method == "POST":
        raise Refused(f"phone.{player.status}")
    return room, player


def _live_page(
    server: Services,
    code: str,
    id: PlayerId,
    device: str | None,
    language: Language | None,
    held: int | None = None,
) -> LivePage:
    room = server.lessons.room(code)
    lesson, player = room.lesson, own_player(room, id, device)
    pages = server.pages[language or lesson.settings.language].of(room.packs)
    table = lesson.find_table(player.table)
    kind, is_open = in_charge(server.step_kinds, room), lesson.status == "open"
    slide = kind.slide_on_a_device(room, pages, table.game) if table and is_open else ""
    panel, has_a_game = kind.on_a_device(room, player), table is not None and room.latest(table) is not None
    choosing = not (panel or has_a_game) and seating.is_offered_tables(room, player)
    tutorial = learning.on_offer(room, player)
    seat = SeatPage(
        lesson=lesson,
        me=player,
        alias=unnamed.alias(room, player) if names.is_unread(lesson, player) else None,
        companions=sharing.companions(room, player),
        hand_over=sharing.must_cover(room, player, held),
        game=_game_of(room, player),
        table=server.scenes.of(room, table) if table else None,
        has_result=table is not None and room.last_played(table) is not None,
        slide=slide,
        projector=lesson.settings.on_a_call and is_open and not slide and kind.needs_the_projector(room),
        panel=panel,
        choices=[each.seating for each in server.scenes.all(room)] if choosing else None,
        tutorial=tutorial,
        is_learning=tutorial is not None and learning.is_learning(player, tutorial),
    )
    honours = _ceremony(room, table, player) if table and not panel else TableCeremony()
    page = LivePage(pages, "phone/page.html", [seat, honours], room, player.table)
    if panel:  # it covers the game, so neither a move nor a heartbeat need draw anything
        page.game = dict
    elif table and has_a_game:
        layout = None if seat.hand_over else pages.layout(table.game, table.mode)
        page.game = partial(_game, server, room, id, layout, pages if seat.companions else None)
    return page


def _game_of(room: Room, player: Player) -> str:
    return (room.lesson.find_table(player.table) or room.lesson.settings).game


def _ceremony(room: Room, table: Table, player: Player) -> TableCeremony:
    if not room.lesson.clock.reached("ceremony"):
        return TableCeremony()
    speaker = next(iter(ceremony.speakers(room, table)), None)
    return TableCeremony(
        results=standings.Standings(room).at(table),
        speaker=speaker,
        asked=speaker is not None and ceremony.may_speak_for(player, speaker),
        secret=ceremony.is_kept_secret(room, table),
        aloud=ceremony.is_brief(room.lesson),
    )


def _game(
    server: Services, room: Room, id: PlayerId, layout: Layout | None, shared_in: Pages | None
) -> Regions:
    """Returns the game's regions on a player's device. Without a layout, the game is covered."""
    player = room.lesson.players[id]
    table = room.table_of(player)
    viewer = layout and scenes.viewer(room, table, player)
    game = server.scenes.regions(room, table, layout, viewer) if layout and viewer else {}
    return game | sharing.prompt(room, player, shared_in) if shared_in else game


@routes.get("")
def page(code: str, id: PlayerId) -> Response:
    try:
        room, player = me(code, id)
    except Refused:
        return redirect(urls.join(code))
    live_page = _live_page(services(), code, id, player.device, visitor.chosen_language())
    shell = PhoneShell(game=_game_of(room, player))
    return replies.first_view("phone/shell.html", live_page, shell, title=room.lesson.settings.name)


@routes.get("/events")
def events(code: str, id: PlayerId) -> Response:
    _, player = me(code, id)
    server, device, language = services(), player.device, visitor.chosen_language()
    held = request.args.get("held", type=int)
    return replies.stream(code, lambda: _live_page(server, code, id, device, language, held), device)


@routes.get("/card/<card>")
def read_card(code: str, id: PlayerId, card: str) -> Response:
    room, player = me(code, id)
    return card_in_full(room, room.table_of(player), card)


def card_in_full(room: Room, table: Table, card: str) -> Response:
    """Sends any card of the pack, for a game whose cards are too large to send with every update."""
    game = table.game
    if card not in room.boxes[game].cards(room.packs[game]):
        abort(404)
    return Response(replies.pages().macros(game, "phones").reading(room.packs[game], card))


@routes.get("/news/<headline>")
def read_headline(code: str, id: PlayerId, headline: str) -> Response:
    room, player = me(code, id)
    return headline_in_full(room, room.table_of(player), headline)


def headline_in_full(room: Room, table: Table, headline: str) -> Response:
    html = (
        replies.pages().layout(table.game, table.mode).headline(services().scenes.of(room, table), headline)
    )
    return Response(html) if html else abort(404)


@routes.post("/here")
def here(code: str, id: PlayerId) -> Response:
    me(code, id)
    return replies.done()


@routes.post("/briefed")
def briefed(code: str, id: PlayerId) -> Response:
    stopwatch.note_reading_done(*me(code, id))
    return replies.done()


@routes.post("/table")
def tap(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    return taps.tap(room, room.table_of(player), player)


@routes.post("/post")
def post(code: str, id: PlayerId) -> Response:
    posts.say(*me(code, id), visitor.field("topic"), visitor.field("say", posts.Saying))
    return replies.done()


@routes.post("/choose")
def choose_table(code: str, id: PlayerId) -> Response:
    seating.choose_table(*me(code, id), visitor.field("table", TableNumber))
    return redirect(urls.player(code, id), 303) if "scanned" in request.form else replies.done()


@routes.post("/sit")
def take_free_seat(code: str, id: PlayerId) -> Response:
    tables.take_free_seat(*me(code, id), visitor.field("seat", int))
    return replies.done()


@routes.post("/with-bots")
def play_with_bots(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    people.check_open(room)
    seating.play_with_bots(room, player)
    return replies.done()


@routes.post("/deal-in")
def deal_in(code: str, id: PlayerId) -> Response:
    play.deal_in(*me(code, id))
    return replies.done()


@routes.post("/not-ready")
def not_ready(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    rematch.withdraw(room, room.table_of(player), player)
    return replies.done()


@routes.post("/moved")
def note_the_move(code: str, id: PlayerId) -> Response:
    people.note_the_move(*me(code, id))
    return replies.done()


@routes.post("/share")
def share_seat(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    tables.share_seat(room, player, room.lesson.player(visitor.field("guest", PlayerId)))
    return replies.done()


@routes.post("/back")
def take_seat_back(code: str, id: PlayerId) -> Response:
    people.stand_in(*me(code, id), on=False)
    return replies.done()


@routes.post("/hand")
def raise_hand(code: str, id: PlayerId) -> Response:
    people.raise_hand(*me(code, id), visitor.field("raised", bool))
    return replies.done()


@routes.post("/praise")
def praise(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    speaker = room.lesson.player(visitor.field("speaker", PlayerId))
    if not ceremony.may_speak_for(player, speaker):
        raise Refused("ceremony.not_asked")
    ceremony.praise(room, speaker, None if "spoken" in request.form else visitor.field("text"))
    return replies.done()


@routes.post("/leave")
def leave(code: str, id: PlayerId) -> Response:
    people.sign_off(*me(code, id))
    return redirect(urls.join(code), 303)
