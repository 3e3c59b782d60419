"""Serves a teacher's own images beside the icons."""

from flask import Blueprint, Response, abort

from workshop.features.cards import own_cards
from workshop.packs.images import MEDIA_TYPE
from workshop.web.services import services

routes = Blueprint("own_images", __name__)


@routes.get("/icons/own-<digest>.webp")
def image(digest: str) -> Response:
    """Serves an image from any pack in memory, which is where a page that names it was drawn from."""
    server = services()
    for packs in (own_cards.loose(), *(room.packs for room in server.lessons.rooms.values())):
        for game, pack in packs.items():
            if found := server.boxes[game].images(pack).get(f"own-{digest}.webp"):
                kept = {"Cache-Control": "private, max-age=31536000, immutable"}
                return Response(found, mimetype=MEDIA_TYPE, headers=kept)
    return abort(404)
