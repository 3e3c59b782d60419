"""A grid's cards: which column is which, and which rows under the header are cards."""

from collections.abc import Iterator
from dataclasses import replace

from workshop.box.columns import NAME, SheetFormat, fold
from workshop.box.faults import Cell, Fault
from workshop.language import translations
from workshop.packs.grids import MAX_COLUMNS, Grid
from workshop.packs.rows import WorksheetRow, shown, whole_number

TOTALS = ("total", "totals", "sum", "subtotal", "合計", "總計", "小計", "總和", "總數")


class CardWorksheet:
    """One sheet of cards.

    `header` is the rows of the headings, `titles` their words by place, and `places` the known columns.
    """

    def __init__(self, grid: Grid, layout: SheetFormat, header: int) -> None:
        self.grid, self.layout = grid, layout
        self.name = grid.name or translations()[layout.title]
        self.faults: list[Fault] = []
        self.notes: list[Fault] = []
        self.header = self._header_rows(header)
        self.titles = [self._title(place) for place in range(MAX_COLUMNS)]
        repeats = [grid.rows[number] for number in self.header]
        self.body = [n for n, cells in grid.rows.items() if n > self.header[-1] and cells not in repeats]
        self.places: dict[str, int] = {}
        self._find_columns()
        self.rows = list(self._cards(self._missing()))

    def cell(self, number: int, column: str) -> Cell:
        if (place := self.places.get(column)) is None:
            return Cell(self.name, number, value="")
        span, value = self.grid.spans.get((number, place)), shown(self.grid.rows[number][place])
        return Cell(self.name, number, shown(self.titles[place]), value, str(span) if span else None)

    def filled(self, place: int) -> list[int]:
        """Returns the rows under the header that have something in this column."""
        return [number for number in self.body if self.grid.typed(number, place)]

    def locate(self, fault: Fault) -> Fault | None:
        """Returns a check's fault with its cell, or `None` if it is only about a stand-in."""
        if fault.index is None or fault.field is None:
            return replace(fault, cell=Cell(self.name))
        if fault.index >= len(self.rows):
            return None  # a card whose row was deleted
        row = self.rows[fault.index]
        cell = row.cell(fault.field)
        if fault.field in row.unread or any(row.cell(column) == cell for column in row.unread):
            return None
        return replace(fault, cell=cell)

    def _fault(self, row: int, value: str, reason: str, /, **details: object) -> None:
        self.faults.append(Fault(reason, details, cell=Cell(self.name, row, value=shown(value))))

    def _header_rows(self, header: int) -> list[int]:
        """Returns the header's rows, which are several if headings are merged downwards."""
        cells = enumerate(self.grid.rows[header])
        known = (place for place, heading in cells if self.layout.headings.find(heading))
        spans = list(filter(None, (self.grid.spans.get((header, place)) for place in known)))
        return [n for n in self.grid.rows if n == header or any(s.top <= n <= s.bottom for s in spans)]

    def _title(self, place: int) -> str:
        """Returns a column's heading. `Name` over `English` is one, and `Initiator` under `Points` too."""
        words = list(dict.fromkeys(filter(None, (self.grid.rows[number][place] for number in self.header))))
        whole = " ".join(words)
        return next(filter(self.layout.headings.find, (whole, *reversed(words))), whole)

    def _find_columns(self) -> None:
        """Finds each known column.

        A teacher's own heading is left alone, unless it looks like a slip for one.
        """
        known, header = self.layout.headings, self.header[0]
        present = self.layout.found_in(self.titles) | self.layout.extras
        for place, heading in enumerate(self.titles):
            if not heading:
                continue
            if (name := known.find(heading)) is None:
                if (meant := known.nearly(heading)) and meant not in present:
                    self._fault(header, heading, "pack.header.misspelt", column=known.names[meant])
            elif name not in self.places:
                self.places[name] = place
            elif self.filled(place):
                merged = (header, place) in self.grid.spans
                self._fault(header, heading, "pack.header.merged" if merged else "pack.header.column_twice")

    def _missing(self) -> set[str]:
        missing = {column.name for column in self.layout.columns if column.required} - set(self.places)
        if not {"name", "name_zh", "name_en"} & set(self.places):
            missing.add("name")
        for name, title in self.layout.headings.names.items():
            if name in missing:
                self._fault(self.header[0], "", "pack.header.no_column", column=title)
        return missing

    def _cards(self, unread: set[str]) -> Iterator[WorksheetRow]:
        """Yields the rows that are cards.

        One cell alone is a caption if it begins its row. Further on, it may belong to the card above.
        """
        places = sorted(self.places.values())
        names = {self.places.get(column.name) for column in NAME}
        name_is_enough = self.layout.rows == 1 or not any(column.required for column in self.layout.columns)
        for number in self.body:
            cells = self.grid.rows[number]
            if not self.grid.name:
                self._overflow(number)
            typed = [place for place in places if self.grid.typed(number, place)]
            if not typed:
                continue
            first, *others = (cells[place] for place in places if cells[place])
            alone = len({self.grid.source(number, place) for place in places if cells[place]}) == 1
            alone &= not (name_is_enough and typed[0] in names)
            total = fold(first) in TOTALS and all(whole_number(other) is not None for other in others)
            if total or (alone and typed[0] == places[0]):
                self.notes.append(Fault("pack.note.row", cell=Cell(self.name, number, value=shown(first))))
            elif alone:
                self._fault(number, first, "pack.row.stray")
            else:
                yield WorksheetRow(
                    self, number, {name: cells[at] for name, at in self.places.items()}, set(unread)
                )

    def _overflow(self, number: int) -> None:
        """Adds a fault for a CSV value past the last heading, which comes of a cell without its quotes."""
        width = max(place for place, heading in enumerate(self.titles, 1) if heading)
        if beyond := next(filter(None, self.grid.rows[number][width:]), None):
            self._fault(number, beyond, "pack.row.overflow")
