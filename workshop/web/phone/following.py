"""The projector's slide, on a student's device."""

from functools import lru_cache

from msgspec import json

from workshop.features.questions import asking
from workshop.lesson.room import Room
from workshop.model.settings import Settings
from workshop.templating import Macro, cached
from workshop.web.live.pages import Pages
from workshop.web.projector import slides


def slide(room: Room, pages: Pages, game: str) -> str:
    """Nothing, if it is another game's, or a chart, which only a projector is wide enough for."""
    lesson, deck = room.lesson, slides.listed(room, pages)
    if not deck or lesson.status != "open":
        return ""
    shown = deck[min(lesson.slide, len(deck) - 1)]
    if shown.game != game:
        return ""
    if lesson.clock.stage == "teach":
        return _taught(shown.macro, room.packs[game], room.options(game), json.encode(lesson.settings))
    return cached(shown.macro, None) if shown.is_concept else ""


def needs_the_projector(room: Room, has_slide: bool) -> bool:
    """Whether a player on a call would otherwise miss what the projector shows."""
    lesson = room.lesson
    if not lesson.settings.on_a_call or lesson.status != "open":
        return False
    if put := asking.current(lesson):
        return put.shown is not None
    return lesson.clock.stage in ("teach", "ceremony", "debrief") and not has_slide


@lru_cache(maxsize=32)
def _taught(macro: Macro, pack: object, options: object, settings: bytes) -> str:
    """Drawn once for the whole class. Settings hold dictionaries, so their JSON is the key."""
    return macro(pack, options, json.decode(settings, type=Settings))
