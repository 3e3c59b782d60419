"""Finding a file's game, and the grids that hold its cards by their header rows."""

from collections.abc import Mapping, Sequence
from itertools import islice

from workshop.box.columns import NAME, SheetFormat, Vocabulary
from workshop.box.faults import Cell, Fault
from workshop.language import translations
from workshop.packs.grids import HEADER_WITHIN, Grid
from workshop.packs.rows import shown
from workshop.packs.worksheet import CardWorksheet
from workshop.rules.refusal import Refused

FEWEST_HEADINGS = 3  # fewer may be chance, on a sheet of notes


def game_named_in(grids: Sequence[Grid], games: Sequence[str]) -> str | None:
    """Returns the game that an exported workbook's instructions name.

    Older workbooks and CSV files name none.
    """
    label = Vocabulary({"game": translations()["pack.guide.game"]})
    known = Vocabulary({game: translations()[f"{game}.name"] for game in games})
    for grid in grids:
        for cells in islice(grid.rows.values(), HEADER_WITHIN):
            filled = list(filter(None, cells))
            if len(filled) > 1 and label.find(filled[0]):
                if game := known.find(filled[1]):
                    return game
                raise Refused("pack.unknown_game", found=shown(filled[1]), known=list(known.names.values()))
    return None


def find_sheets(
    grids: Sequence[Grid], layouts: Mapping[str, Sequence[SheetFormat]], named: str | None
) -> tuple[dict[str, list[CardWorksheet]], list[Fault]]:
    """Finds the sheets of cards, by game. Other grids are instructions or notes, unless named as cards.

    A sheet that two games could read goes to the `named` one, or else to the first.
    A hidden sheet gives way to a shown one with the same kind of cards.
    """
    games = sorted(layouts, key=lambda game: game != named)
    candidates = [(game, layout) for game in games for layout in layouts[game]]
    found: dict[str, dict[str, CardWorksheet]] = {}
    faults, alone = [], sum(bool(grid.rows) for grid in grids) == 1
    for grid in sorted(grids, key=lambda grid: grid.hidden):
        if best := _header(grid, candidates, named, alone):
            game, layout, header = best
            sheets = found.setdefault(game, {})
            if (first := sheets.get(layout.part)) is None:
                sheets[layout.part] = CardWorksheet(grid, layout, header)
            elif first.grid.hidden == grid.hidden:
                faults.append(Fault("pack.header.twice", {"other": first.name}, cell=Cell(grid.name)))
        elif meant := next((layout for _, layout in candidates if layout.named(grid.name)), None):
            columns = [translations()[column.title] for column in meant.columns if column.help]
            faults.append(Fault("pack.header.missing", {"columns": columns}, cell=Cell(grid.name)))
    return {game: list(sheets.values()) for game, sheets in found.items()}, faults


def _header(
    grid: Grid, candidates: Sequence[tuple[str, SheetFormat]], named: str | None, alone: bool
) -> tuple[str, SheetFormat, int] | None:
    """Finds the row most like a header, with its game and format. A sheet `alone` needs no fitting name."""
    fits = [
        ((game == named and layout.named(grid.name), *fit, layout.named(grid.name)), game, layout, number)
        for number, cells in islice(grid.rows.items(), HEADER_WITHIN)
        for game, layout in candidates
        if (fit := _fit(layout, cells, alone or layout.named(grid.name)))
    ]
    return max(fits, key=lambda found: found[0])[1:] if fits else None


def _fit(layout: SheetFormat, cells: Sequence[str], expected: bool) -> tuple[int, int, bool] | None:
    """Scores a row as this format's header.

    An unexpected sheet may be notes, so missing columns count against it.
    """
    found = layout.found_in(cells)
    lacking = sum(column.required and column.name not in found for column in layout.columns)
    complete = not lacking and any(column.name in found for column in NAME)
    if len(found) < FEWEST_HEADINGS and not complete:
        return None
    fewest = FEWEST_HEADINGS + (layout.rows is not None)  # notes may well have a name, a category and a text
    return (len(found), -lacking, expected) if expected or len(found) - lacking >= fewest else None
