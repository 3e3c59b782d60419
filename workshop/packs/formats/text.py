"""Files that are text: CSV, and the web pages and XML that pass for workbooks."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence

from workshop.packs.grids import HEADER_WITHIN, Grid, Limits
from workshop.rules.refusal import Refused

SEPARATORS = ",\t;|，"
# GBK and not GB18030, which would make other names of a Big5 file that has a school's own characters.
ENCODINGS = ["utf_8", "utf_16", "cp950", "gbk"]
ANY_WORDS = 10.0  # by default, text with many rare characters is taken for noise, and names are such text
WORKBOOK = re.compile(r"<(\w+:)?Workbook\s[^>]*urn:schemas-microsoft-com:office:spreadsheet")
TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)


def grids(data: bytes | str, headings: Callable[[Sequence[str]], int], limits: Limits) -> Iterator[Grid]:
    if isinstance(data, str):
        yield from _in_text(data, headings, limits)
        return
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=ANY_WORDS)
    if (match := matches.best()) is None:
        raise Refused("pack.encoding")
    for grid in _in_text(str(match), headings, limits):
        grid.code_page = data.isascii() or match.encoding in ("cp950", "gbk")
        grid.other_readings = grid.code_page and len(matches) > 1
        yield grid


def _in_text(text: str, headings: Callable[[Sequence[str]], int], limits: Limits) -> Iterator[Grid]:
    start = text.lstrip("\ufeff \t\r\n")
    if start.startswith("<") and WORKBOOK.search(start[:5000]):
        from workshop.packs.formats import xml_2003

        return xml_2003.grids(start, limits)
    if start.startswith("<") and TABLE.search(start):
        from workshop.packs.formats import html

        return iter([html.grid(start, limits)])
    if re.match(r"(?i)<(\?xml|!doctype|html)|mime-version:", start):
        raise Refused("pack.other_format")
    return iter([_csv(text, headings, limits)])


def _csv(text: str, headings: Callable[[Sequence[str]], int], limits: Limits) -> Grid:
    found = Grid(limits=limits)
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
