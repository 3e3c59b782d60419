"""A file or pasted text as rows of cells, with a first idea of what each column is. No row is dropped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

from workshop.box.faults import Cell, Fault, refusal
from workshop.features.classes.lists import cells, columns, headings, typed_lines
from workshop.features.classes.lists.headings import Kinds
from workshop.model.classes import MOST_CLASSES, MOST_STUDENTS
from workshop.packs.formats import read_grids
from workshop.packs.grids import HEADER_WITHIN, MAX_COLUMNS, Grid, Limits, letters
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

# With room for each class's titles and totals, and for sheets that hold no class.
LIMITS = Limits(rows=MOST_CLASSES * (MOST_STUDENTS + 50), sheets=MOST_CLASSES + 50, unpacked_megabytes=60)
LONGEST_CELL = 200
SAMPLES = 2
_IN_OUR_WORDS = {
    "pack.too_large": "roster.too_large",
    "pack.too_large_unpacked": "roster.too_large",
    "pack.too_many_rows": "roster.too_much",
    "pack.too_many_sheets": "roster.too_much",
    "pack.no_cards": "roster.nobody",
    "pack.lost.header": "roster.nobody",
}


class ListLine(NamedTuple):
    """A filled row. One that was typed with several students gives a line for each."""

    row: int
    cells: tuple[str, ...]
    layout: int
    heading: bool = False
    hidden: bool = False
    merged: bool = False  # one cell across several columns
    divided: bool = False  # words that could be the name's went to later columns
    typed: str = ""  # as it stands in the file, if it was parted at spaces
    place: int | None = None  # the column that it was typed in

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""


@dataclass
class Layout:
    """Columns that rows share. All rows under like headings have one, so the teacher corrects it once."""

    headings: tuple[str, ...]
    kinds: Kinds
    at: Cell  # where it is first found
    samples: dict[int, list[str]] = field(default_factory=dict)  # by place

    @property
    def complete(self) -> bool:
        return headings.has_number(self.kinds) and headings.has_name(self.kinds)


class ListSheet(NamedTuple):
    name: str
    hidden: bool
    lines: list[ListLine]


@dataclass
class Tables:
    source: str | Text  # the file's name, or what to call pasted text
    sheets: list[ListSheet] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    notes: list[Fault] = field(default_factory=list)


def read(data: bytes | str, source: str | Text) -> Tables:
    """Reads a file or pasted text into tables. Refuses only what is no table at all, or is past a limit."""
    try:
        return _tables(read_grids(data, _revealed, LIMITS), source)
    except Refused as refused:
        details = {**refused.details, "classes": MOST_CLASSES, "students": MOST_STUDENTS}
        raise refusal(
            [Fault(_IN_OUR_WORDS.get(refused.reason, refused.reason), details)], source
        ) from refused


def _revealed(row: Sequence[str]) -> int:
    """Scores how well a separator splits a line.

    How well a separator parts a line. Any will do for lines that were typed with spaces.
    """
    if any("\0" in cell for cell in row):
        return 0
    row = [cell.strip(' "') for cell in row]
    named = sum(bool(headings.kind_of(cell) or cells.is_group(cell)) for cell in row) if len(row) > 1 else 0
    pairs = sum(a != b for a, b in pairwise(map(cells.is_number, filter(None, row))))
    return 1 + 100 * named * (named > 1) + pairs


def _tables(grids: list[Grid], source: str | Text) -> Tables:
    tables, known, count = Tables(source), dict[object, int](), 0

    def layout(titles: tuple[str, ...], kinds: Kinds, at: Cell) -> int:
        key = titles, tuple(kinds.items())
        if key not in known:
            known[key] = len(tables.layouts)
            tables.layouts.append(Layout(titles, kinds, at))
        return known[key]

    for grid in (grid for grid in grids if grid.rows):
        rows = {number: _filled(grid, number) for number in grid.rows}
        grid.rows.clear()  # for their memory
        found = {
            number: layout(titles, headings.kinds_in(titles), Cell(grid.name, number))
            for number, titles in _headings(rows)
        }
        lines = []
        for line in _lines(grid, rows, found, tables.layouts):
            lines.append(line)
            LIMITS.check_rows(count + len(lines))
        count += len(lines)
        if not found:
            guessed = layout((), columns.guess(line.cells for line in lines), Cell(grid.name))
            lines = [line._replace(layout=guessed) for line in lines]
        tables.sheets.append(ListSheet(grid.name, grid.hidden, lines))
        if grid.too_wide:
            tables.notes.append(
                Fault("pack.note.too_wide", {"last": letters(MAX_COLUMNS - 1)}, cell=Cell(grid.name))
            )
        if grid.other_readings:
            tables.notes.append(Fault("pack.note.encoding"))
    _take_samples(tables)
    return tables


def _filled(grid: Grid, number: int) -> tuple[str, ...]:
    """Returns a row's cells up to the last that has text.

    Up to the last cell that has text. A cell that is merged across counts once.
    """
    row = grid.rows[number]
    if grid.spans:
        row = [
            text if text and grid.source(number, place)[1] == place else "" for place, text in enumerate(row)
        ]
    last = next(filter(None, reversed(row)), None)
    return tuple(row[: len(row) - row[::-1].index(last)]) if last else ()


def _headings(rows: dict[int, tuple[str, ...]]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Finds the rows that name a number and a name, or else one near the top that names either."""
    partial, any_whole = None, False
    for index, (number, row) in enumerate(rows.items()):
        filled = list(filter(None, row))
        titles = tuple(typed_lines.heading_cells(filled[0])) if len(filled) == 1 else row
        if not (kinds := headings.kinds_in(titles)):
            continue
        if headings.has_number(kinds) and headings.has_name(kinds):
            any_whole = True
            yield number, titles[:MAX_COLUMNS]
        elif not partial and index < HEADER_WITHIN and len(filled) > 1 and not any(map(cells.is_number, row)):
            names_one = headings.has_number(kinds) or ("name", 0) in map(headings.kind_of, row)
            partial = (number, row) if names_one else None
    if partial and not any_whole:
        yield partial


