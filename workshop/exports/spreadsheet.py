"""Writing rows into an Excel workbook. Only a worker or a command imports this, since openpyxl is large."""

import io
import re
from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

Value = str | int | None
# What XML cannot hold, and the underscore of what Excel would read as a character's number.
_UNSTORABLE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDEST, _WIDEST_WRAPPED = 50, 14


def saved(workbook: Workbook) -> bytes:
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def fill(sheet: Worksheet, lines: Iterable[Sequence[Value]], tall_heading: bool = False) -> None:
    """Writes lines into a sheet, the first as its heading.

    A tall heading wraps instead of widening its column.
    """
    for line in lines:
        sheet.append([_escaped(value) if isinstance(value, str) else value for value in line])
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="2E3470")
        cell.alignment = Alignment(wrap_text=tall_heading, vertical="top")
    for place, cells in enumerate(sheet.columns, 1):
        for cell in cells:
            if isinstance(cell.value, str):
                # Or `=1+1` would be stored as a formula, or become one when its cell is edited.
                cell.data_type, cell.number_format = "s", "@"
        heading, *widths = (_width(str(cell.value or "")) for cell in cells)
        widest = max([min(heading, _WIDEST_WRAPPED) if tall_heading else heading, *widths])
        sheet.column_dimensions[get_column_letter(place)].width = min(widest + 4, _WIDEST)
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions


def _escaped(text: str) -> str:
    return _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
