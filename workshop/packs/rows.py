"""Finding the cards in a spreadsheet's grids, and reading their cells."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from workshop.language import translations
from workshop.packs.checks import MAX_TEXT, UNPRINTABLE
from workshop.packs.columns import Layout, Vocabulary
from workshop.packs.faults import Cell, Fault
from workshop.packs.grids import HEADER_WITHIN, Grid, Spoilt
from workshop.rules.text import Text

# Not three decimals, since `1,000` and `1.000` may each be one or a thousand.
NUMBER = re.compile(r"'?([+-]?\d{1,9}(?:[.,]\d\d?)?(?:e[+-]?\d\d?)?)")
FEWEST_HEADINGS = 3  # fewer may be chance, on a sheet of notes
SHOWN = 80  # characters of a value that a fault quotes


def plain(typed: str) -> str:
    """Full-width letters, digits and punctuation as their plain forms, in lower case."""
    return unicodedata.normalize("NFKC", typed).lower()


def whole_number(typed: str) -> int | None:
    match = NUMBER.fullmatch(plain(typed))
    number = float(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None


def _shown(value: str) -> str:
    return UNPRINTABLE.sub("?", value[:SHOWN]) + ("…" if len(value) > SHOWN else "")


@dataclass
class Row:
    """One card's cells, by column name.

    A cell that cannot be read adds a fault and gives a stand-in, so that the others are still checked.
    """

    sheet: "Sheet"
    number: int
    cells: Mapping[str, str]
    unread: set[str] = field(default_factory=set)

    def cell(self, column: str) -> Cell:
        """For a text's column, the cell that really gave the words."""
        stem = column.removesuffix("_zh").removesuffix("_en")
        family = [name for name in (column, stem, f"{stem}_zh", f"{stem}_en") if name in self.cells]
        column = next(filter(self.cells.get, family), family[0] if family else column)
        heading = self.sheet.headings.get(column)
        return Cell(self.sheet.name, self.number, heading, _shown(self.cells.get(column, "")))

    def fault(self, column: str, reason: str, /, **details: object) -> None:
        self.sheet.faults.append(Fault(reason, details, cell=self.cell(column)))

    def give_up(self, column: str, reason: str, /, **details: object) -> None:
        if column not in self.unread:
            self.unread.add(column)
            self.fault(column, reason, **details)

    def typed(self, column: str) -> str:
        value = self.cells.get(column, "")
        if isinstance(value, Spoilt):
            self.give_up(column, value.reason)
        elif len(value) > MAX_TEXT:
            self.give_up(column, "pack.cell.too_long", most=MAX_TEXT)
        return value[:MAX_TEXT]

    def text(self, name: str) -> Text:
        zh, en, either = (self.typed(name + suffix) for suffix in ("_zh", "_en", ""))
        return Text(zh=zh or either or en, en=en or either or zh)

    def has_text(self, name: str) -> bool:
        return any(name + suffix in self.cells for suffix in ("_zh", "_en", ""))

    def whole(self, column: str, *, blank: int | None = None, stand_in: int = 0) -> int:
        typed = self.typed(column)
        if (number := whole_number(typed)) is not None:
            return number
        if not typed and blank is not None:
            return blank
        self.give_up(column, "pack.cell.not_whole")
        return stand_in

    def choice(self, column: str, among: Vocabulary, *, required: bool = False) -> str | None:
        typed = self.typed(column)
        found = among.find(typed)
        if found is None and (typed or required):
            self.give_up(column, "pack.cell.not_a_choice", choices=list(among.names.values()))
        return found


