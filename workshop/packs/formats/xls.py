"""Excel's old .xls workbooks."""

import io
import struct
from collections.abc import Iterator
from typing import Any

import xlrd
from olefile import OleFileIO
from xlrd.biffh import XLRDError

from workshop.packs.grids import Grid, Limits, Span, Spoilt
from workshop.rules.refusal import Refused

RECORD = struct.Struct("<HH")  # its kind and its length
BLANKS, UNKNOWN = (0x0201, 0x00BE), 0xFFFF


def grids(data: bytes, limits: Limits) -> Iterator[Grid]:
    # xlrd would open the container too, but never returns from one whose sectors form a loop.
    with OleFileIO(io.BytesIO(data)) as container:
        if not container.exists("Workbook"):
            raise Refused("pack.other_format")
        stream = container.openstream("Workbook").read()
    try:
        # Ragged rows, or one coloured cell far away would make millions of empty ones.
        workbook = xlrd.open_workbook(
            file_contents=_without_blanks(stream),
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
    except XLRDError as error:
        raise Refused("pack.other_format") from error
    limits.check_sheets(workbook.nsheets)
    for index in range(workbook.nsheets):
        sheet = workbook.sheet_by_index(index)
        grid = Grid(
            sheet.name, hidden=bool(sheet.visibility), extras=bool(sheet.cell_note_map), limits=limits
        )
        for row in range(sheet.nrows):
            if sheet.row_values(row).count("") < sheet.row_len(row):
                values = (_value(cell, workbook.datemode) for cell in sheet.row(row))
                grid.add(
                    row + 1, values, hidden=row in sheet.rowinfo_map and bool(sheet.rowinfo_map[row].hidden)
                )
        grid.merge(Span(top + 1, left, bottom, right - 1) for top, bottom, left, right in sheet.merged_cells)
        workbook.unload_sheet(index)
        yield grid


def _without_blanks(stream: bytes) -> bytes:
    """Hides cells that have only a format from xlrd, which would keep each with all those to its left."""
    records, at = bytearray(stream), 0
    while at + RECORD.size <= len(records):
        kind, length = RECORD.unpack_from(records, at)
        if kind in BLANKS:
            RECORD.pack_into(records, at, UNKNOWN, length)
        at += RECORD.size + length
    return bytes(records)


def _value(cell: Any, datemode: Any) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return Spoilt(xlrd.error_text_from_code[cell.value], "pack.cell.error")
        case xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, datemode)
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case _:
            return cell.value
