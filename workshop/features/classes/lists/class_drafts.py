"""A class list between reading and saving, and what the preview's form does to it."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast

from werkzeug.datastructures import MultiDict

from workshop.features.classes.lists import preview
from workshop.features.classes.lists.headings import KINDS, Kind, Kinds
from workshop.features.classes.lists.preview import Held, Preview
from workshop.features.classes.lists.reading import Corrections
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.web.services import FeatureState, Services, services

LONGEST_READ = 120  # seconds
# Below these, the work is a few hundredths of a second, and starting a worker would take a second.
SHORT_TEXT, FEW_CELLS = 1000, 600

T = TypeVar("T")
Form = MultiDict[str, str]


@dataclass
class ListDraft:
    """The latest list, which is only in memory until it is saved. `text` is kept so that it can be mended.

    The form knows a class by its place in `listed`, which only grows, so a late answer cannot mix two up.
    """

    text: str
    held: Held | None = None
    problem: Refused | None = None
    corrections: Corrections = field(default_factory=Corrections)
    listed: list[str] = field(default_factory=list)  # the classes' names in the list
    names: list[str] = field(default_factory=list)  # as the teacher has them
    skipped: set[int] = field(default_factory=set)
    new_year: dict[int, bool] = field(default_factory=dict)  # where she has chosen
    latest: tuple[Corrections, Preview] | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(4))

    def read(self, data: bytes | str, source: str | Text) -> None:
        self.held = _run(isinstance(data, str) and len(data) <= SHORT_TEXT, preview.hold, data, source)
        self.preview(0)

    def preview(self, page: int) -> Preview:
        if self.held is None:
            raise Refused("classes.preview_gone")
        corrections = self.corrections
        if self.latest and self.latest[0] == corrections and self.latest[1].page == page:
            return self.latest[1]
        shown = _run(self.held.cells <= FEW_CELLS, preview.page_of, self.held, corrections, page)
        new = [card.name for card in shown.cards if card.name not in self.listed]
        self.listed += new
        self.names += new
        self.latest = corrections, shown
        return shown

    def take(self, form: Form) -> None:
        """Records the teacher's corrections: where the form differs from the reading in its hidden fields."""
        before = self.corrections
        sheets = _ticks(form, "sheet", {str(index): used for index, used in before.sheets.items()})
        self.corrections = Corrections(
            _columns(form, before.columns),
            {int(index): used for index, used in sheets.items() if index.isdecimal()},
            _ticks(form, "row", before.ticks),
            _typed(form, before.typed),
        )
        offered = set(form.getlist("offered", int))
        self.skipped = (self.skipped | offered) - set(form.getlist("save", int))
        for index in range(len(self.listed)):
            self.names[index] = form.get(f"name.{index}", self.names[index])
            if (year := form.get(f"year.{index}")) and year != form.get(f"usual_year.{index}"):
                self.new_year[index] = year != "same"
            elif year:
                self.new_year.pop(index, None)


def _run(quick: bool, function: Callable[..., T], *arguments: object) -> T:
    if quick:
        return function(*arguments)
    return services().background_workers.run(function, *arguments, seconds=LONGEST_READ)


def _ticks(form: Form, name: str, before: Mapping[str, bool]) -> dict[str, bool]:
    ticks, ticked = dict(before), set(form.getlist(name))
    for usual, keys in ((True, form.getlist(f"{name}_in")), (False, form.getlist(f"{name}_out"))):
        for key in keys:
            ticks[key] = key in ticked
            if ticks[key] == usual:
                del ticks[key]
    return ticks


def _named(form: Form, prefix: str) -> Iterator[tuple[str, str]]:
    return ((name.removeprefix(prefix), value) for name, value in form.items() if name.startswith(prefix))


def _typed(form: Form, before: Mapping[str, tuple[str, str]]) -> dict[str, tuple[str, str]]:
    typed = dict(before)
    for key, number in _named(form, "seat."):
        typed[key] = number.strip(), form.get(f"student.{key}", "").strip()
        if typed[key] == (form.get(f"usual_seat.{key}"), form.get(f"usual_student.{key}")):
            del typed[key]
    return typed


def _columns(form: Form, before: Mapping[int, Kinds]) -> dict[int, Kinds]:
    def kinds(prefix: str) -> Kinds:
        chosen = _named(form, prefix)
        return {int(at): cast(Kind, kind) for at, kind in chosen if at.isdecimal() and kind in KINDS}

    columns = dict(before)
    for layout in form.getlist("layout", int)[: preview.LAYOUTS]:
        columns[layout] = kinds(f"column.{layout}.")
        if columns[layout] == kinds(f"usual_column.{layout}."):
            del columns[layout]
    return columns


class UnsavedList(FeatureState):
    """Holds the class list that was read last, until it is saved."""

    def __init__(self, server: Services) -> None:
        self.draft: ListDraft | None = None


def keep(draft: ListDraft) -> None:
    services().feature(UnsavedList).draft = draft


def forget() -> None:
    services().feature(UnsavedList).draft = None


def find(key: str | None) -> ListDraft | None:
    draft = services().feature(UnsavedList).draft
    return draft if draft and draft.key == key else None
