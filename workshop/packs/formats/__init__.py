"""Reads a spreadsheet file's bytes as grids, within limits, so that no file can stall a lesson.

Each format has a reader that keeps only filled rows, and that tells an error from an empty cell.
Their libraries are slow to import, and most lessons never need them.
"""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence

from workshop.packs.grids import FOR_CARDS, MAX_BYTES, MAX_MEGABYTES, Grid, Limits
from workshop.rules.refusal import Refused

ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"  # .xls, and an .xlsx workbook with a password


def read_grids(
    data: bytes | str, headings: Callable[[Sequence[str]], int], limits: Limits = FOR_CARDS
) -> list[Grid]:
    """Reads a file's bytes, or pasted text.

    `headings` counts the column names in a row: a CSV file's separator is the one that reveals most.
    """
    if len(data) > MAX_BYTES:
        raise Refused("pack.too_large", megabytes=MAX_MEGABYTES)
    grids: list[Grid] = []
    try:
        for grid in _sheets(data, headings, limits):
            grids.append(grid)
            limits.check_sheets(len(grids))
            limits.check_rows(sum(len(grid.rows) for grid in grids))
            limits.check_cells(sum(grid.cells for grid in grids))
    except Refused:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and each library raise their own kinds
        cause = " ".join(str(error)[:200].split())
        raise Refused("pack.damaged", cause=cause or type(error).__name__) from error
    return grids


def _sheets(data: bytes | str, headings: Callable[[Sequence[str]], int], limits: Limits) -> Iterator[Grid]:
    if isinstance(data, str) or not data.startswith((ZIP, COMPOUND)):
        from workshop.packs.formats import text

        return text.grids(data, headings, limits)
    if data.startswith(COMPOUND):
        from workshop.packs.formats import xls

        return xls.grids(data, limits)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > limits.unpacked_megabytes * 2**20:
        raise Refused("pack.too_large_unpacked", megabytes=limits.unpacked_megabytes)
    if "xl/workbook.xml" in archive.namelist():
        from workshop.packs.formats import xlsx

        return xlsx.grids(archive, limits)
    from workshop.packs.formats import ods

    return ods.grids(archive, limits)
