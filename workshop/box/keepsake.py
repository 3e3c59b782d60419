"""A game's part of a student's take-home page."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from workshop.language import Words
from workshop.results import Entrant, GameResults


class KeepsakeItem(Struct, frozen=True):
    """Something that the student worked on, in one language."""

    picture: str  # an icon's name
    title: str
    notes: tuple[str, ...]  # what they did, and how it ended
    story: str = ""
    first_step: str = ""
    link: str = ""
    href: str | None = None  # only for a link that is a web address


class Keepsake(Struct, frozen=True):
    """What one game leaves a student with. It is headed by `<game>.take_home.title`."""

    entries: tuple[KeepsakeItem, ...]
    helped: tuple[str, ...]  # seats' names, as the results give them
    helped_by: tuple[str, ...]
    last_word: str = ""


Played = Sequence[tuple[GameResults, Entrant]]  # games, each with the student in it
KeepsakeMaker = Callable[[Played, Any, Words], Keepsake]  # also given the pack
