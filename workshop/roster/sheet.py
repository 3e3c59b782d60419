"""What has been found in one sheet, from the top down. A title holds until the next."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from workshop.lesson import typed
from workshop.lesson.classes import HIGHEST_NUMBER, LONGEST_FULL_NAME
from workshop.packs.faults import Cell, Fault
from workshop.packs.grids import Grid, letters
from workshop.roster import cells, headings

Filled = dict[int, str]  # a row's cells, by place


class Row(NamedTuple):
    """A student, with what the sheet says of their class: in a column, or in a title."""

    number: int
    name: str
    group: str | None
    school_class: str
    title: str
    row: int


@dataclass
class Sheet:
    grid: Grid
    students: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    notes: list[Fault] = field(default_factory=list)
    has_headings: bool = False
    titles: Filled = field(default_factory=dict)  # the classes that the latest title names
    group: str = ""  # from a row of its own
    spellings: dict[str, str] = field(default_factory=dict)  # of groups

    def filled(self, row: int) -> Filled:
        """A cell that is merged across counts once."""
        texts = enumerate(self.grid.rows[row])
        return {place: text for place, text in texts if text and self.grid.source(row, place)[1] == place}

    def at(
        self, row: int, reason: str, value: str = "", place: int | None = None, **details: object
    ) -> Fault:
        column = None if place is None else letters(place)
        return Fault(reason, details, cell=Cell(self.grid.name, row, column, value[:60] or None))

    def take_title(self, row: Filled) -> bool:
        """Whether the row names a class or a group for the rows below."""
        if len(row) == 1 and cells.is_group(text := next(iter(row.values()))):
            self.group = text
            return True
        found = {place: name for place, text in row.items() if (name := cells.class_in(text))}
        for place, text in row.items():
            if headings.kind_of(text) == ("class", 0) and place + 1 in row:
                found.pop(place + 1, None)
                found[place] = row[place + 1]
        if found:
            self.titles, self.group = found, ""
        return bool(found)

    def title_over(self, place: int) -> str:
        places = [left for left in self.titles if left <= place] or list(self.titles)[:1]
        return self.titles[max(places)] if places else ""

    def take_text(self, row: int, text: str, *, may_be_student: bool) -> None:
        """A row that is one text, with no number."""
        if cells.is_summary(text) or cells.is_gap(text) or cells.is_title(text):
            return
        if may_be_student and len(text) <= LONGEST_FULL_NAME:
            self.faults.append(self.at(row, "roster.no_number", text))
        else:
            self.notes.append(self.at(row, "roster.note.unused", text))

    def take_student(
        self, row: int, written: str, name: str, group: str, school_class: str, title: str
    ) -> None:
        number = typed.whole_number(written) or 0
        if cells.is_gap(name):
            self.notes.append(self.at(row, "roster.note.gap", n=number))
        elif not 1 <= number <= HIGHEST_NUMBER:
            self.faults.append(self.at(row, "roster.bad_number", written, most=HIGHEST_NUMBER))
        elif lost := [text for text in (name, group, school_class) if re.search("[?\ufffd]", text)]:
            self.faults.append(self.at(row, "roster.lost_character", lost[0]))
        elif not cells.has_letters(name):
            self.faults.append(self.at(row, "roster.not_a_name", name))
        else:
            name = typed.line(name, LONGEST_FULL_NAME)
            kept = None if cells.is_gap(group) else self._spelt(typed.line(cells.label(group)))
            self.students.append(Row(number, name, kept, school_class, title, row))
            if row in self.grid.hidden_rows:
                self.notes.append(self.at(row, "roster.note.hidden_row", name))

    def _spelt(self, group: str) -> str:
        """As it first was, so that Red and RED are one group."""
        return self.spellings.setdefault(group.casefold().replace(" ", "").lstrip("0"), group)
