"""Choosing a card's picture."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from workshop.box import find
from workshop.box.workbook import Gallery
from workshop.features.cards import own_cards
from workshop.language import WORDS
from workshop.model.lesson import Lesson
from workshop.packs import images
from workshop.packs.files import check_pack
from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.console import access
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

LARGEST_UPLOAD = images.MOST_BYTES + 1_000_000  # an image just past its limit still gets its own message
LONGEST_DECODING = 30  # seconds

routes = Blueprint("pictures", __name__)


def _gallery(game: str) -> Gallery[object]:
    return find(services().boxes, game).workbook().gallery or abort(404)


@dataclass(frozen=True, kw_only=True)
class PicturesPage(Context):
    lesson: Lesson | None
    pack: object
    asked: str | None
    standard: Mapping[str, str]
    locked: bool
    most: dict[str, int]


@routes.get("/cards/<game>/pictures")
def page(game: str) -> Response:
    room, gallery = own_cards.asked_room(), _gallery(game)
    return replies.page(
        f"{game}/pictures.html",
        PicturesPage(
            lesson=room.lesson if room else None,
            pack=own_cards.in_use(room)[game],
            asked=request.args.get("card"),
            standard=gallery.standard(),
            locked=room is not None and any(match.game == game for match in room.matches.values()),
            most={
                "bytes": images.MOST_BYTES,
                "megabytes": images.MOST_MEGABYTES,
                "images": images.MOST_IMAGES,
            },
        ),
        title=WORDS[replies.language()]("pack.picture.title"),
    )


@routes.post("/cards/<game>/pictures")
@access.uploads(LARGEST_UPLOAD)
def choose(game: str) -> Response:
    """A `file`, or else a standard `picture`, which is empty for the card's usual one."""
    gallery, card, image = _gallery(game), request.form.get("card", ""), b""
    if file := request.files.get("file"):
        images.check_size(data := file.read(images.MOST_BYTES + 1))
        image = services().background_workers.run(images.prepare, data, seconds=LONGEST_DECODING)
    elif "picture" not in request.form:
        raise Refused("shop.cards.no_file")
    room = own_cards.asked_room()  # only now, since the cards may have changed while the worker ran
    pack = gallery.give(own_cards.in_use(room)[game], card, request.form.get("picture", ""), image)
    check_pack(services().boxes[game], pack, "pack.picture.pack")
    own_cards.use(room, game, pack, edited=True)
    return redirect(urls.card_pictures(game, lesson=room and room.code, card=card), 303)
