"""The lesson's clock. It adds up elapsed time, so setting the laptop's own clock does not move it."""

from typing import Literal, get_args

from msgspec import Struct, field

from workshop.rules.game import Pace

Stage = Literal["join", "teach", "play", "ceremony", "debrief"]
STAGES: tuple[Stage, ...] = get_args(Stage)

WARNING = 5 * 60
BEGINNERS_TURN = 11 * 60 / 5  # five beginners take about 11 minutes a round


class Clock(Struct):
    allowed: dict[Stage, float]
    used: dict[Stage, float] = field(default_factory=lambda: dict.fromkeys(STAGES, 0.0))
    stage: Stage = "join"
    paused: bool = False

    @property
    def played(self) -> float:
        return self.used["play"]

    @property
    def play_left(self) -> float:
        return self.allowed["play"] - self.played

    def reached(self, stage: Stage) -> bool:
        return STAGES.index(self.stage) >= STAGES.index(stage)


def last_round_is_due(left: float, pace: Pace | None, seats: int, played: float) -> bool:
    """Whether ending with this round lands nearer to zero than playing one more would."""
    if left <= WARNING:
        return True
    if pace is None:
        return False
    # One turn at beginners' pace is counted in, so that a quick or slow first turn decides nothing.
    turn = (played + BEGINNERS_TURN) / (pace.turns_done + 1)
    return left < (pace.turns_left_in_round + seats / 2) * turn
