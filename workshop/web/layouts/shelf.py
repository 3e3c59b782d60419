"""Each game's layout."""

from collections.abc import Callable
from functools import cache

from workshop.language import Language
from workshop.packs.box import Mode
from workshop.web.layouts.expedition import CardTable
from workshop.web.layouts.layout import Layout, Scorekeeper
from workshop.web.layouts.village import Board

_ON_PHONES: dict[str, Callable[[Language], Layout]] = {"village": Board, "expedition": CardTable}


@cache
def layout(language: Language, game: str, mode: Mode) -> Layout:
    return Scorekeeper(language, game) if mode == "paper" else _ON_PHONES[game](language)
