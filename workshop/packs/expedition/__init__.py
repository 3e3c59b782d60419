"""Star Expedition's box."""

from functools import cache
from importlib.resources import files

import msgspec

from workshop.packs.box import Box
from workshop.packs.expedition.wording import ExpeditionWording
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.missions import Pack
from workshop.rules.expedition.paper import PaperExpedition


@cache
def standard_pack() -> Pack:
    file = files("workshop.content") / "expedition" / "missions.toml"
    return msgspec.toml.decode(file.read_bytes(), type=Pack)


BOX = Box(
    name="expedition",
    pack_type=Pack,
    standard_pack=standard_pack,
    rules={"phones": Expedition, "paper": PaperExpedition},
    wording=ExpeditionWording,
)
