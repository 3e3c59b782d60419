"""The projector's slides. Each game lists those that teach and debrief it in templates/<game>/slides.html."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from workshop.lesson.outcomes import ceremony, standings
from workshop.lesson.room import Room
from workshop.templating import Macro
from workshop.web.contexts import Context
from workshop.web.live.pages import Pages
from workshop.web.projector.paging import page_of


def _podium(room: Room, pages: Pages, contest: standings.Contest) -> str:
    table, results = room.lesson.tables[contest.table], standings.Standings(room).of(contest)
    said = ceremony.speakers(room, table), ceremony.on_show(room, table)
    return Markup(pages.macros("projector", "ceremony").one_table(results, *said, room.lesson))


def _all_tables(room: Room, pages: Pages) -> str:
    ranked, shown = standings.Standings(room), []
    for contest in page_of(ranked.contests):
        table = room.lesson.tables[contest.table]
        said = ceremony.speakers(room, table), ceremony.on_show(room, table)
        shown.append((ranked.of(contest), *said))
    return Markup(pages.macros("projector", "ceremony").all_tables(shown, room.lesson))


def _chart(room: Room, macro: Macro) -> str:
    return macro(standings.lesson_results(room))


class Listed(NamedTuple):
    game: str
    macro: Macro
    is_concept: bool = False  # one of the debrief's, which needs no results


def listed(room: Room, pages: Pages) -> list[Listed]:
    """The games' own slides for this stage. Nothing is worked out or drawn, so every phone may ask."""
    lesson, tables = room.lesson, room.lesson.tables.values()
    if lesson.clock.stage == "teach":
        games = dict.fromkeys(table.game for table in tables if room.members(table)) or [lesson.settings.game]
        return [Listed(game, macro) for game in games for macro in pages.macros(game, "slides").teaching]
    if lesson.clock.stage == "debrief":
        played = dict.fromkeys(room.matches[each.match].game for table in tables for each in table.lineups)
        decks = {game: pages.macros(game, "slides") for game in played}
        return [
            Listed(game, macro, macro in getattr(deck, "concepts", ()))
            for game, deck in decks.items()
            for macro in deck.debrief
        ]
    return []


def next_concepts(room: Room, pages: Pages) -> int | None:
    """Where the concepts begin, while a chart before them is on show."""
    ahead = [each.is_concept for each in listed(room, pages)[room.lesson.slide :]]
    return room.lesson.slide + ahead.index(True) if True in ahead and not ahead[0] else None


def slides(room: Room, pages: Pages) -> list[Callable[[], str]]:
    lesson = room.lesson
    if lesson.clock.stage == "teach":
        return [
            partial(macro, room.packs[game], room.options(game), lesson.settings)
            for game, macro, _ in listed(room, pages)
        ]
    if lesson.clock.stage == "ceremony":
        return [
            pages.macros("projector", "ceremony").opening,
            *(partial(_podium, room, pages, contest) for contest in ceremony.programme(room)),
            partial(_all_tables, room, pages),
        ]
    if lesson.clock.stage == "debrief":
        return [partial(_chart, room, each.macro) for each in listed(room, pages)]
    return []


@dataclass(frozen=True, kw_only=True)
class ShownSlide(Context):
    slide: Callable[[], str] | None
    slide_index: int
    slide_count: int


def showing(room: Room, pages: Pages) -> ShownSlide:
    """Finds the present slide, and its place among the others."""
    lesson, deck = room.lesson, slides(room, pages)
    cut_short = lesson.status == "ended" and lesson.clock.stage == "ceremony"
    index = len(deck) - 1 if cut_short else min(lesson.slide, len(deck) - 1)
    return ShownSlide(slide=deck[index] if deck else None, slide_index=index, slide_count=len(deck))
