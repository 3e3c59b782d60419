"""Saving as CSV in a code page puts a `?` for each character that the code page lacks."""

import re
from collections.abc import Iterator

from workshop.packs.faults import Cell, Fault
from workshop.packs.rows import shown
from workshop.packs.sheet import Sheet

WORD = re.compile(r"^\?|\s\?\?")  # where no question could end
IN_A_WORD = re.compile(r"\?\w")


def lost_characters(sheet: Sheet) -> Iterator[Fault]:
    """Only a CSV file is refused. In a workbook, `???` may be a card's real name."""
    if sheet.grid.name:
        return
    code_page = sheet.grid.code_page
    cells = [
        *(
            Cell(sheet.name, sheet.header[0], value=shown(title))
            for title in sheet.titles
            if WORD.search(title)
        ),
        *(
            cell
            for cell, text in _asking(sheet)
            if WORD.search(text) or (code_page and IN_A_WORD.search(text))
        ),
    ]
    if cells:
        yield Fault("pack.lost.cells", {"n": len(cells)}, cell=cells[0])


def doubtful_characters(sheet: Sheet) -> Iterator[Fault]:
    """A `?` that may be a question's, or a name's last character."""
    for cell, text in _asking(sheet):
        if sheet.grid.code_page or WORD.search(text):
            yield Fault("pack.note.question_mark", cell=cell)


def _asking(sheet: Sheet) -> Iterator[tuple[Cell, str]]:
    for row in sheet.rows:
        yield from ((row.cell(column), text) for column, text in row.cells.items() if "?" in text)
