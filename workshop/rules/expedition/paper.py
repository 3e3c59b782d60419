"""A crew that plays with printed cards: it reads its briefing, and says how the mission went."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from workshop.rules.expedition import facts
from workshop.rules.expedition.campaign import Campaign, MissionSetup, result_name
from workshop.rules.expedition.missions import Mission
from workshop.rules.game import AddSeat, Deal, Entry, Move, Outcome, SeatMove, Types, Wait
from workshop.rules.refusal import Refused


class Won(Entry, frozen=True, tag="won"):
    pass


class Lost(Entry, frozen=True, tag="lost"):
    cause: facts.Cause | None = None


class PaperOptions(Struct, frozen=True):
    """A paper crew's options. It has none, since it shuffles its own cards."""


class PaperState(Struct, frozen=True):
    seats: int
    mission: int
    ending: facts.Ending | None = None


class PaperView(Struct, frozen=True):
    mission: Mission
    seats: int
    ending: facts.Ending | None
    moves: tuple[Entry, ...]


class PaperExpedition(Campaign):
    types: ClassVar[Types] = Types(
        PaperOptions, MissionSetup, PaperState, Won | Lost | AddSeat, facts.AnyFact
    )
    undoable: ClassVar[bool] = True
    timers: ClassVar[Mapping[str, int]] = {}

    def set_up(self, deal: Deal, options: object) -> MissionSetup:
        return MissionSetup(seats=deal.seats, seed=deal.seed, mission=deal.level)

    def begin(self, setup: MissionSetup) -> Outcome[PaperState]:
        mission = self.playable_mission(setup)
        return Outcome(PaperState(setup.seats, mission.number), (facts.MissionBegan(mission.number),))

    def legal_moves(self, state: PaperState) -> list[SeatMove]:
        return []

    def room_moves(self, state: PaperState) -> list[Move]:
        return []

    def play(self, state: PaperState, move: Move) -> Outcome[PaperState]:
        if state.ending is not None:
            raise Refused("expedition.refused.over")
        if isinstance(move, AddSeat) and state.seats < self.seats[-1]:
            return Outcome(replace(state, seats=state.seats + 1))
        if not isinstance(move, Won | Lost):
            raise Refused("expedition.refused.no_such_move")
        if move not in self._entries(state):
            raise Refused("expedition.refused.no_such_cause")
        number = state.mission
        ending = facts.MissionWon(number) if isinstance(move, Won) else facts.MissionLost(number, move.cause)
        return Outcome(replace(state, ending=ending), (ending,))

    def view(self, state: PaperState, seat: int | None, onlooker: PaperView | None = None) -> PaperView:
        entries = self._entries(state) if state.ending is None else ()
        return PaperView(self.pack.mission(state.mission), state.seats, state.ending, entries)

    def awaited(self, state: PaperState) -> Wait | None:
        return Wait("mission", ()) if state.ending is None else None

    def position(self, state: PaperState) -> dict[str, object]:
        return {"over": state.ending is not None, "result": result_name(state.ending)}

    def _entries(self, state: PaperState) -> tuple[Entry, ...]:
        """Lists what a crew may enter: a win, or a loss for a cause that this mission can have."""
        mission = self.pack.mission(state.mission)
        possible = {"sidelined_won": "sideline" in mission.rules, "out_of_order": bool(mission.marks)}
        return Won(), *(Lost(cause) for cause in facts.CAUSES if possible.get(cause, True)), Lost()
