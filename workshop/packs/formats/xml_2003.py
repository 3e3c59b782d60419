"""Excel 2003's XML workbooks, which school systems export under the name .xls."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from workshop.packs.formats import xml
from workshop.packs.grids import MAX_COLUMNS, Grid, Limits, Span, Spoilt

SS = "{urn:schemas-microsoft-com:office:spreadsheet}"


def grids(text: str, limits: Limits) -> Iterator[Grid]:
    if text.startswith("<?xml"):  # the encoding that it declares is no longer the text's
        text = text.partition("?>")[2]
    grid, number = Grid(limits=limits), 0
    spans: list[Span] = []
    for name, element in xml.elements(io.BytesIO(text.encode()), "Row"):
        if name == "Row":
            number = int(element.get(f"{SS}Index", number + 1))
            spans += _add(grid, number, element)
            number += int(element.get(f"{SS}Span", 0))
        elif name == "Visible":
            grid.hidden = element.text != "SheetVisible"
        elif name == "Worksheet":
            grid.name = element.attrib[f"{SS}Name"]
            grid.merge(spans)
            yield grid
            grid, number, spans = Grid(limits=limits), 0, []


def _add(grid: Grid, number: int, row: Element) -> list[Span]:
    """Adds the row, and gives its merged cells."""
    values, spans, column = {}, [], 0
    for cell in row:
        column = int(cell.get(f"{SS}Index", column + 1))
        values[column - 1] = _value(cell)
        down, across = (int(cell.get(f"{SS}Merge{way}", 0)) for way in ("Down", "Across"))
        if down or across:
            spans.append(Span(number, column - 1, number + down, column - 1 + across))
        column += across
    grid.too_wide |= any(value and place >= MAX_COLUMNS for place, value in values.items())
    grid.extras |= row.find(f"*/{SS}Comment") is not None
    cells = map(values.get, range(min(column, MAX_COLUMNS)))
    grid.add(number, cells, hidden=row.get(f"{SS}Hidden") == "1")
    return spans


def _value(cell: Element) -> object:
    if (data := cell.find(f"{SS}Data")) is None:
        formula = cell.get(f"{SS}Formula")
        return formula and Spoilt(formula, "pack.cell.formula")
    shown = "".join(data.itertext())
    match data.get(f"{SS}Type"):
        case "Error":
            return Spoilt(shown, "pack.cell.error")
        case "DateTime":
            return Spoilt(shown.partition("T")[0], "pack.cell.date")
        case "Number" if shown:
            return float(shown)
        case "Boolean":
            return shown == "1"
        case _:
            return shown
