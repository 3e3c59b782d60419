"""A new lesson, a lesson's settings, and the forecast of what will fit."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from flask import Blueprint, redirect, request
from msgspec import Meta, to_builtins
from msgspec.structs import replace
from werkzeug import Response

from workshop.box import Mode, find
from workshop.features.cards import card_choices, own_cards
from workshop.features.lesson_form import forecast
from workshop.ids import ClassId
from workshop.language import WORDS
from workshop.lesson import preparing, stages
from workshop.lesson.room import Room
from workshop.model import shipped
from workshop.model.classes import SchoolClass
from workshop.model.lesson import Lesson
from workshop.model.plan import LONGEST_STEP, Plan, plain
from workshop.model.settings import USUAL_PRESET, Settings, preset
from workshop.rules.game import AnyGame
from workshop.storage.card_sets import CardSet
from workshop.web import edits, replies, visitor
from workshop.web.console import timetable
from workshop.web.console.lesson import room, seconds_to_the_bell
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

LONGEST_FORECAST = 40  # seconds

Offers = dict[str, shipped.Offer]  # by key

routes = Blueprint("lesson_form", __name__)


@dataclass(frozen=True, kw_only=True)
class SettingsForm(Context):
    """The context of console/settings.html, which also takes a `NewLesson` or a `RunningLesson`."""

    settings: Settings
    is_plain: bool  # the plan suits any game
    rules: dict[str, AnyGame]
    options: dict[str, object]
    timers: dict[str, dict[str, int]]
    longest: int
    library: list[CardSet]
    classes: list[SchoolClass]


@dataclass(frozen=True, kw_only=True)
class NewLesson(Context):
    cards: dict[str, card_choices.Choice]
    plans: list[shipped.Offer]  # those with a game of their own
    lengths: list[int]
    source: Lesson | None  # the one that is being run again
    asked: dict[str, str]  # the part of the query that the form's links pass on
    code: None = None
    in_use: tuple[()] = ()
    other_modes: tuple[()] = ()


@dataclass(frozen=True, kw_only=True)
class RunningLesson(Context):
    cards: dict[str, card_choices.Choice]
    code: str
    in_use: set[str]  # the other games that its tables play
    other_modes: set[Mode]  # and the other ways


def _page(settings: Settings, rules: dict[str, AnyGame], purpose: NewLesson | RunningLesson) -> Response:
    form = SettingsForm(
        settings=settings,
        is_plain=not settings.plan.own and _own_offer(settings.plan.id, shipped.offers()) is None,
        rules=rules,
        options={game: settings.options_for(game, rules[game]) for game in rules},
        timers={game: settings.timers_for(game, rules[game]) for game in rules},
        longest=LONGEST_STEP,
        library=own_cards.library().offered(),
        classes=services().lessons.store.classes(),
    )
    return replies.page("console/settings.html", form, purpose)


def _source() -> Lesson | None:
    """Returns the lesson that is being run again, if any."""
    code = request.args.get("from")
    return preparing.stored(services().lessons.store, code) if code else None


def _find(key: str, offers: Offers) -> shipped.Offer:
    return offers.get(key) or shipped.find(key)


def _own_offer(key: str, offers: Offers) -> shipped.Offer | None:
    """Returns the plan with this key, unless it is a plain one."""
    offer = offers.get(key)
    return offer if offer and offer.game else None


def _as_asked(settings: Settings, offers: Offers, is_a_copy: bool) -> Settings:
    """Returns the settings with the plan, game and length that the address names. The rest is unchanged."""
    asked, by_length = request.args, shipped.plain_by_length()
    if is_a_copy and not asked.keys() & {"plan", "game", "length"}:
        return settings
    if "plan" in asked:
        own = _own_offer(_find(asked["plan"], offers).plan.key, offers)
    else:
        own = _own_offer(settings.plan.key, offers) if is_a_copy and "game" not in asked else None
    length = asked.get("length", type=int)
    if own:
        length = length if length in own.lengths else settings.plan.minutes
        return preparing.with_plan(settings, own, length if length in own.lengths else own.lengths[0])
    settings = replace(settings, game=find(services().boxes, asked.get("game", settings.game)).name)
    if length not in by_length:
        if any(settings.plan.key == each.plan.id for each in by_length.values()):
            return settings
        length = settings.plan.minutes if settings.plan.minutes in by_length else int(USUAL_PRESET)
    return preparing.with_plan(settings, by_length[length], length)


def _likely_class(plan: Plan) -> ClassId | None:
    """The one that has this week next, or else her only one. A shipped plan for adults is for neither."""
    store = services().lessons.store
    classes = [each for each in store.classes() if not each.put_away]
    if due := timetable.due_for(plan.id, store.lessons(), classes):
        return due.id
    for_adults = _own_offer(plan.key, shipped.offers()) and plan.id not in shipped.course()
    return classes[0].id if len(classes) == 1 and not for_adults else None


def _habit(before: Settings, school_class: int | None, source: Lesson | None) -> Settings:
    """The settings that say how the lesson is likely to be played. A class's own last lesson comes first."""
    store = services().lessons.store
    if school_class is None or (source and "class" not in request.args):
        return before
    last = (
        preparing.last_of_a_class(store, ClassId(school_class)) or source or preparing.last_of_a_class(store)
    )
    return last.settings if last else preset(USUAL_PRESET, "", before.language)


