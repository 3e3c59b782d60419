"""The named parts of a live page.

A region is a macro with its arguments, and is drawn again only when they change. So they must be
immutable, and the macro must depend on them alone. It cannot make regions of its own, but may hold the
`placeholder` of another.
"""

from collections.abc import Callable
from html import escape

from markupsafe import Markup
from msgspec import Struct

GAME = "game"  # on a phone, the region that holds all that a move can change


class Region(Struct, frozen=True):
    macro: Callable[..., str]
    arguments: tuple[object, ...]


Regions = dict[str, Region | str]  # by name; a string is HTML that needs no drawing


def region(macro: Callable[..., str], *arguments: object) -> Region:
    return Region(macro, arguments)


def placeholder(name: str) -> Markup:
    return Markup(f'<div data-region="{escape(name)}"></div>')
