"""Checks that any game's cards must pass, whether a spreadsheet or a record brings them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from workshop.box.columns import MAX_TEXT
from workshop.box.faults import Fault
from workshop.rules.text import Text

MAX_CARDS = 1000
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")


@dataclass(frozen=True)
class Place:
    """One card's place in a pack."""

    part: str
    index: int

    def fault(self, field: str, reason: str, /, **details: object) -> Fault:
        return Fault(reason, details, self.part, self.index, field)

    def within(self, field: str, number: int, allowed: range) -> Iterator[Fault]:
        if number not in allowed:
            yield self.fault(field, "pack.cell.range", least=allowed[0], most=allowed[-1])

    def name(self, name: Text) -> Iterator[Fault]:
        if not (name.zh.strip() and name.en.strip()):
            yield self.fault("name", "pack.cell.no_name")
        yield from self.text("name", name)

    def text(self, field: str, text: Text) -> Iterator[Fault]:
        # Words that serve both languages are one cell, and so one fault.
        for typed, column in {text.en: f"{field}_en", text.zh: f"{field}_zh"}.items():
            yield from self.cell(column, typed)

    def cell(self, column: str, typed: str) -> Iterator[Fault]:
        if len(typed) > MAX_TEXT:
            yield self.fault(column, "pack.cell.too_long", most=MAX_TEXT)
        elif found := UNPRINTABLE.search(typed):
            yield self.fault(column, "pack.cell.unprintable", code=ord(found[0]))


def too_many(cards: int) -> Iterator[Fault]:
    if cards > MAX_CARDS:
        yield Fault("pack.too_many_cards", {"n": cards, "most": MAX_CARDS})
