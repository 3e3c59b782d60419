"""One game at one table: its steps so far, and the state that they led to."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from workshop.box import Mode
from workshop.ids import MatchId
from workshop.results import Moment
from workshop.rules.game import (
    AnyGame,
    Entry,
    Fact,
    Move,
    Outcome,
    Pace,
    Result,
    SeatMove,
    Setup,
    Timeout,
    Wait,
)


class Step(Struct, frozen=True, gc=False):
    number: int
    at: float  # seconds of play
    move: Move | None  # none for the opening
    happened: tuple[Fact, ...]
    revealed: bool
    result: Result

    @property
    def is_call(self) -> bool:
        """Whether this is a call, such as the last round.

        It is nobody's turn, and stands when a move is undone.
        """
        return not (
            self.move is None or self.result.over or isinstance(self.move, SeatMove | Entry | Timeout)
        )


def cut_back(steps: Sequence[Step], number: int) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """Returns the steps up to this number, and the one that was undone.

    Any others are about to be played again.
    """
    index = next(i for i, step in enumerate(steps) if step.number > number)
    return tuple(steps[:index]), () if steps[index].is_call else (steps[index],)


def calls_in(steps: Sequence[Step]) -> frozenset[type[Move]]:
    return frozenset(type(step.move) for step in steps if step.move and step.is_call)


class Match(Struct, frozen=True, dict=True):
    id: MatchId
    game: str
    mode: Mode
    rules: AnyGame
    setup: Setup
    steps: tuple[Step, ...]  # without those that were taken back
    state: Any
    last_number: int  # counts undos too, so that no number is used twice
    # The step at which each seat's decision last changed. The key None is for all seats.
    changed: dict[int | None, int] = field(default_factory=dict)
    taps: dict[int | None, str] = field(default_factory=dict)  # by seat, the id of the tap that last moved
    undone: tuple[Step, ...] = ()
    calls: frozenset[type[Move]] = frozenset()  # the kinds of call that stand
    taken_back: tuple[Step, ...] = ()  # by the facilitator, since the last move

    @property
    def result(self) -> Result:
        return self.steps[-1].result

    @property
    def seats(self) -> int:
        """Counts the seats, which are more than the setup's once a latecomer has been dealt in."""
        return len(self.result.scores)

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps if step.move is not None]

    @cached_property
    def wait(self) -> Wait | None:
        return self.rules.awaited(self.state)

    @cached_property
    def pace(self) -> Pace | None:
        return self.rules.pace(self.state)

    @cached_property
    def moments(self) -> tuple[Moment, ...]:
        return tuple(
            Moment(step.at, step.result.scores + (0,) * (self.seats - len(step.result.scores)), step.happened)
            for step in self.steps
        )

    @cached_property
    def headlines(self) -> tuple[tuple[float, Fact], ...]:
        """Returns the headline facts, each with its time."""
        return tuple([(step.at, fact) for step in self.steps for fact in step.happened if fact.headline])

    @cached_property
    def _onlookers_view(self) -> Any:
        return self.rules.view(self.state, None)

    def view(self, seat: int | None) -> Any:
        onlooker = self._onlookers_view
        return onlooker if seat is None else self.rules.view(self.state, seat, onlooker)

    def happened(self) -> Iterator[Fact]:
        return (fact for step in self.steps for fact in step.happened)

    @property
    def decision(self) -> str:
        """Returns the token that a screen sends back with a move, to show which moment it was chosen for."""
        return f"{self.id}.{self.last_number}"

    def is_stale(self, decision: str, seat: int | None, after: str | None = None) -> bool:
        """Whether a tap is out of date.

        Others' moves leave it fresh, unless they changed what this seat is deciding. So does the seat's own,
        for a tap that was queued `after` it.
        """
        if decision == self.decision:
            return False
        own = 0 if after and after == self.taps.get(seat) else self.changed.get(seat, 0)
        seen = self.step_seen(decision)
        return (
            seen is None or not max(self.changed.get(None, self.last_number), own) <= seen <= self.last_number
        )

    def step_seen(self, decision: str) -> int | None:
        found = re.fullmatch(rf"{self.id}\.(\d{{1,9}})", decision)
        return int(found[1]) if found else None

    def after(self, move: Move, at: float, tap: str | None = None) -> "Match":
        outcome = self.rules.play(self.state, move)
        number = self.last_number + 1
        step = _step(self.rules, number, at, move, outcome)
        steps, changed = (*self.steps, step), dict(self.changed)
        match = replace(
            self,
            steps=steps,
            state=outcome.state,
            last_number=number,
            changed=changed,
            taps=self.taps | {move.seat if isinstance(move, SeatMove) else None: tap or ""},
            calls=self.calls | calls_in([step]),
            taken_back=self.taken_back if step.is_call else (),
        )
        if not (match.wait and self.wait and match.wait.key == self.wait.key):
            match.changed[None] = number
        if isinstance(move, SeatMove):
            match.changed[move.seat] = number
        return match

    def back_to(self, index: int, state: Any, taken_back: tuple[Step, ...] = ()) -> "Match":
        number = self.last_number + 1
        steps, undone = cut_back(self.steps, self.steps[index].number)
        return replace(
            self,
            steps=steps,
            state=state,
            last_number=number,
            changed={None: number},
            undone=self.undone + undone,
            calls=calls_in(steps),
            taken_back=taken_back,
        )

    @cached_property
    def last_turn(self) -> int | None:
        """Returns the index of the step that taking back a move would remove."""
        if not self.rules.undoable:
            return None
        return next((i for i in range(len(self.steps) - 1, 0, -1) if not self.steps[i].is_call), None)

    @cached_property
    def _retractable(self) -> Move | None:
        """Returns the last turn's move, if nothing hidden has been shown since."""
        index = self.last_turn
        if index is None or any(step.revealed for step in self.steps[index:]):
            return None
        return self.steps[index].move

    @property
    def together(self) -> bool:
        return self.wait is not None and self.wait.together

    def last_move_of(self, seat: int | None) -> int | None:
        """Returns the index of a seat's last step, if it has moved since the table's decision changed."""
        for index in range(len(self.steps) - 1, 0, -1):
            step = self.steps[index]
            if step.number <= self.changed.get(None, 0):
                break
            if isinstance(step.move, SeatMove) and step.move.seat == seat:
                return index
        return None

    def may_undo(self, seat: int | None) -> bool:
        """Whether a seat may take its move back.

        Where seats play at once, a later move may still prevent it.
        """
        if self.together:
            return (index := self.last_move_of(seat)) is not None and not self.steps[index].revealed
        move = self._retractable
        return isinstance(move, Entry) or (
            isinstance(move, SeatMove) and move.seat == seat and not self.result.over
        )


def _step(rules: AnyGame, number: int, at: float, move: Move | None, outcome: Outcome[Any]) -> Step:
    return Step(number, at, move, outcome.happened, outcome.revealed, rules.result(outcome.state))


def open_match(id: MatchId, game: str, mode: Mode, rules: AnyGame, setup: Setup, at: float) -> Match:
    outcome = rules.begin(setup)
    return Match(
        id, game, mode, rules, setup, (_step(rules, 0, at, None, outcome),), outcome.state, 0, {None: 0}
    )