@routes.get("/new")
def new_lesson() -> Response:
    lessons, words, source = services().lessons, WORDS[replies.language()], _source()
    model = source or preparing.last_lesson(lessons.store)
    before = model.settings if model else preset(USUAL_PRESET, "", words.language)
    before = preparing.settings_to_repeat(lessons.store, source) if source else before
    offers = preparing.offers(lessons.store, source)
    settings = _as_asked(before, offers, source is not None)
    own, school_class = _own_offer(settings.plan.key, offers), request.args.get("class", type=int)
    name = words.of(own.title) if own and own.title else words("console.default_name")
    if source:
        name = before.name if _own_offer(before.plan.key, offers) == own else name
        school_class = school_class or preparing.next_class(lessons.store, source)
    else:
        school_class = school_class or _likely_class(settings.plan)
    habit = _habit(before, school_class, source)
    # Paper is no habit of hers where the last game had no other way.
    had_a_choice = len(find(lessons.boxes, habit.game).rules) > 1
    mode = find(lessons.boxes, settings.game).playable(habit.mode if had_a_choice else None)
    packs = preparing.packs_of(lessons, model.code) if model else {}
    if not source:  # she who has just uploaded cards means to play with them
        packs = {**packs, **own_cards.loose()}
    return _page(
        replace(settings, name=name, mode=mode, on_a_call=habit.on_a_call, school_class=school_class),
        {game: box.rules_for(box.standard_pack()) for game, box in lessons.boxes.items()},
        NewLesson(
            cards=card_choices.of(packs, "lesson" if source else "standard"),
            plans=[offer for offer in offers.values() if offer.game in lessons.boxes],
            lengths=sorted(own.lengths if own else shipped.plain_by_length()),
            source=source,
            asked={key: request.args[key] for key in ("from", "class") if key in request.args},
        ),
    )


def _sent(plan: Plan, form: edits.Form | None = None) -> Settings:
    """Returns the form's settings, with this plan at the form's minutes of play."""
    minutes = visitor.field("minutes.play", Annotated[int, Meta(ge=0, le=LONGEST_STEP)] | None, form)
    return replace(visitor.form(Settings, form), plan=plan if minutes is None else plan.with_play(minutes))


@routes.post("/new")
def create() -> Response:
    """Creates a lesson. If it starts now, this sets the bell and goes straight to the QR code."""
    lessons, source, id = services().lessons, _source(), visitor.field("plan_id")
    if source and source.plan.key == id:
        settings = _sent(preparing.settings_to_repeat(lessons.store, source).plan)
    else:
        settings = _sent(_find(id, preparing.offers(lessons.store)).plan if id else plain({}))
    starts = "start" in request.form
    seconds = seconds_to_the_bell() if starts else None
    packs = card_choices.chosen(preparing.packs_of(lessons, source.code) if source else {})
    created = preparing.create(lessons, settings, packs, source)
    if starts:
        stages.set_bell(created, seconds)
    # On a call, she needs the console's link to paste.
    return redirect((urls.projector if starts and not settings.on_a_call else urls.lesson)(created.code), 303)


@routes.get("/lesson/<code>/settings")
def settings_form(code: str) -> Response:
    rules = {game: room(code).rules(game) for game in services().boxes}
    lesson = room(code).lesson
    in_use = {table.game for table in lesson.tables.values()} - {lesson.settings.game}
    modes = {table.mode for table in lesson.tables.values()} - {lesson.settings.mode}
    return _page(
        lesson.settings,
        rules,
        RunningLesson(
            code=code, in_use=in_use, other_modes=modes, cards=card_choices.of(room(code).chosen_packs)
        ),
    )


def _settings_in(room: Room, form: edits.Form) -> Settings:
    """Reads a form's settings, converting games' options from text to their stored form."""
    settings = _sent(room.lesson.plan, form)
    games = settings.options.keys() & room.boxes.keys()
    options = {game: to_builtins(settings.options_for(game, room.rules(game))) for game in games}
    return replace(settings, options=settings.options | options)


@routes.post("/lesson/<code>/settings")
def change_settings(code: str) -> Response:
    here = room(code)
    settings = edits.merged(partial(_settings_in, here), here.lesson.settings)
    packs = card_choices.chosen(here.chosen_packs)
    with here.changing():
        for game in [game for game, pack in packs.items() if pack != here.chosen_packs[game]]:
            here.use_pack(game, packs[game])
        stages.change_settings(here, settings)
    return redirect(urls.lesson(code), 303)


@routes.post("/forecast")
def what_fits() -> Response:
    """Answers with the forecast for the settings in the form, or else for the lesson's own."""
    lessons = services().lessons
    here = room(request.args["lesson"]) if "lesson" in request.args else None
    settings = here.lesson.settings if here and not request.form else _sent(plain({}))
    box = find(lessons.boxes, settings.game)
    if box.bots is None:
        return replies.message("")
    source = request.args.get("from")
    present = here.chosen_packs if here else preparing.packs_of(lessons, source) if source else {}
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
