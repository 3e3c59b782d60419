"""All that Workshop knows of one game. Each package in workshop/games exports its own as `BOX`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from workshop.box.bots import Bots, Solver
from workshop.box.keepsake import KeepsakeMaker
from workshop.box.kit import KitFormat
from workshop.box.layout import Layout
from workshop.box.making import Making
from workshop.box.tutorial import Tutorial
from workshop.box.workbook import WorkbookFormat
from workshop.language import STANDARD_NAMES, Renaming, Words
from workshop.results import GameResults, LessonResults
from workshop.rules.game import AnyGame, Fact, SeatMove
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

PackT = TypeVar("PackT")
Mode = Literal["phones", "paper"]


class Wording(Protocol):
    """Words a pack's cards, and what happens with them, in one language.

    `names` are the players', by seat.
    """

    def fact(self, fact: Fact, names: Sequence[str]) -> str: ...

    def refusal(self, refused: Refused, names: Sequence[str]) -> str:
        """Words any refusal, naming the cards and seats in this game's own."""


def _no_images(pack: object) -> Mapping[str, bytes]:
    return {}


def _no_renaming(pack: object) -> Renaming:
    return STANDARD_NAMES


class Card(Protocol):
    @property
    def name(self) -> Text: ...


def _no_cards(pack: object) -> Mapping[str, Card]:
    return {}


def _none_left_out(setup: object) -> Collection[str]:
    return ()


class CommandOption(NamedTuple):
    """One of a game's options, which `workshop simulate` takes as `--<name>`."""

    name: str
    choices: tuple[str, ...]
    help: str
    refusal: str  # a translation's key, for when it is given for another game


class Deed(NamedTuple):
    step: int  # its place among the game's steps
    seat: int | None  # None for the whole table
    measure: str


@dataclass(frozen=True)
class Feats:
    """What a game's honours are given for. A deed's measure is one of the `names`."""

    names: tuple[str, ...]  # the worthiest first
    deeds: Callable[[GameResults], Iterable[Deed]]


@dataclass(frozen=True)
class Participation:
    """What the gradebook counts. A measure is the translation key of its column's heading."""

    measures: Mapping[Mode, tuple[str, ...]]  # what each way to play can tell
    deeds: Callable[[Mode, Sequence[Sequence[Fact]]], Iterable[Deed]]  # from each step's facts
    own: tuple[str, ...]  # the measures of what a student did herself, without which she gets no level
    helping: tuple[str, ...] = ()  # the measures of help to others, which the top mark for taking part needs


@dataclass(frozen=True, kw_only=True, eq=False)
class Box(Generic[PackT]):
    """Everything that one game provides.

    `name` is also its folder in templates/ and content/, and its translations' prefix. A box is sent to
    workers, so it holds only what a module names at its top level.
    """

    name: str
    order: int = 100  # among the games on a form, where the first is the default
    picture: str = "trophy"  # an icon's name, for its card on the first page
    pack_type: type[PackT]
    standard_pack: Callable[[], PackT]
    rules: Mapping[Mode, Callable[[PackT], AnyGame]]  # the usual way to play comes first
    wording: Callable[[PackT, Words], Wording]
    # From an onlooker's view, what help may be asked for. From a seat's, what help it can offer.
    topics: Callable[[Any], Collection[str]] | None = None
    topic_met: Callable[[SeatMove], str | None] | None = None  # the one that a move gives help with
    images: Callable[[PackT], Mapping[str, bytes]] = _no_images  # a teacher's own, by file name
    renaming: Callable[[PackT], Renaming] = _no_renaming  # the names and icons of a pack that is an edition
    editions: Callable[[], Mapping[str, PackT]] = dict  # those that come with the game, by a short name
    # The tutorial's cards under a pack's names. Without this, learners play with the standard cards.
    tutorial_cards: Callable[[PackT], PackT] | None = None
    cards: Callable[[PackT], Mapping[str, Card]] = _no_cards  # by id: those that a device can open to read
    left_out: Callable[[Any], Collection[str]] = _none_left_out  # from a setup: the `cards` not dealt
    command_options: tuple[CommandOption, ...] = ()
    feats: Feats | None = None
    participation: Participation | None = None

    # Each of these imports its part when it is called, so that a process loads only what it uses.
    workbook: Callable[[], WorkbookFormat[PackT]]
    screens: Callable[[], ModuleType] | None = None  # what the game's templates work out in Python
    layout: Callable[[], type[Layout]] | None = None  # for play on devices
    bots: Callable[[], Bots] | None = None
    solver: Callable[[], Solver] | None = None
    tutorial: Callable[[], Tutorial] | None = None  # for a game that has a layout and bots
    kit: Callable[[], KitFormat[PackT]] | None = None
    rulebook: Callable[[], Callable[[PackT], object]] | None = None  # the facts for rulebook.html
    debrief: Callable[[], Callable[[LessonResults], object]] | None = None  # the facts for charts.html
    keepsake: Callable[[], KeepsakeMaker] | None = None  # its part of a student's take-home page
    making: Callable[[], Making[PackT]] | None = None  # for a class that makes cards of its own

    def playable(self, mode: Mode | None = None) -> Mode:
        """Returns this way to play if the game has it, or else its usual one."""
        return mode if mode and mode in self.rules else next(iter(self.rules))

    def rules_for(self, pack: PackT, mode: Mode | None = None) -> AnyGame:
        return self.rules[self.playable(mode)](pack)


AnyBox = Box[Any]
Boxes = Mapping[str, AnyBox]  # by name, in order


def find(boxes: Boxes, game: str) -> AnyBox:
    if game not in boxes:
        raise Refused("lesson.no_such_game")
    return boxes[game]


def renaming_of(boxes: Boxes, packs: Mapping[str, Any]) -> Renaming:
    """Returns the names and icons of all the editions among these packs, which are by game."""
    found = [each for game, pack in packs.items() if (each := boxes[game].renaming(pack)) != STANDARD_NAMES]
    if len(found) == 1:
        return found[0]  # the same object every time, so that caches compare no texts
    return Renaming(
        tuple(text for each in found for text in each.texts),
        tuple(icon for each in found for icon in each.icons),
    )


def images_of(boxes: Boxes, packs: Mapping[str, Any]) -> dict[str, bytes]:
    return {name: image for game, pack in packs.items() for name, image in boxes[game].images(pack).items()}
