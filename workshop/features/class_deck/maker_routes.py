"""A player's part in making the deck."""

from flask import Blueprint, abort, request
from werkzeug import Response

from workshop.features.class_deck import ideas, licence, proposing, reviewing
from workshop.ids import PlayerId
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.packs import images
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.phone.seat_page import me
from workshop.web.services import services

LARGEST_PICTURE = 600_000  # bytes. The page shrinks a picture to a tenth of that.

routes = Blueprint("making_cards", __name__, url_prefix="/play/<code>/<int:id>/deck")


def _maker(code: str, id: PlayerId) -> tuple[Room, Player]:
    """Returns the room and the player, if cards are being made. Ask again after waiting for a worker."""
    room, player = me(code, id)
    if not proposing.is_open(room):
        raise Refused("deck.no.closed")
    return room, player


@routes.post("/begin")
def begin(code: str, id: PlayerId) -> Response:
    proposing.begin(*_maker(code, id), visitor.field("remix"))
    return replies.done()


@routes.post("/cards/<int:card>")
def save(code: str, id: PlayerId, card: int) -> Response:
    """Saves a draft, and sends it if asked. What was typed is kept, even if it cannot be sent yet."""
    room, player = _maker(code, id)
    idea = ideas.from_the_form(room)
    proposing.save(room, player, card, idea, "together" in request.form)
    if "send" in request.form:
        ideas.check(room, idea)
        proposing.send(*_maker(code, id), card, idea)
    return replies.done()


@routes.post("/cards/<int:card>/picture")
def give_picture(code: str, id: PlayerId, card: int) -> Response:
    request.max_content_length = LARGEST_PICTURE
    room, player = _maker(code, id)
    proposing.own_card(room, player, card, "draft")
    image = b""
    if file := request.files.get("file"):
        room.store.check_room()
        # Nobody practises during this step, and a print job must not hold a student up.
        image = services().practice_workers.run(images.prepare, file.read(), seconds=ideas.LONGEST_WORK)
    proposing.give_picture(*_maker(code, id), card, visitor.field("picture"), image)
    return replies.done()


@routes.post("/cards/<int:card>/discard")
def discard(code: str, id: PlayerId, card: int) -> Response:
    proposing.discard(*_maker(code, id), card)
    return replies.done()


@routes.post("/review")
def begin_review(code: str, id: PlayerId) -> Response:
    reviewing.begin(*_maker(code, id))
    return replies.done()


@routes.post("/cards/<int:card>/review")
def finish_review(code: str, id: PlayerId, card: int) -> Response:
    room, _ = _maker(code, id)
    suggestion = None if "approve" in request.form else ideas.from_the_form(room)
    if suggestion:
        ideas.check(room, suggestion)
    reviewing.finish(*_maker(code, id), card, suggestion)
    return replies.done()


@routes.post("/cards/<int:card>/pass")
def pass_on(code: str, id: PlayerId, card: int) -> Response:
    reviewing.pass_on(*_maker(code, id), card, "tell" in request.form)
    return replies.done()


@routes.post("/cards/<int:card>/suggestion")
def answer(code: str, id: PlayerId, card: int) -> Response:
    reviewing.answer(*_maker(code, id), card, visitor.field("take") == "true", "tell" in request.form)
    return replies.done()


@routes.post("/vote")
def vote(code: str, id: PlayerId) -> Response:
    licence.vote(*_maker(code, id), visitor.field("licence"))
    return replies.done()


@routes.get("/pictures/<name>")
def picture(code: str, id: PlayerId, name: str) -> Response:
    """Serves the image of a card that this device may show."""
    room, player = me(code, id)
    reading = reviewing.being_read(room, player)
    for card in room.lesson.deck.cards.values():
        may_see = player.status == "here" and (card is reading or proposing.may_show(room, player, card))
        if card.idea.picture == name and name in room.images and may_see:
            return Response(room.images[name], mimetype=images.MEDIA_TYPE)
    return abort(404)
