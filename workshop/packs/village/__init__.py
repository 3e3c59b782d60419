"""Open StarTer Village's box."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from workshop.packs.box import Box
from workshop.packs.village.wording import Wording
from workshop.rules.village.cards import Pack
from workshop.rules.village.game import Village
from workshop.rules.village.paper import Scorekeeper


@cache
def standard_pack() -> Pack:
    folder = files("workshop.content") / "village"
    parts = ("projects.toml", "resources.toml", "events.toml", "tree.toml")
    text = "\n".join((folder / part).read_text(encoding="utf-8") for part in parts)
    return msgspec.convert(tomllib.loads(text), Pack)


BOX = Box("village", Pack, standard_pack, {"phones": Village, "paper": Scorekeeper}, Wording)
