"""Pages made of named regions, so that a live screen is sent only what changed.

A template writes `{{ region("hand", macro, arg, …) }}`. The macro must depend on its arguments
alone, and they must be hashable: what a table shares is then rendered once, not once a seat.
A region's macro cannot make regions of its own.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache

from markupsafe import Markup

FRAME = "page"  # holds all the others
SHORTEST_PATCHED = 300  # characters

_PLACEHOLDER = re.compile(r'<div data-region="([^"]+)"></div>')

Macro = Callable[..., str]
# A region's new HTML, or how much of the old to keep at each end and what goes between.
Update = str | tuple[int, str, int]


class Screen:
    """What one open page shows."""

    def __init__(self) -> None:
        self._calls: dict[str, tuple[Macro, tuple[object, ...], str]] = {}
        self._shown: dict[str, str] = {}
        self._next: dict[str, str] = {}

    def update(self, draw: dict[str, Callable[[], str] | None]) -> dict[str, Update]:
        """Draws the outer regions, which make the rest, and gives what changed. None keeps one as it is."""
        token = _screen.set(self)
        try:
            self._next = {}
            for name, render in draw.items():
                self._next[name] = str(render()) if render else self._shown[name]
        finally:
            _screen.reset(token)
        before, self._shown = self._shown, self._next
        if len(self._calls) > len(self._shown):
            self._calls = {name: call for name, call in self._calls.items() if name in self._shown}
        return {
            name: _update(old, html)
            for name, html in self._shown.items()
            if (old := before.get(name)) != html
        }

    def fill(self, name: str, macro: Macro, arguments: tuple[object, ...]) -> None:
        call = self._calls.get(name)
        if call is None or call[0] is not macro or call[1] != arguments:
            call = self._calls[name] = macro, arguments, _run(macro, arguments)
        self._next[name] = call[2]

    def whole(self, name: str = FRAME) -> str:
        """With every region in place, as the page first arrives."""
        return _PLACEHOLDER.sub(
            lambda m: f'<div data-region="{m[1]}">{self.whole(m[1])}</div>', self._shown[name]
        )


_screen: ContextVar[Screen] = ContextVar("screen")


@lru_cache(maxsize=512)
def _run(macro: Macro, arguments: tuple[object, ...]) -> str:
    return str(macro(*arguments))


@lru_cache(maxsize=1024)
def placeholder(name: str) -> Markup:
    return Markup('<div data-region="{}"></div>').format(name)


def region(name: str, macro: Macro, *arguments: object) -> Markup:
    _screen.get().fill(name, macro, arguments)
    return placeholder(name)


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
