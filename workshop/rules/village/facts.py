"""What happens in the Village, on phones and on paper. Everyone may know all of it."""

from typing import ClassVar

from msgspec import Struct

from workshop.rules.game import Fact
from workshop.rules.village.cards import Category, Effect


class Started(Fact, frozen=True, tag="started"):
    seat: int
    project: str
    card: str
    job: str
    position: int


class Recruited(Fact, frozen=True, tag="recruited"):
    seat: int
    project: str
    card: str
    job: str


class Contributed(Fact, frozen=True, tag="contributed"):
    seat: int
    points: int


class TokenMoved(Fact, frozen=True, tag="token_moved"):
    """`seat` moved `owner`'s token `by` 1 or -1, to `position`."""

    seat: int
    project: str
    job: str
    track: int
    owner: int
    by: int
    position: int


class StepsLapsed(Fact, frozen=True, tag="steps_lapsed"):
    """A follow-up ended with `n` steps left, since none of them could be taken."""

    seat: int
    step: str
    n: int


class ForcePlayed(Fact, frozen=True, tag="force_played"):
    seat: int
    card: str
    project: str | None = None
    to: int | None = None


class EventsSwapped(Fact, frozen=True, tag="events_swapped"):
    seat: int


class Discarded(Fact, frozen=True, tag="discarded"):
    seat: int
    card: str


class TurnEnded(Fact, frozen=True, tag="turn_ended"):
    seat: int
    drawn: int


class TimedOut(Fact, frozen=True, tag="timed_out"):
    seat: int


class EventRevealed(Fact, frozen=True, tag="event_revealed"):
    """An event was turned over, as at the start of every round but the first."""

    headline: ClassVar[bool] = True
    round: int
    event: str


class EventChosen(Fact, frozen=True, tag="event_chosen"):
    """The facilitator chose the next event. Which one is a surprise."""


class TokensShifted(Fact, frozen=True, tag="tokens_shifted"):
    """An event changed the sum of a project's tokens."""

    project: str
    by: int


class CaughtUp(Fact, frozen=True, tag="caught_up"):
    seat: int
    drawn: int


class GiftChosen(Fact, frozen=True, tag="gift_chosen"):
    seat: int


class GiftsPassed(Fact, frozen=True, tag="gifts_passed"):
    pass


class Share(Struct, frozen=True, omit_defaults=True):
    """What one seat scored from a closing, by cause."""

    positions: int = 0
    initiator: int = 0
    best: int = 0
    tree: int = 0
    event: int = 0
    grant: int = 0

    @property
    def total(self) -> int:
        return self.positions + self.initiator + self.best + self.tree + self.event + self.grant

    @property
    def parts(self) -> list[tuple[str, int]]:
        """Returns the causes that gave points, each named under `village.share`."""
        return [(cause, points) for cause in self.__struct_fields__ if (points := getattr(self, cause))]


class ProjectClosed(Fact, frozen=True, tag="project_closed"):
    """A project was finished and scored. `shares` are by seat, as are the `scores` after it."""

    headline: ClassVar[bool] = True
    round: int
    project: str
    initiator: int
    shares: tuple[Share, ...]
    scores: tuple[int, ...]


class TreeGrew(Fact, frozen=True, tag="tree_grew"):
    round: int
    category: Category
    level: int
    unlocked: tuple[Effect, ...]


class ScoreAdjusted(Fact, frozen=True, tag="score_adjusted"):
    round: int
    seat: int
    points: int
    scores: tuple[int, ...]


class LastRoundCalled(Fact, frozen=True, tag="last_round_called"):
    round: int


class GameEnded(Fact, frozen=True, tag="game_ended"):
    round: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]


AnyFact = (
    Started | Recruited | Contributed | TokenMoved | ForcePlayed | EventsSwapped | Discarded | TurnEnded
    | TimedOut | EventRevealed | EventChosen | TokensShifted | CaughtUp | GiftChosen | GiftsPassed
    | ProjectClosed | TreeGrew | ScoreAdjusted | LastRoundCalled | GameEnded | StepsLapsed
)  # fmt: skip
