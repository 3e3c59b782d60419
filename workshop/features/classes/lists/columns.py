"""Which columns belong together, and what they seem to hold where a list has no headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from workshop.features.classes.lists import cells, headings
from workshop.features.classes.lists.headings import Kind, Kinds
from workshop.model.classes import HIGHEST_NUMBER
from workshop.model.typed import whole_number
from workshop.packs.grids import letters
from workshop.rules.refusal import Refused

ROWS_TO_GUESS_BY = 60
LOWEST_CLASS = 101  # a number from here up is more often a class than a seat


class Block(NamedTuple):
    """The places of one list's columns. A sheet may have several side by side."""

    number: int
    name: tuple[int, ...]  # a surname may have its own
    school_class: int | None
    year: int | None
    group: int | None
    with_class: bool  # the number begins with the class, as in 80104
    start: int


def blocks(kinds: Kinds) -> list[Block]:
    """Pairs each column of numbers with its names. Refuses columns that do not pair up."""
    if not headings.has_number(kinds):
        raise Refused("roster.no_number_column")
    if not headings.has_name(kinds):
        raise Refused("roster.no_name_column")

    def places(*wanted: Kind) -> list[int]:
        return sorted(place for place, kind in kinds.items() if kind in wanted)

    numbers = places("number", "class_and_number")
    names: list[tuple[int, ...]] = [(place,) for place in places("name")]
    names = names or list(zip(places("surname"), places("given"), strict=False))
    pairs = list(zip(numbers, names, strict=False))
    edges = [edge for number, name in pairs for edge in sorted((number, name[0]))]
    if len(names) != len(numbers) or edges != sorted(edges):
        raise _unclear([*numbers, *(name[0] for name in names)])
    starts = edges[::2]

    def column(kind: Kind, index: int) -> int | None:
        found = places(kind)
        if len(found) == len(pairs):
            return found[index]
        if len(found) > 1:
            raise _unclear(found)
        # A group before all the students is the whole row's. Further on, it is one student's.
        before = sum(start < found[0] for start in starts) if found else 0
        return found[0] if found and (kind != "group" or before in (0, index + 1)) else None

    return [
        Block(
            number,
            name,
            column("class", index),
            column("year", index),
            column("group", index),
            with_class=kinds[number] == "class_and_number",
            start=starts[index] if index else 0,
        )
        for index, (number, name) in enumerate(pairs)
    ]


def _unclear(places: list[int]) -> Refused:
    return Refused("roster.unclear_columns", columns=[letters(place) for place in sorted(places)])


def guess(rows: Iterable[Sequence[str]]) -> Kinds:
    """Guesses the columns: the first of names, the nearest of numbers, and any of classes or groups."""
    texts: dict[int, list[str]] = defaultdict(list)
    students = (row for row in rows if any(map(cells.is_number, row)) and "name" in map(_look, row))
    for row in islice(students, ROWS_TO_GUESS_BY):
        for place, text in enumerate(row):
            if not cells.is_gap(text):
                texts[place].append(text)
    looks = {place: Counter(map(_look, texts[place])).most_common(1)[0][0] for place in sorted(texts)}

    def like(look: Kind) -> list[int]:
        return [place for place in looks if looks[place] == look]

    def varied(place: int) -> bool:
        return 3 * len(set(texts[place])) > 2 * len(texts[place])

    if not like("name"):
        return {}
    name = max(like("name"), key=lambda place: (varied(place), -place))
    high = [
        at for at in like("number") if all((whole_number(each) or 0) >= LOWEST_CLASS for each in texts[at])
    ]
    numbers = [at for at in like("number") if at not in high] or like("class_and_number") or high
    if not numbers:
        return {name: "name"}
    number = min(numbers, key=lambda place: (place > name, abs(place - name)))
    kinds: Kinds = {name: "name", number: looks[number] or "number"}
    for other in like("name"):
        beside = other + number - name
        if other > name and beside in numbers and beside not in kinds and varied(other) and varied(beside):
            kinds |= {other: "name", beside: kinds[number]}
    for first in (name - 1, name) if len(kinds) == 2 else ():
        if {first, first + 1} <= set(like("name")) and 2 * sum(len(t) == 1 for t in texts[first]) > len(
            texts[first]
        ):
            kinds = {number: kinds[number], first: "surname", first + 1: "given"}
    classes = like("class") or [place for place in high if place < name and place not in kinds]
    groups = like("group") if len(like("group")) == len(kinds) // 2 else like("group")[:1]
    for place in (*classes[:1], *groups):
        kinds[place] = "group" if place in groups else "class"
    return kinds


def _look(text: str) -> Kind | None:
    if cells.is_number(text):
        if re.fullmatch(r"[1-9][0-2]\d(?!00)[0-5]\d", text):
            return "class_and_number"
        return "number" if (whole_number(text) or 0) <= HIGHEST_NUMBER else None
    if cells.is_group(text):
        return "group"
    if text and cells.class_in(text) == text:
        return "class"
    is_code = re.fullmatch(r"[A-Za-z]{1,2}\d{4,}|\S+@\S+", text)
    return (
        "name" if ("?" in text or cells.has_letters(text)) and not (cells.is_sex(text) or is_code) else None
    )
