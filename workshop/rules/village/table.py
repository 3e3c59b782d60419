"""What a game on phones and a game on paper have in common."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Protocol

from workshop.rules.game import Result
from workshop.rules.village.cards import SEATS, Pack
from workshop.rules.village.scoring import Tally


class Tallied(Protocol):
    @property
    def tally(self) -> Tally: ...


class Table:
    seats: ClassVar[range] = SEATS
    undoable: ClassVar[bool] = True
    timers: ClassVar[Mapping[str, int]] = {}
    levels = 0

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def result(self, state: Tallied) -> Result:
        return Result(bool(state.tally.winners), state.tally.scores, state.tally.winners)

    def rank(self, played: Sequence[tuple[int, Result]]) -> tuple[int, ...]:
        """Ranks a table by its best score, and then by all that its players scored."""
        scores = [score for _, result in played for score in result.scores]
        return max(scores, default=0), sum(scores)
