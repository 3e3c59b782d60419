"""The lesson's clock. It adds up elapsed time, so setting the laptop's own clock does not move it."""

from typing import Literal, get_args

from msgspec import Struct, field

from workshop.rules.game import Pace

Stage = Literal["join", "teach", "play", "ceremony", "debrief"]
STAGES: tuple[Stage, ...] = get_args(Stage)

WARNING = 5 * 60


class Clock(Struct):
    """A lesson's stage, and each stage's time.

    A stage's time runs on through its steps, if it has several.
    """

    allowed: dict[Stage, float]  # the time at which each stage's latest step is up
    used: dict[Stage, float] = field(default_factory=lambda: dict.fromkeys(STAGES, 0.0))
    stage: Stage = "join"
    step: int = 0  # among the plan's steps of this stage
    paused: bool = False
    bell: float | None = None  # as `time.time()`; the timekeeper moves it when the laptop's clock is set
    timed_by_hand: bool = False  # so play no longer gives way to the bell

    @property
    def played(self) -> float:
        return self.used["play"]

    @property
    def play_left(self) -> float:
        return self.allowed["play"] - self.played

    def reached(self, stage: Stage) -> bool:
        return STAGES.index(self.stage) >= STAGES.index(stage)


def last_round_is_due(left: float, pace: Pace, seats: int, before_turn: float, in_turn: float) -> bool:
    """Whether ending with this round lands nearer to zero than playing one more would.

    The game had lasted `before_turn` seconds when the present turn began, `in_turn` seconds ago.
    """
    if left <= WARNING:
        return True
    # A call cannot be taken back by a quicker turn, so the first round waits until its pace is known.
    if pace.turns_done < max(1, seats - 1):
        return False
    turn = before_turn / pace.turns_done
    rest_of_round = max(0, pace.turns_left_in_round * turn - in_turn)
    return left < rest_of_round + seats * turn / 2
