"""The console outside a lesson: the list of lessons, a new one, saved crews and the connection check."""

from flask import Blueprint, redirect, request
from msgspec.structs import replace
from werkzeug import Response

from workshop.language import WORDS
from workshop.lesson.settings import LONGEST_STAGE, USUAL_PRESET, Settings, preset, preset_names
from workshop.rules.game import AnyGame
from workshop.web import replies, visitor
from workshop.web.live import LivePage
from workshop.web.services import services

routes = Blueprint("home", __name__)


@routes.get("")
def lessons() -> Response:
    store = services().lessons.store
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
        classes=services().lessons.store.classes(),
        **context,
    )


@routes.get("/new")
def new_lesson() -> Response:
    language, names = replies.language(), preset_names()
    length = next((name for name in names if name == request.args.get("length")), USUAL_PRESET)
    rules = {name: box.rules_for(box.standard_pack()) for name, box in services().boxes.items()}
    settings = preset(length, WORDS[language]("console.default_name"), language)
    settings = replace(settings, school_class=request.args.get("class", settings.school_class, int))
    return settings_page(settings, rules, code=None, in_use=(), presets=names, length=length)


@routes.post("/new")
def create() -> Response:
    room = services().lessons.create(visitor.form(Settings))
    return redirect(f"/console/lesson/{room.code}", 303)


@routes.post("/crews/<int(max=1000000000):id>/delete")
def delete_crew(id: int) -> Response:
    services().lessons.delete_crew(id)
    return redirect("/console", 303)


@routes.post("/address")
def choose_address() -> Response:
    services().network.choose(visitor.field("ip"))
    return replies.done()


def _check_page() -> LivePage:
    return LivePage(
        replies.pages(), "console/check.html", {"network": services().network, "visits": services().visits}
    )


@routes.get("/check")
def check() -> Response:
    services().visits.clear()
    return replies.first_view("console/shell.html", _check_page(), "/console/check/events", title=None)


@routes.get("/check/events")
def check_events() -> Response:
    live_page = _check_page()
    return replies.stream("", lambda: live_page)
