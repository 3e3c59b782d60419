"""The projector's slides. Each game lists those that teach and debrief it in templates/<game>/slides.html."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from workshop.lesson import ceremony, standings
from workshop.lesson.room import Room
from workshop.web.pages import Pages
from workshop.web.paging import page_of


def _podium(room: Room, pages: Pages, number: int, game: str) -> str:
    table = room.lesson.tables[number]
    played = standings.table_results(room, table, standings.places(room))
    results = next(each for each in played if each.game == game)
    said = ceremony.speakers(room, table), ceremony.on_show(room, table)
    return Markup(pages.macros("projector", "ceremony").one_table(results, *said, room.lesson))


def _all_tables(room: Room, pages: Pages) -> str:
    ranked, shown = standings.places(room), []
    for number, game in page_of(ceremony.programme(room)):
        table = room.lesson.tables[number]
        results = next(each for each in standings.without_honours(room, table, ranked) if each.game == game)
        shown.append((results, ceremony.speakers(room, table), ceremony.on_show(room, table)))
    return Markup(pages.macros("projector", "ceremony").all_tables(shown, room.lesson))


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
    if lesson.clock.stage == "ceremony":
        return [
            pages.macros("projector", "ceremony").opening,
            *(partial(_podium, room, pages, number, game) for number, game in ceremony.programme(room)),
            partial(_all_tables, room, pages),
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
    lesson, deck = room.lesson, slides(room, pages)
    cut_short = lesson.status == "ended" and lesson.clock.stage == "ceremony"
    index = len(deck) - 1 if cut_short else min(lesson.slide, len(deck) - 1)
    return {"slide": deck[index] if deck else None, "slide_index": index, "slide_count": len(deck)}
