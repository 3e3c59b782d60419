"""The page on which a learner plays: in a frame on her own device, or by itself for a teacher's "Try it"."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Blueprint, abort, g, request
from msgspec import Struct
from msgspec.structs import replace
from werkzeug import Response

from workshop.box.regions import Regions, region
from workshop.box.tutorial import Prompt
from workshop.features.tutorial.practice import DEVICE, Kind, Learner, Practice
from workshop.features.tutorial.practices import Practices
from workshop.ids import PlayerId
from workshop.language import WORDS, Language
from workshop.lesson.players import avatars, learning
from workshop.lesson.playing import posts, stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused
from workshop.web import cookies, replies, taps, visitor
from workshop.web.contexts import Context
from workshop.web.live import scenes
from workshop.web.live.pages import Pages
from workshop.web.live.streams import LivePage
from workshop.web.phone import advice, seat_page
from workshop.web.projector.projector_page import for_a_frame
from workshop.web.services import Services, services
from workshop.web.urls import urls

# A room begins afresh after so many steps: between two games, or else at once. A long game has 500.
STEPS_A_ROOM, MOST_STEPS = 1000, 3000

routes = Blueprint("tutorial", __name__, url_prefix="/play/<code>/<int:id>/tutorial")
console_routes = Blueprint("try_it", __name__, url_prefix="/try/<game>")
_table = Blueprint("table", __name__)  # under both

routes.after_request(for_a_frame)


@dataclass(frozen=True, kw_only=True)
class LearnersPage(Context):
    url: str
    game: str
    in_lesson: bool
    is_tutorial: bool
    is_over: bool


class Guide(Struct, frozen=True):
    """What stands above the table in a tutorial."""

    url: str
    game: str
    prompt: Prompt | None
    closers: tuple[str, ...]
    place: int
    count: int
    neighbours: tuple[str, str]  # the names of the next seat and the last


def _practices() -> Practices:
    return services().feature(Practices)


def _student(room: Room, player: Player) -> tuple[Learner, bool]:
    """Returns a player as a learner, and whether she has finished the tutorial."""
    if (game := learning.on_offer(room, player)) is None:
        raise Refused("tutorial.not_now")
    learner = Learner(
        key=f"{room.code}/{player.id}",
        game=game,
        name=player.name,
        language=replies.language(),
        avatar=avatars.of(player),
        options=room.lesson.settings.options.get(game),
        pack=room.chosen_packs[game],
        lesson=room.code,
        player=player.id,
    )
    return learner, player.tutorials.get(game) == "finished"


def _teacher(game: str) -> Learner:
    box, language = services().boxes.get(game), replies.language()
    if not (box and box.tutorial):
        abort(404)
    key = f"{cookies.digest(request.cookies[cookies.CONSOLE])}/{game}"
    return Learner(key=key, game=game, name=WORDS[language]("tutorial.guest"), language=language)


def _own(address: dict[str, Any]) -> Practice:
    """Returns the sender's practice, from a teacher's address or a student's."""
    if "game" in address:
        practice = _practices().of(_teacher(address["game"]))
    else:
        room, player = seat_page.me(**address)
        learner, has_finished = _student(room, player)
        if not learning.is_learning(player, learner.game):
            raise Refused("tutorial.not_now")
        practice = _practices().of(learner, has_finished)
    g.packs = practice.room.packs
    services().live.heard(practice.learner.key, DEVICE)
    return practice


def _url(learner: Learner) -> str:
    return urls.tutorial(learner.lesson, learner.player) if learner.lesson else urls.try_it(learner.game)


def _game(server: Services, practice: Practice, pages: Pages) -> Regions:
    room, table, walk, match = practice.room, practice.table, practice.walkthrough, practice.match
    viewer, layout = scenes.viewer(room, table, practice.player), pages.layout(table.game, table.mode)
    assert viewer
    if walk is None:
        return server.scenes.regions(room, table, layout, viewer)
    names = server.scenes.of(room, table).seating.names
    guide = Guide(
        _url(practice.learner),
        table.game,
        walk.prompt(match),
        walk.tutorial.closers,
        walk.place(match),
        len(walk.tutorial.prompts),
        (names[1], names[-1]),
    )
    regions = server.scenes.regions(room, table, layout, replace(viewer, can_undo=False, coaching="off"))
    return regions | {"guide": region(pages.macros("tutorial", "parts").guide, guide)}


