"""Open StarTer Village's standard cards."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from workshop.rules.village.cards import Pack


@cache
def standard_pack() -> Pack:
    folder = files("workshop.content") / "village"
    parts = ("projects.toml", "resources.toml", "events.toml", "tree.toml")
    text = "\n".join((folder / part).read_text(encoding="utf-8") for part in parts)
    return msgspec.convert(tomllib.loads(text), Pack)
