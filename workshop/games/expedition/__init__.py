"""Star Expedition's box."""

from collections.abc import Callable
from functools import partial
from types import ModuleType

from workshop.box import Box
from workshop.box.bots import Bots, Solver
from workshop.box.keepsake import KeepsakeMaker
from workshop.box.kit import KitFormat
from workshop.box.layout import Layout
from workshop.box.tutorial import read_tutorial
from workshop.box.workbook import WorkbookFormat
from workshop.games.expedition.feats import FEATS
from workshop.games.expedition.pack import standard_pack
from workshop.games.expedition.participation import PARTICIPATION
from workshop.games.expedition.wording import ExpeditionWording
from workshop.results import LessonResults
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.missions import Pack
from workshop.rules.expedition.paper import PaperExpedition


def _workbook() -> WorkbookFormat[Pack]:
    from workshop.games.expedition.workbook import WORKBOOK

    return WORKBOOK


def _screens() -> ModuleType:
    from workshop.games.expedition import screens

    return screens


def _layout() -> type[Layout]:
    from workshop.games.expedition.layout import CardTable

    return CardTable


def _bots() -> Bots:
    from workshop.games.expedition.bots.study import BOTS

    return BOTS


def _solver() -> Solver:
    from workshop.games.expedition.solver import SOLVER

    return SOLVER


def _kit() -> KitFormat[Pack]:
    from workshop.games.expedition.kit import KIT

    return KIT


def _rulebook() -> Callable[[Pack], object]:
    from workshop.games.expedition.rulebook import rulebook_facts

    return rulebook_facts


def _debrief() -> Callable[[LessonResults], object]:
    from workshop.games.expedition.debrief import debrief

    return debrief


def _keepsake() -> KeepsakeMaker:
    from workshop.games.expedition.keepsake import keepsake

    return keepsake


BOX = Box(
    name="expedition",
    order=2,
    picture="voyage",
    pack_type=Pack,
    standard_pack=standard_pack,
    rules={"phones": Expedition, "paper": PaperExpedition},
    wording=ExpeditionWording,
    feats=FEATS,
    participation=PARTICIPATION,
    workbook=_workbook,
    screens=_screens,
    layout=_layout,
    bots=_bots,
    solver=_solver,
    tutorial=partial(read_tutorial, "expedition"),
    kit=_kit,
    rulebook=_rulebook,
    debrief=_debrief,
    keepsake=_keepsake,
)
