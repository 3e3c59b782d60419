"""Reading one card's cells."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from workshop.box.columns import MAX_TEXT, Vocabulary
from workshop.box.faults import Cell, Fault
from workshop.packs.checks import UNPRINTABLE
from workshop.packs.grids import Spoilt
from workshop.rules.text import Text

if TYPE_CHECKING:
    from workshop.packs.worksheet import CardWorksheet

# Not three decimals, since `1,000` and `1.000` may each be one or a thousand.
NUMBER = re.compile(r"'?([+-]?\d{1,9}(?:[.,]\d\d?)?(?:e[+-]?\d\d?)?)")
SHOWN = 80  # characters of a value that a fault quotes


def plain(typed: str) -> str:
    """Converts full-width letters, digits and punctuation to their plain forms, in lower case."""
    return unicodedata.normalize("NFKC", typed).lower()


def whole_number(typed: str) -> int | None:
    match = NUMBER.fullmatch(plain(typed))
    number = float(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None


def shown(value: str) -> str:
    return UNPRINTABLE.sub("?", value[:SHOWN]) + ("…" if len(value) > SHOWN else "")


@dataclass
class WorksheetRow:
    """The `CardRow` for one row of a worksheet."""

    sheet: "CardWorksheet"
    number: int
    cells: Mapping[str, str]
    unread: set[str] = field(default_factory=set)

    def cell(self, column: str) -> Cell:
        """Returns where a column's cell is. For a text, that is the cell that really gave the words."""
        stem = column.removesuffix("_zh").removesuffix("_en")
        family = [name for name in (column, stem, f"{stem}_zh", f"{stem}_en") if name in self.cells]
        column = next(filter(self.cells.get, family), family[0] if family else column)
        return self.sheet.cell(self.number, column)

    def fault(self, column: str, reason: str, /, **details: object) -> None:
        self.sheet.faults.append(Fault(reason, details, cell=self.cell(column)))

    def note(self, column: str, reason: str) -> None:
        self.sheet.notes.append(Fault(reason, cell=self.cell(column)))

    def give_up(self, column: str, reason: str, /, **details: object) -> None:
        if column not in self.unread:
            self.unread.add(column)
            self.fault(column, reason, **details)

    def typed(self, column: str) -> str:
        value = self.cells.get(column, "")
        if isinstance(value, Spoilt):
            self.give_up(column, value.reason)
        elif len(value) > MAX_TEXT:
            self.give_up(column, "pack.cell.too_long", most=MAX_TEXT)
        return value[:MAX_TEXT]

    def text(self, name: str) -> Text:
        zh, en, either = (self.typed(name + suffix) for suffix in ("_zh", "_en", ""))
        if zh and en and either not in ("", zh, en):
            self.note(name, "pack.note.third_text")
        return Text(zh=zh or either or en, en=en or either or zh)

    def has_text(self, name: str) -> bool:
        return any(name + suffix in self.cells for suffix in ("_zh", "_en", ""))

    def whole(self, column: str, *, blank: int | None = None, stand_in: int = 0) -> int:
        typed = self.typed(column)
        if (number := whole_number(typed)) is not None:
            return number
        if not typed and blank is not None:
            return blank
        self.give_up(column, "pack.cell.not_whole")
        return stand_in

    def choice(self, column: str, among: Vocabulary, *, required: bool = False) -> str | None:
        typed = self.typed(column)
        found = among.find(typed)
        if found is None and (typed or required):
            self.give_up(column, "pack.cell.not_a_choice", choices=list(among.names.values()))
        return found
