"""Getting back to a seat after the laptop's address has changed."""

from contextlib import suppress

from flask import Blueprint, g, request
from werkzeug import Response

from workshop.lesson import stranded
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused
from workshop.web import reaching, visitor
from workshop.web.services import Services, services

routes = Blueprint("returning", __name__)


def stranded_players(server: Services, room: Room) -> int:
    """How many have yet to come back at the new address."""
    return stranded.count(room, server.network.has_lost) if room.lesson.status == "open" else 0


def note_arrival(room: Room, device: str) -> None:
    reached = reaching.reached()
    stranded.note(room, device, reached.ip if reached else None)


@routes.after_app_request
def _still_there(response: Response) -> Response:
    """A device that is heard from has not lost the laptop, whatever was thought."""
    room: Room | None = g.get("room")
    if room and request.blueprint == "phone" and room.lesson.joined_at:
        device = visitor.device() or ""
        if device in room.lesson.joined_at and services().network.has_lost(room.lesson.joined_at[device]):
            with suppress(Refused), room.changing():
                note_arrival(room, device)
    return response
