"""The scorekeeper of a table that plays with printed cards. It knows only what the table tells it."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from workshop.rules.game import (
    AddSeat,
    Deal,
    Entry,
    Fact,
    LastRound,
    Move,
    Outcome,
    Pace,
    SeatMove,
    Stop,
    Types,
    Wait,
)
from workshop.rules.refusal import Refused
from workshop.rules.shuffle import shuffled
from workshop.rules.village import events, facts, scoring
from workshop.rules.village.cards import SEATS, TOKENS, TOP_POSITION, Pack
from workshop.rules.village.moves import NextEvent
from workshop.rules.village.scoring import Tally
from workshop.rules.village.setup import Options, Setup, opening_piles, set_up
from workshop.rules.village.state import Pile, put
from workshop.rules.village.table import Table
from workshop.rules.village.terms import Terms

MOST_POINTS = TOKENS * TOP_POSITION  # that one seat's tokens can add up to
MOST_ADJUSTED = 200


class Close(Entry, frozen=True, tag="close"):
    """The entry that closes a project.

    `sums` are by seat, and `grants` are the force cards that lay under it.
    """

    project: str
    initiator: int
    sums: tuple[int, ...]
    grants: tuple[str, ...] = ()
    confirmed: bool = False


class NextRound(Entry, frozen=True, tag="next_round"):
    """The entry that begins a round.

    `event` is the card that was turned over, or `None` when the app draws.
    """

    event: str | None = None
    confirmed: bool = False


class Adjust(Entry, frozen=True, tag="adjust"):
    seat: int
    points: int


class Finish(Entry, frozen=True, tag="finish"):
    pass


class BreakTie(Entry, frozen=True, tag="break_tie"):
    """The entry that breaks a tie, with the tokens in hand of each tied seat, in seat order."""

    tokens: tuple[int, ...]


AnyEntry = Close | NextRound | Adjust | Finish | BreakTie | NextEvent | LastRound | Stop | AddSeat


class PaperSetup(Setup, frozen=True, kw_only=True):
    draw_events: bool = False


class Sheet(Struct, frozen=True):
    """A paper table's score sheet.

    A table that the room has `stopped` still has its final settlement to enter. Once it says that it has
    `finished`, the sheet stays open only while a tie is to be broken.
    """

    seed: str
    tally: Tally
    projects: tuple[str, ...]  # that phones would be dealt; a table may still close any printed one
    events: Pile
    draw_events: bool
    entries: int = 0
    stopped: bool = False
    finished: bool = False


class SheetView(Struct, frozen=True):
    """What a score sheet shows to everyone. `grants` and `events` are what an entry may name."""

    tally: Tally
    terms: Terms
    projects: tuple[str, ...]  # all that are printed, closed or not
    grants: tuple[str, ...]
    events: tuple[str, ...]
    draw_events: bool
    next_event: str | None  # while the app draws, and it lies face up
    stopped: bool  # only the final settlement is left to enter
    tied: tuple[int, ...]  # the seats whose tokens in hand are asked for
    moves: tuple[SeatMove, ...] = ()


class Scorekeeper(Table):
    types: ClassVar[Types] = Types(Options, PaperSetup, Sheet, AnyEntry, facts.AnyFact)

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._grants = tuple(
            force.id
            for force in pack.forces
            if force.effect.kind == "initiator_bonus"
            for _ in range(force.count)
        )

    def set_up(self, deal: Deal, options: Options) -> PaperSetup:
        fields = msgspec.structs.asdict(set_up(self.pack, deal, replace(options, turns="in_order")))
        return PaperSetup(**fields, draw_events=options.draw_events)

    def begin(self, setup: PaperSetup) -> Outcome[Sheet]:
        _, _, pile, _ = opening_piles(self.pack, setup)
        projects = tuple(project for project in self.pack.project if project not in setup.without)
        tally = Tally((0,) * setup.seats, setup.end_after)
        return Outcome(Sheet(setup.seed, tally, projects, pile, setup.draw_events))

    def legal_moves(self, state: Sheet) -> Sequence[SeatMove]:
        return ()

    def room_moves(self, state: Sheet) -> Sequence[Move]:
        if state.tally.winners:
            return ()
        if state.stopped or state.finished:
            return [Stop()]
        call = [] if state.tally.last_round else [LastRound()]
        return [*call, Stop(), *map(NextEvent, events.choosable(state.events) if state.draw_events else ())]

    def play(self, state: Sheet, move: Move) -> Outcome[Sheet]:
        if state.tally.winners:
            raise Refused("village.no.over")
        # Only the table's own entries count, so that the room's call doesn't spoil one being typed.
        sheet = replace(state, entries=state.entries + isinstance(move, Entry))
        if isinstance(move, Stop):
            return _stop(sheet)
        if sheet.finished:
            return _break_tie(sheet, move)
        match move:
            case Close():
                return self._close(sheet, move)
            case NextRound():
                return _next_round(sheet, move)
            case Adjust():
                return _adjust(sheet, move)
            case Finish():
                leaders, sheet = sheet.tally.leaders, replace(sheet, finished=True)
                return Outcome(sheet) if len(leaders) > 1 else _end(sheet, leaders)
            case LastRound():
                return _with_tally(sheet, *scoring.call_last_round(sheet.tally))
            case AddSeat() if len(sheet.tally.scores) < SEATS[-1]:
                return _with_tally(sheet, replace(sheet.tally, scores=(*sheet.tally.scores, 0)), [])
            case NextEvent() if sheet.draw_events:
                chosen = replace(sheet, events=events.put_on_top(sheet.events, move.card))
                return Outcome(chosen, (facts.EventChosen(),))
        raise Refused("village.no.such_move")

    def _close(self, sheet: Sheet, entry: Close) -> Outcome[Sheet]:
        tally = sheet.tally
        if entry.project in tally.closed:
            raise Refused("village.paper.closed_already", project=entry.project)
        if entry.project not in self.pack.project:
            raise Refused("village.paper.not_in_game", card=entry.project)
        _check_seat(tally, entry.initiator)
        if len(entry.sums) != len(tally.scores) or not all(0 <= n <= MOST_POINTS for n in entry.sums):
            raise Refused("village.paper.bad_sums", n=MOST_POINTS)
        for card in set(entry.grants):
            if entry.grants.count(card) > self._grants.count(card):
                raise Refused("village.paper.bad_grant", card=card)
        project = self.pack.project[entry.project]
        if not entry.confirmed:
            if sum(entry.sums) != project.goal:
                raise Refused(
                    "village.paper.query.sums", project=project.id, n=sum(entry.sums), goal=project.goal
                )
            if not entry.sums[entry.initiator]:
                raise Refused("village.paper.query.initiator", seat=entry.initiator)
        return _with_tally(
            sheet, *scoring.close(self.pack, tally, project, entry.initiator, entry.sums, entry.grants)
        )

    def view(self, state: Sheet, seat: int | None, onlooker: SheetView | None = None) -> SheetView:
        tally, terms = state.tally, state.tally.terms(self.pack)
        in_pile = set(events.choosable(state.events))
        return SheetView(
            tally=tally,
            terms=terms,
            projects=tuple(self.pack.project),
            grants=self._grants,
            events=tuple(event for event in self.pack.event if event in in_pile),
            draw_events=state.draw_events,
            next_event=state.events.cards[0] if state.draw_events and terms.show_event else None,
            stopped=state.stopped,
            tied=tally.leaders if state.finished and not tally.winners else (),
        )

    def awaited(self, state: Sheet) -> Wait | None:
        return None if state.tally.winners else Wait(str(state.entries), ())

    def pace(self, state: Sheet) -> Pace:
        seats = len(state.tally.scores)
        return Pace((state.tally.round - 1) * seats, seats)

    def position(self, state: Sheet) -> dict[str, object]:
        return state.tally.position


def _with_tally(sheet: Sheet, tally: Tally, happened: Sequence[Fact]) -> Outcome[Sheet]:
    return Outcome(replace(sheet, tally=tally), tuple(happened))


def _check_seat(tally: Tally, seat: int) -> None:
    if not 0 <= seat < len(tally.scores):
        raise Refused("village.no.such_seat", n=seat)


def _next_round(sheet: Sheet, entry: NextRound) -> Outcome[Sheet]:
    tally, pile, turned_over = sheet.tally, sheet.events, entry.event
    # Only queried: the round may have begun before the call, with nobody entering it.
    if (tally.last_round or sheet.stopped) and not entry.confirmed:
        raise Refused("village.paper.query.last_round", round=tally.round)
    if sheet.draw_events != (turned_over is None):
        raise Refused("village.paper.app_draws" if sheet.draw_events else "village.paper.which_event")
    if turned_over is not None:
        pile = events.put_on_top(pile, turned_over)
    shuffle = partial(shuffled, seed=f"{sheet.seed}/events", number=tally.round)
    event, pile = events.turn_over(pile, tally.event, shuffle)
    tally = replace(tally, round=tally.round + 1, event=event)
    return _with_tally(replace(sheet, events=pile), tally, [facts.EventRevealed(tally.round, event)])


def _adjust(sheet: Sheet, entry: Adjust) -> Outcome[Sheet]:
    tally = sheet.tally
    _check_seat(tally, entry.seat)
    if not 0 < abs(entry.points) <= MOST_ADJUSTED:
        raise Refused("village.paper.bad_adjustment", n=MOST_ADJUSTED)
    score = tally.scores[entry.seat] + entry.points
    if score < 0:
        raise Refused("village.paper.below_zero", seat=entry.seat, n=tally.scores[entry.seat])
    scores = put(tally.scores, entry.seat, score)
    adjusted = facts.ScoreAdjusted(tally.round, entry.seat, entry.points, scores)
    return _with_tally(sheet, replace(tally, scores=scores), [adjusted])


def _stop(sheet: Sheet) -> Outcome[Sheet]:
    """Stops a paper game. The second stop waits no longer: the scores stand, and tied seats share the win."""
    return _end(sheet, sheet.tally.leaders) if sheet.stopped else Outcome(replace(sheet, stopped=True))


def _break_tie(sheet: Sheet, move: Move) -> Outcome[Sheet]:
    tied = sheet.tally.leaders
    if not isinstance(move, BreakTie) or len(move.tokens) != len(tied):
        raise Refused("village.paper.tokens_needed", seats=tied)
    if not all(0 <= n <= TOKENS for n in move.tokens):
        raise Refused("village.paper.bad_tokens", n=TOKENS)
    return _end(sheet, scoring.winners(sheet.tally, dict(zip(tied, move.tokens, strict=True))))


def _end(sheet: Sheet, winners: tuple[int, ...]) -> Outcome[Sheet]:
    tally = replace(sheet.tally, winners=winners)
    return _with_tally(sheet, tally, [facts.GameEnded(tally.round, tally.scores, winners)])
