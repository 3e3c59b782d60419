"""Star Expedition's standard missions."""

from functools import cache
from importlib.resources import files

import msgspec

from workshop.rules.expedition.missions import Pack


@cache
def standard_pack() -> Pack:
    file = files("workshop.content") / "expedition" / "missions.toml"
    return msgspec.toml.decode(file.read_bytes(), type=Pack)
