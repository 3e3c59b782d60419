"""Bots, from the console: a rehearsal, and what should fit the lesson."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.box import find
from workshop.features.cards import card_choices
from workshop.lesson import forecast, preparing, rehearsal
from workshop.model.settings import Settings
from workshop.web import replies, visitor
from workshop.web.services import services

LONGEST_FORECAST = 40  # seconds

routes = Blueprint("bots", __name__)


@routes.post("/rehearsal")
def rehearse() -> Response:
    return redirect(f"/console/lesson/{rehearsal.rehearse(services().lessons, replies.language()).code}", 303)


@routes.post("/forecast")
def what_fits() -> Response:
    """For the settings in the form, or else the lesson's own."""
    lessons = services().lessons
    room = lessons.room(request.args["lesson"]) if "lesson" in request.args else None
    settings = room.lesson.settings if room and not request.form else visitor.form(Settings)
    box = find(lessons.boxes, settings.game)
    if box.bots is None:
        return replies.message("")
    source = request.args.get("from")
    present = room.packs if room else preparing.packs_of(lessons, source) if source else {}
    pack = card_choices.chosen(present).get(settings.game) or box.standard_pack()
    rules = box.rules_for(pack)
    settings.check_table_size(rules)
    arguments = (
        lessons.boxes,
        lessons.store.path.parent,
        settings,
        pack,
        settings.options_for(settings.game, rules),
        replies.language(),
    )
    return replies.message(
        services().background_workers.run(forecast.what_fits, *arguments, seconds=LONGEST_FORECAST)
    )
