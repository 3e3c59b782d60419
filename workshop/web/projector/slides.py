"""The projector's slides. Each game lists those that teach and debrief it in templates/<game>/slides.html."""

import time
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from markupsafe import Markup
from msgspec import json
from msgspec.structs import replace

from workshop.lesson.outcomes import ceremony, standings
from workshop.lesson.room import Room
from workshop.model import bell
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.templating import Macro, cached, cleared_with_the_rest
from workshop.web.live.pages import Pages
from workshop.web.projector.paging import page_of


def podium(room: Room, pages: Pages, contest: standings.Contest) -> str:
    table, results = room.lesson.tables[contest.table], standings.Standings(room).of(contest)
    said = ceremony.speakers(room, table), ceremony.on_show(room, table)
    return Markup(pages.macros("projector", "ceremony").one_table(results, *said, room.lesson))


def all_tables(room: Room, pages: Pages) -> str:
    ranked, shown = standings.Standings(room), []
    for contest in page_of(ranked.contests):
        table = room.lesson.tables[contest.table]
        said = ceremony.speakers(room, table), ceremony.on_show(room, table)
        shown.append((ranked.of(contest), *said))
    return Markup(pages.macros("projector", "ceremony").all_tables(shown, room.lesson))


class Listed(NamedTuple):
    """One of a game's slides. Nothing is worked out until it is drawn, so every phone may list them."""

    game: str
    macro: Macro
    role: Literal["rule", "concept", "chart"]  # only a projector is wide enough for a chart


def games(room: Room) -> list[str]:
    """Returns the games that the tables have played, or else are about to."""
    tables = room.lesson.tables.values()
    played = [room.matches[each.match].game for table in tables for each in table.lineups]
    chosen = [table.game for table in tables if room.members(table)]
    return list(dict.fromkeys(played or chosen or [room.lesson.settings.game]))


def is_on_paper(room: Room, game: str) -> bool:
    """Whether any table plays this game with printed cards."""
    modes = [
        table.mode for table in room.lesson.tables.values() if table.game == game and room.members(table)
    ]
    return "paper" in (modes or [room.lesson.settings.mode])


def named(pages: Pages, game: str, names: Iterable[str]) -> list[Listed]:
    """Returns the slides with these names.

    A name is a macro's, or a list's: `teaching`, `goal`, `on_paper`, `debrief`, `concepts` or `charts`.
    """
    deck = pages.macros(game, "slides")
    lists = {
        name: getattr(deck, name, []) for name in ("teaching", "goal", "on_paper", "debrief", "concepts")
    }
    lists["charts"] = [macro for macro in deck.debrief if macro not in lists["concepts"]]
    # An edition's lists leave out the concepts that it has renamed. A plan may still ask for one by name.
    concepts = getattr(deck, "all_concepts", lists["concepts"])
    lists = {macro.name: [macro] for each in (*lists.values(), concepts) for macro in each} | lists

    def listed(macro: Macro) -> Listed:
        if macro in concepts:
            return Listed(game, macro, "concept")
        return Listed(game, macro, "chart" if macro in deck.debrief else "rule")

    return [listed(macro) for name in names for macro in lists.get(name, ())]


def draw(room: Room, slide: Listed) -> str:
    if slide.role == "concept":
        return cached(slide.macro, None)
    if slide.role == "chart":
        return slide.macro(standings.lesson_results(room))
    lesson, outlook = room.lesson, bell.outlook(room.lesson, time.time())
    # The rules tell the class how long it will really play.
    minutes = round((outlook.play if outlook else lesson.clock.allowed["play"]) / 60)
    settings = json.encode(replace(lesson.settings, plan=plain({"play": minutes})))
    return _rule(slide.macro, room.packs[slide.game], room.options(slide.game), settings)


@cleared_with_the_rest
@lru_cache(maxsize=32)
def _rule(macro: Macro, pack: object, options: object, settings: bytes) -> str:
    """Draws a rule's slide once for the whole class. Settings hold dictionaries, so their JSON is the key."""
    return macro(pack, options, json.decode(settings, type=Settings))
