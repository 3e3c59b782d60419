"""The slides of the teach and debrief stages. Each game lists its own in templates/<game>/slides.html."""

from collections.abc import Callable
from functools import partial

from workshop.lesson import standings
from workshop.lesson.room import Room
from workshop.web.pages import Pages


def slides(room: Room, pages: Pages) -> list[Callable[[], str]]:
    lesson = room.lesson
    if lesson.clock.stage == "teach":
        chosen = [table.game for table in lesson.tables.values() if room.members(table)] or [
            lesson.settings.game
        ]
        return [
            partial(slide, room.packs[game], room.options(game), lesson.settings)
            for game in dict.fromkeys(chosen)
            for slide in pages.macros(game, "slides").teaching
        ]
    if lesson.clock.stage == "debrief":
        results = standings.lesson_results(room)
        return [
            partial(slide, results)
            for game in dict.fromkeys(table.game for table in results.tables)
            for slide in pages.macros(game, "slides").debrief
        ]
    return []


def showing(room: Room, pages: Pages) -> dict[str, object]:
    """What a template needs to show the present slide, and to say which it is."""
    deck = slides(room, pages)
    index = min(room.lesson.slide, len(deck) - 1)
    return {"slide": deck[index] if deck else None, "slide_index": index, "slide_count": len(deck)}
