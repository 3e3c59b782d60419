"""What a phone may ask a worker to think about: a hint, and where a game was lost."""

import json

import msgspec
from flask import Blueprint, Response

from workshop.bots.analysts import REVIEWS
from workshop.lesson import bots
from workshop.rules.refusal import Refused
from workshop.web import pages, replies
from workshop.web.phone import me
from workshop.web.site import site
from workshop.web.thinking import LONGEST_THOUGHT

LONGEST_REVIEW = 40  # seconds

routes = Blueprint("advice", __name__, url_prefix="/play/<code>/<int:id>")


@routes.post("/hint")
def hint(code: str, id: int) -> Response:
    room, player = me(code, id)
    table = room.table_of(player)
    match = room.live(table)
    if not room.lesson.settings.hints:
        raise Refused("advice.no_hints")
    if match is None or player.seat is None or match.mode != "phones" or not match.view(player.seat).moves:
        raise Refused("advice.nothing_to_do")
    asked, names = bots.question(room, match, player.seat), site().scenes.of(room, table).company.names
    suggestion = site().thinkers.once(asked.seed, bots.think, asked, seconds=LONGEST_THOUGHT)
    if suggestion is None:
        raise Refused("advice.nothing_to_do")
    wording = pages.wording(replies.language(), asked.game, asked.pack)
    response = replies.message(wording.refusal(Refused(suggestion.reason, **suggestion.details), names))
    response.headers["Workshop-Move"] = json.dumps(msgspec.to_builtins(suggestion.move))
    return response


@routes.get("/review")
def review(code: str, id: int) -> Response:
    """Only for a game that is over, when all hands are shown anyway."""
    room, player = me(code, id)
    table = room.table_of(player)
    match = room.latest(table)
    if not (match and match.mode == "phones" and match.game in REVIEWS and match.result.cause):
        raise Refused("advice.nothing_to_review")
    company = site().scenes.of(room, table).company
    arguments = company.pack, match.setup, match.moves
    hindsight = site().printers.once(
        f"{code}/{match.id}", REVIEWS[match.game], *arguments, seconds=LONGEST_REVIEW
    )
    return replies.page("phone/review.html", company=company, hindsight=hindsight, back=f"/play/{code}/{id}")
