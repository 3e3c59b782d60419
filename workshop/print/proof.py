"""Finds a teacher's own cards that would not print, while her file can still say where they are."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from typing import Any, NamedTuple

from workshop.box import AnyBox
from workshop.box.columns import MAX_TEXT
from workshop.box.faults import Fault
from workshop.box.kit import Deck, Face, KitFormat
from workshop.language import LANGUAGES, WORDS, Language
from workshop.packs.checks import MAX_CARDS, Place
from workshop.print import preflight
from workshop.print.assets import Assets
from workshop.print.engines.chromium import NotPrinted
from workshop.print.engines.engine_choice import can_make_pdf, draw
from workshop.print.fonts.text_room import MeasuredBox
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.sheet import Frame, Run, alone
from workshop.rules.text import Text

NEARLY_FULL, FAR_TOO_FULL = 0.66, 1.35  # between these, only laying the card out can tell for sure
MOST_DRAWN = 30
BROWSER_PATIENCE = 20  # seconds for each language, since an upload has a minute in all


class _Typed(NamedTuple):
    """One language's words in one field of a card."""

    at: Place
    card: Any
    field: str
    language: Language
    text: str
    box: MeasuredBox | None
    fullness: float

    def fault(self, reason: str, /, **details: object) -> Fault:
        return self.at.fault(f"{self.field}_{'en' if self.language == 'en' else 'zh'}", reason, **details)


def proof(game: AnyBox, pack: Any, sound: bool, only: Place | None = None) -> tuple[list[Fault], list[Fault]]:
    """Returns what would stop a kit in one language, and what may stop one in both.

    Only a `sound` pack is drawn. With `only`, the other cards are passed over.
    """
    if game.kit is None:
        return [], []
    printing = game.kit()
    texts = [typed for typed in _own_texts(game, printing, pack) if only in (None, typed.at)]
    drawn = _drawn(game, printing, pack, texts) if sound else {}
    faults, notes = [], []
    for typed in texts:
        if lacking := [fault.value for fault in preflight.missing([Face("", partial(escape, typed.text))])]:
            faults.append(typed.fault("pack.print.glyph", characters=lacking[:10]))
        elif (box := typed.box) is None:
            continue
        elif drawn.get(typed, typed.fullness > 1):
            # Where the layout finds less room than the widths promised, a line less is safe.
            room = box if typed.fullness > 1 else box._replace(lines=box.lines - 1)
            most = min(room.fitting(typed.text), len(typed.text) - 1)
            faults.append(typed.fault("pack.print.overflow", n=len(typed.text), most=most))
        elif typed.language == "en" and not box.holds_both(getattr(typed.card, typed.field).zh, typed.text):
            notes.append(typed.fault("pack.print.both"))
    return faults, notes


def _own_texts(game: AnyBox, printing: KitFormat[Any], pack: Any) -> Iterator[_Typed]:
    for part in (layout.part for layout in game.workbook().layouts):
        standard = {text for card in getattr(game.standard_pack(), part) for _, text in _texts(card)}
        for index, card in enumerate(getattr(pack, part)[:MAX_CARDS]):
            for field, text in _texts(card):
                if text in standard:
                    continue
                size = printing.text_boxes.get((part, field))
                box = MeasuredBox(*size) if size else None
                # Words that serve both languages are one cell, and so one fault.
                spoken = {WORDS[language].of(text)[:MAX_TEXT]: language for language in LANGUAGES}
                for words, language in spoken.items():
                    fullness = box.fullness(words) if box else 0
                    yield _Typed(Place(part, index), card, field, language, words, box, fullness)


def _texts(card: Any) -> list[tuple[str, Text]]:
    values = ((field, getattr(card, field)) for field in card.__struct_fields__)
    return [(field, value) for field, value in values if isinstance(value, Text)]


def _drawn(
    game: AnyBox, printing: KitFormat[Any], pack: object, texts: Sequence[_Typed]
) -> dict[_Typed, bool]:
    """Draws the texts that are nearest their limit, and returns whether each overflows."""
    close = [t for t in texts if t.box and t.box.lines > 1 and NEARLY_FULL < t.fullness < FAR_TOO_FULL]
    close = sorted(close, key=lambda typed: abs(typed.fullness - 1))[:MOST_DRAWN]
    if not close or not can_make_pdf():
        return {}
    verdicts = {}
    for language in LANGUAGES:
        kit = printing.make(pack, KitRenderer(Options(lang=language), game.renaming(pack)))
        decks = [part for part in kit.parts if isinstance(part, Deck)]
        fronts = {piece.front.id: Frame(piece.front, deck.size) for deck in decks for piece in deck.pieces}
        if chosen := [typed for typed in close if typed.language == language and typed.card.id in fronts]:
            run = Run("", decks[0].size, [alone(fronts[typed.card.id]) for typed in chosen])
            assets = Assets(kit.stylesheets, greyscale=False, own=game.images(pack))
            try:
                faults = draw(run, assets, seconds=BROWSER_PATIENCE).faults
            except NotPrinted:
                break
            found = {(fault.id, fault.field) for fault in faults}
            verdicts.update({typed: (typed.card.id, typed.field) in found for typed in chosen})
    return verdicts
