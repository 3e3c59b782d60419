"""Which pieces go on which sheet. Parts that leave a sheet partly empty share one, each in a band of its own.

One straight cut across the sheet parts two bands, and each is then cut as a sheet of its own would be.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from workshop.box.kit import Cutouts, Deck, Pages, Piece, Size
from workshop.print.options import Options
from workshop.print.sheets.grid import BAND_GAP, PAPERS, Grid, best_grid, printable
from workshop.rules.refusal import Refused


class Band(NamedTuple):
    """A part's pieces on the `number`th of its `sheets`. A card alone on a page has no grid."""

    part: Cutouts
    pieces: Sequence[Piece]
    grid: Grid | None
    number: int
    sheets: int


def pack(parts: Sequence[Cutouts], options: Options) -> list[list[Band]]:
    """Returns each sheet's bands, from the top.

    A part's last band joins the first sheet that has room for it.
    """
    sheets: list[list[Band]] = []
    for part in parts:
        for band in _bands(part, options):
            for sheet in sheets if band.number == band.sheets else ():
                if shared := _stacked([*sheet, band], options):
                    sheet[:] = shared
                    break
            else:
                sheets.append([band])
    return sheets


def _bands(part: Cutouts, options: Options) -> Iterator[Band]:
    pieces = [piece for piece in part.pieces for _ in range(piece.copies)]
    grid = None if options.one_per_page and isinstance(part, Deck) else _grid(part, options)
    room = 1 if grid is None or isinstance(part, Pages) else grid.room
    for number, start in enumerate(range(0, len(pieces), room), 1):
        yield Band(part, pieces[start : start + room], grid, number, ceil(len(pieces) / room))


def _grid(part: Cutouts, options: Options) -> Grid:
    grid = best_grid(
        PAPERS[options.paper],
        part.size,
        bleed=options.bleed if isinstance(part, Deck) else 0,
        folded=part.backed and options.backs == "fold" and not isinstance(part, Pages),
        offset=_offset(part, options),
    )
    if not grid.room:
        raise Refused("print.too_large", part=part.name)
    return grid


def _offset(part: Cutouts, options: Options) -> Size:
    return Size(options.offset_x, options.offset_y) if options.duplex and part.backed else Size(0, 0)


def _stacked(bands: Sequence[Band], options: Options) -> list[Band] | None:
    """Places the bands one below another, if they can share a sheet."""
    grids = []
    for band in bands:
        if band.grid is None or isinstance(band.part, Pages) or band.number < band.sheets:
            return None
        grids.append(replace(band.grid, rows=ceil(len(band.pieces) / band.grid.columns)))
    if len({grid.folded for grid in grids}) > 1:  # a folded sheet is glued shut
        return None
    paper = grids[0].paper
    height = sum(grid.extent.height + BAND_GAP for grid in grids) - BAND_GAP
    for at_sides in (False, True):
        rooms = [printable(paper, at_sides, _offset(band.part, options)) for band in bands]
        most = min(room.height for room in rooms)
        if height <= most and all(g.extent.width <= r.width for g, r in zip(grids, rooms, strict=True)):
            break
    else:
        return None
    # Where it can, the first band stays in line with its part's other sheets, to be cut in one stack.
    top = max(min(grids[0].top, (paper.height - height) / 2), (paper.height - most) / 2)
    stacked = []
    for index, (band, grid) in enumerate(zip(bands, grids, strict=True)):
        neighbours = index > 0, index < len(bands) - 1
        stacked.append(
            band._replace(grid=replace(grid, top=top, strips_at_sides=at_sides, neighbours=neighbours))
        )
        top += grid.extent.height + BAND_GAP
    return stacked
