"""CSV files."""

import csv
import io
from collections.abc import Callable, Sequence

from charset_normalizer import from_bytes

from workshop.packs.grids import HEADER_WITHIN, Grid, Limits
from workshop.rules.refusal import Refused

SEPARATORS = ",\t;|，"


def grid(data: bytes, headings: Callable[[Sequence[str]], int], limits: Limits) -> Grid:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950"]).best()
    if match is None:
        raise Refused("pack.encoding")
    text = str(match)
    found = Grid(code_page=data.isascii() or match.encoding == "cp950", limits=limits)
    # Strict, or a quote that is never closed would swallow the cards below it without a word.
    rows = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=_separator(text, headings),
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if "".join(row).strip():
                found.add(number, row)
    except csv.Error as error:
        raise Refused("pack.row.quotes", row=number + 1, cause=str(error)) from error
    return found


def _separator(text: str, headings: Callable[[Sequence[str]], int]) -> str:
    start = text[:50_000]
    top = [line[:2000] for line in start.splitlines() if any(map(str.isalpha, line))][:HEADER_WITHIN]

    def revealed(separator: str) -> int:
        return max((headings(line.split(separator)) for line in top), default=0)

    separator = max(SEPARATORS, key=revealed)
    if not revealed(separator):
        raise Refused(
            "pack.encoding" if "\0" in text else "pack.lost.header" if "??" in start else "pack.no_cards"
        )
    return separator
