"""A teacher's own cards: reading a pack from a spreadsheet or an edition, checking it, and writing one."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, cast

from workshop.box import AnyBox, Boxes
from workshop.box.columns import SheetFormat
from workshop.box.faults import Fault, refusal, refuse
from workshop.box.workbook import CardRow
from workshop.language import WORDS, Language, Words, translations
from workshop.packs.archive import MOST_BYTES, Archive, is_archive, open_archive, write_archive
from workshop.packs.formats import read_grids
from workshop.packs.headers import find_sheets, game_named_in
from workshop.packs.images import is_file_name
from workshop.packs.lost_characters import lost_characters
from workshop.packs.notes import notes_on
from workshop.packs.worksheet import CardWorksheet
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

MOST_FAULTS = 1000  # in a record, which could hold 250,000

# Given a game, its pack and whether the pack passed its checks: the faults and notes of printing it.
Proof = Callable[[AnyBox, Any, bool], tuple[Sequence[Fault], Sequence[Fault]]]


@dataclass(frozen=True)
class Reading:
    """A pack read from a file. `notes` name what was not used, or may not be as the teacher meant.

    `parts` are an edition's further files, by name and still unchecked.
    """

    game: str
    pack: Any
    notes: Sequence[Fault] = ()
    parts: Mapping[str, bytes] = field(default_factory=dict)


def read_file(
    boxes: Boxes,
    data: bytes,
    file_name: str,
    in_use: Mapping[str, Any] | None = None,
    proof: Proof | None = None,
    known_images: Collection[str] = (),
) -> Reading:
    """Reads a workbook, a CSV file or an edition. The bytes tell the format, and its words the game.

    A sheet that the file lacks stays as in the pack `in_use` for that game, or else the standard one.
    An edition is whole, and takes nothing from the pack in use.
    """
    layouts = {game: box.workbook().layouts for game, box in boxes.items()}
    try:
        archive = open_archive(data, known_images) if is_archive(data, file_name) else None
        grids = read_grids(archive.workbook if archive else data, partial(_headings, layouts))
        named = game_named_in(grids, list(boxes))
    except Refused as refused:
        raise refusal([Fault(refused.reason, refused.details)], file_name) from refused
    found, faults = find_sheets(grids, layouts, named)
    # Lost characters cause other faults, which would only hide the one to mend.
    refuse((fault for sheet in chain(*found.values()) for fault in lost_characters(sheet)), file_name)
    if len(found) != 1:
        refuse(faults or [Fault("pack.two_games" if found else "pack.no_cards")], file_name)
    [(game, sheets)] = found.items()
    form, before = boxes[game].workbook(), None if archive else (in_use or {}).get(game)
    # Not copies: a game may sort its rows, and a fault then finds its row by the card's index.
    rows = {sheet.layout.part: cast(list[CardRow], sheet.rows) for sheet in sheets}
    pack = _with_images(boxes[game], form.read(rows, before or boxes[game].standard_pack()), rows, archive)
    checked = list(form.faults(pack))
    unprintable, tight = proof(boxes[game], pack, not checked) if proof else ((), ())
    checked += _in_file(unprintable, sheets, besides=checked)
    refuse([*faults, *_located(checked, sheets), *_in_other_parts(checked, sheets, pack)], file_name)
    notes = [*notes_on(grids, sheets, form), *_located(tight, sheets)]
    if archive:
        return Reading(game, pack, [*notes, *archive.notes()], archive.parts)
    return Reading(game, pack, notes)


def _with_images(box: AnyBox, pack: Any, rows: Mapping[str, list[CardRow]], archive: Archive | None) -> Any:
    """Attaches an edition's images to a pack. A bare workbook can only name those that it has already."""
    if (gallery := box.workbook().gallery) and archive:
        return gallery.attach(pack, rows, archive.image)
    for row in chain(*rows.values()):
        if is_file_name(cell := row.cells.get("picture", "")) and cell not in box.images(pack):
            row.note("picture", "pack.note.picture_file")
    return pack


def open_file(boxes: Boxes, path: Path, game: str | None = None, proof: Proof | None = None) -> Reading:
    """Reads a file of cards, or a shipped edition by name.

    With a `game`, another game's cards are refused.
    """
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        if (box := next((box for box in boxes.values() if str(path) in box.editions()), None)) is None:
            raise Refused("file.unreadable", file=path, cause=error.strerror) from error
        reading = Reading(box.name, box.editions()[str(path)])
    else:
        reading = read_file(boxes, data, path.name, proof=proof)
    if game not in (None, reading.game):
        holds, wanted = (translations()[f"{name}.name"] for name in (reading.game, game))
        raise Refused("pack.other_game", file=path.name, holds=holds, wanted=wanted)
    return reading


