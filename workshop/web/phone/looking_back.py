"""A table's last result, and where it was lost. Both can be read while the next game is played."""

from dataclasses import dataclass

from flask import Blueprint, Response

from workshop.box import scene
from workshop.box.bots import Solver
from workshop.box.scene import Seating
from workshop.ids import PlayerId
from workshop.language import Language
from workshop.lesson.outcomes import standings
from workshop.lesson.room import Room
from workshop.model.lesson import Lesson, Player
from workshop.model.match import Match
from workshop.results import GameResults
from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.contexts import Context
from workshop.web.live import scenes
from workshop.web.live.streams import LivePage
from workshop.web.phone.seat_page import me, own_player
from workshop.web.services import Services, services
from workshop.web.urls import urls

LONGEST_REVIEW = 40  # seconds

routes = Blueprint("looking_back", __name__, url_prefix="/play/<code>/<int:id>")


@dataclass(frozen=True, kw_only=True)
class Meanwhile(Context):
    """What the table is doing now."""

    lesson: Lesson
    me: Player
    seating: Seating | None


@dataclass(frozen=True, kw_only=True)
class LastResult(Context):
    back: str
    seating: Seating
    game: GameResults
    has_review: bool


@dataclass(frozen=True, kw_only=True)
class LastGamesReview(Context):
    back: str
    seating: Seating
    hindsight: object  # what the game's solver gave


def _last_played(room: Room, player: Player) -> tuple[GameResults, Match, scene.Seating]:
    table = room.table_of(player)
    if (lineup := room.last_played(table)) is None:
        raise Refused("advice.nothing_to_review")
    match = room.matches[lineup.match]
    game = standings.game_results(room, lineup, match.result)
    return game, match, scenes.as_it_sat(room, services().scenes.of(room, table).seating, game)


def _reviewer(room: Room, match: Match) -> Solver | None:
    load = room.boxes[match.game].solver
    return load() if load and match.mode == "phones" and match.result.cause is not None else None


def _meanwhile(server: Services, code: str, id: PlayerId, device: str | None, language: Language) -> LivePage:
    room = server.lessons.room(code)
    player = own_player(room, id, device)
    table = room.lesson.find_table(player.table)
    seating = server.scenes.of(room, table).seating if table else None
    context = Meanwhile(lesson=room.lesson, me=player, seating=seating)
    pages = server.pages[language].of(room.packs)
    return LivePage(pages, "phone/meanwhile.html", [context], room, player.table)


def _page(template: str, code: str, player: Player, context: Context) -> Response:
    live_page = _meanwhile(services(), code, player.id, player.device, replies.language())
    return replies.first_view(template, live_page, context, stream=urls.meanwhile(code, player.id))


@routes.get("/meanwhile")
def meanwhile(code: str, id: PlayerId) -> Response:
    """Streams what the table is doing, so that someone reading a result knows when play goes on."""
    server, device, language = services(), me(code, id)[1].device, replies.language()
    return replies.stream(code, lambda: _meanwhile(server, code, id, device, language), device)


@routes.get("/result")
def result(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    game, match, seating = _last_played(room, player)
    has_review = _reviewer(room, match) is not None
    return _page(
        "phone/result.html",
        code,
        player,
        LastResult(back=urls.player(code, id), seating=seating, game=game, has_review=has_review),
    )


@routes.get("/review")
def review(code: str, id: PlayerId) -> Response:
    """Shows where the last game was lost. It must be over, when all hands are shown anyway."""
    room, player = me(code, id)
    _, match, seating = _last_played(room, player)
    if (solver := _reviewer(room, match)) is None:
        raise Refused("advice.nothing_to_review")
    arguments = seating.pack, match.setup, match.moves
    hindsight = services().review_workers.once(
        f"{code}/{match.id}", solver.review, *arguments, seconds=LONGEST_REVIEW
    )
    return _page(
        "phone/review.html",
        code,
        player,
        LastGamesReview(back=urls.player(code, id), seating=seating, hindsight=hindsight),
    )
