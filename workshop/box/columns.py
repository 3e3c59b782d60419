"""What a sheet of cards looks like, and how its words are recognised however they are typed."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import permutations
from typing import Any

from workshop.box.editing import Editing
from workshop.language import translations
from workshop.rules.text import Text

MAX_TEXT = 1000  # characters in a cell


def fold(typed: str) -> str:
    """Strips a text of case, width, spaces and punctuation, so that `Name (EN)` and `name_en` match."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:MAX_TEXT]).casefold()))


def same_name(one: Text, other: Text) -> bool:
    return fold(one.zh) == fold(other.zh) or fold(one.en) == fold(other.en)


@dataclass(frozen=True)
class Vocabulary:
    """Things that may be named by their id, in either language, or by two of these side by side."""

    names: Mapping[str, Text]
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(spelling): id for id in self.names for spelling in self._spell(id)}

    def _spell(self, id: str) -> Iterator[str]:
        forms = (id, self.names[id].zh, self.names[id].en)
        yield from (*forms, *map("".join, permutations(forms, 2)), *self.aliases.get(id, ()))

    def find(self, typed: str) -> str | None:
        return self._spellings.get(fold(typed))

    def nearly(self, typed: str) -> str | None:
        """Returns the id that a mistyped name probably meant, if any is close."""
        close = get_close_matches(fold(typed), self._spellings, n=1, cutoff=0.8)
        return self._spellings[close[0]] if close else None


@dataclass(frozen=True)
class Column:
    """One column of a sheet of cards.

    `title` and `help` are translations' keys. One without `help` is read but never written. An `extra` one
    has a heading that a teacher's own notes might have, so no sheet is known by it. `own_choices` gives a
    pack's names for the `choices`, and `explained` makes a choice's id into a key.
    """

    name: str
    title: str
    help: str | None = None
    aliases: tuple[str, ...] = ()
    width: int = 14
    required: bool = True
    choices: Vocabulary | None = None
    numbers: range | None = None
    extra: bool = False
    own_choices: Callable[[Any], Vocabulary] | None = None
    explained: str = ""
    editing: Editing = field(default_factory=Editing)

    def choices_in(self, pack: object) -> Vocabulary | None:
        return self.own_choices(pack) if self.own_choices else self.choices


def bilingual(name: str, help: str, width: int, *aliases: tuple[str, str]) -> tuple[Column, ...]:
    """Returns the columns of a `Text`: one for each language, and one for a file that does not say which."""
    nouns = [translations()[f"pack.column.{name}"], *(Text(zh=zh, en=en) for zh, en in aliases)]
    words = [word for noun in nouns for word in (noun.zh, noun.en)]

    def column(suffix: str, *languages: str) -> Column:
        both_ways = [a + b for word in words for tag in languages for a, b in permutations((word, tag))]
        return Column(name + suffix, f"pack.column.{name}{suffix}", help, tuple(both_ways), width, False)

    return (
        column("_zh", "zh", "zh-Hant", "zh-TW", "Chinese", "中文", "中"),
        column("_en", "en", "English", "英文", "英"),
        Column(name, f"pack.column.{name}", aliases=tuple(words), required=False),
    )


@dataclass(frozen=True)
class SheetFormat:
    """The sheet that holds one `part` of a pack. It is known by its columns, so it may be renamed.

    One with a number of `rows` always has that many. A pack leaves its part empty while they are standard.
    """

    part: str
    title: str
    help: str
    columns: tuple[Column, ...]
    rows: int | None = None
    fixed: bool = False  # the editor changes its rows, but neither adds nor removes any

    @cached_property
    def headings(self) -> Vocabulary:
        return Vocabulary(
            {column.name: translations()[column.title] for column in self.columns},
            {column.name: column.aliases for column in self.columns},
        )

    @cached_property
    def extras(self) -> set[str]:
        return {column.name for column in self.columns if column.extra}

    def named(self, sheet: str) -> bool:
        return Vocabulary({self.part: translations()[self.title]}).find(sheet) is not None

    def found_in(self, row: Sequence[str]) -> set[str]:
        return set(filter(None, map(self.headings.find, filter(None, row)))) - self.extras


NAME = bilingual(
    "name",
    "pack.help.name",
    30,
    ("名", "title"),
    ("專案名稱", "project name"),
    ("任務名稱", "mission name"),
    ("事件名稱", "event name"),
    ("事件", "event"),
    ("事件卡", "events"),
)