def _lines(
    grid: Grid, rows: dict[int, tuple[str, ...]], found: dict[int, int], layouts: list[Layout]
) -> Iterator[ListLine]:
    """Yields a sheet's filled rows.

    `found` is the layout of each row of headings. Rows above the first are read by its columns.
    """
    current, in_columns = next(iter(found.values()), 0), bool(found)
    for number, row in rows.items():
        current = found.get(number, current)
        filled = [place for place, text in enumerate(row) if text]
        if not filled:
            continue
        span = grid.spans.get((number, filled[0]))
        line = ListLine(
            number,
            tuple(text[:LONGEST_CELL] if len(text) > LONGEST_CELL else text for text in row),
            current,
            heading=number in found,
            hidden=number in grid.hidden_rows,
            merged=len(filled) == 1 and span is not None and span.right > span.left,
        )
        in_columns = len(filled) > 1 if line.heading else in_columns
        may_be_typed = len(filled) == 1 or not (in_columns or any(map(cells.is_number, row)))
        if may_be_typed and not (line.heading or line.merged):
            layout = layouts[current] if found else None
            apart = [_typed(line._replace(place=place), row[place], layout) for place in filled]
            if all(apart):
                yield from chain.from_iterable(apart)
            else:
                yield from _typed(line, typed_lines.joined(row), layout) or [line]
        else:
            yield line


def _typed(line: ListLine, text: str, layout: Layout | None) -> list[ListLine]:
    titles, kinds = (layout.headings, layout.kinds) if layout else ((), {})
    indent = next((place for place, title in enumerate(titles) if title), 0)
    name = next((place for place, kind in kinds.items() if kind == "name"), None)
    lines, students = [], typed_lines.students(text, len(titles) - indent)
    for student in students:
        found = [""] * indent + student
        parted = found if name is None else typed_lines.under_headings(found, name, len(titles))
        texts = tuple(each[:LONGEST_CELL] for each in parted[:MAX_COLUMNS])
        typed = text[:LONGEST_CELL] if len(students) == 1 else ""
        lines.append(line._replace(cells=texts, divided=parted != found, typed=typed))
    return lines


def _take_samples(tables: Tables) -> None:
    """Keeps a few of each column's cells as samples, from rows that are not titles."""
    for line in (line for sheet in tables.sheets for line in sheet.lines):
        samples = tables.layouts[line.layout].samples
        if not line.heading and line.filled > 1 and any(map(cells.is_number, line.cells)):
            for place, text in enumerate(line.cells):
                if text and len(samples.setdefault(place, [])) < SAMPLES:
                    samples[place].append(text)
