"""What is wrong with a pack. A teacher is told of every fault at once, so that one pass mends them all."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from workshop.language import WORDS, Words
from workshop.rules.refusal import Refused
from workshop.rules.text import Text


@dataclass(frozen=True)
class Cell:
    """Where a fault is, in the file's own words. A CSV file's one sheet is named after its cards."""

    sheet: str | Text
    row: int | None = None
    column: str | None = None
    value: str | None = None
    merged: str | None = None  # as in A2:A5


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a file. `reason` is a translation's key, which `details` fill.

    `part`, `index` and `field` say where in the pack it is, and `cell` where in the spreadsheet.
    A note, which stops nothing, has the same form.
    """

    reason: str
    details: Mapping[str, object] = field(default_factory=dict)
    part: str | None = None
    index: int | None = None
    field: str | None = None
    cell: Cell | None = None

    def problem(self, words: Words) -> str:
        return words(self.reason, **self.details)

    def place(self, words: Words) -> str:
        if self.cell is None:
            index = "" if self.index is None else f"[{self.index}]"
            return ".".join(filter(None, [(self.part or "") + index, self.field]))
        named = {
            "pack.at.sheet": self.cell.sheet,
            "pack.at.row": self.cell.row,
            "pack.at.column": self.cell.column,
            "pack.at.merged": self.cell.merged,
            "pack.at.value": self.cell.value,
        }
        return words("pack.at.comma").join(words(key, it=it) for key, it in named.items() if it)

    def line(self, words: Words) -> str:
        place, problem = self.place(words), self.problem(words)
        return words("pack.at.line", place=place, problem=problem) if place else problem


def runs(numbers: Iterable[int]) -> list[str]:
    """Joins consecutive numbers into ranges: 2, 3, 4 and 9 become `2–4` and `9`."""
    found = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in found]


def refusal(faults: Sequence[Fault], source: str | Text) -> Refused:
    """Returns a refusal that lists the faults one a line, and carries them as `faults`."""
    zh, en = ("\n".join(f"- {fault.line(WORDS[to])}" for fault in faults) for to in ("zh-Hant", "en"))
    return Refused("pack.faults", source=source, n=len(faults), lines=Text(zh=zh, en=en), faults=faults)


def refuse(faults: Iterable[Fault], source: str | Text) -> None:
    if found := tuple(faults):
        raise refusal(found, source)
