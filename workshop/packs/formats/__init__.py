"""A spreadsheet file's bytes as grids, within limits, so that no file can stall a lesson.

Each format has a reader that keeps only filled rows, and that tells an error from an empty cell.
Their libraries are slow to import, and most lessons never need them.
"""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence

from workshop.packs.checks import MAX_CARDS
from workshop.packs.grids import MAX_BYTES, MAX_MEGABYTES, MAX_ROWS, MAX_SHEETS, Grid
from workshop.rules.refusal import Refused

ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"  # .xls, and an .xlsx workbook with a password


def read_grids(data: bytes, headings: Callable[[Sequence[str]], int]) -> list[Grid]:
    """`headings` counts the column names in a row: a CSV file's separator is the one that reveals most."""
    if len(data) > MAX_BYTES:
        raise Refused("pack.too_large", megabytes=MAX_MEGABYTES)
    if not data.startswith((ZIP, COMPOUND)):
        from workshop.packs.formats import text

        return [text.grid(data, headings)]
    grids: list[Grid] = []
    try:
        for grid in _sheets(data):
            grids.append(grid)
            if len(grids) > MAX_SHEETS:
                raise Refused("pack.too_many_sheets", most=MAX_SHEETS)
            if sum(len(grid.rows) for grid in grids) > MAX_ROWS:
                raise Refused("pack.too_many_rows", most=MAX_ROWS, cards=MAX_CARDS)
    except Refused:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and each library raise their own kinds
        cause = " ".join(str(error)[:200].split())
        raise Refused("pack.damaged", cause=cause or type(error).__name__) from error
    return grids


def _sheets(data: bytes) -> Iterator[Grid]:
    if data.startswith(COMPOUND):
        from workshop.packs.formats import xls

        return xls.grids(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise Refused("pack.too_large_unpacked", megabytes=MAX_MEGABYTES)
    if "xl/workbook.xml" in archive.namelist():
        from workshop.packs.formats import xlsx

        return xlsx.grids(data, archive)
    from workshop.packs.formats import ods

    return ods.grids(archive)
