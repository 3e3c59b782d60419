"""The moves of a game on phones, under the names that records use."""

from workshop.rules.game import LastRound, Move, SeatMove, Stop, Timeout


class Start(SeatMove, frozen=True, tag="start"):
    project: str
    card: str
    job: str


class Recruit(SeatMove, frozen=True, tag="recruit"):
    project: str
    card: str
    job: str


class Contribute(SeatMove, frozen=True, tag="contribute"):
    pass


class Point(SeatMove, frozen=True, tag="point"):
    project: str
    job: str
    track: int


class PlayForce(SeatMove, frozen=True, tag="force"):
    card: str
    project: str | None = None
    to: int | None = None


class Swap(SeatMove, frozen=True, tag="swap"):
    pass


class Done(SeatMove, frozen=True, tag="done"):
    pass


class Settle(SeatMove, frozen=True, tag="settle"):
    pass


class Discard(SeatMove, frozen=True, tag="discard"):
    card: str


class EndTurn(SeatMove, frozen=True, tag="end_turn"):
    pass


class Give(SeatMove, frozen=True, tag="give"):
    card: str


class NextEvent(Move, frozen=True, tag="next_event"):
    card: str


AnyMove = (
    Start | Recruit | Contribute | Point | PlayForce | Swap | Done | Settle | Discard | EndTurn | Give
    | NextEvent | LastRound | Stop | Timeout
)  # fmt: skip
