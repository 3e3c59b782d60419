"""The box of "Any tabletop game"."""

from workshop.box import Box
from workshop.box.kit import KitFormat
from workshop.box.workbook import WorkbookFormat
from workshop.games.scoreboard.pack import standard_pack
from workshop.games.scoreboard.wording import Wording
from workshop.rules.scoreboard.cards import Pack
from workshop.rules.scoreboard.game import Scoreboard


def _workbook() -> WorkbookFormat[Pack]:
    from workshop.games.scoreboard.workbook import WORKBOOK

    return WORKBOOK


def _kit() -> KitFormat[Pack]:
    from workshop.games.scoreboard.kit import KIT

    return KIT


BOX = Box(
    name="scoreboard",
    picture="scoreboard-dice",
    pack_type=Pack,
    standard_pack=standard_pack,
    rules={"paper": Scoreboard},
    wording=Wording,
    workbook=_workbook,
    kit=_kit,
)