class Sheet:
    """A grid's cards: the rows under its header."""

    def __init__(self, grid: Grid, layout: Layout, header: int) -> None:
        self.layout = layout
        self.name = grid.name or translations()[layout.title]
        self.faults: list[Fault] = []
        self.headings: dict[str, str] = {}
        places = dict(self._columns(header, grid.rows[header]))
        self.unread = self._missing(header)
        self.rows: list[Row] = []
        for number, cells in grid.rows.items():
            if number <= header or cells == grid.rows[header]:
                continue
            named = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
            if not grid.name:
                self._overflow(number, cells, grid.rows[header])
            filled = [value for value in named.values() if value]
            if len(filled) == 1:
                self._fault(number, filled[0], "pack.row.stray")
            elif filled:
                self.rows.append(Row(self, number, named, set(self.unread)))

    def _fault(self, row: int, value: str, reason: str, /, **details: object) -> None:
        self.faults.append(Fault(reason, details, cell=Cell(self.name, row, value=_shown(value))))

    def _columns(self, header: int, cells: Sequence[str]) -> Iterator[tuple[str, int]]:
        """A teacher's own heading is left alone, unless it looks like a slip for one that is absent."""
        known = self.layout.headings
        present = self.layout.found_in(cells)
        for place, heading in enumerate(cells):
            if (name := known.find(heading)) is None:
                if (meant := known.nearly(heading)) and meant not in present:
                    self._fault(header, heading, "pack.header.misspelt", column=known.names[meant])
            elif name in self.headings:
                self._fault(header, heading, "pack.header.column_twice")
            else:
                self.headings[name] = _shown(heading)
                yield name, place

    def _missing(self, header: int) -> set[str]:
        missing = {column.name for column in self.layout.columns if column.required} - set(self.headings)
        if not {"name", "name_zh", "name_en"} & set(self.headings):
            missing.add("name")
        for name, title in self.layout.headings.names.items():
            if name in missing:
                self._fault(header, "", "pack.header.no_column", column=title)
        return missing

    def _overflow(self, number: int, cells: Sequence[str], header: Sequence[str]) -> None:
        """In a CSV file, a value past the last heading is the rest of a cell that lacked its quotes."""
        width = max(place for place, heading in enumerate(header, 1) if heading)
        if beyond := next(filter(None, cells[width:]), None):
            self._fault(number, beyond, "pack.row.overflow")

    def locate(self, fault: Fault) -> Fault | None:
        """A check's fault with its cell; `None` if it is only about a stand-in."""
        if fault.index is None or fault.field is None:
            return replace(fault, cell=Cell(self.name))
        row = self.rows[fault.index]
        cell = row.cell(fault.field)
        if fault.field in row.unread or any(row.cell(column) == cell for column in row.unread):
            return None
        return replace(fault, cell=cell)


def find_sheets(grids: Sequence[Grid], layouts: Sequence[Layout]) -> tuple[list[Sheet], list[Fault]]:
    """The grids that hold cards. Others are instructions or notes, unless they bear the name of cards."""
    sheets: dict[str, Sheet] = {}
    faults = []
    for grid in grids:
        layout, header = _header(grid, layouts)
        if layout is None:
            for named in (layout for layout in layouts if layout.named(grid.name)):
                columns = [translations()[column.title] for column in named.columns if column.help]
                faults.append(Fault("pack.header.missing", {"columns": columns}, cell=Cell(grid.name)))
        elif first := sheets.get(layout.part):
            faults.append(Fault("pack.header.twice", {"other": first.name}, cell=Cell(grid.name)))
        else:
            sheets[layout.part] = Sheet(grid, layout, header)
    return list(sheets.values()), faults


def _header(grid: Grid, layouts: Sequence[Layout]) -> tuple[Layout | None, int]:
    """The row that reads most like a header, and whose."""
    fits = [
        (fit, layout, number)
        for number, cells in islice(grid.rows.items(), HEADER_WITHIN)
        for layout in layouts
        if (fit := _fit(layout, grid.name, cells))
    ]
    return max(fits, key=lambda found: found[0])[1:] if fits else (None, 0)


def _fit(layout: Layout, sheet: str, cells: Sequence[str]) -> tuple[int, bool] | None:
    """A sheet under another name may be a teacher's notes, so each column that it lacks counts against it."""
    found = layout.found_in(cells)
    if len(found) < FEWEST_HEADINGS:
        return None
    lacking = sum(column.required and column.name not in found for column in layout.columns)
    expected = not sheet or layout.named(sheet)
    return (
        (2 * len(found) - lacking, expected) if expected or len(found) - lacking >= FEWEST_HEADINGS else None
    )
