"""The Village on phones."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from workshop.rules.game import (
    Deal,
    LastRound,
    Move,
    Outcome,
    Pace,
    SeatMove,
    Stop,
    Timeout,
    Types,
    Wait,
)
from workshop.rules.refusal import Refused
from workshop.rules.village import actions, events, scoring, turns
from workshop.rules.village.cards import PROJECT_HAND, RESOURCE_HAND
from workshop.rules.village.conflicts import conflict
from workshop.rules.village.draft import Draft
from workshop.rules.village.facts import AnyFact, EventChosen
from workshop.rules.village.moves import AnyMove, Discard, EndTurn, Give, NextEvent, Settle
from workshop.rules.village.referee import Referee
from workshop.rules.village.setup import Options, Setup, opening_piles, set_up
from workshop.rules.village.state import Player, Site, State
from workshop.rules.village.table import Table
from workshop.rules.village.view import View, public_view, seat_view


class Village(Table):
    types: ClassVar[Types] = Types(Options, Setup, State, AnyMove, AnyFact)
    timers: ClassVar[Mapping[str, int]] = {"round": 60, "turn": 0}

    def set_up(self, deal: Deal, options: Options) -> Setup:
        return set_up(self.pack, deal, options)

    def begin(self, setup: Setup) -> Outcome[State]:
        projects, resources, event_pile, shuffles = opening_piles(self.pack, setup)
        tally = scoring.Tally((0,) * setup.seats, setup.end_after)
        players = (Player(),) * setup.seats
        draft = Draft(self.pack, State(setup.seed, shuffles, tally, players, projects, resources, event_pile))
        if setup.turns == "together":
            draft.set(turns=(None,) * setup.seats)
        for seat in draft.seats:
            draft.draw(seat, "projects", PROJECT_HAND)
            draft.draw(seat, "resources", RESOURCE_HAND)
        turns.begin_turns(draft)
        return draft.outcome()

    def legal_moves(self, state: State) -> Sequence[SeatMove]:
        referee = Referee(self.pack, state)
        return [move for seat in state.awaited for move in referee.moves(seat)]

    def room_moves(self, state: State) -> Sequence[Move]:
        if state.phase == "over":
            return ()
        call = [] if state.tally.last_round else [LastRound()]
        return [*call, Stop(), Timeout(), *map(NextEvent, events.choosable(state.events))]

    def play(self, state: State, move: Move) -> Outcome[State]:
        if state.phase == "over":
            raise Refused("village.no.over")
        if isinstance(move, SeatMove) and (objection := Referee(self.pack, state).objection(move)):
            raise objection
        draft = Draft(self.pack, state)
        match move:
            case Settle():
                turns.settle(draft, move.seat)
            case Discard():
                turns.discard(draft, move.seat, move.card)
            case EndTurn():
                turns.end_turn(draft, move.seat)
            case Give():
                turns.give(draft, move.seat, move.card)
            case SeatMove():
                actions.act(draft, move)
            case _:
                _room_move(draft, move)
        return draft.outcome()

    def view(self, state: State, seat: int | None, onlooker: View | None = None) -> View:
        public = onlooker.public if onlooker else public_view(self.pack, state)
        return View(public) if seat is None else seat_view(self.pack, state, public, seat)

    def awaited(self, state: State) -> Wait | None:
        if state.phase == "over":
            return None
        key = f"{state.tally.round}.{'give' if state.phase == 'giving' else state.turn}"
        return Wait(key, state.awaited, "round" if state.together else "turn", together=state.together)

    def conflict(self, seen: State, state: State, move: SeatMove) -> Refused | None:
        return conflict(self.pack, seen, state, move)

    def secrets(self, state: State, seat: int) -> object:
        return state.players[seat].projects, state.players[seat].resources

    def pace(self, state: State) -> Pace:
        seats = len(state.players)
        return Pace(
            (state.tally.round - 1) * seats + state.turn, seats - state.turn, seats if state.together else 1
        )

    def position(self, state: State) -> dict[str, object]:
        no_turn = state.phase == "over" or state.together
        points = [(turn := state.turn_of(seat)) and turn.action_points for seat in range(len(state.turns))]
        return {
            **state.tally.position,
            "turn": None if no_turn else state.turn,
            "action_points": None if no_turn else state.action_points,
            "tokens": [player.tokens for player in state.players],
            "board": [_site_position(site) for site in state.board],
            "hands": [{"projects": list(p.projects), "resources": list(p.resources)} for p in state.players],
            **({"action_points_by_seat": points} if state.together else {}),
        }


def _room_move(draft: Draft, move: Move) -> None:
    state = draft.state
    match move:
        case LastRound():
            tally, happened = scoring.call_last_round(state.tally)
            draft.set(tally=tally)
            draft.tell(*happened)
        case Stop():
            turns.settle(draft)
            turns.end_game(draft)
        case Timeout():
            turns.time_out(draft)
        case NextEvent():
            draft.set(events=events.put_on_top(state.events, move.card))
            draft.tell(EventChosen())
            draft.revealed = draft.terms.show_event or state.peeking
        case _:
            raise Refused("village.no.such_move")


def _site_position(site: Site) -> dict[str, object]:
    tracks = {team.job: [[t.seat, t.position] for t in team.tokens] for team in site.teams if team.tokens}
    return {"id": site.id, "initiator": site.initiator, "tracks": tracks}
