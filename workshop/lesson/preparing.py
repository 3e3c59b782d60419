"""What a new lesson starts from: the last one's settings, or all that was prepared for another class."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from workshop.ids import ClassId
from workshop.lesson.lessons import Lessons
from workshop.lesson.room import Room
from workshop.model import shipped
from workshop.model.lesson import Lesson
from workshop.model.own_plan import offer_of
from workshop.model.settings import Settings
from workshop.rules.refusal import Refused
from workshop.storage.store import Store


def stored(store: Store, code: str) -> Lesson:
    """Reads a stored lesson without loading its games or opening it."""
    with store.reading(code):
        lesson = store.lesson(code)
    if lesson is None:
        raise Refused("lesson.no_such_code")
    return lesson


def packs_of(lessons: Lessons, code: str) -> dict[str, Any]:
    with lessons.store.reading(code):
        return lessons.store.packs(code, {name: box.pack_type for name, box in lessons.boxes.items()})


def last_lesson(store: Store) -> Lesson | None:
    """Returns the newest lesson that is not a rehearsal."""
    return next((stored(store, each.code) for each in store.lessons() if not each.rehearsal), None)


def last_of_a_class(store: Store, school_class: ClassId | None = None) -> Lesson | None:
    """The newest lesson of this class, or of any."""
    of_classes = (each for each in store.lessons() if each.school_class is not None and not each.rehearsal)
    return next((stored(store, e.code) for e in of_classes if school_class in (None, e.school_class)), None)


def offers(store: Store, source: Lesson | None = None) -> dict[str, shipped.Offer]:
    """Returns the shipped plans and the teacher's, by key.

    A lesson that is run again brings even a deleted one.
    """
    found = shipped.offers() | {own.id: own.offer for own in store.own_plans()}
    if source and source.plan.own and source.plan.own not in found:
        found[source.plan.own] = offer_of(source.plan, source.settings.name, source.settings.game)
    return found


def settings_to_repeat(store: Store, source: Lesson) -> Settings:
    """Returns a lesson's settings, with its plan brought up to date if the teacher has since edited it."""
    own = store.own_plan(source.plan.own)
    if own is None or own.plan.revision == source.plan.revision:
        return source.settings
    return replace(source.settings, plan=own.offer.plan, name=own.name)


def with_plan(settings: Settings, offer: shipped.Offer, length: int) -> Settings:
    """Applies a plan to settings: its steps, table size, ending, and each option that any plan sets."""
    by_any = [each.settings.get("options", {}) for each in shipped.offers().values()]
    decided = {(game, key) for options in by_any for game, own in options.items() for key in own}
    chosen = offer.settings.get("options", {})
    options = {
        game: {
            key: value for key, value in settings.options.get(game, {}).items() if (game, key) not in decided
        }
        | chosen.get(game, {})
        for game in settings.options | chosen
    }
    fields = offer.settings | {"options": options, "game": offer.game or settings.game}
    return replace(settings, plan=offer.at(length), **fields)


def next_class(store: Store, source: Lesson) -> ClassId | None:
    """Returns the first class after the lesson's own that has had no lesson of this name."""
    classes, own = store.classes(), source.settings.school_class
    ids = [each.id for each in classes if each.id == own or not each.put_away]
    if own not in ids:
        return None
    away = {each.id for each in classes if each.put_away}
    done = away | {each.school_class for each in store.lessons() if each.name == source.settings.name}
    after = ids.index(own)
    return next((id for id in ids[after:] + ids[:after] if id not in done), own)


def _earlier_week(store: Store, settings: Settings) -> Lesson | None:
    """Finds the class's latest course lesson with this game, so the post-test matches the pre-test."""
    if settings.school_class is None or settings.plan.id not in shipped.course():
        return None
    weeks = [id for id in shipped.course() if shipped.find(id).game == settings.game]
    own = (each for each in store.lessons() if each.school_class == settings.school_class)
    return next((stored(store, each.code) for each in own if each.plan in weeks), None)


def create(lessons: Lessons, settings: Settings, packs: Mapping[str, Any], source: Lesson | None) -> Room:
    """Creates a lesson with the questions of its plan, or else of an earlier lesson of the same game.

    Those of her own plan come first, unless the source already had that plan as it is now.
    """
    own = lessons.store.own_plan(settings.plan.own)
    if own and not (source and (source.plan.own, source.plan.revision) == (own.id, own.plan.revision)):
        if own.empty_steps:
            raise Refused("own_plan.refused.unfinished", name=own.name)
        if own.questions is not None:
            return lessons.create(settings, packs, own.questions)
    source = source or _earlier_week(lessons.store, settings)
    same_game = source is not None and source.settings.game == settings.game
    return lessons.create(settings, packs, source.questionnaire.questions if source and same_game else None)
