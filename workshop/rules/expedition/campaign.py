"""What a mission on phones and a mission on paper have in common."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

from workshop.rules.expedition.facts import Ending, MissionLost, MissionWon
from workshop.rules.expedition.missions import SEATS, Mission, Pack, faults
from workshop.rules.game import Result, Setup
from workshop.rules.refusal import Refused


class MissionSetup(Setup, frozen=True, kw_only=True):
    mission: int


class Attempt(Protocol):
    @property
    def seats(self) -> int: ...

    @property
    def ending(self) -> Ending | None: ...


class Campaign:
    seats: ClassVar[range] = SEATS

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @property
    def levels(self) -> int:
        return len(self.pack.missions)

    def playable_mission(self, setup: MissionSetup) -> Mission:
        if setup.seats not in SEATS:
            raise Refused("expedition.setup.seats", n=setup.seats, fewest=SEATS[0], most=SEATS[-1])
        mission = self.pack.mission(setup.mission)
        for _, fault in faults(mission):
            raise fault
        return mission

    def pace(self, state: Attempt) -> None:
        return None

    def result(self, state: Attempt) -> Result:
        if isinstance(state.ending, MissionWon):
            return Result(True, (1,) * state.seats, tuple(range(state.seats)))
        if isinstance(state.ending, MissionLost):
            return Result(True, (0,) * state.seats, cause=state.ending.cause)
        return Result(False, (0,) * state.seats)

    def rank(self, played: Sequence[tuple[int, Result]]) -> tuple[int, ...]:
        """Ranks a crew by distinct missions won, the highest of them, then fewer finished attempts."""
        won = {mission for mission, result in played if result.winners}
        return len(won), max(won, default=0), -sum(result.over for _, result in played)


def result_name(ending: Ending | None) -> str | None:
    """Names an ending as a position does: `success`, a failure's cause, or None so far."""
    if isinstance(ending, MissionLost):
        return ending.cause or "failure"
    return None if ending is None else "success"
