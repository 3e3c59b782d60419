"""How many pieces fit on a sheet, where, and the marks to cut them by. Lengths are mm from the top left."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from workshop.box.kit import Size
from workshop.print.options import Paper

PAPERS: dict[Paper, Size] = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
EDGE = 5.1  # no ink within 5 mm of the paper's edge, not even half of a line's width
STRIP = 3.4  # the height of the ruler and the caption
FOLD_GAP = 4  # between a front and its back, across the fold
BAND_GAP = 7  # between two parts on one sheet: room for their crosses and a caption
_ARM = 1.5  # of the cross at each corner
_MARK = 5
_FOR_MARKS = 7
_FOR_STRIPS = 11


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


@dataclass(frozen=True)
class Grid:
    """Pieces in rows and columns, centred across the paper.

    A folded grid is the left half, mirrored for backs. `neighbours` says whether another grid lies above it,
    and whether one lies below.
    """

    paper: Size
    trim: Size  # a piece as it lies on the sheet
    bleed: float
    turned: bool
    folded: bool
    columns: int
    rows: int
    strips_at_sides: bool
    top: float
    neighbours: tuple[bool, bool] = (False, False)

    @property
    def room(self) -> int:
        return self.columns * self.rows

    @property
    def extent(self) -> Size:
        """Returns the grid's size with its bleed, and with the backs of a folded grid."""
        width, height = (length + 2 * self.bleed for length in self.trim)
        across = self.columns * width
        return Size(2 * across + FOLD_GAP if self.folded else across, self.rows * height)

    def centres(self, count: int) -> list[tuple[float, float]]:
        width, height = (length + 2 * self.bleed for length in self.trim)
        left, top = (self.paper.width - self.extent.width) / 2, self.top
        cells = (divmod(index, self.columns) for index in range(count))
        return [(left + (column + 0.5) * width, top + (row + 0.5) * height) for row, column in cells]

    def cuts(self, count: int) -> list[Line]:
        """Returns every piece's four edges, each once."""
        edges = [
            Line(*ends)
            for left, top, right, bottom in self._boxes(count)
            for ends in (
                (left, top, right, top),
                (left, bottom, right, bottom),
                (left, top, left, bottom),
                (right, top, right, bottom),
            )
        ]
        return sorted(set(edges))

    def marks(self, count: int) -> list[Line]:
        """Returns crop marks in the margins, and a cross at each corner for when those are cut away."""
        corners = sorted({corner for line in self.cuts(count) for corner in (line[:2], line[2:])})
        marks = [Line(x - _ARM, y, x + _ARM, y) for x, y in corners]
        marks += [Line(x, y - _ARM, x, y + _ARM) for x, y in corners]
        xs, ys = (sorted(set(lengths)) for lengths in zip(*corners, strict=True))
        side, end = (EDGE + STRIP + 0.4, EDGE) if self.strips_at_sides else (EDGE, EDGE + STRIP + 0.4)
        reach = _MARK + self.bleed
        left, right = max(xs[0] - reach, side), min(xs[-1] + reach, self.paper.width - side)
        up, down = (_ARM + self.bleed if neighbour else reach for neighbour in self.neighbours)
        top, bottom = max(ys[0] - up, end), min(ys[-1] + down, self.paper.height - end)
        for x in xs:
            marks += [Line(x, top, x, ys[0]), Line(x, ys[-1], x, bottom)]
        for y in ys:
            marks += [Line(left, y, xs[0], y), Line(xs[-1], y, xs[-1] + _ARM if self.folded else right, y)]
        return marks

    def _boxes(self, count: int) -> Iterator[tuple[float, ...]]:
        across, down = self.trim.width / 2, self.trim.height / 2
        for x, y in self.centres(count):
            yield tuple(round(length, 3) for length in (x - across, y - down, x + across, y + down))


def printable(paper: Size, strips_at_sides: bool, offset: Size) -> Size:
    """Returns the size of the area where pieces may lie. Backs moved by `offset` stay off the edge."""
    side, end = (_FOR_STRIPS, _FOR_MARKS) if strips_at_sides else (_FOR_MARKS, _FOR_STRIPS)
    return Size(
        paper.width - 2 * max(side, EDGE + abs(offset.width)),
        paper.height - 2 * max(end, EDGE + abs(offset.height)),
    )


def best_grid(paper: Size, size: Size, bleed: float, folded: bool, offset: Size) -> Grid:
    """Returns the grid with the most room, upright if that is no worse."""
    grids = []
    for turned in (False, True):
        trim = Size(size.height, size.width) if turned else size
        for at_sides in (False, True):
            width, height = printable(paper, at_sides, offset)
            columns = int(((width - FOLD_GAP) / 2 if folded else width) // (trim.width + 2 * bleed))
            rows = int(height // (trim.height + 2 * bleed))
            top = (paper.height - rows * (trim.height + 2 * bleed)) / 2
            grids.append(Grid(paper, trim, bleed, turned, folded, columns, rows, at_sides, top))
    return max(grids, key=lambda grid: grid.room)
