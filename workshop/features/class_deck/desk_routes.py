"""The teacher's desk: the cards that wait for her, the licence, and the deck's way to the library."""

from dataclasses import dataclass
from typing import get_args

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from workshop.features.cards import own_cards
from workshop.features.class_deck import ideas, licence, merging, proposing, views
from workshop.language import Language
from workshop.lesson import class_cards
from workshop.model import names
from workshop.model.deck import ClassCard, Reason
from workshop.model.lesson import Lesson
from workshop.packs.images import MEDIA_TYPE
from workshop.web import replies, visitor
from workshop.web.console.lesson import room
from workshop.web.contexts import Context
from workshop.web.live.streams import LivePage
from workshop.web.services import Services, services
from workshop.web.urls import urls

routes = Blueprint("class_deck", __name__, url_prefix="/lesson/<code>/deck")


@dataclass(frozen=True)
class OnTheDesk:
    shown: views.Shown
    makers: list[str]  # as she knows them
    is_in_play: bool


@dataclass(frozen=True, kw_only=True)
class Desk(Context):
    lesson: Lesson
    choices: views.Choices
    counts: views.Counts
    ballot: views.Ballot
    waiting: list[OnTheDesk] | None  # None while they are covered, since the laptop may be mirrored
    merged: list[OnTheDesk]
    reasons: tuple[Reason, ...] = get_args(Reason)


@dataclass(frozen=True, kw_only=True)
class CardEditor(Context):
    lesson: Lesson
    choices: views.Choices
    shown: views.Shown
    is_in_play: bool


def _desk(server: Services, code: str, language: Language, uncovered: bool) -> LivePage:
    here = server.lessons.room(code)

    def listed(card: ClassCard) -> OnTheDesk:
        makers = (here.lesson.players[id] for id in class_cards.counted(here.history, card.makers))
        known = [names.on_the_list(player) for player in makers] if uncovered else []
        return OnTheDesk(views.shown(here, card), known, merging.is_in_play(here, card))

    desk = Desk(
        lesson=here.lesson,
        choices=views.choices(here),
        counts=views.counts(here),
        ballot=views.ballot(here),
        waiting=[listed(card) for card in proposing.waiting(here)] if uncovered else None,
        merged=[listed(card) for card in reversed(here.lesson.deck.merged)],
    )
    return LivePage(server.pages[language].of(here.packs), "class_deck/desk.html", [desk], here)


@routes.get("")
def desk(code: str) -> Response:
    uncovered = "show" in request.args
    return replies.first_view(
        "class_deck/shell.html",
        _desk(services(), code, replies.language(), uncovered),
        title=replies.pages().words("deck.title"),
        stream=urls.deck_events(code, show=uncovered),
    )


@routes.post("")
def open_desk(code: str) -> Response:
    """For the button beside the yellow one."""
    return redirect(urls.deck(room(code).code), 303)


@routes.get("/events")
def events(code: str) -> Response:
    server, language, uncovered = services(), replies.language(), "show" in request.args
    return replies.stream(code, lambda: _desk(server, code, language, uncovered))


@routes.post("/cards/<int:card>/merge")
def merge(code: str, card: int) -> Response:
    merging.merge(room(code), card, visitor.field("version", int))
    return replies.done()


@routes.post("/cards/<int:card>/back")
def send_back(code: str, card: int) -> Response:
    merging.send_back(room(code), card, visitor.field("version", int), visitor.field("reason", Reason))
    return replies.done()


@routes.get("/cards/<int:card>")
def editor(code: str, card: int) -> Response:
    here = room(code)
    found = merging.on_her_desk(here, card)
    context = CardEditor(
        lesson=here.lesson,
        choices=views.choices(here),
        shown=views.shown(here, found),
        is_in_play=merging.is_in_play(here, found),
    )
    return replies.page("class_deck/editor.html", context, title=replies.pages().words("deck.title"))


@routes.post("/cards/<int:card>")
def edit(code: str, card: int) -> Response:
    was_waiting = merging.on_her_desk(room(code), card).state == "sent"
    ideas.check(room(code), idea := ideas.from_the_form(room(code)))
    merging.edit(room(code), card, visitor.field("version", int), idea, "drop_picture" in request.form)
    return redirect(urls.deck(code, show=was_waiting), 303)


@routes.get("/pictures/<name>")
def picture(code: str, name: str) -> Response:
    image = room(code).images.get(name)
    return Response(image, mimetype=MEDIA_TYPE) if image else abort(404)


@routes.post("/licence")
def decide_licence(code: str) -> Response:
    licence.decide(room(code), visitor.field("licence"))
    return replies.done()


@routes.post("/library")
def shelve(code: str) -> Response:
    """The kit is printed from the library's copy, so paper names no student either."""
    here, words = room(code), replies.pages().words
    pack = merging.shelve(here, own_cards.library(), words)
    if "print" not in request.form:
        return replies.message(words("deck.desk.shelved"))
    own_cards.use(None, here.lesson.deck.game, pack)
    return redirect(urls.print_shop(game=here.lesson.deck.game), 303)