def _live_page(server: Services, key: str, language: Language) -> LivePage:
    if (practice := server.feature(Practices).open.get(key)) is None:
        raise Refused("tutorial.not_now")
    learner, walk = practice.learner, practice.walkthrough
    pages = server.pages[language].of(practice.room.packs)
    context = LearnersPage(
        url=_url(learner),
        game=learner.game,
        in_lesson=learner.lesson is not None,
        is_tutorial=walk is not None,
        is_over=walk is not None and walk.is_over(practice.match),
    )
    game = partial(_game, server, practice, pages)
    return LivePage(pages, "tutorial/page.html", [context], practice.room, practice.table.number, game)


@_table.get("")
def page(**address: Any) -> Response:
    learner = _own(address).learner
    shown, title = _live_page(services(), learner.key, replies.language()), f"{learner.game}.name"
    shell = seat_page.PhoneShell(game=learner.game)
    return replies.first_view("tutorial/shell.html", shown, shell, title=shown.pages.words(title))


@_table.get("/events")
def events(**address: Any) -> Response:
    key = _own(address).learner.key
    return replies.stream(key, partial(_live_page, services(), key, replies.language()), DEVICE)


@_table.post("/table")
def tap(**address: Any) -> Response:
    practice = _own(address)
    walk, again = practice.walkthrough, "begin" in request.form
    if practice.steps > (STEPS_A_ROOM if again else MOST_STEPS) or (walk and again and practice.has_finished):
        _practices().begin(practice.learner, "practice", practice.has_finished)
        return replies.done()
    if walk and "undo" in request.form:
        raise walk.refusal(practice.match)
    return taps.tap(practice.room, practice.table, practice.player, walk.check if walk else None)


@_table.post("/next")
def read_on(**address: Any) -> Response:
    practice = _own(address)
    if practice.walkthrough:
        practice.walkthrough.read(practice.match, visitor.field("prompt"))
        practice.room.tell(practice.table)
    return replies.done()


@_table.get("/card/<card>")
def read_card(card: str, **address: Any) -> Response:
    practice = _own(address)
    return seat_page.card_in_full(practice.room, practice.table, card)


@_table.get("/news/<headline>")
def read_headline(headline: str, **address: Any) -> Response:
    practice = _own(address)
    return seat_page.headline_in_full(practice.room, practice.table, headline)


@_table.post("/here")
def here(**address: Any) -> Response:
    _own(address)
    return replies.done()


@_table.post("/briefed")
def briefed(**address: Any) -> Response:
    practice = _own(address)
    stopwatch.note_reading_done(practice.room, practice.player)
    return replies.done()


@_table.post("/post")
def post(**address: Any) -> Response:
    practice = _own(address)
    posts.say(practice.room, practice.player, visitor.field("topic"), visitor.field("say", posts.Saying))
    return replies.done()


@_table.post("/hint")
def hint(**address: Any) -> Response:
    practice = _own(address)
    return advice.suggest(practice.room, practice.player, services().practice_workers)


@routes.post("/begin")
def begin(code: str, id: PlayerId) -> Response:
    room, player = seat_page.me(code, id)
    kind, (learner, has_finished) = visitor.field("kind", Kind), _student(room, player)
    learning.enter(room, player)
    _practices().begin(learner, kind, has_finished)
    return replies.done()


@routes.post("/leave")
def leave(code: str, id: PlayerId) -> Response:
    learning.leave(*seat_page.me(code, id))
    return replies.done()


@console_routes.post("/begin")
def begin_a_try(game: str) -> Response:
    kind, learner = visitor.field("kind", Kind), _teacher(game)
    last = _practices().open.get(learner.key)
    _practices().begin(learner, kind, last is not None and last.has_finished)
    return replies.done()


routes.register_blueprint(_table)
console_routes.register_blueprint(_table)
