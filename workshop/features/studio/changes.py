"""Changes to a draft, and undoing them. Each names one card, so an old tab undoes no newer work."""

import re
from functools import cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from workshop.box import AnyBox
from workshop.box.columns import MAX_TEXT, SheetFormat
from workshop.features.studio import sheets
from workshop.model.card_draft import CardDraft, Cells, Row, UndoStep
from workshop.packs.checks import MAX_CARDS
from workshop.rules.refusal import Refused

MOST_UNDOS = 200
LONGEST_CELL = 3 * MAX_TEXT  # a text that is too long is kept, so that she can cut it down
_REMEMBERED = 500  # ids of changes


class Change(Struct, frozen=True):
    """One edit to a draft. The page chooses its `id`, which also becomes the key of a card that it adds."""

    id: Annotated[str, Meta(pattern=r"^[a-z0-9]{1,20}\Z")]
    do: Literal["set", "add", "copy", "remove", "earlier", "later", "undo", "redo"]
    part: str = ""  # for "add"
    card: str = ""
    column: str = ""
    value: Annotated[str, Meta(max_length=LONGEST_CELL)] = ""
    was: str | None = None  # what the page last knew the cell to hold
    burst: Annotated[str, Meta(max_length=20)] = ""


class Outcome(NamedTuple):
    shows: str | None = None  # the key of the card that the page should turn to
    notice: str | None = None  # a translation's key


def place_of(draft: CardDraft, key: str) -> tuple[str, int] | None:
    """Finds a card's part and index."""
    found = ((part, n) for part, rows in draft.sheets.items() for n, row in enumerate(rows) if row.key == key)
    return next(found, None)


def apply(box: AnyBox, draft: CardDraft, change: Change) -> Outcome:
    if change.id in draft.applied:
        return Outcome(change.id if place_of(draft, change.id) else None)
    if change.do in ("undo", "redo"):
        outcome = _turn_back(draft, change.do == "undo")
    elif change.do == "set":
        outcome = _set(box, draft, change)
    else:
        outcome = _arrange(box, draft, change)
    draft.applied = [*draft.applied[1 - _REMEMBERED :], change.id]
    return outcome


def pictures_in(draft: CardDraft) -> set[str]:
    """Returns the pictures that a draft's cards have, or would have again after an undo."""
    held = [row.cells for rows in draft.sheets.values() for row in rows]
    held += [step.cells for step in (*draft.undo, *draft.redo) if step.cells]
    return {cells.get(sheets.PICTURE, "") for cells in held}


def _layout(box: AnyBox, part: str) -> SheetFormat:
    for layout in box.workbook().layouts:
        if layout.part == part:
            return layout
    raise Refused("studio.no_card")


def _take(draft: CardDraft, step: UndoStep) -> UndoStep:
    """Carries a step out, and returns the one that reverses it."""
    rows, found = draft.sheets[step.part], place_of(draft, step.key)
    place, cells = (found[1], rows.pop(found[1]).cells) if found else (step.place, None)
    if step.cells is not None:
        rows.insert(step.place, Row(step.key, step.cells))
    return UndoStep(step.part, step.key, place, cells, step.burst)


def _do(draft: CardDraft, step: UndoStep) -> None:
    reverse, last = _take(draft, step), draft.undo[-1] if draft.undo and not draft.redo else None
    if not (step.burst and last and (last.key, last.burst) == (step.key, step.burst)):
        draft.undo = [*draft.undo[1 - MOST_UNDOS :], reverse]
    draft.redo = []


def _nearest(draft: CardDraft, step: UndoStep) -> str | None:
    """Returns the key of the step's card, or of its neighbour if it has gone."""
    rows = draft.sheets[step.part]
    return rows[min(step.place, len(rows) - 1)].key if rows else None


def _turn_back(draft: CardDraft, undoing: bool) -> Outcome:
    source, target = (draft.undo, draft.redo) if undoing else (draft.redo, draft.undo)
    if not source:
        return Outcome()
    step = source.pop()
    target.append(_take(draft, step))
    return Outcome(_nearest(draft, step))


def _as_it_was(draft: CardDraft, key: str) -> tuple[str, int, Cells]:
    """Returns the part, place and cells that a card last had, when another tab has removed it."""
    for step in (*reversed(draft.undo), *reversed(draft.redo)):
        if step.key == key and step.cells is not None:
            return step.part, step.place, step.cells
    raise Refused("studio.no_card")


