"""A list's rows as classes, by Workshop's own reading and the teacher's corrections to it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple

from msgspec import Struct

from workshop.box.faults import Cell, Fault, runs
from workshop.features.classes.lists import cells, columns, entries, tables
from workshop.features.classes.lists.entries import Entry
from workshop.features.classes.lists.headings import Kinds
from workshop.features.classes.lists.tables import ListSheet, Tables
from workshop.model import names, typed
from workshop.model.classes import LONGEST_FULL_NAME, MOST_CLASSES, MOST_STUDENTS
from workshop.packs.grids import MAX_BYTES, letters
from workshop.rules.refusal import Refused

NAMES_IN_A_NOTE = 20
_UNNAMED_SHEET = re.compile(r"(?i)(sheet|工作表|table|表格?)\s*\d*")


class Listed(Struct, frozen=True):
    number: int
    name: str
    group: str | None = None


class ListedClass(Struct, frozen=True):
    name: str  # empty where the list does not say
    students: tuple[Listed, ...]  # in number order

    @property
    def gaps(self) -> list[int]:
        """Returns the numbers below the highest that nobody has."""
        taken = {student.number for student in self.students}
        return [number for number in range(1, max(taken, default=0)) if number not in taken]


@dataclass(frozen=True)
class Corrections:
    """The teacher's corrections to how a list was read."""

    columns: Mapping[int, Kinds] = field(default_factory=dict)  # by layout
    sheets: Mapping[int, bool] = field(default_factory=dict)
    ticks: Mapping[str, bool] = field(default_factory=dict)  # by entry
    typed: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # a number and a name, by entry


class SheetUse(NamedTuple):
    name: str
    rows: int
    reason: str | None  # why it is left out unless the teacher ticks it
    used: bool


@dataclass
class Roster:
    """A class list as it was read.

    Every filled row has an entry. One that is ticked is a student, or has a fault.
    """

    sheets: list[SheetUse] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # of the sheets that are used
    on_other_sheets: list[Entry] = field(default_factory=list)
    members: dict[str, list[Entry]] = field(default_factory=dict)  # by class, with those that are unticked
    classes: list[ListedClass] = field(default_factory=list)
    layouts: dict[int, Fault | None] = field(default_factory=dict)  # those in use, each with its fault
    notes: list[Fault] = field(default_factory=list)  # what may not be as the teacher meant

    @property
    def faults_of_the_whole(self) -> list[Fault]:
        """Returns the faults that stop every class from being saved."""
        if unsettled := list(filter(None, self.layouts.values())):
            return unsettled
        if len(self.classes) > MOST_CLASSES:
            return [Fault("roster.too_many_classes", {"n": len(self.classes), "most": MOST_CLASSES})]
        return [] if any(entry.ticked for entry in self.entries) else [Fault("roster.nobody")]

    @property
    def faults(self) -> list[Fault]:
        """Returns all faults, including the missing class names that only the preview can ask for."""
        found = [*self.faults_of_the_whole, *(entry.fault for entry in self.entries if entry.fault)]
        unnamed = [entry for entry in self.members.get("", []) if entry.number]
        if unnamed and len(self.classes) > 1:
            found.append(unnamed[0].at("roster.no_class", unnamed[0].name))
        return found


def open_file(path: Path) -> Roster:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused("file.unreadable", file=path, cause=error.strerror) from error
    return read(tables.read(data, path.name), Corrections())


def read(found: Tables, corrections: Corrections) -> Roster:
    roster, blocks, used = Roster(), {}, []
    for index, (sheet, reason) in enumerate(zip(found.sheets, _passed_over(found), strict=True)):
        use = SheetUse(
            sheet.name,
            len({line.row for line in sheet.lines}),
            reason,
            corrections.sheets.get(index, not reason),
        )
        roster.sheets.append(use)
        if not use.used:
            roster.on_other_sheets += (
                entries.whole_row("", sheet.name, line, reason or "unticked") for line in sheet.lines
            )
            continue
        for layout in sorted({line.layout for line in sheet.lines} - roster.layouts.keys()):
            try:
                blocks[layout] = columns.blocks(corrections.columns.get(layout, found.layouts[layout].kinds))
                roster.layouts[layout] = None
            except Refused as refused:
                roster.layouts[layout] = Fault(refused.reason, refused.details, cell=found.layouts[layout].at)
        used.append((sheet, list(entries.of(index, sheet, blocks))))
    from_the_file = cells.class_in(PurePath(found.source).stem) if isinstance(found.source, str) else None
    _name_classes(used, from_the_file or "")
    roster.entries = [entry for _, own in used for entry in own]
    _gather(roster, corrections)
    roster.notes = [*_notes_on_names(roster.entries), *_guesses(found, roster, corrections), *found.notes]
    return roster


