"""The box of "Any tabletop game"."""

from typing import TYPE_CHECKING

from workshop.box import Box
from workshop.games.scoreboard.pack import standard_pack
from workshop.games.scoreboard.wording import Wording
from workshop.rules.scoreboard.cards import Pack
from workshop.rules.scoreboard.game import Scoreboard

if TYPE_CHECKING:
    from workshop.packs.workbook_format import WorkbookFormat
    from workshop.print.kit import KitFormat


def _workbook() -> "WorkbookFormat[Pack]":
    from workshop.games.scoreboard.workbook import WORKBOOK

    return WORKBOOK


def _kit() -> "KitFormat[Pack]":
    from workshop.games.scoreboard.kit import KIT

    return KIT


BOX = Box(
    name="scoreboard",
    pack_type=Pack,
    standard_pack=standard_pack,
    rules={"paper": Scoreboard},
    wording=Wording,
    workbook=_workbook,
    kit=_kit,
)
