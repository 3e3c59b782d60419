"""Excel's .xlsx workbooks.

openpyxl's own reader keeps something for every formatted row and every style, and tells merged cells
only after making an object for each cell of each range. So the XML is read here, in one pass.
"""

import datetime
import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from workshop.packs.formats import xml
from workshop.packs.grids import MAX_COLUMNS, Grid, Limits, Span, Spoilt
from workshop.rules.refusal import Refused

LAST_ROW = 2**20
RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
CHINESE_DATES = {*range(27, 37), *range(50, 59)}  # built-in formats that openpyxl does not list


class _Shared(NamedTuple):
    """What the cells of all sheets refer to."""

    texts: list[str]
    date_styles: set[int]
    epoch: datetime.datetime


def grids(archive: ZipFile, limits: Limits) -> Iterator[Grid]:
    sheets, epoch = [], WINDOWS_EPOCH
    for name, element in xml.elements(archive.open("xl/workbook.xml")):
        if name == "sheet":
            sheets.append(element.attrib)
            limits.check_sheets(len(sheets))
        elif name == "workbookPr" and element.get("date1904") in ("1", "true"):
            epoch = MAC_EPOCH
    if not all(RELATION in sheet for sheet in sheets):
        raise Refused("pack.other_format")  # Excel's "Strict Open XML"
    paths = _paths(archive, {sheet[RELATION] for sheet in sheets})
    if len({paths[sheet[RELATION]] for sheet in sheets}) < len(sheets):
        raise ValueError("two sheets share one file")  # which would be read past the limit on size
    shared = _Shared(
        _texts(archive, paths["sharedStrings"], limits) if "sharedStrings" in paths else [],
        _date_styles(archive, paths["styles"]) if "styles" in paths else set(),
        epoch,
    )
    extras = any(name.startswith(("xl/media/", "xl/comments")) for name in archive.namelist())
    for sheet in sheets:
        hidden = sheet.get("state", "visible") != "visible"
        grid = Grid(sheet["name"], hidden=hidden, extras=extras, limits=limits)
        parts = xml.elements(archive.open(paths[sheet[RELATION]]), "row")
        _fill(grid, parts, shared)
        grid.merge(_span(element.attrib["ref"]) for name, element in parts if name == "mergeCell")
        yield grid


def _paths(archive: ZipFile, sheets: set[str]) -> dict[str, str]:
    """Finds the file of each sheet by its id, and of the texts and the styles by their kind."""
    paths = {}
    for _, relation in xml.elements(archive.open("xl/_rels/workbook.xml.rels")):
        id, kind = relation.get("Id", ""), posixpath.basename(relation.get("Type", ""))
        if id in sheets or kind in ("sharedStrings", "styles"):
            path = posixpath.normpath(posixpath.join("/xl", relation.attrib["Target"]))
            paths[id if id in sheets else kind] = path[1:]
    return paths


def _texts(archive: ZipFile, path: str, limits: Limits) -> list[str]:
    texts = []
    for name, element in xml.elements(archive.open(path), "si"):
        if name == "si":
            texts.append(_text(element))
            limits.check_cells(len(texts))
    return texts


def _text(element: Element) -> str:
    """Returns an element's text, without the pronunciation that may be stored beside it."""
    runs = (run if xml.name(run) == "r" else [run] for run in element)
    return "".join(part.text or "" for run in runs for part in run if xml.name(part) == "t").replace(
        "x005F_", ""
    )


def _date_styles(archive: ZipFile, path: str) -> set[int]:
    dates = CHINESE_DATES | {id for id, code in BUILTIN_FORMATS.items() if is_date_format(code)}
    formats = []
    for name, element in xml.elements(archive.open(path), "dxf"):
        if name == "numFmt":
            note = dates.add if is_date_format(element.get("formatCode", "")) else dates.discard
            note(int(element.attrib["numFmtId"]))
        elif name == "xf":
            formats.append(int(element.get("numFmtId", 0)))
        elif name == "cellStyleXfs":  # named styles, which come before the cells' own
            formats.clear()
    return {style for style, id in enumerate(formats) if id in dates}


def _fill(grid: Grid, parts: Iterator[tuple[str, Element]], shared: _Shared) -> None:
    """Fills a grid as far as the sheet's last row. Merged cells come after it."""
    number = reached = 0
    for name, row in parts:
        if name == "sheetData":
            return
        if name != "row":
            continue
        number = int(row.get("r", number + 1))
        if not any(map(len, row)):
            continue
        if not reached < number <= LAST_ROW:
            raise ValueError(f"row {number} is out of place")
        values, reached = {place: _value(cell, shared) for place, cell in _filled(row)}, number
        grid.too_wide |= max(values) >= MAX_COLUMNS
        cells = map(values.get, range(min(max(values) + 1, MAX_COLUMNS)))
        grid.add(number, cells, hidden=row.get("hidden") in ("1", "true"))


def _filled(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row:
        letters = cell.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else column + 1
        if len(cell):
            yield column - 1, cell


def _value(cell: Element, shared: _Shared) -> object:
    parts = {xml.name(part): part for part in cell}
    kind, stored = cell.get("t", "n"), (parts["v"].text or "") if "v" in parts else ""
    if "is" in parts:
        return _text(parts["is"])
    if not stored:
        unsaved = kind == "n" and "f" in parts
        return Spoilt(f"={parts['f'].text or ''}", "pack.cell.formula") if unsaved else None
    match kind:
        case "s":
            return shared.texts[int(stored)]
        case "e" | "d":
            return Spoilt(stored, "pack.cell.error" if kind == "e" else "pack.cell.date")
        case "b":
            return stored in ("1", "true")
        case "n" if int(cell.get("s") or 0) in shared.date_styles:
            try:
                return from_excel(float(stored), shared.epoch)
            except (OverflowError, ValueError):
                return Spoilt(stored, "pack.cell.date")
        case "n":
            return int(stored) if stored.isdecimal() else float(stored)
        case _:
            return stored


def _span(reference: str) -> Span:
    first, _, last = reference.partition(":")
    (top, left), (bottom, right) = map(coordinate_to_tuple, (first, last or first))
    return Span(top, left - 1, bottom, right - 1)
