"""Jinja for the three screens."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

import msgspec
from jinja2 import Environment
from jinja2.runtime import Context

from workshop.language import LANGUAGES, WORDS, Language
from workshop.packs.box import Wording
from workshop.packs.shelf import BOXES
from workshop.print import teaching
from workshop.templating import TEMPLATES, environment
from workshop.web.regions import cached, placeholder, region


@lru_cache(maxsize=32)
def wording(language: Language, game: str, pack: object) -> Wording:
    return BOXES[game].wording(pack, WORDS[language])


@cache
def macros(language: Language, game: str, part: str) -> Any:
    """The macros of templates/<game>/<part>.html."""
    return _jinja(language).get_template(f"{game}/{part}.html").module


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class _Context(Context):
    """Jinja's own asks whether each function wants the context, at a tenth of a move's cost. None does."""

    def call(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        named.pop("_block_vars", None)
        named.pop("_loop_vars", None)
        return function(*arguments, **named)


@cache
def _jinja(language: Language) -> Environment:
    jinja = environment(language, icons="/icons")
    jinja.context_class = _Context
    jinja.globals.update(
        {game: import_module(f"workshop.web.games.{game}") for game in BOXES},
        games=tuple(BOXES),
        debriefs={game: import_module(f"workshop.print.debrief.{game}") for game in BOXES},
        languages=LANGUAGES,
        other_language=next(other for other in LANGUAGES if other != language),
        examples=teaching,
        region=region,
        cached=cached,
        placeholder=placeholder,
        has_static=lambda path: (TEMPLATES / "static" / path).exists(),
        macros=lambda game, part: macros(language, game, part),
        wording=lambda game, pack: wording(language, game, pack),
    )
    jinja.filters["json"] = _as_json
    return jinja


def render(language: Language, template: str, /, **context: Any) -> str:
    return _jinja(language).get_template(template).render(context)
