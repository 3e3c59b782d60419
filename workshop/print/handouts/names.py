"""The names that a lesson's handouts print: which of them no font has, and what the teacher typed instead."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from workshop.language import Words
from workshop.print.fonts.lettering import described, lacking, with_boxes
from workshop.results import GameResults, LessonResults


class Name(NamedTuple):
    typed: str
    kind: Literal["lesson", "crew", "player", "student"]
    table: int = 0


class Unprintable(NamedTuple):
    """What is wrong with a text."""

    printed: str
    characters: list[str]


def names_in(results: LessonResults) -> list[Name]:
    names = [Name(results.name, "lesson")]
    for table in results.tables:
        names += [Name(table.crew, "crew", table.number)] if table.crew else []
        names += [Name(each.name, "player", table.number) for game in table.games for each in game.entrants]
    return once_each(names)


def once_each(names: Iterable[Name]) -> list[Name]:
    """Drops repeated names, keeping each where it first stands."""
    first: dict[str, Name] = {}
    for name in names:
        first.setdefault(name.typed, name)
    return list(first.values())


def unprintable(texts: Iterable[str]) -> dict[str, Unprintable]:
    """Finds the texts that no font can draw. It may open all of the laptop's fonts, so run it in a worker."""
    return {
        text: Unprintable(with_boxes(text), list(map(described, characters)))
        for text in texts
        if (characters := lacking(text))
    }


def warnings(names: Iterable[Name], spellings: Mapping[str, str], words: Words) -> list[str]:
    """Returns, for the command line, a line for each name that would print with a box, then what to do."""
    texts = {name: spellings.get(name.typed, name.typed) for name in names}
    faults = unprintable(texts.values())
    lines = [
        words(
            "spelling.warning",
            who=words(f"spelling.who.{name.kind}", n=name.table),
            name=name.typed,
            **faults[text]._asdict(),
        )
        for name, text in texts.items()
        if text in faults
    ]
    return [*lines, words("spelling.on_console", page=words("console.exports"))] if lines else []


def spelt(results: LessonResults) -> LessonResults:
    """Returns the results with the teacher's spellings in place of the names."""

    def spell(name: str) -> str:
        return results.spellings.get(name, name)

    def seat_name(game: GameResults, seat: int) -> str:
        """Respells a seat's name, which is made of its players' names. One of them may begin with another."""
        names = sorted((each.name for each in game.entrants if each.seat == seat), key=len, reverse=True)
        return re.sub("|".join(map(re.escape, names)), lambda name: spell(name[0]), game.names[seat])

    def in_game(game: GameResults) -> GameResults:
        entrants = tuple(replace(each, name=spell(each.name)) for each in game.entrants)
        names = tuple(seat_name(game, seat) for seat in range(len(game.names)))
        return replace(game, entrants=entrants, names=names)

    tables = tuple(
        replace(table, crew=table.crew and spell(table.crew), games=tuple(map(in_game, table.games)))
        for table in results.tables
    )
    return replace(results, name=spell(results.name), tables=tables, spellings={})
