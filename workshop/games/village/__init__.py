"""Open StarTer Village's box."""

from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from types import ModuleType

from workshop.box import Box, CommandOption
from workshop.box.bots import Bots
from workshop.box.keepsake import KeepsakeMaker
from workshop.box.kit import KitFormat
from workshop.box.layout import Layout
from workshop.box.making import Making
from workshop.box.tutorial import read_tutorial
from workshop.box.workbook import WorkbookFormat
from workshop.games.village.feats import FEATS
from workshop.games.village.pack import editions, standard_pack
from workshop.games.village.participation import PARTICIPATION
from workshop.games.village.renaming import renaming
from workshop.games.village.wanted import topic_met, topics
from workshop.games.village.wording import Wording
from workshop.results import LessonResults
from workshop.rules.village.cards import Pack
from workshop.rules.village.game import Village
from workshop.rules.village.paper import Scorekeeper


def _workbook() -> WorkbookFormat[Pack]:
    from workshop.games.village.workbook import WORKBOOK

    return WORKBOOK


def _images(pack: Pack) -> Mapping[str, bytes]:
    from workshop.games.village.pictures import images

    return images(pack)


def _tutorial_cards(pack: Pack) -> Pack:
    from workshop.games.village.tutorial_cards import tutorial_cards

    return tutorial_cards(pack)


def _screens() -> ModuleType:
    from workshop.games.village import screens

    return screens


def _layout() -> type[Layout]:
    from workshop.games.village.layout import Board

    return Board


def _bots() -> Bots:
    from workshop.games.village.bots.study import BOTS

    return BOTS


def _kit() -> KitFormat[Pack]:
    from workshop.games.village.kit import KIT

    return KIT


def _rulebook() -> Callable[[Pack], object]:
    from workshop.games.village.rulebook import rulebook_facts

    return rulebook_facts


def _debrief() -> Callable[[LessonResults], object]:
    from workshop.games.village.debrief import debrief

    return debrief


def _keepsake() -> KeepsakeMaker:
    from workshop.games.village.keepsake import keepsake

    return keepsake


def _making() -> Making[Pack]:
    from workshop.games.village.making import MAKING

    return MAKING


TURNS = CommandOption(
    "turns",
    ("in_order", "together"),
    "The Village's order of play.  [default: in_order]",
    "village.simulate.no_turns",
)

BOX = Box(
    name="village",
    order=1,
    picture="village",
    pack_type=Pack,
    standard_pack=standard_pack,
    rules={"phones": Village, "paper": Scorekeeper},
    wording=Wording,
    topics=topics,
    topic_met=topic_met,
    images=_images,
    renaming=renaming,
    editions=editions,
    tutorial_cards=_tutorial_cards,
    cards=attrgetter("card"),
    left_out=attrgetter("without"),
    command_options=(TURNS,),
    feats=FEATS,
    participation=PARTICIPATION,
    workbook=_workbook,
    screens=_screens,
    layout=_layout,
    bots=_bots,
    tutorial=partial(read_tutorial, "village"),
    kit=_kit,
    rulebook=_rulebook,
    debrief=_debrief,
    keepsake=_keepsake,
    making=_making,
)
