"""The scorekeeper of a table that plays a game which Workshop does not know."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from workshop.rules import game
from workshop.rules.game import (
    AddSeat,
    Deal,
    Entry,
    Fact,
    LastRound,
    Move,
    Outcome,
    Pace,
    Result,
    SeatMove,
    Stop,
    Types,
    Wait,
)
from workshop.rules.refusal import Refused
from workshop.rules.scoreboard import facts
from workshop.rules.scoreboard.cards import Pack
from workshop.rules.shuffle import shuffled

MOST_POINTS = 9999  # either side of zero

Phase = Literal["play", "last", "stopped", "over"]


class Options(Struct, frozen=True):
    scoring: Literal["players", "team"] = "players"
    events: Literal["in_order", "shuffled", "none"] = "in_order"


class Setup(game.Setup, frozen=True, kw_only=True):
    team: bool = False
    events: tuple[int, ...] = ()  # places in the pack, one for each round, over and over


class Score(Entry, frozen=True, tag="score"):
    """Adds points to a seat's score. A team's points need no seat."""

    points: int
    seat: int = 0


class NextRound(Entry, frozen=True, tag="next_round"):
    pass


class Finish(Entry, frozen=True, tag="finish"):
    pass


class State(Struct, frozen=True):
    """A scoreboard's state. A table that the room has `stopped` may still enter its last points."""

    team: bool
    events: tuple[int, ...]
    scores: tuple[int, ...]
    round: int = 1
    phase: Phase = "play"

    @property
    def event(self) -> int | None:
        return self.events[(self.round - 1) % len(self.events)] if self.events else None


class View(Struct, frozen=True):
    """What a scoreboard shows, which is the same for everyone."""

    team: bool
    scores: tuple[int, ...]
    leaders: tuple[int, ...]
    round: int
    phase: Phase
    event: int | None
    moves: tuple[SeatMove, ...] = ()


class Scoreboard:
    types: ClassVar[Types] = Types(
        Options, Setup, State, Score | NextRound | Finish | LastRound | Stop | AddSeat, facts.AnyFact
    )
    seats: ClassVar[range] = range(1, 7)
    undoable: ClassVar[bool] = True
    timers: ClassVar[Mapping[str, int]] = {}
    levels = 0

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def set_up(self, deal: Deal, options: Options) -> Setup:
        events = () if options.events == "none" else tuple(range(len(self.pack.events)))
        if options.events == "shuffled":  # alike at every table, so that the room has one story
            events = tuple(map(int, shuffled(map(str, events), deal.shared_seed, 0)))
        return Setup(seats=deal.seats, seed=deal.seed, team=options.scoring == "team", events=events)

    def begin(self, setup: Setup) -> Outcome[State]:
        state = State(setup.team, setup.events, (0,) * setup.seats)
        return Outcome(state, (_opening(state),))

    def legal_moves(self, state: State) -> Sequence[SeatMove]:
        return ()

    def room_moves(self, state: State) -> Sequence[Move]:
        if state.phase == "over":
            return ()
        return [LastRound(), Stop()] if state.phase == "play" else [Stop()]

    def play(self, state: State, move: Move) -> Outcome[State]:
        if state.phase == "over":
            raise Refused("play.over")
        match move:
            case Score():
                return _score(state, move)
            case NextRound() if state.phase == "play":
                state = replace(state, round=state.round + 1)
                return Outcome(state, (_opening(state),))
            case NextRound():
                raise Refused("scoreboard.no.more_rounds")
            case LastRound() if state.phase == "play":
                return Outcome(replace(state, phase="last"), (facts.LastRoundCalled(),))
            case Stop() if state.phase != "stopped":
                return Outcome(replace(state, phase="stopped"))
            case Stop() | Finish():
                return Outcome(replace(state, phase="over"), (facts.GameEnded(),))
            case AddSeat() if len(state.scores) < self.seats[-1]:
                return Outcome(replace(state, scores=(*state.scores, state.scores[0] if state.team else 0)))
        raise Refused("play.not_yours")

    def view(self, state: State, seat: int | None, onlooker: View | None = None) -> View:
        return View(state.team, state.scores, _leaders(state), state.round, state.phase, state.event)

    def awaited(self, state: State) -> Wait | None:
        """Returns a wait that changes only with the round, so that others' points never make a tap stale."""
        return None if state.phase == "over" else Wait(str(state.round), ())

    def pace(self, state: State) -> Pace:
        seats = len(state.scores)
        return Pace((state.round - 1) * seats, seats)

    def result(self, state: State) -> Result:
        over = state.phase == "over"
        return Result(over, state.scores, _leaders(state) if over else (), team=state.team)

    def rank(self, played: Sequence[tuple[int, Result]]) -> tuple[int, ...]:
        return (max((score for _, result in played for score in result.scores), default=0),)

    def position(self, state: State) -> dict[str, object]:
        return dict(to_builtins(state))


def _leaders(state: State) -> tuple[int, ...]:
    best = max(state.scores)
    return tuple(seat for seat, score in enumerate(state.scores) if score == best and any(state.scores))


def _opening(state: State) -> Fact:
    return (
        facts.RoundBegan(state.round)
        if state.event is None
        else facts.EventRevealed(state.round, state.event)
    )


def _score(state: State, entry: Score) -> Outcome[State]:
    if entry.seat not in range(len(state.scores)):
        raise Refused("tables.no_such_seat")
    if not entry.points or abs(state.scores[entry.seat] + entry.points) > MOST_POINTS:
        raise Refused("scoreboard.no.such_points", n=MOST_POINTS)
    scores = tuple(
        score + entry.points if state.team or seat == entry.seat else score
        for seat, score in enumerate(state.scores)
    )
    scored = facts.Scored(None if state.team else entry.seat, entry.points)
    return Outcome(replace(state, scores=scores), (scored,))