def _passed_over(found: Tables) -> list[str | None]:
    """Returns why each sheet is skipped, or None.

    Beside sheets with headings, one without is instructions or the like, unless named as a class.
    """

    def sureness(sheet: ListSheet) -> int:
        layout = found.layouts[sheet.lines[0].layout]
        return -1 if sheet.hidden else 2 * layout.complete + bool(layout.headings)

    surest = max(map(sureness, found.sheets), default=0)
    return [
        "hidden_sheet"
        if sheet.hidden
        else None
        if sureness(sheet) == surest or cells.class_in(sheet.name)
        else "sheet"
        for sheet in found.sheets
    ]


def _name_classes(sheets: list[tuple[ListSheet, list[Entry]]], otherwise: str) -> None:
    """Names each entry's class from its column, or else its sheet or title, whichever tells them apart."""
    earlier: dict[frozenset[tuple[str, str]], str] = {}
    for sheet, own in sheets:
        students = [entry for entry in own if entry.reason is None]
        tab, titles = sheet.name.strip(), {entry.title for entry in students}
        names_a_class = len(titles) <= 1 and (cells.class_in(tab) or re.fullmatch(r"\d[\dA-Z-]*", tab))
        if _UNNAMED_SHEET.fullmatch(tab) and len(sheets) == 1:
            tab = ""
        if not names_a_class:  # a sheet of marks for each test lists one class again and again
            tab = earlier.setdefault(frozenset(entry.fields for entry in students), tab)
        for entry in own:
            name = entry.school_class or (tab if names_a_class else entry.title) or tab or otherwise
            entry.school_class = name[: typed.LONGEST_TITLE]


def _gather(roster: Roster, corrections: Corrections) -> None:
    """Seats each ticked entry in its class."""
    seats: dict[str, dict[int, Entry]] = defaultdict(dict)
    for entry in roster.entries:
        entry.corrected = corrections.typed.get(entry.key)
        entry.ticked = corrections.ticks.get(entry.key, entry.reason is None)
        if entry.ticked:
            entry.check()
        if entry.number:
            _seat(entry, seats[entry.school_class], corrections)
        if entry.ticked or entry.reason is None:
            roster.members.setdefault(entry.school_class, []).append(entry)
    for name in roster.members:
        spellings: dict[str, str] = {}  # as a group first was, so that Red and RED are one
        students = [
            Listed(
                number,
                typed.line(entry.fields[1], LONGEST_FULL_NAME),
                spellings.setdefault(entry.group.casefold().replace(" ", "").lstrip("0"), entry.group)
                if entry.group
                else None,
            )
            for number, entry in seats[name].items()
        ]
        roster.classes.append(ListedClass(name, tuple(sorted(students, key=lambda each: each.number))))


def _seat(entry: Entry, seats: dict[int, Entry], corrections: Corrections) -> None:
    number, entry.number = entry.number, 0
    if (first := seats.get(number)) is None and len(seats) < MOST_STUDENTS:
        entry.number, seats[number] = number, entry
    elif first is None:
        entry.fault = entry.at("roster.too_many_students", entry.text, most=MOST_STUDENTS)
    elif names.alike(first.fields[1], entry.fields[1]) and entry.key not in corrections.ticks:
        first.group = first.group or entry.group
        entry.ticked, entry.details = False, {"first": first.row, "sheet": first.sheet}
        entry.reason = "again" if first.sheet == entry.sheet else "on_another_sheet"
    else:
        reason = "roster.number_twice" if first.sheet == entry.sheet else "roster.number_on_two_sheets"
        entry.fault = entry.at(
            reason, entry.fields[1], n=number, other=first.fields[1], first=first.row, sheet=first.sheet
        )


def _guesses(found: Tables, roster: Roster, corrections: Corrections) -> Iterator[Fault]:
    """Says how columns without headings were read, if they could be read another way."""
    for index, fault in roster.layouts.items():
        layout = found.layouts[index]
        if fault or index in corrections.columns:
            continue
        headed = {place for place, heading in enumerate(layout.headings) if heading}
        unused, at = set(layout.samples) - set(layout.kinds) - headed, Cell(layout.at.sheet)
        if layout.headings and unused:
            yield Fault("roster.note.unused_columns", {"columns": [*map(letters, sorted(unused))]}, cell=at)
        elif not layout.headings and (unused or "class_and_number" in layout.kinds.values()):
            yield Fault(
                "roster.note.no_headings", {"columns": [*map(letters, sorted(layout.kinds))]}, cell=at
            )


def _notes_on_names(found: list[Entry]) -> Iterator[Fault]:
    about = defaultdict(list)
    for entry in found:
        for note in entry.notes if entry.number and not entry.corrected else ():
            about[note].append(entry.name)
    for note, whose in about.items():
        yield Fault(f"roster.note.{note}", {"names": a_few(whose)})


def a_few(texts: list[str]) -> list[str]:
    return texts[:NAMES_IN_A_NOTE] + ["…"] * (len(texts) > NAMES_IN_A_NOTE)


def gap_note(listed: ListedClass) -> Fault | None:
    gaps = listed.gaps
    return Fault("roster.note.gaps", {"numbers": runs(gaps), "n": len(gaps)}) if gaps else None
