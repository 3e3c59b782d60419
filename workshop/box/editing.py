"""What the card editor needs to know of a column, beyond what a workbook does."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from workshop.rules.text import Text


class Number(NamedTuple):
    """A number that goes with an item of a list. `title` is a translation's key."""

    title: str
    allowed: range
    usual: int


class Option(NamedTuple):
    name: Text
    icon: str = ""
    numbers: tuple[Number, ...] = ()


@dataclass(frozen=True)
class Editing:
    """How the editor shows a column. By default it is a text, a number or a choice, as its `Column` says."""

    # The editor fills it in and does not show it: a new id, or the card's place in its sheet, from 1.
    filled: Literal["id", "place"] | None = None
    # From a pack, what a list may hold, by id.
    options: Callable[[Any], Mapping[str, Option]] | None = None
    # For a list of options. From a card, each one's id and numbers. The reader must take `id 4/9; id`.
    items: Callable[[Any], Iterable[tuple[object, ...]]] | None = None
    # Another column, and those of its choices with which this one is used.
    only_for: tuple[str, Collection[str]] | None = None
