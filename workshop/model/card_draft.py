"""A set of cards as the editor holds it: cells of text, which need not make a playable pack yet."""

from msgspec import Struct

Cells = dict[str, str]  # by column name


class Row(Struct):
    """One card. Its `key` never changes, whatever is typed or moved."""

    key: str
    cells: Cells


class UndoStep(Struct):
    """One step of undo or redo. It puts a card at a `place` with these `cells`, or with none takes it out."""

    part: str
    key: str
    place: int
    cells: Cells | None
    burst: str = ""  # keystrokes that share one are undone together


class CardDraft(Struct):
    sheets: dict[str, list[Row]]  # by part
    undo: list[UndoStep] = []
    redo: list[UndoStep] = []
    applied: list[str] = []  # the ids of the latest changes, so that one that is sent twice counts once
