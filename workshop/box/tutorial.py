"""A game's tutorial: a record in content/<game>/tutorial.json, and its prompts in tutorial.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct


class Prompt(Struct, frozen=True, forbid_unknown_fields=True):
    """One instruction in a tutorial.

    Its words are `<game>.tutorial.<name>.text`, and `.wrong` answers a legal move that is another one.
    """

    name: str
    after: int  # how many of the record's moves have been made when it appears
    points_at: tuple[str, ...] = ()  # CSS selectors, of which the first that is on the screen counts
    pause: bool = False  # it asks for no move, and the others wait until it has been read


class Tutorial(Struct, frozen=True, forbid_unknown_fields=True):
    record: dict[str, Any]  # the learner makes seat 0's moves
    prompts: tuple[Prompt, ...]
    closers: tuple[str, ...] = ()  # selectors of the buttons that put away whatever covers the table
    level: int = 0  # the record's, in a campaign
    timers: tuple[str, ...] = ()  # those that still run, here and in a game against bots


@cache
def read_tutorial(game: str) -> Tutorial:
    folder = files("workshop.content") / game
    fields = tomllib.loads((folder / "tutorial.toml").read_text(encoding="utf-8"))
    record = msgspec.json.decode((folder / "tutorial.json").read_bytes())
    return msgspec.convert(fields | {"record": record}, Tutorial)
