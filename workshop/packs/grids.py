"""A sheet's cells as text, within limits, whichever kind of file they came from."""

import datetime
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from workshop.box.columns import MAX_TEXT
from workshop.packs.checks import MAX_CARDS
from workshop.rules.refusal import Refused

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 2 * MAX_CARDS  # filled rows: the cards, with room for headers, instructions and notes
MAX_COLUMNS = 64
MAX_CELLS = 800_000  # filled or merged
MAX_SHEETS = 50
HEADER_WITHIN = 50  # filled rows from the top

INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# Normalising would swap the other characters, which some names have, for their usual forms.
_NORMAL = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")


class Limits(NamedTuple):
    """The limits on a whole file."""

    rows: int
    sheets: int
    unpacked_megabytes: int

    def check_rows(self, count: int) -> None:
        if count > self.rows:
            raise Refused("pack.too_many_rows", most=self.rows, cards=MAX_CARDS)

    def check_cells(self, count: int) -> None:
        if count > MAX_CELLS:
            raise Refused("pack.too_many_cells", most=MAX_CELLS)

    def check_sheets(self, count: int) -> None:
        if count > self.sheets:
            raise Refused("pack.too_many_sheets", most=self.sheets)


FOR_CARDS = Limits(MAX_ROWS, MAX_SHEETS, MAX_MEGABYTES)


class Spoilt(str):
    """A cell that no longer holds what was typed. `reason` is the translation that says what happened."""

    reason: str

    def __new__(cls, shown: str, reason: str) -> "Spoilt":
        cell = super().__new__(cls, shown)
        cell.reason = reason
        return cell

    def __reduce__(self) -> tuple[object, ...]:
        return Spoilt, (str(self), self.reason)


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case Spoilt():
            return value
        case datetime.date() | datetime.time() | datetime.timedelta():
            return Spoilt(str(value).removesuffix(" 00:00:00"), "pack.cell.date")
        case bool():
            return str(value).upper()
        case float():
            return format(value, ".15g")  # as many digits as a spreadsheet shows
        case str() if len(value) > MAX_TEXT:
            return value  # a fault if it is a card's, and not worth the time if it is a note
        case _:
            return _tidied(str(value))


@lru_cache(maxsize=4096)  # a text that fills many cells is then in memory once
def _tidied(text: str) -> str:
    text = text.replace("_x000D_", " ").translate(INVISIBLE)  # how Excel stores a pasted line end
    if not unicodedata.is_normalized("NFC", text):
        text = _NORMAL.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)
    return " ".join(text.split())


def letters(place: int) -> str:
    """Returns a column's name in a spreadsheet."""
    before, last = divmod(place, len(ascii_uppercase))
    return (letters(before - 1) if before else "") + ascii_uppercase[last]


class Span(NamedTuple):
    """Merged cells, from the first row and place to the last."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        return f"{letters(self.left)}{self.top}:{letters(self.right)}{self.bottom}"


@dataclass
class Grid:
    """A sheet's filled rows by number, and their cells by place, from 0. A CSV file's has no name."""

    name: str = ""
    hidden: bool = False
    code_page: bool = False  # saved in an encoding that lacks most characters
    other_readings: bool = False  # the bytes are other text in another encoding
    extras: bool = False  # pictures or comments
    too_wide: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    spans: dict[tuple[int, int], Span] = field(default_factory=dict)
    covered: dict[tuple[int, int], str] = field(default_factory=dict)  # what merged cells hide
    limits: Limits = FOR_CARDS
    cells: int = 0  # filled or merged

    def add(self, number: int, values: Iterable[object], *, hidden: bool = False) -> None:
        cells = list(map(as_text, values))
        if not any(cells):
            return
        self.limits.check_rows(len(self.rows) + 1)
        self._count(len(cells) - cells.count(""))
        self.too_wide |= any(cells[MAX_COLUMNS:])
        self.rows[number] = (cells + [""] * MAX_COLUMNS)[:MAX_COLUMNS]
        if hidden:
            self.hidden_rows.add(number)

    def _count(self, cells: int) -> None:
        self.cells += cells
        self.limits.check_cells(self.cells)

    def merge(self, spans: Iterable[Span]) -> None:
        """Gives each merged cell the text that it shows. Empty rows stay out, however far a span reaches."""
        numbers = list(self.rows)
        for span in spans:
            if span.left >= MAX_COLUMNS:
                continue
            shown = self.rows[span.top][span.left] if span.top in self.rows else ""
            rows = numbers[bisect_left(numbers, span.top) : bisect_right(numbers, span.bottom)]
            places = range(span.left, min(span.right + 1, MAX_COLUMNS))
            self._count(len(rows) * len(places))
            for number, place in product(rows, places):
                if (number, place) in self.spans:
                    raise Refused("pack.merged_twice", sheet=self.name, cells=str(span))
                if self.rows[number][place] not in ("", shown):
                    self.covered[number, place] = self.rows[number][place]
                self.spans[number, place] = span
                self.rows[number][place] = shown

    def source(self, number: int, place: int) -> tuple[int, int]:
        """Returns the cell in which this one's text was typed."""
        span = self.spans.get((number, place))
        return (span.top, span.left) if span else (number, place)

    def typed(self, number: int, place: int) -> str:
        """Returns the text typed in a cell, which is empty for one that only shows a merged neighbour's."""
        return self.rows[number][place] if self.source(number, place) == (number, place) else ""
