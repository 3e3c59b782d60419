"""Turns a pack into a draft's cells, and reads those cells as an uploaded workbook's are read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from workshop.box import AnyBox
from workshop.box.columns import Column, SheetFormat
from workshop.box.editing import Option
from workshop.box.faults import Cell, Fault
from workshop.box.workbook import CardRow, Values
from workshop.language import WORDS
from workshop.model.card_draft import CardDraft, Cells, Row
from workshop.packs.grids import Grid, as_text
from workshop.packs.images import Images
from workshop.packs.rows import WorksheetRow
from workshop.packs.worksheet import CardWorksheet
from workshop.rules.refusal import Refused

PICTURE = "picture"  # the column that holds a standard picture's id, or the file name of her own image
_WORDS = WORDS["en"]  # a draft holds ids in place of a workbook's words, so either language would do


class Problem(NamedTuple):
    """A fault, with its card's `key` and its `field` if it is one card's."""

    fault: Fault
    key: str | None = None
    field: str | None = None


@dataclass(frozen=True)
class DraftReading:
    """A draft read as a pack.

    With any `problems`, the pack has stand-ins, and is good only for drawing a face.
    """

    pack: Any
    problems: Sequence[Problem]
    notes: Sequence[Problem]


def columns(layout: SheetFormat) -> list[Column]:
    """Returns the columns that a workbook is written with."""
    return [column for column in layout.columns if column.help]


def field_of(column: str) -> str:
    """Returns a column's field, which the two languages of a text share."""
    return column.removesuffix("_zh").removesuffix("_en")


def options(column: Column, pack: object) -> Mapping[str, Option]:
    if column.editing.options:
        return column.editing.options(pack)
    choices = column.choices_in(pack)
    return {id: Option(name) for id, name in choices.names.items()} if choices else {}


def is_used(column: Column, cells: Cells) -> bool:
    only_for = column.editing.only_for
    return only_for is None or cells.get(only_for[0]) in only_for[1]


def items_in(cell: str) -> list[tuple[str, list[str]]]:
    """Splits a cell into the items of its list, each with its numbers as they were typed."""
    items = (item.strip().partition(" ") for item in cell.split(";") if item.strip())
    return [(id, numbers.split("/")) for id, _, numbers in items]


def draft_of(box: AnyBox, pack: object) -> CardDraft:
    form = box.workbook()
    written = form.write(pack, _WORDS)
    pictures = form.gallery.chosen(pack) if form.gallery else {}
    sheets: dict[str, list[Row]] = {}
    for layout in form.layouts:
        ids = {
            column.name: {_WORDS.of(option.name): id for id, option in options(column, pack).items()}
            for column in columns(layout)
        }
        rows = sheets[layout.part] = []
        for index, values in enumerate(written[layout.part]):
            # A pack leaves out the rows that are always there, while they are standard.
            cells = _cells(layout, values, None if layout.rows else getattr(pack, layout.part)[index], ids)
            if form.gallery and PICTURE in cells:
                cells[PICTURE] = pictures.get(form.gallery.of_row(cells), "")
            rows.append(Row(f"{layout.part}-{index}", cells))
    return CardDraft(sheets)


def _cells(layout: SheetFormat, values: Values, card: object, ids: Mapping[str, Mapping[str, str]]) -> Cells:
    cells = {}
    for column in columns(layout):
        text = "" if (value := values.get(column.name)) is None else str(value)
        if listed := column.editing.items:
            text = "; ".join(f"{id} {'/'.join(map(str, numbers))}".strip() for id, *numbers in listed(card))
        cells[column.name] = ids[column.name].get(text, text)
    # Words that serve both languages are shown once, or changing them would leave the old ones behind.
    for field in {field_of(name) for name in cells} - set(cells):
        if (text := cells[f"{field}_zh"]) == cells[f"{field}_en"]:
            cells[f"{field}_zh" if text.isascii() else f"{field}_en"] = ""
    return cells


class _DraftSheet(CardWorksheet):
    """A draft's rows as a sheet.

    Every row is a card, however empty, and a fault's cell is its row's index and its column's name.
    """

    def __init__(self, layout: SheetFormat, rows: Sequence[Row]) -> None:
        header = Grid(layout.part)
        header.add(0, [column.name for column in columns(layout)])
        super().__init__(header, layout, 0)
        self.keys = [row.key for row in rows]
        self.rows = [WorksheetRow(self, n, dict(self._typed(row.cells, n))) for n, row in enumerate(rows)]

    def _typed(self, cells: Cells, index: int) -> Iterator[tuple[str, str]]:
        for column in columns(self.layout):
            if column.editing.filled == "place":
                yield column.name, str(index + 1)
            elif column.name == PICTURE or not is_used(column, cells):
                yield column.name, ""
            else:
                yield column.name, as_text(cells.get(column.name))

    def cell(self, number: int, column: str) -> Cell:
        return Cell(self.name, number, column)

    def problem(self, fault: Fault) -> Problem:
        if fault.cell is None or fault.cell.row is None:
            return Problem(fault)
        return Problem(fault, self.keys[fault.cell.row], field_of(fault.cell.column or ""))


def read(box: AnyBox, draft: CardDraft, before: object, images: Images) -> DraftReading:
    """Reads a draft into a pack, with its problems. What no sheet holds stays as in the pack `before`."""
    form = box.workbook()
    sheets = {layout.part: _DraftSheet(layout, draft.sheets[layout.part]) for layout in form.layouts}
    pack = form.read({part: cast(list[CardRow], sheet.rows) for part, sheet in sheets.items()}, before)
    pack, problems = _with_pictures(box, draft, pack, images)
    problems += [sheet.problem(fault) for sheet in sheets.values() for fault in sheet.faults]
    for fault in form.faults(pack):
        if fault.part not in sheets:
            problems.append(Problem(fault))
        elif located := sheets[fault.part].locate(fault):
            problems.append(sheets[fault.part].problem(located))
    notes = [sheet.problem(note) for sheet in sheets.values() for note in sheet.notes]
    return DraftReading(pack, problems, notes)


def _with_pictures(box: AnyBox, draft: CardDraft, pack: Any, images: Images) -> tuple[Any, list[Problem]]:
    """Gives a pack the draft's pictures. An empty cell takes a picture away here, as a workbook's cannot."""
    problems: list[Problem] = []
    if (gallery := box.workbook().gallery) is None:
        return pack, problems
    had = gallery.chosen(pack)
    rows = [row for sheet in draft.sheets.values() for row in sheet if PICTURE in row.cells]
    changed = [row for row in rows if row.cells[PICTURE] != had.get(gallery.of_row(row.cells), "")]
    # Images go last, so that those which make room for them have gone.
    for row in sorted(changed, key=lambda row: row.cells[PICTURE] in images):
        image = images.get(row.cells[PICTURE], b"")
        try:
            pack = gallery.give(pack, gallery.of_row(row.cells), "" if image else row.cells[PICTURE], image)
        except Refused as refused:
            problems.append(Problem(Fault(refused.reason, refused.details), row.key, PICTURE))
    return pack, problems


def located(draft: CardDraft, fault: Fault) -> Problem:
    """Ties a fault in a draft's pack to the card and field that caused it."""
    if fault.part not in draft.sheets or fault.index is None:
        return Problem(fault)
    return Problem(fault, draft.sheets[fault.part][fault.index].key, field_of(fault.field or ""))
