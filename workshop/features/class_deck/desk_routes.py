"""The teacher's desk: the cards that wait for her, the licence, and the deck's way to the library."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, get_args

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from workshop.features.cards import own_cards
from workshop.features.class_deck import ideas, licence, merging, reviewing, views
from workshop.ids import PlayerId
from workshop.language import Language
from workshop.lesson import class_cards
from workshop.model import names
from workshop.model.deck import ClassCard, Reason, Review
from workshop.model.lesson import Lesson
from workshop.packs.images import MEDIA_TYPE
from workshop.web import replies, visitor
from workshop.web.console.lesson import press_yellow, room
from workshop.web.contexts import Context
from workshop.web.live.streams import LivePage
from workshop.web.services import Services, services
from workshop.web.steps import walk
from workshop.web.urls import urls

routes = Blueprint("class_deck", __name__, url_prefix="/lesson/<code>/deck")


@dataclass(frozen=True)
class OnTheDesk:
    """A card on the desk. Its `makers` and the students `named` in its words are as she knows them."""

    shown: views.Shown
    makers: list[str]
    named: list[str]
    is_in_play: bool

    @property
    def is_flagged(self) -> bool:
        return bool(self.named) or self.shown.card.reported


class Sent(NamedTuple):
    """A suggestion, with who sent it and to whom."""

    review: Review
    senders: list[str]
    authors: list[str]


@dataclass(frozen=True, kw_only=True)
class Desk(Context):
    lesson: Lesson
    choices: views.Choices
    counts: views.Counts
    ballot: views.Ballot
    uncovered: bool  # until it is, the next three are empty, since the laptop may be mirrored
    waiting: list[OnTheDesk]
    suggestions: list[Sent]
    taken_out: list[ClassCard]
    reported: int  # suggestions
    merged: list[OnTheDesk]
    guidance: walk.Guidance | None  # before play, so that a clicker can go on from here
    from_projector: bool
    reasons: tuple[Reason, ...] = get_args(Reason)


@dataclass(frozen=True, kw_only=True)
class CardEditor(Context):
    lesson: Lesson
    choices: views.Choices
    shown: views.Shown
    is_in_play: bool
    from_projector: bool


def _from_projector() -> bool:
    """Whether she came from her projector page, and so should go back to it."""
    return "projector" in request.args


def _desk(server: Services, code: str, language: Language, uncovered: bool, from_projector: bool) -> LivePage:
    here = server.lessons.room(code)
    lesson, listed_names = here.lesson, merging.listed_names(here)
    pages = server.pages[language].of(here.packs)

    def known(ids: Iterable[PlayerId]) -> list[str]:
        return [names.on_the_list(lesson.players[id]) for id in ids] if uncovered else []

    def listed(card: ClassCard) -> OnTheDesk:
        makers = known(class_cards.counted(here.history, card.makers))
        named = listed_names.found_in(card.idea.name, card.idea.about)
        return OnTheDesk(views.shown(here, card), makers, named, merging.is_in_play(here, card))

    reviews = sorted(lesson.deck.reviews, key=lambda each: (not each.needs_the_teacher, -each.begun))
    leads_on = lesson.status == "open" and not lesson.clock.reached("play")
    desk = Desk(
        lesson=lesson,
        choices=views.choices(here),
        counts=views.counts(here),
        ballot=views.ballot(here),
        uncovered=uncovered,
        waiting=[listed(card) for card in class_cards.waiting(lesson, here.history) if uncovered],
        suggestions=[Sent(r, known(r.by), known(r.to)) for r in reviews if uncovered and r.original],
        taken_out=lesson.deck.taken_out if uncovered else [],
        reported=sum(review.needs_the_teacher for review in reviews),
        merged=[listed(card) for card in reversed(lesson.deck.merged)],
        guidance=walk.guidance(server.step_kinds, here, pages) if leads_on else None,
        from_projector=from_projector,
    )
    return LivePage(pages, "class_deck/desk.html", [desk], here)


@routes.get("")
def desk(code: str) -> Response:
    uncovered = "show" in request.args
    return replies.first_view(
        "class_deck/shell.html",
        _desk(services(), code, replies.language(), uncovered, _from_projector()),
        title=replies.pages().words("deck.title"),
        stream=urls.deck_events(code, show=uncovered, projector=_from_projector()),
    )


@routes.post("")
def open_desk(code: str) -> Response:
    """Opens the desk, for the yellow button and the one beside it."""
    return redirect(urls.deck(room(code).code, projector=_from_projector()), 303)


@routes.post("/next")
def go_on(code: str) -> Response:
    """Presses the yellow button, and goes back to the page that she came from."""
    press_yellow(code)
    return redirect(urls.projector(code) if _from_projector() else urls.lesson(code), 303)


@routes.get("/events")
def events(code: str) -> Response:
    asked = services(), code, replies.language(), "show" in request.args, _from_projector()
    return replies.stream(code, lambda: _desk(*asked))


@routes.post("/merge")
def merge_all(code: str) -> Response:
    seen = visitor.field("seen").split()
    merging.merge_all(room(code), {int(each) for each in seen if each.isdecimal() and len(each) < 10})
    return replies.done()


@routes.post("/suggestions/<int:review>")
def judge(code: str, review: int) -> Response:
    reviewing.judge(room(code), review, visitor.field("counts", bool))
    return replies.done()


@routes.post("/cards/<int:card>/out")
def take_out(code: str, card: int) -> Response:
    merging.take_out(room(code), card, visitor.field("version", int))
    return replies.done()


@routes.post("/cards/<int:card>/in")
def put_back(code: str, card: int) -> Response:
    merging.put_back(room(code), card)
    return replies.done()


@routes.post("/cards/<int:card>/no-picture")
def drop_picture(code: str, card: int) -> Response:
    merging.drop_picture(room(code), card, visitor.field("version", int))
    return replies.done()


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
        from_projector=_from_projector(),
    )
    return replies.page("class_deck/editor.html", context, title=replies.pages().words("deck.title"))


@routes.post("/cards/<int:card>")
def edit(code: str, card: int) -> Response:
    was_waiting = merging.on_her_desk(room(code), card).state == "sent"
    ideas.check(room(code), idea := ideas.from_the_form(room(code)))
    merging.edit(room(code), card, visitor.field("version", int), idea)
    return redirect(urls.deck(code, show=was_waiting, projector=_from_projector()), 303)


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
    """Saves the deck to the library, and may go on to print that copy, which credits only the class."""
    here, words = room(code), replies.pages().words
    pack = merging.shelve(here, own_cards.library(), words)
    if "print" not in request.form:
        return replies.message(words("deck.desk.shelved"))
    own_cards.use(None, here.lesson.deck.game, pack)
    return redirect(urls.print_shop(game=here.lesson.deck.game), 303)
