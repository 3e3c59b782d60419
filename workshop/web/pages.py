"""Pages made of named regions, so that a live screen is sent only what changed.

A template writes `{{ region("hand", macro, arg, …) }}`. The macro must depend on its arguments
alone, and they must be hashable: what a table shares is then rendered once, not once a seat.
Regions do not nest.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from workshop.language import LANGUAGES, WORDS, Language
from workshop.packs.box import Wording
from workshop.packs.shelf import BOXES
from workshop.print import teaching
from workshop.templating import TEMPLATES, environment

FRAME = "page"  # the region that holds all the others

_Call = tuple[Callable[..., str], tuple[object, ...]]
_PLACEHOLDER = re.compile(r'<div data-region="([\w-]+)"></div>')


class Screen:
    """What one open page shows."""

    def __init__(self) -> None:
        self._shown: dict[str, tuple[_Call | None, str]] = {}
        self._next: dict[str, tuple[_Call | None, str]] = {}

    def update(self, language: Language, template: str, context: dict[str, Any]) -> dict[str, str]:
        """Renders the page again, and gives the regions that changed."""
        token = _screen.set(self)
        try:
            self._next = {}
            self._next[FRAME] = None, render(language, template, **context)
        finally:
            _screen.reset(token)
        before, self._shown = self._shown, self._next
        return {
            name: html
            for name, (_, html) in self._shown.items()
            if name not in before or before[name][1] != html
        }

    def fill(self, name: str, call: _Call) -> None:
        shown = self._shown.get(name)
        self._next[name] = shown if shown and shown[0] == call else (call, _run(*call))


_screen: ContextVar[Screen] = ContextVar("screen")


@lru_cache(maxsize=512)
def _run(macro: Callable[..., str], arguments: tuple[object, ...]) -> str:
    return str(macro(*arguments))


@cache
def _placeholder(name: str) -> Markup:
    return Markup('<div data-region="{}"></div>').format(name)


def _region(name: str, macro: Callable[..., str], *arguments: object) -> Markup:
    _screen.get().fill(name, (macro, arguments))
    return _placeholder(name)


def whole(language: Language, template: str, context: dict[str, Any]) -> Markup:
    """A live page as it first arrives, with every region in place."""
    regions = Screen().update(language, template, context)
    return Markup(
        _PLACEHOLDER.sub(lambda m: f'<div data-region="{m[1]}">{regions[m[1]]}</div>', regions[FRAME])
    )


@lru_cache(maxsize=32)
def wording(language: Language, game: str, pack: object) -> Wording:
    return BOXES[game].wording(pack, WORDS[language])


@cache
def macros(language: Language, game: str, part: str) -> Any:
    """The macros of templates/<game>/<part>.html."""
    return _jinja(language).get_template(f"{game}/{part}.html").module


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@cache
def _jinja(language: Language) -> Environment:
    jinja = environment(language, icons="/icons")
    jinja.globals.update(
        {game: import_module(f"workshop.web.games.{game}") for game in BOXES},
        games=tuple(BOXES),
        debriefs={game: import_module(f"workshop.print.debrief.{game}") for game in BOXES},
        languages=LANGUAGES,
        other_language=next(other for other in LANGUAGES if other != language),
        examples=teaching,
        region=_region,
        has_static=lambda path: (TEMPLATES / "static" / path).exists(),
        macros=lambda game, part: macros(language, game, part),
        wording=lambda game, pack: wording(language, game, pack),
    )
    jinja.filters["json"] = _as_json
    return jinja


def render(language: Language, template: str, /, **context: Any) -> str:
    return _jinja(language).get_template(template).render(context)
