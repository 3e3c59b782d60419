"""What a phone may ask a worker to think about during a game."""

import json

import msgspec
from flask import Blueprint, Response

from workshop.ids import PlayerId
from workshop.lesson.playing import bots
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.bot_runner import LONGEST_THOUGHT
from workshop.web.phone.seat_page import me
from workshop.web.services import services
from workshop.web.workers import Workers

routes = Blueprint("advice", __name__, url_prefix="/play/<code>/<int:id>")


@routes.post("/hint")
def hint(code: str, id: PlayerId) -> Response:
    return suggest(*me(code, id), services().bot_workers)


def suggest(room: Room, player: Player, workers: Workers) -> Response:
    table = room.table_of(player)
    match = room.live(table)
    if not room.lesson.settings.hints:
        raise Refused("advice.no_hints")
    if match is None or player.seat is None or match.mode != "phones" or not match.view(player.seat).moves:
        raise Refused("advice.nothing_to_do")
    asked, names = bots.question(room, match, player.seat), services().scenes.of(room, table).seating.names
    suggestion = workers.once(asked.seed, bots.think, asked, seconds=LONGEST_THOUGHT)
    if suggestion is None:
        raise Refused("advice.nothing_to_do")
    wording = replies.pages().wording(match.game, asked.pack)
    response = replies.message(wording.refusal(Refused(suggestion.reason, **suggestion.details), names))
    response.headers["Workshop-Move"] = json.dumps(msgspec.to_builtins(suggestion.move))
    return response
