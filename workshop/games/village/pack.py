"""Open StarTer Village's standard cards, and the editions that come with it."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from workshop.language import translations
from workshop.rules.village.cards import CATEGORIES, CategoryName, Edition, Pack


@cache
def standard_pack() -> Pack:
    folder = files("workshop.content") / "village"
    parts = ("projects.toml", "resources.toml", "events.toml", "tree.toml")
    text = "\n".join((folder / part).read_text(encoding="utf-8") for part in parts)
    return msgspec.convert(tomllib.loads(text), Pack)


@cache
def editions() -> dict[str, Pack]:
    """Loads the editions in content/village/editions. A part that a file lacks is the standard pack's."""
    found = (files("workshop.content") / "village" / "editions").iterdir()
    return {
        file.name.removesuffix(".toml"): msgspec.convert(
            msgspec.to_builtins(standard_pack()) | tomllib.loads(file.read_text(encoding="utf-8")), Pack
        )
        for file in sorted(found, key=str)
        if file.name.endswith(".toml") and not file.name.startswith(".")
    }


@cache
def standard_categories() -> tuple[CategoryName, ...]:
    return tuple(CategoryName(id, translations()[f"village.category.{id}"]) for id in CATEGORIES)


def categories_of(pack: Pack) -> tuple[CategoryName, ...]:
    return pack.categories or standard_categories()


def edition_of(pack: Pack) -> Edition:
    return pack.edition[0] if pack.edition else Edition(translations()["village.name"])
