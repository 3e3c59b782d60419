"""What a game's bots and its solver offer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from msgspec import Struct

from workshop.language import Words
from workshop.rules.game import Deal, Fact, Move, SeatMove, Setup


class Suggestion(Struct, frozen=True):
    """A move and why. `reason` and `details` are worded as a `Refused` is, by the game's wording."""

    move: SeatMove
    reason: str
    details: dict[str, object] = {}


class Bot(Protocol):
    def __call__(self, pack: Any, view: Any, happened: Sequence[Fact], seed: str) -> Suggestion | None:
        """Returns what this seat should do now, or `None` for nothing. The same inputs give the same answer.

        It is asked whenever its seat has a legal move, and must move if the seat is awaited.
        `happened` is the game's public history, which a person would remember too.
        """


@dataclass
class Played:
    setup: Setup
    state: Any
    happened: list[Fact]
    moves: list[Move] = field(default_factory=list)
    cut_short: bool = False  # it ran out of rounds


class Bars(Struct, frozen=True):
    title: str
    bars: Sequence[tuple[str, float]]
    unit: str = ""


class Report(Struct, frozen=True):
    lines: Sequence[str]
    charts: Sequence[Bars]


class Period(Struct, frozen=True):
    """What a forecast is asked about. `options` are the game's own, and `level` is a crew's first mission."""

    options: Any
    seats: int
    minutes: float
    turn_seconds: float
    endless: bool
    level: int
    timed: bool = True  # the clock ends a game that has not ended itself


class Forecast(Struct, frozen=True):
    """An estimate of what fits a period, worded by `words(key, **details)`."""

    key: str
    details: dict[str, object]


class Trial(Struct, frozen=True):
    """What bots' games say about her own cards: whether a game `fits` her period, and what stood out."""

    games: int
    fits: bool
    verdict: Forecast
    findings: Sequence[Forecast]


@dataclass(frozen=True)
class Study:
    """How one game is studied. `digest` keeps what `report` needs of a game, so that many fit in memory."""

    turn_seconds: float  # for beginners
    digest: Callable[[Played], Any]
    report: Callable[[Any, Sequence[Any], Words], Report]
    forecast: Callable[[Any, Period], Forecast]
    trial: Callable[[Any, Period], Trial]  # it may take ten seconds


@dataclass(frozen=True)
class Bots:
    """A game's bot, and how its games are studied."""

    suggest: Bot
    study: Study


class Solution(Protocol):
    @property
    def verdict(self) -> str: ...

    @property
    def line(self) -> Sequence[Move]: ...


@dataclass(frozen=True)
class Solver:
    # From a state, within so many seconds: whether it can still be won with open hands, and how.
    solve: Callable[[Any, float], Solution]
    # From a pack, options and a deal: a seed whose game can be won, or None.
    fair_seed: Callable[[Any, Any, Deal], str | None]
    # From a pack, a setup and the moves of a lost game: what the game's review.html shows.
    review: Callable[[Any, Any, Sequence[Move]], object]
