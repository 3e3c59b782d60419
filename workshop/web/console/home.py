"""The console outside a lesson: the list of lessons, a new one, saved crews and the connection check."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.language import WORDS
from workshop.lesson.settings import LONGEST_STAGE, Settings, preset, preset_names
from workshop.packs.shelf import BOXES
from workshop.rules.game import AnyGame
from workshop.web import replies, visitor
from workshop.web.live import Sight
from workshop.web.site import site

routes = Blueprint("home", __name__)


@routes.get("")
def lessons() -> Response:
    store = site().hall.store
    return replies.page("console/home.html", lessons=store.lessons(), crews=store.crews())


def settings_page(settings: Settings, rules: dict[str, AnyGame], **context: object) -> Response:
    options = {game: settings.options_for(game, rules[game]) for game in rules}
    timers = {game: settings.timers_for(game, rules[game]) for game in rules}
    return replies.page(
        "console/settings.html",
        settings=settings,
        options=options,
        timers=timers,
        rules=rules,
        longest=LONGEST_STAGE,
        **context,
    )


@routes.get("/new")
def new_lesson() -> Response:
    language, names = replies.language(), preset_names()
    length = next((name for name in names if name == request.args.get("length")), names[0])
    rules = {name: box.rules["phones"](box.standard_pack()) for name, box in BOXES.items()}
    settings = preset(length, WORDS[language]("console.default_name"), language)
    return settings_page(settings, rules, code=None, in_use=(), presets=names, length=length)


@routes.post("/new")
def create() -> Response:
    room = site().hall.create(visitor.form(Settings))
    return redirect(f"/console/lesson/{room.code}", 303)


@routes.post("/crews/<int(max=1000000000):id>/delete")
def delete_crew(id: int) -> Response:
    site().hall.delete_crew(id)
    return redirect("/console", 303)


@routes.post("/address")
def choose_address() -> Response:
    site().network.choose(visitor.field("ip"))
    return replies.done()


def _check_sight() -> Sight:
    return Sight(
        replies.language(), "console/check.html", {"network": site().network, "visits": site().visits}
    )


@routes.get("/check")
def check() -> Response:
    site().visits.clear()
    return replies.live_page("console/shell.html", _check_sight(), "/console/check/events", title=None)


@routes.get("/check/events")
def check_events() -> Response:
    sight = _check_sight()
    return replies.stream("", lambda: sight)
