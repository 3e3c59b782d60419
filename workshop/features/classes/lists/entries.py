"""Accounting for each row of a sheet: it is a student, or it is left out for a reason."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from workshop.box.faults import Cell, Fault
from workshop.features.classes.lists import cells, headings
from workshop.features.classes.lists.columns import LOWEST_CLASS, Block
from workshop.features.classes.lists.tables import ListLine, ListSheet
from workshop.model import typed
from workshop.model.classes import HIGHEST_NUMBER, LONGEST_FULL_NAME
from workshop.packs.grids import Spoilt, letters
from workshop.rules.refusal import Refused

SHOWN = 60  # characters of a row that a message quotes


@dataclass(slots=True)
class Entry:
    """A row, or one of the students whom it has side by side."""

    key: str
    sheet: str
    row: int
    text: str  # of a student, just the number and the name
    written: str = ""  # the number
    name: str = ""
    group: str = ""
    school_class: str = ""  # at first, what a column says
    title: str = ""  # the class that the latest title names
    reason: str | None = None  # why it is left out unless the teacher ticks it
    details: Mapping[str, object] | None = None  # for the reason's words
    ticked: bool = False
    corrected: tuple[str, str] | None = None  # the number and name that the teacher typed
    spoilt: tuple[int, str] | None = None  # a cell that cannot be read, with its place
    notes: tuple[str, ...] = ()
    number: int = 0  # once it is known to be a student
    fault: Fault | None = None

    def at(self, reason: str, value: str, place: int | None = None, /, **details: object) -> Fault:
        column = None if place is None else letters(place)
        return Fault(reason, details, cell=Cell(self.sheet, self.row, column, value[:SHOWN] or None))

    @property
    def why(self) -> Fault:
        """Returns the reason that this entry is left out."""
        return self.at(f"roster.left_out.{self.reason or 'unticked'}", self.text, **self.details or {})

    @property
    def routine(self) -> bool:
        """Whether it is left out for a reason that needs no second look."""
        return self.reason in ("headings", "title", "group", "again", "on_another_sheet")

    @property
    def fields(self) -> tuple[str, str]:
        return self.corrected or (self.written, self.name)

    def check(self) -> None:
        """Gives a ticked entry its number, or else its fault."""
        written, name = self.fields
        number = typed.whole_number(written)
        lost = [text for text in (name, self.group, self.school_class) if cells.has_lost_characters(text)]
        if self.spoilt and not self.corrected:
            place, text = self.spoilt
            self.fault = self.at(text.reason if isinstance(text, Spoilt) else "pack.cell.error", text, place)
        elif not written:
            self.fault = self.at("roster.no_number", name or self.text)
        elif number is None or not 1 <= number <= HIGHEST_NUMBER:
            self.fault = self.at("roster.bad_number", written, most=HIGHEST_NUMBER)
        elif lost:
            self.fault = self.at("roster.lost_character", lost[0])
        elif not cells.has_letters(name):
            self.fault = self.at("roster.not_a_name", name)
        else:
            try:
                typed.line(name, LONGEST_FULL_NAME)
                self.group = self.group and typed.line(self.group)
                self.number = number
            except Refused as refused:
                self.fault = self.at(refused.reason, name, **refused.details)


def of(index: int, sheet: ListSheet, blocks: Mapping[int, Sequence[Block]]) -> Iterator[Entry]:
    """Yields at least one entry for each of a sheet's lines.

    `blocks` are by layout, and none where unsettled.
    """
    walk = _Walk(sheet.name)
    for position, line in enumerate(sheet.lines):
        yield from walk.take(f"{index}-{position}", line, blocks.get(line.layout, ()))


def whole_row(key: str, sheet: str, line: ListLine, reason: str) -> Entry:
    return Entry(
        key, sheet, line.row, (line.typed or " ".join(filter(None, line.cells)))[:SHOWN], reason=reason
    )


@dataclass
class _Walk:
    """Reads down one sheet.

    Down one sheet. A title holds until the next, and so does a class that is written only once.
    """

    sheet: str
    titles: dict[int, str] = field(default_factory=dict)  # by place
    groups: dict[int, str] = field(default_factory=dict)  # likewise, from a row of their own
    classes: dict[int, str] = field(default_factory=dict)  # by the place of the numbers
    begun: bool = False  # headings or a student have been seen
    last: int = 0  # seat

    def take(self, key: str, line: ListLine, blocks: Sequence[Block]) -> list[Entry]:
        self.begun |= line.heading
        if line.heading or not blocks:
            return [self._whole(key, line, "headings" if line.heading else "columns")]
        ends = [*(block.start for block in blocks[1:]), len(line.cells)]
        found = [
            (self._entry(f"{key}-{block.number}", line, block, end), block)
            for block, end in zip(blocks, ends, strict=True)
            if line.cell(block.number) or any(map(line.cell, block.name))
        ]
        numbered = any(self._has_seat(entry) for entry, _ in found)
        in_a_class = self.begun and line.cell(blocks[0].school_class) and line.filled > 1
        if not (numbered or in_a_class) and (reason := self._take_title(line)):
            return [self._whole(key, line, reason)]
        for entry, block in found:
            self._decide(entry, line, block)
        if numbered or any(entry.reason is None for entry, _ in found):
            self.begun = True
            return [entry for entry, _ in found]
        return [self._without_a_seat(key, line, found[0][0] if found else None)]

    def _entry(self, key: str, line: ListLine, block: Block, end: int) -> Entry:
        written, name = (
            line.cell(block.number),
            cells.whole_name(list(filter(None, map(line.cell, block.name)))),
        )
        entry = Entry(key, self.sheet, line.row, f"{written} {name}".strip()[:SHOWN], written)
        if block.with_class and (both := cells.class_and_seat(written)):
            entry.school_class, entry.written = both
        entry.name = cells.unpadded(staying := cells.without_leaving(name))
        used = block.number, *block.name, block.school_class, block.group
        remarks = (
            text for at, text in enumerate(line.cells[:end]) if at >= block.start and at not in block.name
        )
        if staying != name or any(map(cells.says_left, remarks)):
            entry.reason = "left"
        for place in used:
            if place is not None and (isinstance(text := line.cell(place), Spoilt) or cells.is_error(text)):
                entry.spoilt = entry.spoilt or (place, text)
        happened = {
            "remark": staying != name,
            "padded": entry.name != staying,
            "divided": line.divided,
            "hidden_rows": line.hidden,
        }
        entry.notes = tuple(note for note, did in happened.items() if did)
        return entry

    def _has_seat(self, entry: Entry) -> bool:
        """Whether the entry begins with a seat number, unlike the titles 802, 801 導師 and 2026 Spring."""
        number = typed.whole_number(entry.written)
        if number is None or cells.is_unit(entry.name):
            return False
        if number < LOWEST_CLASS or number == self.last + 1:
            return True
        return cells.may_be_name(entry.name) and (
            self.begun or (number <= HIGHEST_NUMBER and not cells.class_in(entry.text))
        )

    def _decide(self, entry: Entry, line: ListLine, block: Block) -> None:
        """Says why the entry is no student, if so, and gives it its class and group."""
        if self._has_seat(entry):
            self.last = typed.whole_number(entry.written) or 0
            if cells.is_gap(entry.name) and not entry.spoilt:
                entry.reason, entry.details = entry.reason or "no_name", {"n": self.last}
            elif cells.is_label(entry.name):
                entry.reason = "no_student"
        elif not (self.begun and _lacks_only_a_number(entry, line)):
            entry.reason = entry.reason or "no_number"
        given = cells.label(line.cell(block.school_class))
        own = "" if cells.is_gap(given) else cells.with_year(cells.label(line.cell(block.year)), given)
        if given and entry.reason != "no_number":
            self.classes[block.number] = own
        entry.school_class = own or entry.school_class or self.classes.get(block.number, "")
        place = max(block.number, *block.name) if line.place is None else line.place
        group = _over(self.groups, place) if block.group is None else line.cell(block.group)
        entry.group = "" if cells.is_gap(group) else cells.label(group)
        entry.title = _over(self.titles, place)

    def _whole(self, key: str, line: ListLine, reason: str) -> Entry:
        """Returns an entry for a whole row, with the class that it would join if the teacher ticked it."""
        entry = whole_row(key, self.sheet, line, reason)
        entry.school_class = next(iter(self.classes.values()), "")
        entry.title, entry.group = _over(self.titles, 0), _over(self.groups, 0)
        return entry

    def _without_a_seat(self, key: str, line: ListLine, read: Entry | None) -> Entry:
        """Returns the entry for a row with no seat number.

        A lone name below other students counts as a student.
        """
        if read and line.filled > 1:
            read.written = read.written if any(map(str.isdecimal, read.written)) else ""
            return read
        entry = self._whole(key, line, "no_number")
        entry.name = entry.text if line.filled == 1 else ""
        short = len(entry.text) <= 4 if cells.is_chinese(entry.text) else entry.text.istitle()
        plain = short and entry.text.count(" ") < 3 and not any(map(str.isdecimal, entry.text))
        if self.begun and read and plain and not line.merged and cells.may_be_name(entry.text):
            entry.reason = None
        return entry

    def _take_title(self, line: ListLine) -> str | None:
        """Notes any class or group that the row names for those below. Returns the reason to skip it."""
        row = {0: line.typed} if line.typed else {at: text for at, text in enumerate(line.cells) if text}
        if all(map(cells.is_group, row.values())):
            self.groups = row
            return "group"
        found = {place: name for place, text in row.items() if (name := cells.class_in(text))}
        for place, text in row.items():
            if headings.kind_of(text) == ("class", 0) and place + 1 in row:
                found.pop(place + 1, None)
                found[place] = row[place + 1]
        if line.typed and not found and cells.class_in(first := line.cell(0)) == first:
            found = {0: first}
        if found:
            self.titles, self.groups = found, {}
        return "title" if found else None


def _over(titles: Mapping[int, str], place: int) -> str:
    """Returns the title that stands over a column."""
    places = [left for left in titles if left <= place] or list(titles)[:1]
    return titles[max(places)] if places else ""


def _lacks_only_a_number(entry: Entry, line: ListLine) -> bool:
    """Whether it has a name, and in the number's place nothing or a slip, but no word such as 承辦人."""
    slip = (
        len(entry.written) <= 1 or entry.spoilt or (entry.written[0].isdecimal() and len(entry.written) <= 5)
    )
    return (
        bool(slip)
        and cells.may_be_name(entry.name)
        and len(entry.name) <= LONGEST_FULL_NAME
        and not line.merged
    )
