"""OpenDocument's .ods workbooks, as LibreOffice saves them.

One element may stand for a million like rows or cells, so repeats are counted and never spread out.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from workshop.packs.formats import xml
from workshop.packs.grids import MAX_COLUMNS, Grid, Limits, Span, Spoilt, as_text
from workshop.rules.refusal import Refused

OFFICE, STYLE, TABLE, TEXT, DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text", "drawing")
)
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
SPACES = {f"{TEXT}{name}" for name in ("s", "tab", "line-break")}
EXTRAS = {f"{DRAW}image", f"{OFFICE}annotation"}
HOLDING = {f"{OFFICE}value-type", f"{OFFICE}string-value", f"{TABLE}formula"}  # not a cell's mere format


def grids(archive: ZipFile, limits: Limits) -> Iterator[Grid]:
    names = archive.namelist()
    if "content.xml" not in names or b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Refused("pack.other_format")
    if "mimetype" in names and b"spreadsheet" not in archive.read("mimetype"):
        raise Refused("pack.other_format")
    hiding = set()  # styles
    grid, first = Grid(limits=limits), 1
    spans: list[Span] = []
    for name, element in xml.elements(archive.open("content.xml"), "style", "table-row", "shapes"):
        if name == "table-row":
            first += _add(grid, first, element, spans)
        elif name == "style":
            if element.find(f"{STYLE}table-properties[@{TABLE}display='false']") is not None:
                hiding.add(element.attrib[f"{STYLE}name"])
        elif element.tag == f"{TABLE}table":
            grid.name, grid.hidden = (
                element.attrib[f"{TABLE}name"],
                element.get(f"{TABLE}style-name") in hiding,
            )
            grid.merge(spans)
            yield grid
            grid, first, spans = Grid(limits=limits), 1, []
        if name in ("table-row", "shapes"):
            grid.extras |= any(each.tag in EXTRAS for each in element.iter())


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{name}", 1)))


def _add(grid: Grid, first: int, row: Element, spans: list[Span]) -> int:
    """Adds the rows that the element stands for, and their merged cells to `spans`. Gives how many rows."""
    repeats = _count(row, "rows-repeated")
    if not any(len(cell) or not HOLDING.isdisjoint(cell.keys()) for cell in row):
        return repeats
    cells, merged = _cells(row, grid)
    for number in range(first, first + repeats) if any(cells) else ():
        grid.add(number, cells, hidden=row.get(f"{TABLE}visibility", "visible") != "visible")
        spans += (
            Span(number, place, number + down - 1, place + across - 1) for place, down, across in merged
        )
        grid.limits.check_cells(len(spans))
    return repeats


def _cells(row: Element, grid: Grid) -> tuple[list[str], list[tuple[int, int, int]]]:
    """Returns the row's texts, and each merged cell's place, height and width."""
    cells: list[str] = []
    merged = []
    for cell in row:
        text, repeats = as_text(_value(cell)), _count(cell, "columns-repeated")
        room = MAX_COLUMNS - len(cells)
        grid.too_wide |= bool(text) and repeats > room
        size = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        places = range(len(cells), len(cells) + min(repeats, room))
        merged += [(place, *size) for place in places if size != (1, 1)]
        cells += [text] * len(places)
    return cells, merged


def _value(cell: Element) -> object:
    shown = " ".join(map(_words, cell.iterfind(f"{TEXT}p")))
    match cell.get(f"{CALC}value-type") or cell.get(f"{OFFICE}value-type"):
        case "error":
            return Spoilt(shown, "pack.cell.error")
        case "date" | "time":
            return Spoilt(shown, "pack.cell.date")
        case "float" | "percentage" | "currency":
            return float(cell.attrib[f"{OFFICE}value"])
        case None if f"{TABLE}formula" in cell.attrib and not len(cell):
            return Spoilt(cell.attrib[f"{TABLE}formula"].removeprefix("of:"), "pack.cell.formula")
        case _:
            return shown or cell.get(f"{OFFICE}string-value")


def _words(element: Element) -> str:
    if element.tag in SPACES:
        return " "
    return (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
