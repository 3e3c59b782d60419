"""The console outside a lesson: the list of lessons, a new one and saved crews."""

from flask import Blueprint, redirect, request
from msgspec.structs import replace
from werkzeug import Response

from workshop.features.cards import card_choices, own_cards
from workshop.features.network import wifi_routes
from workshop.language import WORDS
from workshop.lesson import preparing
from workshop.model.lesson import Lesson
from workshop.model.settings import LONGEST_STAGE, USUAL_PRESET, Settings, preset, preset_names
from workshop.rules.game import AnyGame
from workshop.web import cookies, replies, visitor
from workshop.web.console import timetable
from workshop.web.services import services

routes = Blueprint("home", __name__)
routes.register_blueprint(wifi_routes.routes)


@routes.get("")
def lessons() -> Response:
    store = services().lessons.store
    classes = store.classes()
    away = {each.id: each for each in classes if each.put_away}
    old_crews = {crew.crew for each in away.values() for crew in each.crews}
    listed = [lesson for lesson in store.lessons() if lesson.school_class not in away]
    groups = timetable.by_class(listed, [each for each in classes if each.id not in away])
    return replies.page(
        "console/home.html",
        teacher_name=services().teacher_name,
        stays_signed_in=cookies.is_lasting(request.cookies[cookies.CONSOLE]),
        can_quit=services().stop is not None,
        lessons=listed,
        groups=groups,
        next_step=timetable.next_step,
        crews=[crew for crew in store.crews() if crew.id not in old_crews],
    )


def settings_page(settings: Settings, rules: dict[str, AnyGame], **context: object) -> Response:
    options = {game: settings.options_for(game, rules[game]) for game in rules}
    timers = {game: settings.timers_for(game, rules[game]) for game in rules}
    return replies.page(
        "console/settings.html",
        settings=settings,
        library=own_cards.library().sets(),
        options=options,
        timers=timers,
        rules=rules,
        longest=LONGEST_STAGE,
        classes=services().lessons.store.classes(),
        **context,
    )


def _source() -> Lesson | None:
    """The lesson that is being run again."""
    code = request.args.get("from")
    return preparing.stored(services().lessons.store, code) if code else None


@routes.get("/new")
def new_lesson() -> Response:
    lessons, language, source = services().lessons, replies.language(), _source()
    name, model = WORDS[language]("console.default_name"), source or preparing.last_lesson(lessons.store)
    settings = model.settings if model else preset(USUAL_PRESET, name, language)
    if (length := request.args.get("length")) in preset_names():
        settings = preparing.with_length(settings, length or "")
    school_class = request.args.get("class", type=int)
    if source:
        name, school_class = settings.name, school_class or preparing.next_class(lessons.store, source)
    packs = preparing.packs_of(lessons, model.code) if model else {}
    if not source:  # she who has just uploaded cards means to play with them
        packs = {**packs, **own_cards.loose()}
    return settings_page(
        replace(settings, name=name, school_class=school_class),
        {game: box.rules_for(box.standard_pack()) for game, box in lessons.boxes.items()},
        cards=card_choices.of(packs, "lesson" if source else "standard"),
        code=None,
        in_use=(),
        presets=preset_names(),
        length=preparing.length_of(settings),
        source=source,
        remembered=model is not None and length is None,
        asked={key: request.args[key] for key in ("from", "class") if key in request.args},
    )


@routes.post("/new")
def create() -> Response:
    lessons, source = services().lessons, _source()
    packs = card_choices.chosen(preparing.packs_of(lessons, source.code) if source else {})
    room = preparing.create(lessons, visitor.form(Settings), packs, source)
    return redirect(f"/console/lesson/{room.code}", 303)


@routes.post("/crews/<int(max=1000000000):id>/delete")
def delete_crew(id: int) -> Response:
    services().lessons.delete_crew(id)
    return redirect("/console", 303)
