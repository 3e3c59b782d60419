"""The rulebooks, for phones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from flask import Blueprint, abort, g, request
from markupsafe import Markup
from werkzeug import Response

from workshop.lesson.room import Room
from workshop.web import replies, visitor
from workshop.web.contexts import Context
from workshop.web.live.pages import Pages
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("rulebooks", __name__)


@dataclass(frozen=True, kw_only=True)
class RulebookPage(Context):
    game: str
    book: Markup
    back: str


@routes.get("/rules/<code>/<game>")
def rulebook(code: str, game: str) -> Response:
    box = services().boxes.get(game)
    if box is None or box.rulebook is None:
        abort(404)
    room = g.room = visitor.find_room(code)
    book = _book(replies.pages(), box.rulebook(), game, room.packs[game])
    return replies.page("phone/rules.html", RulebookPage(game=game, book=book, back=_way_back(room)))


@lru_cache(maxsize=8)
def _book(pages: Pages, facts: Callable[[Any], object], game: str, pack: object) -> Markup:
    """Renders a rulebook once, since a whole class opens it at the same moment."""
    return Markup(pages.macros(game, "rulebook").rulebook(pages.wording(game, pack), facts(pack)))


def _way_back(room: Room) -> str:
    """Returns the address to go back to. On a shared device, that is the page of whoever held it."""
    own = [player.id for player in room.players_on(visitor.device() or "") if player.status == "here"]
    asked = request.args.get("player", type=int)
    return urls.player(room.code, asked if asked in own else own[0]) if own else urls.join(room.code)
