"""What a new lesson starts from: the last one's settings, or all that was prepared for another class."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from workshop.ids import ClassId
from workshop.lesson.lessons import Lessons
from workshop.lesson.room import Room
from workshop.model.lesson import Lesson
from workshop.model.settings import Settings, preset, preset_names
from workshop.rules.refusal import Refused
from workshop.storage.store import Store


def stored(store: Store, code: str) -> Lesson:
    """Read without its games, and without being opened."""
    with store.reading(code):
        lesson = store.lesson(code)
    if lesson is None:
        raise Refused("lesson.no_such_code")
    return lesson


def packs_of(lessons: Lessons, code: str) -> dict[str, Any]:
    with lessons.store.reading(code):
        return lessons.store.packs(code, {name: box.pack_type for name, box in lessons.boxes.items()})


def last_lesson(store: Store) -> Lesson | None:
    """The newest that is no rehearsal."""
    return next((stored(store, each.code) for each in store.lessons() if not each.rehearsal), None)


def length_of(settings: Settings) -> str | None:
    """The preset whose minutes these add up to."""
    return next((name for name in preset_names() if name == str(sum(settings.minutes.values()))), None)


def with_length(settings: Settings, length: str) -> Settings:
    """A length decides the minutes, the tables' size, and each option that any length sets."""
    presets = {name: preset(name, settings.name, settings.language) for name in preset_names()}
    decided = {(game, key) for each in presets.values() for game, own in each.options.items() for key in own}
    chosen = presets[length]
    options = {
        game: {
            key: value for key, value in settings.options.get(game, {}).items() if (game, key) not in decided
        }
        | chosen.options.get(game, {})
        for game in settings.options | chosen.options
    }
    return replace(settings, minutes=chosen.minutes, table_size=chosen.table_size, options=options)


def next_class(store: Store, source: Lesson) -> ClassId | None:
    """The first class after its own that has had no lesson of this name."""
    classes, own = store.classes(), source.settings.school_class
    ids = [each.id for each in classes if each.id == own or not each.put_away]
    if own not in ids:
        return None
    away = {each.id for each in classes if each.put_away}
    done = away | {each.school_class for each in store.lessons() if each.name == source.settings.name}
    after = ids.index(own)
    return next((id for id in ids[after:] + ids[:after] if id not in done), own)


def create(lessons: Lessons, settings: Settings, packs: Mapping[str, Any], source: Lesson | None) -> Room:
    """Questions are about a game, so a copy that plays another gets that game's."""
    same_game = source is not None and source.settings.game == settings.game
    return lessons.create(settings, packs, source.questionnaire.questions if source and same_game else None)
