"""Making class lists, and reading them plainly."""

import io

from openpyxl import Workbook

from workshop.features.classes.lists import reading, tables
from workshop.language import WORDS
from workshop.rules.refusal import Refused


def workbook(merged=(), hidden=(), **sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def read(data, corrections=None):
    return reading.read(tables.read(data, "list"), corrections or reading.Corrections())


def plain(roster):
    assert roster.faults == []
    return {c.name: [(s.number, s.name, s.group) for s in c.students] for c in roster.classes}


def classes(data):
    return plain(read(data))


def left_out(roster):
    return {entry.row: entry.reason for entry in roster.entries if not entry.ticked}


def faults(data):
    try:
        found = read(data).faults
    except Refused as refused:
        found = refused.details["faults"]
    assert all(fault.line(words) for fault in found for words in WORDS.values())
    return [(fault.reason, fault.cell and fault.cell.row) for fault in found]
