"""Web pages' tables, which school systems export under the name .xls."""

from html.parser import HTMLParser

from workshop.packs.grids import MAX_COLUMNS, Grid, Limits, Span

UNSEEN = {"script", "style", "title", "xml"}
BREAKS = {"br", "p", "div", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}


def grid(text: str, limits: Limits) -> Grid:
    """Reads the page's tables, one under another. A line of text outside them is a row of one cell."""
    page = _Page(Grid(limits=limits))
    page.feed(text)
    page.close()
    page.end_row()
    page.end_table()
    page.grid.merge(page.merged)
    return page.grid


class _Page(HTMLParser):
    """Parses a page into a grid. End tags are optional, so a cell lasts until the next begins."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid, self.number = grid, 1
        self.cells: dict[int, list[str]] = {}
        self.place: int | None = None  # of the open cell
        self.spans: list[Span] = []  # of the open table, which may end before they do
        self.merged: list[Span] = []
        self.taken: dict[int, int] = {}  # for each place, the last row that a cell reaches
        self.unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.unseen |= tag in UNSEEN
        if tag in ("td", "th"):
            if self.place is None:
                self.end_row()
            sizes = {name: int(size) for name, size in attrs if size and size.isdecimal() and len(size) < 6}
            self._begin_cell(sizes.get("rowspan") or 1, sizes.get("colspan") or 1)
        else:
            self._boundary(tag)

    def handle_endtag(self, tag: str) -> None:
        self.unseen &= tag not in UNSEEN
        self._boundary(tag)

    def handle_data(self, data: str) -> None:
        if not self.unseen and (self.cells or data.strip()):
            self.cells.setdefault(self.place or 0, []).append(data)

    def _boundary(self, tag: str) -> None:
        if tag in BREAKS and self.place is not None:
            self.handle_data(" ")
        elif tag in BREAKS or tag in ("tr", "table"):
            self.end_row()
        if tag == "table":
            self.end_table()

    def _begin_cell(self, down: int, across: int) -> None:
        place = self.place or 0
        while self.taken.get(place, 0) >= self.number:
            place += 1
        self.place, self.cells[place] = place, []
        self.taken |= dict.fromkeys(range(place, min(place + across, MAX_COLUMNS)), self.number + down - 1)
        if (down, across) != (1, 1):
            self.spans.append(Span(self.number, place, self.number + down - 1, place + across - 1))

    def end_row(self) -> None:
        if self.cells:
            places = range(max(self.cells) + 1)
            self.grid.add(self.number, ("".join(self.cells.get(place, ())) for place in places))
            self.number += 1
        self.cells, self.place = {}, None

    def end_table(self) -> None:
        self.merged += (span._replace(bottom=min(span.bottom, self.number - 1)) for span in self.spans)
        self.spans, self.taken = [], {}
