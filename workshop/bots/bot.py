"""What every game's bot offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct

from workshop.box import AnyBox
from workshop.rules.game import Fact, SeatMove
from workshop.rules.refusal import Refused

if TYPE_CHECKING:
    from workshop.bots.study import Study


class Suggestion(Struct, frozen=True):
    """A move and why. `reason` and `details` are worded as a `Refused` is, by the game's wording."""

    move: SeatMove
    reason: str
    details: dict[str, object] = {}


class Bot(Protocol):
    def __call__(self, pack: Any, view: Any, happened: Sequence[Fact], seed: str) -> Suggestion | None:
        """What this seat should do now, or `None` for nothing. The same inputs give the same answer.

        It is asked whenever its seat has a legal move, and must move if the seat is awaited.
        `happened` is the game's public history, which a person would remember too.
        """


@dataclass(frozen=True)
class Bots:
    """A game's bot, and how its games are studied."""

    suggest: Bot
    study: "Study"


def bots_of(box: AnyBox) -> Bots:
    if box.bots is None:
        raise Refused("people.no_bots")
    return box.bots()
