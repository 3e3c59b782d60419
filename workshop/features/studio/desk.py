"""What the editor shows of a draft: its sheets, one sheet's cards, and one card's fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from workshop.box.columns import Column, SheetFormat
from workshop.box.editing import Option
from workshop.features.studio import changes, sheets
from workshop.features.studio.drafts import OpenDraft
from workshop.features.studio.sheets import Problem
from workshop.language import Words
from workshop.model.card_draft import Cells, Row
from workshop.web.contexts import Context
from workshop.web.urls import urls

MOST_PROBLEMS = 8
_LONG = 50  # the width in a workbook from which a text gets several lines

Kind = Literal["line", "lines", "number", "choice", "items", "picture"]


class ListedCard(NamedTuple):
    """A card in a list."""

    key: str
    name: str
    faulty: bool


class Tab(NamedTuple):
    layout: SheetFormat
    cards: int
    faulty: bool


@dataclass(frozen=True)
class Field:
    """One column, or the two languages of a text."""

    name: str
    title: str
    kind: Kind
    columns: Sequence[Column]
    options: Mapping[str, Option]
    items: Sequence[tuple[str, list[str]]]
    faults: Sequence[str]
    notes: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Desk(Context):
    tabs: Sequence[Tab]
    layout: SheetFormat
    entries: Sequence[ListedCard]
    numbered: bool  # the sheet's order matters
    row: Row | None  # None for an empty sheet
    index: int
    fields: Sequence[Field]
    problems: Sequence[tuple[ListedCard | None, str]]  # those that no field shows
    more_problems: int
    can_undo: bool
    can_redo: bool
    unfinished: bool
    longest: int = changes.LONGEST_CELL


def desk(opened: OpenDraft, key: str, part: str, words: Words, also: Sequence[Problem] = ()) -> Desk:
    """Builds the editor's view of the card with this `key`, or else the first of this `part`, or of all."""
    draft, layouts = opened.draft, {layout.part: layout for layout in opened.box.workbook().layouts}
    part, index = changes.place_of(draft, key) or (part if part in layouts else next(iter(layouts)), 0)
    rows, problems = draft.sheets[part], [*opened.reading.problems, *also]
    row, faulty = rows[index] if rows else None, {problem.key for problem in problems}
    entries = {
        each.key: ListedCard(each.key, _name(each.cells, words), each.key in faulty)
        for sheet in draft.sheets.values()
        for each in sheet
    }
    fields = _fields(opened, layouts[part], row, problems, words) if row else []
    shown = {(row.key, field.name) for field in fields if row}
    others = [problem for problem in problems if (problem.key, problem.field) not in shown]
    return Desk(
        tabs=[
            Tab(layout, len(draft.sheets[name]), any(each.key in faulty for each in draft.sheets[name]))
            for name, layout in layouts.items()
        ],
        layout=layouts[part],
        entries=[entries[each.key] for each in rows],
        numbered=any(column.editing.filled == "place" for column in layouts[part].columns),
        row=row,
        index=index,
        fields=fields,
        problems=[
            (entries.get(each.key or ""), each.fault.problem(words)) for each in others[:MOST_PROBLEMS]
        ],
        more_problems=max(0, len(others) - MOST_PROBLEMS),
        can_undo=bool(draft.undo),
        can_redo=bool(draft.redo),
        unfinished=opened.unfinished,
    )


def _name(cells: Cells, words: Words) -> str:
    names = [cells.get(column, "").strip() for column in ("name_zh", "name_en")]
    first, second = reversed(names) if words.language == "en" else names
    return first or second or words("studio.unnamed")


def _fields(
    opened: OpenDraft, layout: SheetFormat, row: Row, problems: Sequence[Problem], words: Words
) -> list[Field]:
    def said(found: Sequence[Problem], name: str) -> list[str]:
        own = (each.fault.problem(words) for each in found if (each.key, each.field) == (row.key, name))
        return list(dict.fromkeys(own))

    offered = [c for c in sheets.columns(layout) if not c.editing.filled and sheets.is_used(c, row.cells)]
    fields = []
    for name, group in groupby(offered, lambda column: sheets.field_of(column.name)):
        columns = list(group)
        first = columns[0]
        options = _options(opened, first)
        listed = sheets.items_in(row.cells.get(name, "")) if first.editing.items else []
        fields.append(
            Field(
                name,
                next((column.title for column in layout.columns if column.name == name), first.title),
                _kind(first),
                columns,
                options,
                [(id, numbers) for id, numbers in listed if id in options],
                said(problems, name),
                said(opened.reading.notes, name),
            )
        )
    return fields


def _options(opened: OpenDraft, column: Column) -> dict[str, Option]:
    """Returns a column's options, with each `icon` as the address of this pack's picture for it."""
    renamed = dict(opened.box.renaming(opened.reading.pack).icons)

    def address(icon: str) -> str:
        return f"{urls.draft_images(opened.cards.id)}/{icon}" if icon in opened.images else urls.icon(icon)

    return {
        id: option._replace(icon=address(renamed.get(option.icon, option.icon))) if option.icon else option
        for id, option in sheets.options(column, opened.reading.pack).items()
    }


def _kind(column: Column) -> Kind:
    if column.name == sheets.PICTURE:
        return "picture"
    if column.editing.items:
        return "items"
    if column.choices:
        return "choice"
    return "number" if column.numbers else "lines" if column.width >= _LONG else "line"
