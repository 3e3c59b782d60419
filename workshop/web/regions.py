"""Pages made of named regions, so that a live screen is sent only what changed.

A region is a macro with its arguments, and is drawn again only when they change. So they must be
immutable, and the macro must depend on them alone. It cannot make regions of its own, but may hold the
`placeholder` of another.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import Any

from markupsafe import Markup

PAGE = "page"  # the region that holds all the others
GAME = "game"  # on a phone, the region that holds all that a move can change
SHORTEST_PATCHED = 150  # characters

_PLACEHOLDER = re.compile(r'<div data-region="([^"]+)"></div>')

Macro = Callable[..., str]
Regions = dict[str, tuple[Any, ...]]  # each a macro, and then its arguments
# A region's new HTML, or how much of the old to keep at each end and what goes between.
Update = str | tuple[int, str, int]

NOTHING = (str,)  # a region that is empty for now


class Drawing:
    """Some regions at one moment. Screens that show the same one share the work of drawing it."""

    __slots__ = ("_compared_with", "_updates", "html", "regions")

    def __init__(self, regions: Regions) -> None:
        self.regions = regions
        self.html: dict[str, str] = {}
        self._compared_with: dict[str, str] | None = None
        self._updates: dict[str, Update] = {}

    def since(self, before: "Drawing") -> dict[str, Update]:
        """What a screen that shows `before` must be sent. The first to ask lends its unchanged regions."""
        if before.html is not self._compared_with:
            calls, html, updates = self.regions, self.html or before.html.copy(), {}
            # Few of them have changed, and this finds those without a loop in Python.
            for name in compress(calls, map(ne, calls.values(), map(before.regions.get, calls))):
                if not self.html:
                    macro, *arguments = calls[name]
                    html[name] = str(macro(*arguments))
                if html[name] != (old := before.html.get(name)):
                    updates[name] = _update(old, html[name])
            self.html = html if len(html) == len(calls) else {name: html[name] for name in calls}
            self._compared_with, self._updates = before.html, updates
        return self._updates


_BLANK = Drawing({})


class Screen:
    """What one open page shows."""

    def __init__(self) -> None:
        self.drawings: list[Drawing] = []

    def update(self, *drawings: Drawing) -> dict[str, Update]:
        """Each is compared with the one that it replaces. No two may have a region of the same name."""
        updates: dict[str, Update] = {}
        shown = self.drawings
        if len(shown) != len(drawings):
            shown[:] = [*shown, *[_BLANK] * len(drawings)][: len(drawings)]
        for index, drawing in enumerate(drawings):
            # Most moves leave most seats as they were.
            if drawing is not shown[index] and drawing.regions != shown[index].regions:
                updates |= drawing.since(shown[index])
                shown[index] = drawing
        return updates

    def whole(self, name: str = PAGE) -> str:
        """With every region in place, as the page first arrives."""
        html = next(drawing.html[name] for drawing in self.drawings if name in drawing.html)
        return _PLACEHOLDER.sub(lambda m: f'<div data-region="{m[1]}">{self.whole(m[1])}</div>', html)


_made: ContextVar[Regions] = ContextVar("regions")


@lru_cache(maxsize=256)
def placeholder(name: str) -> Markup:
    return Markup('<div data-region="{}"></div>').format(name)


def region(name: str, *call: Any) -> Markup:
    """In a template: `{{ region("hand", macro, argument, …) }}`."""
    _made.get()[name] = call
    return placeholder(name)


def regions_of(name: str, render: Callable[[], str]) -> Regions:
    """What a template renders, under this name, and the regions that it made."""
    regions: Regions = {}
    token = _made.set(regions)
    try:
        return {name: (str, render())} | regions
    finally:
        _made.reset(token)


@lru_cache(maxsize=4096)
def cached(macro: Macro, *arguments: object) -> str:
    """For what is drawn alike again and again, at several seats or on later turns."""
    return macro(*arguments)


def _update(old: str | None, new: str) -> Update:
    return new if old is None or len(new) < SHORTEST_PATCHED else patch(old, new)


@lru_cache(maxsize=64)
def patch(old: str, new: str) -> tuple[int, str, int]:
    """Lengths count code points."""
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    return start, new[start : len(new) - end], end


def _shared_start(one: str, other: str) -> int:
    # By halves, since comparing character by character is slow in Python.
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one.startswith(other[low:middle], low) else (low, middle - 1)
    return low
