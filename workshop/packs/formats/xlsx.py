"""Excel's .xlsx workbooks."""

import io
import posixpath
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from workshop.packs.grids import MAX_COLUMNS, Grid, Limits, Span, Spoilt
from workshop.rules.refusal import Refused

LAST_ROW = 2**20
RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def grids(data: bytes, archive: ZipFile, limits: Limits) -> Iterator[Grid]:
    """openpyxl gives the values. The sheet's XML gives merged cells and hidden rows, which openpyxl
    tells only after making an object for every cell of every range.
    """
    paths = _paths(archive, limits)
    extras = any(name.startswith(("xl/media/", "xl/comments")) for name in archive.namelist())
    # openpyxl warns of each feature that it would drop on saving, which reading never needs.
    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in workbook.worksheets:
            xml = fromstring(archive.read(paths[sheet.title]))
            grid = Grid(sheet.title, hidden=sheet.sheet_state != "visible", extras=extras, limits=limits)
            _fill(grid, sheet, xml)
            grid.merge(_span(merged.attrib["ref"]) for merged in xml.iterfind("{*}mergeCells/{*}mergeCell"))
            yield grid


def _paths(archive: ZipFile, limits: Limits) -> dict[str, str]:
    """Each sheet's file, by its name."""
    sheets = fromstring(archive.read("xl/workbook.xml")).findall("{*}sheets/{*}sheet")
    limits.check_sheets(len(sheets))
    if not all(RELATION in sheet.attrib for sheet in sheets):
        raise Refused("pack.other_format")  # Excel's "Strict Open XML"
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {each.get("Id"): posixpath.join("/xl", each.attrib["Target"]) for each in relations}
    paths = {sheet.attrib["name"]: posixpath.normpath(targets[sheet.get(RELATION)])[1:] for sheet in sheets}
    if len(set(paths.values())) < len(sheets):
        raise ValueError("two sheets share one file")  # which would be read past the limit on size
    return paths


def _fill(grid: Grid, sheet: Any, xml: Element) -> None:
    """Reads just the rows that hold something: a colour far down a sheet costs nothing."""
    rows = sheet.iter_rows(max_col=MAX_COLUMNS, max_row=LAST_ROW)
    number = reached = 0
    for row in xml.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        filled = dict(_filled(row))
        if not filled:
            continue
        if not reached < number <= LAST_ROW:
            raise ValueError(f"row {number} is out of place")
        cells, reached = next(islice(rows, number - reached - 1, None)), number
        grid.too_wide |= max(filled) >= MAX_COLUMNS
        values = (_value(cell, filled.get(place)) for place, cell in enumerate(cells))
        grid.add(number, values, hidden=row.get("hidden") in ("1", "true"))


def _filled(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row:
        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        if len(cell):
            yield column - 1, cell


def _value(cell: Any, xml: Element | None) -> object:
    if cell.data_type == "e":
        return Spoilt(str(cell.value), "pack.cell.error")
    formula = None if xml is None else xml.findtext("{*}f")
    if formula is not None and cell.value is None and cell.data_type == "n":
        return Spoilt(f"={formula}", "pack.cell.formula")
    return cell.value


def _span(reference: str) -> Span:
    first, _, last = reference.partition(":")
    (top, left), (bottom, right) = map(coordinate_to_tuple, (first, last or first))
    return Span(top, left - 1, bottom, right - 1)
