"""Pages made of named regions, so that a live screen is sent only what changed.

A template writes `{{ region("hand", macro, arg, …) }}`. The macro must depend on its arguments
alone, and they must be hashable: what a table shares is then rendered once, not once a seat.
A region's macro cannot make regions of its own; one that is drawn `together` can.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, TypeVar, cast

from markupsafe import Markup

FRAME = "page"  # holds all the others
SHORTEST_PATCHED = 300  # characters

_PLACEHOLDER = re.compile(r'<div data-region="([^"]+)"></div>')

T = TypeVar("T")
Macro = Callable[..., str]
# A region's new HTML, or how much of the old to keep at each end and what goes between.
Update = str | tuple[int, str, int]


class Screen:
    """What one open page shows."""

    def __init__(self) -> None:
        self.calls: dict[str, tuple[Macro, tuple[object, ...], str, Markup]] = {}
        self._shown: dict[str, str] = {}
        self.drawn: dict[str, str] = {}

    def update(self, draw: dict[str, Callable[[], str] | None]) -> dict[str, Update]:
        """Draws the outer regions, which make the rest, and gives what changed. None keeps one as it is."""
        token = _screen.set(self)
        try:
            self.drawn = {}
            for name, render in draw.items():
                self.drawn[name] = str(render()) if render else self._shown[name]
        finally:
            _screen.reset(token)
        before, self._shown = self._shown, self.drawn
        if len(self.calls) > len(self._shown):
            self.calls = {name: call for name, call in self.calls.items() if name in self._shown}
        return {name: _update(before.get(name), html) for name, html in self._shown.items() - before.items()}

    def whole(self, name: str = FRAME) -> str:
        """With every region in place, as the page first arrives."""
        return _PLACEHOLDER.sub(
            lambda m: f'<div data-region="{m[1]}">{self.whole(m[1])}</div>', self._shown[name]
        )


_screen: ContextVar[Screen] = ContextVar("screen")


@lru_cache(maxsize=4096)
def _run(macro: Macro, arguments: tuple[object, ...]) -> str:
    return str(macro(*arguments))


@lru_cache(maxsize=256)
def placeholder(name: str) -> Markup:
    return Markup('<div data-region="{}"></div>').format(name)


def region(name: str, macro: Macro, *arguments: object) -> Markup:
    """Every move runs this a hundred times, mostly to find that nothing changed."""
    screen = _screen.get()
    call = screen.calls.get(name)
    if call is None or call[1] != arguments or call[0] is not macro:
        call = screen.calls[name] = macro, arguments, _run(macro, arguments), placeholder(name)
    screen.drawn[name] = call[2]
    return call[3]


_last_drawn: dict[object, tuple[object, Any, dict[str, str]]] = {}


def together(draw: Callable[[Any], T], scene: object) -> T:
    """Draws what a table sees alike, regions and all, once for its phones, which wake one after another."""
    screen, last = _screen.get(), _last_drawn.get(draw)
    if last is None or last[0] is not scene:
        outer, screen.drawn = screen.drawn, {}
        last = _last_drawn[draw] = scene, draw(scene), screen.drawn
        screen.drawn = outer
    screen.drawn.update(last[2])
    return cast(T, last[1])


@lru_cache(maxsize=2048)
def cached(macro: Macro, *arguments: object) -> str:
    """For a costly part of a region that changes far less often than the rest of it."""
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
