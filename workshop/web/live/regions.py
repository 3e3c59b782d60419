"""Draws a page's regions, and works out what a live screen must be sent."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from workshop.box.regions import Region, Regions, placeholder
from workshop.templating import Macro, cached, cleared_with_the_rest

PAGE = "page"  # the region that holds all the others
SHORTEST_PATCHED = 150  # characters

_PLACEHOLDER = re.compile(r'<div data-region="([^"]+)"></div>')


class Patch(NamedTuple):
    """How many code points of the old HTML to keep at each end, and what goes between."""

    start: int
    middle: str
    end: int


Update = str | Patch


class Screen:
    """What one open page shows."""

    def __init__(self) -> None:
        self._regions: Regions = {}
        self._html: dict[str, str] = {}

    def update(self, regions: Regions) -> dict[str, Update]:
        """Returns what the page must be sent to show these regions. Its others stay as they are."""
        updates: dict[str, Update] = {}
        for name, new in regions.items():
            if new != self._regions.get(name):
                old = self._html.get(name)
                html = str(new if isinstance(new, str) else cached(new.macro, *new.arguments))
                self._regions[name], self._html[name] = new, html
                if html != old:
                    updates[name] = html if old is None or len(html) < SHORTEST_PATCHED else patch(old, html)
        return updates

    def replace(self, regions: Regions) -> dict[str, Update]:
        """Returns updates as `update` does, and forgets the regions that are not among these."""
        for name in self._regions.keys() - regions.keys():
            del self._regions[name], self._html[name]
        return self.update(regions)

    def whole(self, name: str = PAGE) -> str:
        """Returns a region's HTML with every region inside it in place, as the page first arrives."""
        return _PLACEHOLDER.sub(
            lambda found: f'<div data-region="{found[1]}">{self.whole(found[1])}</div>', self._html[name]
        )


_made: ContextVar[Regions] = ContextVar("regions")


def place_region(name: str, macro: Macro, *arguments: object) -> Markup:
    """Places a region in a template: `{{ region("hand", macro, argument, …) }}`."""
    _made.get()[name] = Region(macro, arguments)
    return placeholder(name)


def regions_of(name: str, render: Callable[[], str]) -> Regions:
    """Renders a template, and returns its HTML under this name, with the regions that it made."""
    regions: Regions = {}
    token = _made.set(regions)
    try:
        return {name: render(), **regions}
    finally:
        _made.reset(token)


@cleared_with_the_rest
@lru_cache(maxsize=64)  # a table's phones all need the same one
def patch(old: str, new: str) -> Patch:
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    return Patch(start, new[start : len(new) - end], end)


def _shared_start(one: str, other: str) -> int:
    """Counts the characters that two texts share at their start, in strides and then letter by letter."""
    length, most = 0, min(len(one), len(other))
    for stride in (64, 8, 1):
        while length + stride <= most and one[length : length + stride] == other[length : length + stride]:
            length += stride
    return length
