"""The library of own cards, which the print shop lists."""

from typing import Any

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.features.cards import card_routes, own_cards
from workshop.web import edits
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("library", __name__, url_prefix="/library/<int(max=1000000000, signed=True):id>")


def _to_the_shop(game: str, **query: Any) -> Response:
    lesson = request.args.get("lesson")
    return redirect(urls.print_shop(lesson=lesson, game=game, **query), 303)


@routes.post("/use")
def use(id: int) -> Response:
    code, cards = request.args.get("lesson"), own_cards.library().find(id)
    own_cards.use(
        services().lessons.room(code) if code else None, cards.game, own_cards.library().pack(cards)
    )
    return _to_the_shop(cards.game, cards=1)


@routes.get("/share")
def share(id: int) -> Response:
    cards = own_cards.library().find(id)
    return card_routes.send_edition(cards.game, own_cards.library().pack(cards), cards.name)


@routes.post("/rename")
def rename(id: int) -> Response:
    own_cards.library().rename(id, edits.text("name", own_cards.library().find(id).name))
    return _to_the_shop(own_cards.library().find(id).game, library=1)


@routes.post("/delete")
def delete(id: int) -> Response:
    cards = own_cards.library().find(id, own=True)
    own_cards.delete(cards)
    return _to_the_shop(cards.game, library=1)
