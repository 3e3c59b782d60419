"""A kit's parts, with the cover and the calibration page that every game shares, and which to print."""

from collections.abc import Sequence
from dataclasses import dataclass

from workshop.box.kit import PAGE, Cutouts, Deck, Extras, Kit, Pages, Part, Piece, Size
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.imposition import Calibration, count_sheets
from workshop.rules.refusal import Refused


@dataclass(frozen=True)
class OutlinePart:
    """One part in a kit's outline. `title` is a translation key, and `sheets` is for all tables."""

    name: str
    title: str
    chosen: bool
    sheets: int


@dataclass(frozen=True)
class Outline:
    """A kit's parts, and about how many `sheets` the job takes. A document's length is only an estimate.

    It may be less than the sum of the chosen parts', which share sheets.
    """

    parts: Sequence[OutlinePart]
    sheets: int = 0


def all_parts(kit: Kit, renderer: KitRenderer) -> list[Part]:
    parts = [part for part in kit.parts if not isinstance(part, Cutouts) or part.count]
    if not kit.about:
        return parts
    needed = (part for part in parts if not isinstance(part, Extras))
    counts = [(part.title, part.count if isinstance(part, Cutouts) else len(part.texts)) for part in needed]
    covers = [
        Piece(
            renderer.face("cover", "print/cover.html:cover", kit, counts, renderer.options, language=language)
        )
        for language in renderer.options.languages
    ]
    front, back = (
        renderer.face("calibration", f"print/calibration.html:{side}", renderer) for side in ("front", "back")
    )
    return [
        Pages("cover", "print.part.cover", PAGE, covers, per_table=False),
        *parts,
        Calibration("calibration", "print.part.calibration", Size(170, 240), [Piece(front, back)], False),
    ]


def chosen_parts(parts: Sequence[Part], options: Options) -> list[Part]:
    """Returns the parts to print. The complete kit leaves out any extras, and the calibration page."""
    if not options.parts:
        return [part for part in parts if not isinstance(part, Calibration | Extras)]
    names = {part.name: [part.name] for part in parts}
    if decks := [part.name for part in parts if isinstance(part, Deck)]:
        names.setdefault("cards", decks)
    for name in options.parts:
        if name not in names:
            raise Refused("print.no_such_part", name=name, names=list(names))
    return [part for part in parts if any(part.name in names[name] for name in options.parts)]


def outline_of(kit: Kit, renderer: KitRenderer) -> Outline:
    parts = all_parts(kit, renderer)
    options = renderer.options
    chosen = chosen_parts(parts, options)
    names = {part.name for part in chosen}
    entries = [
        OutlinePart(part.name, part.title, part.name in names, count_sheets([part], options))
        for part in parts
    ]
    return Outline(entries, count_sheets(chosen, options))
