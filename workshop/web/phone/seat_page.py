"""A player's phone."""

from functools import partial
from typing import Any

from flask import Blueprint, abort, g, redirect, request
from werkzeug import Response

from workshop.features.questions import polls
from workshop.language import Language
from workshop.lesson.outcomes import ceremony, standings
from workshop.lesson.players import people, seating, tables
from workshop.lesson.playing import play, posts, rematch, stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused
from workshop.web import replies, taps, visitor
from workshop.web.live import scenes
from workshop.web.live.layout import Layout
from workshop.web.live.pages import Pages
from workshop.web.live.regions import Regions
from workshop.web.live.streams import LivePage
from workshop.web.phone import following, sharing
from workshop.web.services import Services, services

routes = Blueprint("phone", __name__, url_prefix="/play/<code>/<int:id>")


def own_player(room: Room, id: int, device: str | None) -> Player:
    player = room.lesson.players.get(id)
    if player is None or device is None or player.device != device:
        raise Refused("phone.not_you")
    return player


def me(code: str, id: int) -> tuple[Room, Player]:
    """The sender's own player. The form is read first, since other requests run while it arrives."""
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
    id: int,
    device: str | None,
    language: Language | None,
    held: int | None = None,
) -> LivePage:
    room = server.lessons.room(code)
    lesson, player = room.lesson, own_player(room, id, device)
    pages = server.pages[language or lesson.settings.language]
    context: dict[str, Any] = {
        "lesson": lesson,
        "me": player,
        "companions": sharing.companions(room, player),
        "hand_over": sharing.must_cover(room, player, held),
    }
    table = lesson.tables.get(player.table or 0)
    context["game"] = table.game if table else lesson.settings.game
    context["slide"] = table and following.slide(room, pages, table.game)
    context["projector"] = following.needs_the_projector(room, bool(context["slide"]))
    context["table"] = table and server.scenes.of(room, table)
    context["has_result"] = table is not None and room.last_played(table) is not None
    context["sheet"] = polls.sheet(room, player)
    if context["sheet"]:  # it covers the game, so neither a move nor a heartbeat need draw anything
        return LivePage(pages, "phone/page.html", context, room, player.table, game=dict)
    if table and lesson.clock.reached("ceremony"):
        speaker = context["speaker"] = next(iter(ceremony.speakers(room, table)), None)
        context["asked"] = speaker is not None and ceremony.may_speak_for(player, speaker)
        context["secret"] = ceremony.is_kept_secret(room, table)
        context["results"] = standings.Standings(room).at(table)
    if table and room.latest(table):
        shown = None if context["hand_over"] else pages.layout(table.game, table.mode)
        game = partial(_game, server, room, id, shown, pages if context["companions"] else None)
        return LivePage(pages, "phone/page.html", context, room, player.table, game)
    choosing = seating.is_offered_tables(room, player)
    context["choices"] = [each.seating for each in server.scenes.all(room)] if choosing else None
    return LivePage(pages, "phone/page.html", context, room, player.table)


def _game(server: Services, room: Room, id: int, layout: Layout | None, shared_in: Pages | None) -> Regions:
    """Without a layout, the game is covered."""
    player = room.lesson.players[id]
    table = room.table_of(player)
    viewer = layout and scenes.viewer(room, table, player)
    game = server.scenes.regions(room, table, layout, viewer) if layout and viewer else {}
    return game | sharing.prompt(room, player, shared_in) if shared_in else game


@routes.get("")
def page(code: str, id: int) -> Response:
    try:
        room, player = me(code, id)
    except Refused:
        return redirect(f"/join/{code}")
    live_page = _live_page(services(), code, id, player.device, visitor.chosen_language())
    context = {"title": room.lesson.settings.name, "game": live_page.context["game"]}
    return replies.first_view("phone/shell.html", live_page, f"{request.path}/events", **context)


@routes.get("/events")
def events(code: str, id: int) -> Response:
    _, player = me(code, id)
    server, device, language = services(), player.device, visitor.chosen_language()
    held = request.args.get("held", type=int)
    return replies.stream(code, lambda: _live_page(server, code, id, device, language, held), device)


@routes.get("/card/<card>")
def read_card(code: str, id: int, card: str) -> Response:
    """Any card of the pack in full, for a game whose cards are too large to send with every update."""
    room, player = me(code, id)
    game = room.table_of(player).game
    if card not in getattr(room.packs[game], "card", ()) or room.boxes[game].layout is None:
        abort(404)
    return Response(replies.pages().macros(game, "phones").reading(room.packs[game], card))


@routes.get("/news/<headline>")
def read_headline(code: str, id: int, headline: str) -> Response:
    room, player = me(code, id)
    table = room.table_of(player)
    html = (
        replies.pages().layout(table.game, table.mode).headline(services().scenes.of(room, table), headline)
    )
    return Response(html) if html else abort(404)


@routes.post("/here")
def here(code: str, id: int) -> Response:
    me(code, id)
    return replies.done()


@routes.post("/briefed")
def briefed(code: str, id: int) -> Response:
    stopwatch.note_reading_done(*me(code, id))
    return replies.done()


@routes.post("/table")
def tap(code: str, id: int) -> Response:
    room, player = me(code, id)
    return taps.tap(room, room.table_of(player), player)


@routes.post("/post")
def post(code: str, id: int) -> Response:
    posts.say(*me(code, id), visitor.field("topic"), visitor.field("say", posts.Saying))
    return replies.done()


@routes.post("/choose")
def choose_table(code: str, id: int) -> Response:
    seating.choose_table(*me(code, id), visitor.field("table", int))
    return redirect(f"/play/{code}/{id}", 303) if "scanned" in request.form else replies.done()


@routes.post("/sit")
def take_free_seat(code: str, id: int) -> Response:
    tables.take_free_seat(*me(code, id), visitor.field("seat", int))
    return replies.done()


@routes.post("/with-bots")
def play_with_bots(code: str, id: int) -> Response:
    room, player = me(code, id)
    people.check_open(room)
    seating.play_with_bots(room, player)
    return replies.done()


@routes.post("/deal-in")
def deal_in(code: str, id: int) -> Response:
    play.deal_in(*me(code, id))
    return replies.done()


@routes.post("/not-ready")
def not_ready(code: str, id: int) -> Response:
    room, player = me(code, id)
    rematch.withdraw(room, room.table_of(player), player)
    return replies.done()


@routes.post("/moved")
def note_the_move(code: str, id: int) -> Response:
    people.note_the_move(*me(code, id))
    return replies.done()


@routes.post("/share")
def share_seat(code: str, id: int) -> Response:
    room, player = me(code, id)
    tables.share_seat(room, player, room.lesson.player(visitor.field("guest", int)))
    return replies.done()


@routes.post("/back")
def take_seat_back(code: str, id: int) -> Response:
    people.stand_in(*me(code, id), on=False)
    return replies.done()


@routes.post("/hand")
def raise_hand(code: str, id: int) -> Response:
    people.raise_hand(*me(code, id), visitor.field("raised", bool))
    return replies.done()


@routes.post("/praise")
def praise(code: str, id: int) -> Response:
    room, player = me(code, id)
    speaker = room.lesson.player(visitor.field("speaker", int))
    if not ceremony.may_speak_for(player, speaker):
        raise Refused("ceremony.not_asked")
    ceremony.praise(room, speaker, None if "spoken" in request.form else visitor.field("text"))
    return replies.done()


@routes.post("/leave")
def leave(code: str, id: int) -> Response:
    people.sign_off(*me(code, id))
    return redirect(f"/join/{code}", 303)
