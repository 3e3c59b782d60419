"""The rulebooks, for phones."""

from functools import lru_cache
from importlib import import_module

from flask import Blueprint, abort, g, request
from markupsafe import Markup
from werkzeug import Response

from workshop.language import Language
from workshop.lesson.room import Room
from workshop.packs.shelf import BOXES
from workshop.web import pages, replies, visitor

routes = Blueprint("rulebooks", __name__)


@routes.get("/rules/<code>/<game>")
def rulebook(code: str, game: str) -> Response:
    if game not in BOXES:
        abort(404)
    room = g.room = visitor.find_room(code)
    book = _book(replies.language(), game, room.packs[game])
    return replies.page("phone/rules.html", game=game, book=book, back=_way_back(room))


@lru_cache(maxsize=8)
def _book(language: Language, game: str, pack: object) -> Markup:
    """Rendered once, since a whole class opens it at the same moment."""
    facts = import_module(f"workshop.print.{game}_rulebook").rulebook_facts(pack)
    return Markup(
        pages.macros(language, game, "rulebook").rulebook(pages.wording(language, game, pack), facts)
    )


def _way_back(room: Room) -> str:
    """A shared device goes back to the player who was holding it."""
    own = [player.id for player in room.on(visitor.device() or "") if player.present]
    asked = request.args.get("player", type=int)
    return f"/play/{room.code}/{asked if asked in own else own[0]}" if own else f"/join/{room.code}"
