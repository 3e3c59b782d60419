"""The sample events, which stand until a teacher uploads her own."""

from functools import cache
from importlib.resources import files

import msgspec

from workshop.rules.scoreboard.cards import Pack


@cache
def standard_pack() -> Pack:
    file = files("workshop.content") / "scoreboard" / "events.toml"
    return msgspec.toml.decode(file.read_bytes(), type=Pack)
