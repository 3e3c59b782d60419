"""Finds characters that were lost in saving as CSV, where a code page puts a `?` for each that it lacks."""

import re
from collections.abc import Iterator

from workshop.box.columns import MAX_TEXT
from workshop.box.faults import Cell, Fault
from workshop.packs.rows import shown
from workshop.packs.worksheet import CardWorksheet

WORD = re.compile(r"^\?|\s\?\?")  # where no question could end
IN_A_WORD = re.compile(r"\?[\w?]")
# A question mark may also be a name's last character. Read as Big5, `Crème` has a Chinese one inside it.
DOUBTFUL = re.compile(r"\?|^[ -~]*[a-z][\u4e00-\u9fff][a-z][ -~]*$")


def lost_characters(sheet: CardWorksheet) -> Iterator[Fault]:
    """Yields a fault if a CSV file has lost characters.

    Only a CSV file is refused. In a workbook, `???` may be a card's real name.
    """
    if sheet.grid.name:
        return
    cells = [
        Cell(sheet.name, sheet.header[0], value=shown(title)) for title in filter(WORD.search, sheet.titles)
    ]
    cells += _cells(sheet, WORD, IN_A_WORD) if sheet.grid.code_page else _cells(sheet, WORD)
    if cells:
        yield Fault("pack.lost.cells", {"n": len(cells)}, cell=cells[0])


def doubtful_characters(sheet: CardWorksheet) -> Iterator[Fault]:
    for cell in _cells(sheet, DOUBTFUL if sheet.grid.code_page else WORD):
        yield Fault("pack.note.characters", cell=cell)


def _cells(sheet: CardWorksheet, *patterns: re.Pattern[str]) -> Iterator[Cell]:
    for row in sheet.rows:
        for column, text in row.cells.items():
            if any(pattern.search(text[:MAX_TEXT]) for pattern in patterns):
                yield row.cell(column)
