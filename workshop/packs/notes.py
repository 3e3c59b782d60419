"""What a file holds that did not become cards, or that did so unseen. None of it stops a pack."""

from collections.abc import Iterator, Sequence
from typing import Any

from workshop.box.faults import Cell, Fault, runs
from workshop.box.workbook import WorkbookFormat
from workshop.language import WORDS
from workshop.packs.grids import MAX_COLUMNS, Grid, letters
from workshop.packs.lost_characters import doubtful_characters
from workshop.packs.rows import shown
from workshop.packs.worksheet import CardWorksheet


def notes_on(
    grids: Sequence[Grid], sheets: Sequence[CardWorksheet], form: WorkbookFormat[Any]
) -> Iterator[Fault]:
    for grid in grids:
        if sheet := next((sheet for sheet in sheets if sheet.grid is grid), None):
            yield from _on_sheet(sheet)
        elif grid.rows and not _came_with(form, grid):
            reason = "pack.note.hidden_unused" if grid.hidden else "pack.note.sheet"
            yield Fault(reason, cell=Cell(grid.name))
    if any(grid.extras for grid in grids):
        yield Fault("pack.note.extras")
    if any(grid.other_readings for grid in grids):
        yield Fault("pack.note.encoding")


def _came_with(form: WorkbookFormat[Any], grid: Grid) -> bool:
    """Whether a sheet is an exported workbook's own instructions or lists, with no effect or rule added."""
    for words in WORDS.values():
        if grid.name in (words("pack.guide.sheet"), words("pack.guide.lists")):
            return True
        if form.reference and grid.name == (reference := form.reference(words)).title:
            return len(grid.rows) <= len(reference.rows)
    return False


def _on_sheet(sheet: CardWorksheet) -> Iterator[Fault]:
    grid = sheet.grid
    if grid.hidden:
        yield Fault("pack.note.hidden_sheet", cell=Cell(sheet.name))
    if hidden := sorted(row.number for row in sheet.rows if row.number in grid.hidden_rows):
        yield Fault("pack.note.hidden_rows", {"rows": runs(hidden), "n": len(hidden)}, cell=Cell(sheet.name))
    if above := [number for number in grid.rows if number < sheet.header[0]]:
        first = shown(next(filter(None, grid.rows[above[0]]), ""))
        details = {"rows": runs(above), "n": len(above), "first": first}
        yield Fault("pack.note.above", details, cell=Cell(sheet.name))
    yield from _unused_columns(sheet)
    for (number, place), text in grid.covered.items():
        cell = Cell(sheet.name, number, value=shown(text), merged=str(grid.spans[number, place]))
        yield Fault("pack.note.covered", cell=cell)
    yield from sheet.notes
    yield from doubtful_characters(sheet)


def _unused_columns(sheet: CardWorksheet) -> Iterator[Fault]:
    for place, title in enumerate(sheet.titles):
        if place in sheet.places.values() or not (filled := sheet.filled(place)):
            continue
        if title:
            yield Fault("pack.note.column", cell=Cell(sheet.name, column=shown(title)))
        else:
            cell = Cell(sheet.name, filled[0], letters(place), shown(sheet.grid.rows[filled[0]][place]))
            yield Fault("pack.note.no_heading", cell=cell)
    if sheet.grid.too_wide:
        yield Fault("pack.note.too_wide", {"last": letters(MAX_COLUMNS - 1)}, cell=Cell(sheet.name))
