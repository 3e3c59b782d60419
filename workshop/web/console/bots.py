"""Bots, from the console: a rehearsal, and what should fit the lesson."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.lesson import forecast, rehearsal
from workshop.lesson.settings import Settings
from workshop.packs.shelf import BOXES
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.site import site

LONGEST_FORECAST = 40  # seconds

routes = Blueprint("bots", __name__)


@routes.post("/rehearsal")
def rehearse() -> Response:
    return redirect(f"/console/lesson/{rehearsal.rehearse(site().hall, replies.language()).code}", 303)


@routes.post("/forecast")
def what_fits() -> Response:
    """For the settings in the form, or else the lesson's own."""
    hall = site().hall
    room = hall.room(request.args["lesson"]) if "lesson" in request.args else None
    settings = room.lesson.settings if room and not request.form else visitor.form(Settings)
    if settings.game not in BOXES:
        raise Refused("lesson.no_such_game")
    box = BOXES[settings.game]
    pack = room.packs[settings.game] if room else box.standard_pack()
    rules = box.rules["phones"](pack)
    settings.check_table_size(rules)
    arguments = (
        hall.store.path.parent,
        settings,
        pack,
        settings.options_for(settings.game, rules),
        replies.language(),
    )
    return replies.message(site().printers.run(forecast.what_fits, *arguments, seconds=LONGEST_FORECAST))