def check_pack(box: AnyBox, pack: object) -> None:
    """Checks a pack that came in a record, as a spreadsheet's would be checked."""
    refuse(islice(box.workbook().faults(pack), MOST_FAULTS), translations()["pack.in_record"])


def write_workbook(box: AnyBox, pack: object, language: Language) -> bytes:
    from workshop.packs.workbook import write  # openpyxl is large, and most lessons never need it

    return write(box.name, box.workbook(), pack, WORDS[language].renamed(box.renaming(pack)))


def write_edition(
    box: AnyBox, pack: object, language: Language, parts: Mapping[str, bytes] | None = None
) -> bytes:
    """Builds a .zip file with the pack's workbook, its images, and these further `parts` by file name."""
    return write_archive(box.name, write_workbook(box, pack, language), box.images(pack), parts or {})


def title(box: AnyBox, pack: object, language: Language) -> str | None:
    """Returns an edition's own title, if it has one."""
    words = WORDS[language].renamed(box.renaming(pack))
    return words(f"{box.name}.name") if words.renames(f"{box.name}.name") else None


def summary(box: AnyBox, pack: object, words: Words) -> list[str]:
    """Returns a line for each part: how many cards it has, and how it differs from the standard pack's."""
    form, standard = box.workbook(), box.standard_pack()
    lines = []
    for part, n in form.counts(pack).items():
        own, usual = set(getattr(pack, part)), set(getattr(standard, part))
        key = (
            "pack.holds.own" if own - usual else "pack.holds.fewer" if usual - own else "pack.holds.standard"
        )
        lines.append(words(key, cards=words(f"pack.holds.{part}", n=n), n=len(own - usual or usual - own)))
    if form.gallery and (pictures := form.gallery.count(pack)):
        lines.append(words("pack.holds.pictures", n=pictures))
    return [*lines, *form.about(pack, words)]


def dropped(box: AnyBox, before: object, after: object) -> list[Text]:
    """Names the teacher's own cards that a new pack has lost, or has put back to the standard."""
    names = []
    for layout in box.workbook().layouts:
        old, new, usual = (getattr(pack, layout.part) for pack in (before, after, box.standard_pack()))
        standard = set(usual)
        still_own = {card.name for card in new if card not in standard}
        names += [card.name for card in old if card not in standard and card.name not in still_own]
    if gallery := box.workbook().gallery:
        had, has = gallery.with_images(before), gallery.with_images(after)
        if set(box.images(before)) - set(box.images(after)):
            names += [name for name in had if name not in has and name not in names]
    return names


def _headings(layouts: Mapping[str, Sequence[SheetFormat]], row: Sequence[str]) -> int:
    return max(len(layout.found_in(row)) for layout in chain(*layouts.values()))


def _in_file(
    faults: Sequence[Fault], sheets: Sequence[CardWorksheet], besides: Sequence[Fault]
) -> list[Fault]:
    """Returns the faults that this file can mend, in cells that have no fault yet."""
    parts = {sheet.layout.part for sheet in sheets}
    named = {(fault.part, fault.index, fault.field) for fault in besides}
    return [
        each for each in faults if each.part in parts and (each.part, each.index, each.field) not in named
    ]


def _located(checked: Sequence[Fault], sheets: Sequence[CardWorksheet]) -> Iterator[Fault]:
    """Yields unreadable cells and failed checks together, sheet by sheet from the top."""
    for sheet in sheets:
        located = (sheet.locate(fault) for fault in checked if fault.part == sheet.layout.part)
        faults = [*sheet.faults, *filter(None, located)]
        yield from sorted(faults, key=lambda fault: (fault.cell and fault.cell.row) or 0)


def _in_other_parts(
    checked: Sequence[Fault], sheets: Sequence[CardWorksheet], pack: object
) -> Iterator[Fault]:
    """Yields faults that the file causes among the cards that it left as they were."""
    parts = {sheet.layout.part for sheet in sheets}
    for fault in checked:
        if fault.part is None:
            yield fault
        elif fault.part not in parts:
            problem = Text(zh=fault.problem(WORDS["zh-Hant"]), en=fault.problem(WORDS["en"]))
            deck = translations()[f"pack.sheet.{fault.part}"]
            card = deck if fault.index is None else getattr(pack, fault.part)[fault.index].name
            yield Fault("pack.not_in_file", {"card": card, "problem": problem})
