"""A new lesson, a lesson's settings, and the forecast of what will fit."""

from dataclasses import dataclass
from functools import partial

from flask import Blueprint, redirect, request
from msgspec import to_builtins
from msgspec.structs import replace
from werkzeug import Response

from workshop.box import find
from workshop.features.cards import card_choices, own_cards
from workshop.features.lesson_form import forecast
from workshop.language import WORDS
from workshop.lesson import preparing, stages
from workshop.lesson.room import Room
from workshop.model.classes import SchoolClass
from workshop.model.lesson import Lesson
from workshop.model.settings import LONGEST_STAGE, USUAL_PRESET, Settings, preset, preset_names
from workshop.rules.game import AnyGame
from workshop.storage.card_sets import CardSet
from workshop.web import edits, replies, visitor
from workshop.web.console.lesson import room
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

LONGEST_FORECAST = 40  # seconds

routes = Blueprint("lesson_form", __name__)


@dataclass(frozen=True, kw_only=True)
class SettingsForm(Context):
    """For console/settings.html, which also takes a `NewLesson` or a `RunningLesson`."""

    settings: Settings
    rules: dict[str, AnyGame]
    options: dict[str, object]
    timers: dict[str, dict[str, int]]
    longest: int
    library: list[CardSet]
    classes: list[SchoolClass]


@dataclass(frozen=True, kw_only=True)
class NewLesson(Context):
    cards: dict[str, card_choices.Choice]
    presets: list[str]
    length: str | None
    source: Lesson | None  # the one that is being run again
    remembered: bool  # the settings are the last lesson's
    asked: dict[str, str]  # the part of the query that the form passes on
    code: None = None
    in_use: tuple[()] = ()


@dataclass(frozen=True, kw_only=True)
class RunningLesson(Context):
    cards: dict[str, card_choices.Choice]
    code: str
    in_use: set[str]  # the other games that its tables play


def _page(settings: Settings, rules: dict[str, AnyGame], purpose: NewLesson | RunningLesson) -> Response:
    form = SettingsForm(
        settings=settings,
        rules=rules,
        options={game: settings.options_for(game, rules[game]) for game in rules},
        timers={game: settings.timers_for(game, rules[game]) for game in rules},
        longest=LONGEST_STAGE,
        library=own_cards.library().sets(),
        classes=services().lessons.store.classes(),
    )
    return replies.page("console/settings.html", form, purpose)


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
    return _page(
        replace(settings, name=name, school_class=school_class),
        {game: box.rules_for(box.standard_pack()) for game, box in lessons.boxes.items()},
        NewLesson(
            cards=card_choices.of(packs, "lesson" if source else "standard"),
            presets=preset_names(),
            length=preparing.length_of(settings),
            source=source,
            remembered=model is not None and length is None,
            asked={key: request.args[key] for key in ("from", "class") if key in request.args},
        ),
    )


@routes.post("/new")
def create() -> Response:
    lessons, source = services().lessons, _source()
    packs = card_choices.chosen(preparing.packs_of(lessons, source.code) if source else {})
    created = preparing.create(lessons, visitor.form(Settings), packs, source)
    return redirect(urls.lesson(created.code), 303)


@routes.get("/lesson/<code>/settings")
def settings_form(code: str) -> Response:
    rules = {game: room(code).rules(game) for game in services().boxes}
    lesson = room(code).lesson
    in_use = {table.game for table in lesson.tables.values()} - {lesson.settings.game}
    return _page(
        lesson.settings,
        rules,
        RunningLesson(code=code, in_use=in_use, cards=card_choices.of(room(code).packs)),
    )


def _settings_in(room: Room, form: edits.Form) -> Settings:
    """With games' options as they are stored, and not as the text that a form holds."""
    settings = visitor.form(Settings, form)
    games = settings.options.keys() & room.boxes.keys()
    options = {game: to_builtins(settings.options_for(game, room.rules(game))) for game in games}
    return replace(settings, options=settings.options | options)


@routes.post("/lesson/<code>/settings")
def change_settings(code: str) -> Response:
    here = room(code)
    settings = edits.merged(partial(_settings_in, here), here.lesson.settings)
    packs = card_choices.chosen(here.packs)
    with here.changing():
        for game in [game for game, pack in packs.items() if pack != here.packs[game]]:
            here.use_pack(game, packs[game])
        stages.change_settings(here, settings)
    return redirect(urls.lesson(code), 303)


@routes.post("/forecast")
def what_fits() -> Response:
    """For the settings in the form, or else the lesson's own."""
    lessons = services().lessons
    here = room(request.args["lesson"]) if "lesson" in request.args else None
    settings = here.lesson.settings if here and not request.form else visitor.form(Settings)
    box = find(lessons.boxes, settings.game)
    if box.bots is None:
        return replies.message("")
    source = request.args.get("from")
    present = here.packs if here else preparing.packs_of(lessons, source) if source else {}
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
