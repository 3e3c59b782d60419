"""A teacher's own cards: reading a pack from a spreadsheet, checking it, and writing one to start from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from workshop.language import WORDS, Language, Words, translations
from workshop.packs.book import Book
from workshop.packs.expedition import sheets as expedition
from workshop.packs.faults import Fault, refusal, refuse
from workshop.packs.formats import read_grids
from workshop.packs.grids import MAX_BYTES
from workshop.packs.headers import find_sheets
from workshop.packs.lost_characters import lost_characters
from workshop.packs.notes import notes_on
from workshop.packs.sheet import Sheet
from workshop.packs.shelf import BOXES
from workshop.packs.village import sheets as village
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

__all__ = [
    "BOOKS",
    "MAX_BYTES",
    "Reading",
    "check_pack",
    "dropped",
    "load_pack",
    "open_file",
    "read_file",
    "read_pack",
    "summary",
    "write_workbook",
]

BOOKS: dict[str, Book[Any]] = {"village": village.BOOK, "expedition": expedition.BOOK}
MOST_FAULTS = 1000  # in a record, which could hold 250,000
_GAME_OF = {layout.part: game for game, book in BOOKS.items() for layout in book.layouts}
_LAYOUTS = [layout for book in BOOKS.values() for layout in book.layouts]


# Given a game, its pack and whether the pack passed its checks: the faults and notes of printing it.
Proof = Callable[[str, Any, bool], tuple[Sequence[Fault], Sequence[Fault]]]


@dataclass(frozen=True)
class Reading:
    """`notes` name what the file holds that was not used, or that may not be as the teacher meant."""

    game: str
    pack: Any
    notes: Sequence[Fault] = ()


def read_file(
    data: bytes, file_name: str, in_use: Mapping[str, Any] | None = None, proof: Proof | None = None
) -> Reading:
    """Reads a workbook or a CSV file: the bytes tell the format, and the columns the game.

    A sheet that the file lacks stays as in the pack `in_use` for that game, or else the standard one.
    """
    try:
        grids = read_grids(data, _headings)
    except Refused as refused:
        raise refusal([Fault(refused.reason, refused.details)], file_name) from refused
    sheets, faults = find_sheets(grids, _LAYOUTS)
    # Lost characters cause other faults, which would only hide the one to mend.
    refuse((fault for sheet in sheets for fault in lost_characters(sheet)), file_name)
    games = {_GAME_OF[sheet.layout.part] for sheet in sheets}
    if len(games) != 1:
        refuse(faults or [Fault("pack.two_games" if games else "pack.no_cards")], file_name)
    game = games.pop()
    book, before = BOOKS[game], (in_use or {}).get(game) or BOXES[game].standard_pack()
    pack = book.read({sheet.layout.part: sheet.rows for sheet in sheets}, before)
    checked = list(book.faults(pack))
    unprintable, tight = proof(game, pack, not checked) if proof else ((), ())
    checked += _in_file(unprintable, sheets, besides=checked)
    refuse([*faults, *_located(checked, sheets), *_in_other_parts(checked, sheets, pack)], file_name)
    notes = [*notes_on(grids, sheets, book), *_located(tight, sheets)]
    return Reading(game, pack, notes)


def read_pack(data: bytes, file_name: str) -> tuple[str, Any]:
    reading = read_file(data, file_name)
    return reading.game, reading.pack


def open_file(path: Path, game: str | None = None, proof: Proof | None = None) -> Reading:
    """With a `game`, another game's cards are refused."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused("file.unreadable", file=path, cause=error.strerror) from error
    reading = read_file(data, path.name, proof=proof)
    if game not in (None, reading.game):
        holds, wanted = (translations()[f"{name}.name"] for name in (reading.game, game))
        raise Refused("pack.other_game", file=path.name, holds=holds, wanted=wanted)
    return reading


def load_pack(path: Path, game: str) -> Any:
    return open_file(path, game).pack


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


def dropped(game: str, before: object, after: object) -> list[Text]:
    """The names of the teacher's own cards that a new pack has lost, or has put back to the standard."""
    names = []
    for layout in BOOKS[game].layouts:
        old, new, usual = (
            getattr(pack, layout.part) for pack in (before, after, BOXES[game].standard_pack())
        )
        standard = set(usual)
        still_own = {card.name for card in new if card not in standard}
        names += [card.name for card in old if card not in standard and card.name not in still_own]
    return names


def _headings(row: Sequence[str]) -> int:
    return max(len(layout.found_in(row)) for layout in _LAYOUTS)


def _in_file(faults: Sequence[Fault], sheets: Sequence[Sheet], besides: Sequence[Fault]) -> list[Fault]:
    """Those that this file can mend, in cells that have no fault yet."""
    parts = {sheet.layout.part for sheet in sheets}
    named = {(fault.part, fault.index, fault.field) for fault in besides}
    return [
        each for each in faults if each.part in parts and (each.part, each.index, each.field) not in named
    ]


def _located(checked: Sequence[Fault], sheets: Sequence[Sheet]) -> Iterator[Fault]:
    """Unreadable cells and failed checks together, sheet by sheet from the top."""
    for sheet in sheets:
        located = (sheet.locate(fault) for fault in checked if fault.part == sheet.layout.part)
        faults = [*sheet.faults, *filter(None, located)]
        yield from sorted(faults, key=lambda fault: (fault.cell and fault.cell.row) or 0)


def _in_other_parts(checked: Sequence[Fault], sheets: Sequence[Sheet], pack: object) -> Iterator[Fault]:
    """Faults that the file causes among the cards that it left as they were."""
    parts = {sheet.layout.part for sheet in sheets}
    for fault in checked:
        if fault.part is None:
            yield fault
        elif fault.part not in parts:
            problem = Text(zh=fault.problem(WORDS["zh-Hant"]), en=fault.problem(WORDS["en"]))
            deck = translations()[f"pack.sheet.{fault.part}"]
            card = deck if fault.index is None else getattr(pack, fault.part)[fault.index].name
            yield Fault("pack.not_in_file", {"card": card, "problem": problem})
