"""Star Expedition on phones, behind the game protocol."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from workshop.rules.expedition import clocks, facts, moves, signals, tasks, tricks
from workshop.rules.expedition.campaign import Campaign, result_name
from workshop.rules.expedition.cards import CARDS
from workshop.rules.expedition.deal import Setup, deal
from workshop.rules.expedition.state import State
from workshop.rules.expedition.view import View, public_view, seat_moves, seat_view
from workshop.rules.game import Deal, Move, Outcome, SeatMove, Timeout, Types, Wait
from workshop.rules.refusal import Refused

_RULE_FOR: dict[type[Move], Callable[[State, Any], Outcome[State]]] = {
    moves.Sideline: tasks.sideline,
    moves.Pick: tasks.pick,
    moves.Answer: tasks.answer,
    moves.Assign: tasks.assign,
    moves.HandOver: tasks.hand_over,
    moves.Signal: signals.signal,
    moves.Play: tricks.play_card,
}


class Options(Struct, frozen=True):
    same_deal: bool = False


class Expedition(Campaign):
    types: ClassVar[Types] = Types(Options, Setup, State, moves.AnyMove, facts.AnyFact)
    undoable: ClassVar[bool] = False
    timers: ClassVar[Mapping[str, int]] = clocks.TIMERS

    def set_up(self, deal: Deal, options: Options) -> Setup:
        seed = deal.shared_seed if options.same_deal else deal.seed
        return Setup(seats=deal.seats, seed=seed, mission=deal.level)

    def begin(self, setup: Setup) -> Outcome[State]:
        state = deal(setup, self.playable_mission(setup))
        opening = facts.MissionBegan(state.mission), facts.CommanderFound(state.commander)
        return Outcome(state, (*opening, *tasks.turned_up(state)), revealed=True)

    def legal_moves(self, state: State) -> list[SeatMove]:
        return [move for seat in range(state.seats) for move in seat_moves(state, seat)]

    def room_moves(self, state: State) -> list[Move]:
        return [Timeout()] if state.ending is None else []

    def play(self, state: State, move: Move) -> Outcome[State]:
        if state.ending is not None:
            raise Refused("expedition.refused.over")
        if isinstance(move, Timeout):
            outcome = self.play(state, clocks.default_move(state))
            return replace(outcome, happened=(facts.TimedOut(state.turn), *outcome.happened))
        if type(move) not in _RULE_FOR:
            raise Refused("expedition.refused.no_such_move")
        _check_fields(state, move)
        return _RULE_FOR[type(move)](state, move)

    def view(self, state: State, seat: int | None, onlooker: View | None = None) -> View:
        public = onlooker.public if onlooker else public_view(state, self.pack.mission(state.mission))
        return View(public) if seat is None else seat_view(state, public, seat)

    def awaited(self, state: State) -> Wait | None:
        return clocks.awaited(state)

    def position(self, state: State) -> dict[str, object]:
        return {
            "over": state.ending is not None,
            "result": result_name(state.ending),
            "commander": state.commander,
            "sidelined": state.sidelined,
            "hands": [sorted(hand) for hand in state.hands],
            "trick": list(state.trick.cards),
            "tricks_won": list(state.tricks_won),
            "tasks": to_builtins(list(state.tasks)),
            "signals": to_builtins(list(state.signals)),
        }


def _check_fields(state: State, move: Move) -> None:
    for field, value in asdict(move).items():
        if field in ("seat", "to") and value not in range(state.seats):
            raise Refused("expedition.refused.no_such_seat", n=value, last=state.seats - 1)
        if field == "card" and value not in CARDS:
            raise Refused("expedition.refused.no_such_card", id=value)
