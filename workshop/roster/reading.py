"""A file or pasted text as classes, or every fault in it with its row."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path, PurePath

from msgspec import Struct

from workshop.lesson import typed
from workshop.lesson.classes import MOST_CLASSES, MOST_STUDENTS
from workshop.packs.faults import Cell, Fault, refusal
from workshop.packs.formats import read_grids
from workshop.packs.grids import MAX_BYTES, Limits
from workshop.roster import cells, headings, layouts
from workshop.roster.sheet import Row, Sheet
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

# With room for each class's titles and totals, and for sheets that hold no class.
LIMITS = Limits(rows=MOST_CLASSES * (MOST_STUDENTS + 50), sheets=MOST_CLASSES + 50, unpacked_megabytes=60)
MOST_FAULTS = 50
_IN_OUR_WORDS = {
    "pack.too_large": "roster.too_large",
    "pack.too_large_unpacked": "roster.too_large",
    "pack.too_many_rows": "roster.too_much",
    "pack.too_many_sheets": "roster.too_much",
}
_UNNAMED_SHEET = re.compile(r"(?i)(sheet|工作表|table|表格?)\s*\d*")


class Listed(Struct, frozen=True):
    number: int
    name: str
    group: str | None = None


class ListedClass(Struct, frozen=True):
    name: str  # empty where the list does not say
    students: tuple[Listed, ...]  # in number order


class Roster(Struct, frozen=True):
    classes: tuple[ListedClass, ...]
    notes: tuple[Fault, ...] = ()  # what was left out, or may not be as the teacher meant


def _revealed(row: Sequence[str]) -> int:
    """How well a separator parts a line. Any will do for lines that were typed with spaces."""
    if any("\0" in cell for cell in row):
        return 0
    row = [cell.strip(' "') for cell in row]
    named = sum(headings.kind_of(cell) is not None for cell in row) if len(row) > 1 else 0
    pairs = sum(
        {typed.whole_number(a) is None, typed.whole_number(b) is None} == {True, False}
        for a, b in pairwise(row)
    )
    return 1 + 100 * named * (named > 1) + pairs


def read(data: bytes, source: str | Text) -> Roster:
    """`source` is the file's name, or what to call pasted text."""
    try:
        grids = read_grids(data, _revealed, LIMITS)
    except Refused as refused:
        reason = _IN_OUR_WORDS.get(refused.reason, refused.reason)
        if reason in ("pack.no_cards", "pack.lost.header"):
            reason = "roster.nobody"
        details = {**refused.details, "classes": MOST_CLASSES, "students": MOST_STUDENTS}
        raise refusal([Fault(reason, details)], source) from refused
    sheets = [layouts.read(grid) for grid in grids if grid.rows and not grid.hidden]
    used = [each for each in sheets if _holds_a_class(each, sheets)]
    notes = [note for each in used for note in each.notes] + [
        Fault("roster.note.hidden_sheet" if grid.hidden else "roster.note.sheet", cell=Cell(grid.name))
        for grid in grids
        if grid.rows and all(each.grid is not grid for each in used)
    ]
    from_the_file = cells.class_in(PurePath(source).stem) if isinstance(source, str) else None
    classes = _classes(used, from_the_file or "")
    faults = [*(fault for each in used for fault in each.faults), *_faults(classes)]
    if faults or not classes:
        order = [grid.name for grid in grids]
        faults.sort(
            key=lambda each: (order.index(str(each.cell.sheet)), each.cell.row or 0) if each.cell else (-1, 0)
        )
        raise refusal(faults[:MOST_FAULTS] or [Fault("roster.nobody")], source)
    listed = (
        ListedClass(name, tuple(Listed(*row[:3]) for _, row in sorted(rows, key=lambda each: each[1].number)))
        for name, rows in classes.items()
    )
    return Roster(tuple(listed), tuple(notes[:MOST_FAULTS]))


def open_file(path: Path) -> Roster:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused("file.unreadable", file=path, cause=error.strerror) from error
    return read(data, path.name)


def _holds_a_class(one: Sheet, sheets: list[Sheet]) -> bool:
    """Beside sheets with headings, one without is instructions or the like, unless named as a class."""
    if not (one.students or one.faults):
        return False
    return (
        one.has_headings
        or bool(cells.class_in(one.grid.name))
        or not any(each.has_headings for each in sheets)
    )


def _classes(sheets: list[Sheet], otherwise: str) -> dict[str, list[tuple[Sheet, Row]]]:
    """A class is named by its column, or else by its sheet or its title, whichever tells classes apart."""
    classes: dict[str, list[tuple[Sheet, Row]]] = {}
    for each in sheets:
        tab, titles = each.grid.name.strip(), {row.title for row in each.students}
        names_a_class = len(titles) == 1 and (cells.class_in(tab) or re.fullmatch(r"\d[\dA-Z-]*", tab))
        if _UNNAMED_SHEET.fullmatch(tab) and len(sheets) == 1:
            tab = ""
        for row in each.students:
            name = row.school_class or (tab if names_a_class else row.title) or tab or otherwise
            classes.setdefault(name[: typed.LONGEST_TITLE], []).append((each, row))
    return classes


def _faults(classes: dict[str, list[tuple[Sheet, Row]]]) -> Iterator[Fault]:
    if len(classes) > MOST_CLASSES:
        yield Fault("roster.too_many_classes", {"n": len(classes), "most": MOST_CLASSES})
    for name, rows in classes.items():
        if not name and len(classes) > 1:
            yield rows[0][0].at(rows[0][1].row, "roster.no_class", rows[0][1].name)
        if len(rows) > MOST_STUDENTS:
            where, row = rows[MOST_STUDENTS]
            yield where.at(row.row, "roster.too_many_students", n=len(rows), most=MOST_STUDENTS)
        first: dict[int, tuple[Sheet, Row]] = {}
        for where, row in rows:
            there, earlier = first.setdefault(row.number, (where, row))
            if earlier is not row:
                reason = "roster.number_twice" if there is where else "roster.number_on_two_sheets"
                details = {
                    "n": row.number,
                    "other": earlier.name,
                    "first": earlier.row,
                    "sheet": there.grid.name,
                }
                yield Fault(reason, details, cell=Cell(where.grid.name, row.row, value=row.name))