@cache
def _shipped_rows(box: AnyBox, part: str) -> list[Row]:
    packs = box.standard_pack(), *box.editions().values()
    return [row for pack in packs for row in sheets.draft_of(box, pack).sheets[part]]


def _other_language(box: AnyBox, part: str, key: str, cells: Cells, column: str) -> Cells:
    """Empties a name's other language while it is still the standard text, so that hers serves both.

    It comes back if she types the standard name again.
    """
    if (other := {"name_zh": "name_en", "name_en": "name_zh"}.get(column)) is None or not cells[column]:
        return {}
    usual = [
        (row.cells[column], row.cells[other])
        for row in _shipped_rows(box, part)
        if (row.cells.get("id") == cells["id"] if cells.get("id") else row.key == key)
    ]
    if not cells.get(other):
        return {other: dict(usual).get(cells[column], "")}
    is_left = (cells[column], cells[other]) not in usual and any(cells[other] == text for _, text in usual)
    return {other: ""} if is_left else {}


def _set(box: AnyBox, draft: CardDraft, change: Change) -> Outcome:
    if found := place_of(draft, change.card):
        part, place = found
        cells = draft.sheets[part][place].cells
    else:
        part, place, cells = _as_it_was(draft, change.card)
    columns = sheets.columns(_layout(box, part))
    if not any(column.name == change.column and not column.editing.filled for column in columns):
        raise Refused("studio.no_card")
    old, cells = cells.get(change.column, ""), cells | {change.column: change.value}
    cells |= _other_language(box, part, change.card, cells, change.column)
    for column in columns:
        # A number that her choice has just brought into use starts at its least.
        decided = column.editing.only_for and column.editing.only_for[0] == change.column
        if decided and column.numbers and sheets.is_used(column, cells) and not cells.get(column.name):
            cells[column.name] = str(column.numbers[0])
    if found and old == change.value:
        return Outcome()
    stale = change.was not in (None, old)
    _do(draft, UndoStep(part, change.card, place, cells, "" if stale else change.burst))
    return Outcome(None, "studio.brought_back" if not found else "studio.overwrote" if stale else None)


def _arrange(box: AnyBox, draft: CardDraft, change: Change) -> Outcome:
    found = place_of(draft, change.card)
    if found is None and change.do != "add":
        raise Refused("studio.no_card")
    part, place = found if found and change.do != "add" else (change.part, 0)
    layout = _layout(box, part)
    rows = draft.sheets[part]
    if layout.fixed:
        raise Refused("studio.fixed")
    if change.do in ("add", "copy"):
        if sum(map(len, draft.sheets.values())) >= MAX_CARDS:
            raise Refused("studio.full", most=MAX_CARDS)
        cells = _blank(box, layout) if change.do == "add" else _copied(box, rows[place].cells)
        cells |= {each.name: f"card_{change.id}" for each in layout.columns if each.editing.filled == "id"}
        step = UndoStep(part, change.id, len(rows) if change.do == "add" else place + 1, cells)
    elif change.do == "remove":
        step = UndoStep(part, change.card, place, None)
    else:
        to = max(0, min(place + (1 if change.do == "later" else -1), len(rows) - 1))
        step = UndoStep(part, change.card, to, rows[place].cells)
    _do(draft, step)
    return Outcome(_nearest(draft, step))


def _blank(box: AnyBox, layout: SheetFormat) -> Cells:
    """Returns a new card's cells.

    It has the numbers and choices of the smallest standard card, so that a name is enough to play it.
    """
    kept = {c.name for c in layout.columns if c.numbers or c.choices or c.editing.items} - {sheets.PICTURE}
    usual = (
        {name: cell if name in kept else "" for name, cell in row.cells.items()}
        for row in sheets.draft_of(box, box.standard_pack()).sheets[layout.part]
    )
    return min(usual, key=lambda cells: sum(map(int, re.findall(r"\d+", " ".join(cells.values())))))


def _copied(box: AnyBox, cells: Cells) -> Cells:
    copy = cells | {name: f"{cells[name]} 2" for name in ("name_zh", "name_en") if cells.get(name)}
    gallery = box.workbook().gallery
    # A standard card's picture goes with its id, which the copy does not have.
    if gallery and cells.get(sheets.PICTURE) == "" and gallery.of_row(cells) in gallery.standard():
        copy[sheets.PICTURE] = gallery.of_row(cells)
    return copy
