"""One page of a list's preview.

A long list is read in a worker. The server, which lessons share, holds it as bytes and is handed only a page.
"""

import pickle
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from msgspec import msgpack

from workshop.box.faults import Cell, Fault
from workshop.features.classes.lists import reading, tables
from workshop.features.classes.lists.entries import Entry
from workshop.features.classes.lists.headings import Kind
from workshop.features.classes.lists.reading import Corrections, ListedClass, SheetUse
from workshop.features.classes.lists.tables import Layout, Tables
from workshop.model.classes import MOST_CLASSES
from workshop.model.typed import whole_number
from workshop.packs.grids import letters
from workshop.rules.text import Text

STUDENTS, DOUBTS, LAYOUTS, MESSAGES = 500, 100, 3, 20  # on a page


class Held(NamedTuple):
    pickled: bytes  # its tables
    cells: int


class PreviewColumn(NamedTuple):
    place: int
    letter: str
    heading: str
    samples: list[str]
    usual: Kind | None
    kind: Kind | None


class Columns(NamedTuple):
    layout: int
    at: Cell
    columns: list[PreviewColumn]


@dataclass
class Card:
    """A class, with those of its rows that are on this page."""

    name: str
    size: int
    gaps: Fault | None
    faults: int
    rows: list[Entry]
    packed: bytes

    @property
    def listed(self) -> ListedClass:
        return msgpack.decode(self.packed, type=ListedClass)


@dataclass
class Preview:
    page: int
    pages: int
    faults: list[Fault]  # that stop every class
    notes: list[Fault]
    sheets: list[SheetUse]
    columns: list[Columns]
    doubts: list[Entry]  # the rows that are not plainly students, with the faults first
    cards: list[Card]
    left_out: int


def hold(data: bytes | str, source: str | Text) -> Held:
    found = tables.read(data, source)
    return Held(pickle.dumps(found), sum(len(line.cells) for each in found.sheets for line in each.lines))


def page_of(held: Held, corrections: Corrections, page: int) -> Preview:
    found: Tables = pickle.loads(held.pickled)
    roster = reading.read(found, corrections)
    doubts = sorted(
        (each for each in roster.entries if each.reason or each.fault or each.corrected), key=_urgency
    )
    classes = roster.classes if len(roster.classes) <= MOST_CLASSES else []
    rows_by_class = [
        sorted((each for each in roster.members[one.name] if not each.fault), key=_seat_order)
        for one in classes
    ]
    layouts = sorted(roster.layouts, key=lambda index: roster.layouts[index] is None)
    lengths = sum(map(len, rows_by_class)) / STUDENTS, len(doubts) / DOUBTS, len(layouts) / LAYOUTS
    pages = max(1, ceil(max(lengths)))
    page = max(0, min(page, pages - 1))
    cards, first = [], page * STUDENTS
    for listed, rows in zip(classes, rows_by_class, strict=True):
        faults = sum(each.fault is not None for each in roster.members[listed.name])
        shown, first = rows[max(0, first) : max(0, first + STUDENTS)], first - len(rows)
        gaps = reading.gap_note(listed)
        cards.append(Card(listed.name, len(listed.students), gaps, faults, shown, msgpack.encode(listed)))
    return Preview(
        page,
        pages,
        roster.faults_of_the_whole[:MESSAGES],
        roster.notes[:MESSAGES],
        roster.sheets,
        [_columns(at, found.layouts[at], corrections) for at in layouts[page * LAYOUTS :][:LAYOUTS]],
        doubts[page * DOUBTS :][:DOUBTS],
        cards,
        sum(not each.ticked for each in roster.entries) + len(roster.on_other_sheets),
    )


def _urgency(entry: Entry) -> int:
    """Returns a sort key that puts doubtful rows first. It ignores ticks, so a row stays put when clicked."""
    return bool(entry.reason) + entry.routine


def _seat_order(entry: Entry) -> int:
    return entry.number or whole_number(entry.written) or 0


def _columns(index: int, layout: Layout, corrections: Corrections) -> Columns:
    chosen, titles = corrections.columns.get(index, layout.kinds), dict(enumerate(layout.headings))
    places = sorted({*layout.samples, *layout.kinds, *filter(titles.get, titles)})
    columns = [
        PreviewColumn(
            at,
            letters(at),
            titles.get(at, ""),
            layout.samples.get(at, []),
            layout.kinds.get(at),
            chosen.get(at),
        )
        for at in places
    ]
    return Columns(index, layout.at, columns)
