"""A table's last result, and where it was lost. Both can be read while the next game is played."""

from flask import Blueprint, Response

from workshop.bots.analysts import REVIEWS
from workshop.language import Language
from workshop.lesson import standings
from workshop.lesson.match import Match
from workshop.lesson.model import Lineup, Player
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused
from workshop.web import replies, scenes
from workshop.web.live import Sight
from workshop.web.phone import me, own_player
from workshop.web.site import Site, site

LONGEST_REVIEW = 40  # seconds

routes = Blueprint("looking_back", __name__, url_prefix="/play/<code>/<int:id>")


def _last_played(room: Room, player: Player) -> tuple[Lineup, Match, scenes.Company]:
    table = room.table_of(player)
    if (lineup := room.last_played(table)) is None:
        raise Refused("advice.nothing_to_review")
    company = scenes.as_it_sat(room, site().scenes.of(room, table).company, lineup)
    return lineup, room.matches[lineup.match], company


def _has_review(match: Match) -> bool:
    return match.mode == "phones" and match.game in REVIEWS and match.result.cause is not None


def _meanwhile(server: Site, code: str, id: int, device: str | None, language: Language) -> Sight:
    room = server.hall.room(code)
    player = own_player(room, id, device)
    table = room.lesson.tables.get(player.table or 0)
    context = {
        "lesson": room.lesson,
        "me": player,
        "company": table and server.scenes.of(room, table).company,
    }
    return Sight(language, "phone/meanwhile.html", context, room, player.table)


def _page(template: str, code: str, player: Player, **context: object) -> Response:
    url, sight = (
        f"/play/{code}/{player.id}",
        _meanwhile(site(), code, player.id, player.device, replies.language()),
    )
    return replies.live_page(template, sight, f"{url}/meanwhile", back=url, **context)


@routes.get("/meanwhile")
def meanwhile(code: str, id: int) -> Response:
    """Tells a reader that play is about to go on, and has."""
    server, device, language = site(), me(code, id)[1].device, replies.language()
    return replies.stream(code, lambda: _meanwhile(server, code, id, device, language), device)


@routes.get("/result")
def result(code: str, id: int) -> Response:
    room, player = me(code, id)
    lineup, match, company = _last_played(room, player)
    game = standings.game_results(room, lineup, match.result)
    return _page("phone/result.html", code, player, company=company, game=game, has_review=_has_review(match))


@routes.get("/review")
def review(code: str, id: int) -> Response:
    """Only for a game that is over, when all hands are shown anyway."""
    room, player = me(code, id)
    _, match, company = _last_played(room, player)
    if not _has_review(match):
        raise Refused("advice.nothing_to_review")
    arguments = company.pack, match.setup, match.moves
    hindsight = site().reviewers.once(
        f"{code}/{match.id}", REVIEWS[match.game], *arguments, seconds=LONGEST_REVIEW
    )
    return _page("phone/review.html", code, player, company=company, hindsight=hindsight)
