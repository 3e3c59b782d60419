"""A teacher's own cards: reading a pack from a spreadsheet, checking it, and writing one to start from."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from workshop.language import WORDS, Language, Words, translations
from workshop.packs.book import Book
from workshop.packs.expedition import sheets as expedition
from workshop.packs.faults import Fault, refuse
from workshop.packs.grids import MAX_BYTES, read_grids
from workshop.packs.rows import Sheet, find_sheets
from workshop.packs.shelf import BOXES
from workshop.packs.village import sheets as village
from workshop.rules.refusal import Refused

__all__ = [
    "BOOKS",
    "MAX_BYTES",
    "check_pack",
    "load_pack",
    "open_pack",
    "read_pack",
    "summary",
    "write_workbook",
]

BOOKS: dict[str, Book[Any]] = {"village": village.BOOK, "expedition": expedition.BOOK}
MOST_FAULTS = 1000  # in a record, which could hold 250,000
_GAME_OF = {layout.part: game for game, book in BOOKS.items() for layout in book.layouts}
_LAYOUTS = [layout for book in BOOKS.values() for layout in book.layouts]


def read_pack(data: bytes, file_name: str) -> tuple[str, Any]:
    """The game that a workbook or a CSV file is for, and its pack. The bytes tell the format."""
    try:
        sheets, faults = find_sheets(read_grids(data, _headings), _LAYOUTS)
    except Refused as refused:
        sheets, faults = [], [Fault(refused.reason, refused.details)]
    games = {_GAME_OF[sheet.layout.part] for sheet in sheets}
    if len(games) != 1:
        refuse(faults or [Fault("pack.two_games" if games else "pack.no_cards")], file_name)
    game = games.pop()
    pack = BOOKS[game].read({sheet.layout.part: sheet.rows for sheet in sheets})
    refuse([*faults, *_located(list(BOOKS[game].faults(pack)), sheets)], file_name)
    return game, pack


def open_pack(path: Path) -> tuple[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused("file.unreadable", file=path, cause=error.strerror) from error
    return read_pack(data, path.name)


def load_pack(path: Path, game: str) -> Any:
    found, pack = open_pack(path)
    if found != game:
        holds, wanted = (translations()[f"{name}.name"] for name in (found, game))
        raise Refused("pack.other_game", file=path.name, holds=holds, wanted=wanted)
    return pack


def check_pack(game: str, pack: object) -> None:
    """Holds a pack that came in a record to what a spreadsheet's must meet."""
    refuse(islice(BOOKS[game].faults(pack), MOST_FAULTS), translations()["pack.in_record"])


def write_workbook(game: str, pack: object, language: Language) -> bytes:
    from workshop.packs.workbook import write  # openpyxl is large, and most lessons never need it

    return write(game, BOOKS[game], pack, WORDS[language])


def summary(game: str, pack: object, words: Words) -> list[str]:
    """A line for each part: how many cards it has, and how it differs from the standard pack's."""
    book, standard = BOOKS[game], BOXES[game].standard_pack()
    lines = []
    for part, n in book.counts(pack).items():
        own, usual = set(getattr(pack, part)), set(getattr(standard, part))
        key = (
            "pack.holds.own" if own - usual else "pack.holds.fewer" if usual - own else "pack.holds.standard"
        )
        lines.append(words(key, cards=words(f"pack.holds.{part}", n=n), n=len(own - usual or usual - own)))
    return lines


def _headings(row: Sequence[str]) -> int:
    return max(len(layout.found_in(row)) for layout in _LAYOUTS)


def _located(checked: Sequence[Fault], sheets: Sequence[Sheet]) -> Iterator[Fault]:
    """Unreadable cells and failed checks together, sheet by sheet from the top."""
    for sheet in sheets:
        located = (sheet.locate(fault) for fault in checked if fault.part == sheet.layout.part)
        faults = [*sheet.faults, *filter(None, located)]
        yield from sorted(faults, key=lambda fault: (fault.cell and fault.cell.row) or 0)
    parts = {sheet.layout.part for sheet in sheets}
    yield from (fault for fault in checked if fault.part not in parts)
