"""A spreadsheet file's bytes as grids of text, within limits, so that no file can stall a lesson."""

import csv
import datetime
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from workshop.packs.checks import MAX_CARDS, MAX_TEXT
from workshop.rules.refusal import Refused

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 2 * MAX_CARDS  # filled rows: the cards, with room for headers, instructions and notes
MAX_COLUMNS = 64
MAX_SHEETS = 50
HEADER_WITHIN = 50  # filled rows from the top
LAST_ROW = 2**20  # a worksheet's; a file may skip this many empty rows, over all of its sheets

SEPARATORS = ",\t;|，"
ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


class Spoilt(str):
    """A cell that no longer holds what was typed. `reason` is the translation that says what happened."""

    reason: str

    def __new__(cls, shown: str, reason: str) -> "Spoilt":
        cell = super().__new__(cls, shown)
        cell.reason = reason
        return cell


@dataclass(frozen=True)
class Grid:
    """A sheet's filled rows, by their numbers. A CSV file's has no name."""

    name: str
    rows: dict[int, Sequence[str]]


def read_grids(data: bytes, headings: Callable[[Sequence[str]], int]) -> list[Grid]:
    """`headings` counts the column names in a row: a CSV file's separator is the one that reveals most."""
    if len(data) > MAX_BYTES:
        raise Refused("pack.too_large", megabytes=MAX_MEGABYTES)
    if data.startswith(OLD_EXCEL):
        raise Refused("pack.other_format")
    if data.startswith(ZIP):
        return _workbook(data)
    return [_csv(data, headings)]


def _tidy(text: str) -> str:
    if len(text) > MAX_TEXT:
        return text  # a fault if it is a card's, and not worth the time if it is a note
    text = text.replace("_x000D_", " ")  # how Excel stores a pasted line end
    return " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())


def _filled(rows: Iterable[tuple[int, Sequence[str]]], room: int) -> dict[int, Sequence[str]]:
    filled = dict(islice(((number, row) for number, row in rows if any(row)), room + 1))
    if len(filled) > room:
        raise Refused("pack.too_many_rows", cards=MAX_CARDS)
    return filled


def _csv(data: bytes, headings: Callable[[Sequence[str]], int]) -> Grid:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950"]).best()
    if match is None:
        raise Refused("pack.encoding")
    text = str(match)
    top = [line[:2000] for line in text[:50_000].splitlines() if any(map(str.isalpha, line))][:HEADER_WITHIN]

    def revealed(separator: str) -> int:
        return max((headings(line.split(separator)) for line in top), default=0)

    separator = max(SEPARATORS, key=revealed)
    if not revealed(separator):
        raise Refused("pack.encoding" if "\0" in text else "pack.no_cards")
    return Grid("", _filled(_csv_rows(text, separator), MAX_ROWS))


def _csv_rows(text: str, separator: str) -> Iterator[tuple[int, Sequence[str]]]:
    # Strict, or a quote that is never closed would swallow the cards below it without a word.
    rows = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if "".join(row).strip():
                yield number, [_tidy(cell) for cell in row[:MAX_COLUMNS]]
    except csv.Error as error:
        raise Refused("pack.row.quotes", row=number + 1, cause=str(error)) from error


def _workbook(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise Refused("pack.too_large_unpacked", megabytes=MAX_MEGABYTES)
            if "xl/workbook.xml" not in archive.namelist():
                raise Refused("pack.other_format")
            if archive.read("xl/workbook.xml").count(b"sheetId") > MAX_SHEETS:
                raise Refused("pack.too_many_sheets", most=MAX_SHEETS)
        # openpyxl warns of each feature that it would drop on saving, which reading never needs.
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(data))
    except Refused:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each raise their own kinds
        raise Refused("pack.damaged", cause=str(error)[:200] or type(error).__name__) from error


def _sheets(data: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    # One reading gives formulas' saved results, and the other tells which cells are formulas.
    results, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=saved, keep_links=False)
        for saved in (True, False)
    )
    walk = iter(range(LAST_ROW + MAX_ROWS))
    room = MAX_ROWS
    for shown, typed in zip(results.worksheets, formulas.worksheets, strict=True):
        rows = _filled(_rows(shown, typed, walk), room)
        room -= len(rows)
        yield Grid(shown.title, rows)


def _rows(shown: Any, typed: Any, walk: Iterator[int]) -> Iterator[tuple[int, Sequence[str]]]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    results = shown.iter_rows(max_col=MAX_COLUMNS)
    pairs = zip(results, typed.iter_rows(max_col=MAX_COLUMNS, values_only=True), strict=True)
    for number, (cells, sources) in enumerate(pairs, 1):
        if next(walk, None) is None:
            raise Refused("pack.too_many_rows", cards=MAX_CARDS)
        if sources.count(None) < len(sources):
            yield number, [_text(cell, source) for cell, source in zip(cells, sources, strict=True)]


def _text(cell: Any, source: object) -> str:
    match cell.value:
        case None if source is not None and cell.data_type == "n":
            return Spoilt(str(source) if isinstance(source, str) else "=", "pack.cell.formula")
        case None:
            return ""
        case str(code) if cell.data_type == "e":
            return Spoilt(code, "pack.cell.error")
        case datetime.date() | datetime.time() | datetime.timedelta():
            return Spoilt(str(cell.value).removesuffix(" 00:00:00"), "pack.cell.date")
        case float(number):
            return format(number, ".15g")  # as many digits as a spreadsheet shows
        case value:
            return _tidy(str(value))
