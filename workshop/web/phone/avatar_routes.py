"""Avatars: choosing one, and its picture."""

from flask import Blueprint, abort
from werkzeug import Response

from workshop.ids import PlayerId
from workshop.lesson.players import avatars
from workshop.web import replies, visitor
from workshop.web.phone import seat_page

routes = Blueprint("avatars", __name__)


@routes.get("/avatars/<name>-<int(max=5):seat>.svg")
def picture(name: str, seat: int) -> Response:
    if name not in avatars.AVATARS:
        abort(404)
    svg = replies.pages().macros("avatars", "drawing").drawing(name, seat)
    return Response(svg, mimetype="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


@routes.post("/play/<code>/<int:id>/avatar")
def choose(code: str, id: PlayerId) -> Response:
    avatars.choose(*seat_page.me(code, id), visitor.field("avatar"))
    return replies.done()
