"""Finding the grids that hold cards, by their header rows."""

from collections.abc import Sequence
from itertools import islice

from workshop.language import translations
from workshop.packs.columns import NAME, Layout
from workshop.packs.faults import Cell, Fault
from workshop.packs.grids import HEADER_WITHIN, Grid
from workshop.packs.sheet import Sheet

FEWEST_HEADINGS = 3  # fewer may be chance, on a sheet of notes


def find_sheets(grids: Sequence[Grid], layouts: Sequence[Layout]) -> tuple[list[Sheet], list[Fault]]:
    """Other grids are instructions or notes, unless they bear the name of cards.

    A hidden sheet gives way to a shown one with the same kind of cards.
    """
    sheets: dict[str, Sheet] = {}
    faults = []
    for grid in sorted(grids, key=lambda grid: grid.hidden):
        layout, header = _header(grid, layouts)
        if layout is None:
            for named in (layout for layout in layouts if layout.named(grid.name)):
                columns = [translations()[column.title] for column in named.columns if column.help]
                faults.append(Fault("pack.header.missing", {"columns": columns}, cell=Cell(grid.name)))
        elif (first := sheets.get(layout.part)) is None:
            sheets[layout.part] = Sheet(grid, layout, header)
        elif first.grid.hidden == grid.hidden:
            faults.append(Fault("pack.header.twice", {"other": first.name}, cell=Cell(grid.name)))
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
    lacking = sum(column.required and column.name not in found for column in layout.columns)
    expected = not sheet or layout.named(sheet)
    complete = not lacking and any(column.name in found for column in NAME)
    if len(found) < FEWEST_HEADINGS and not complete:
        return None
    return (
        (2 * len(found) - lacking, expected) if expected or len(found) - lacking >= FEWEST_HEADINGS else None
    )
