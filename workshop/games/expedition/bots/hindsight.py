"""Where a mission was lost: the last moment at which it could be won, and how."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from workshop.games.expedition.bots.solver import Solution, solve, until
from workshop.rules.expedition.cards import in_order
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.facts import CardPlayed, HandedOver, MissionLost
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.marks import Task
from workshop.rules.expedition.missions import Pack
from workshop.rules.expedition.moves import HandOver, Play
from workshop.rules.expedition.state import State, Trick
from workshop.rules.expedition.tasks import hand_over_open
from workshop.rules.game import Move
from workshop.rules.refusal import Refused

SECONDS = 10.0
FIRST_STEPS = 300


class Frame(Struct, frozen=True):
    """One trick of a winning line."""

    number: int
    hands: tuple[tuple[str, ...], ...]  # as the trick begins, so they hold its cards
    trick: Trick
    real: int  # how many of its first cards the crew really played
    winner: int
    done: tuple[str, ...]  # the tasks that it does
    tasks: tuple[Task, ...]  # after it


class Hindsight(Struct, frozen=True, cache_hash=True):
    """What open hands show of a lost mission. Its `kind` is one of:

    - `card`: in `trick`, `seat` `played` a card where `better` would have kept the mission winnable;
    - `hand_over`: it could be won before the hand-over, by making `hand_over` (None: by making none);
    - `never`: the tasks as they were shared could not be won;
    - `unknown`: time ran out before any moment was found winnable.

    Unless it is `certain`, time ran out, and a later moment may have been winnable too.
    """

    kind: Literal["card", "hand_over", "never", "unknown"]
    certain: bool
    trick: int | None = None
    seat: int | None = None
    played: str | None = None
    better: str | None = None
    hand_over: HandOver | None = None
    frames: tuple[Frame, ...] = ()


class _Moment(Struct, frozen=True):
    """A position, and what the crew did in it. None is letting the hand-over pass."""

    state: State
    move: Play | HandOver | None


def where_lost(pack: Pack, setup: Setup, moves: Sequence[Move], seconds: float = SECONDS) -> Hindsight:
    game = Expedition(pack)
    moments = _moments(game, setup, moves)
    last, solution, first_lost = _last_winnable(moments, until(seconds))
    certain = first_lost == last + 1
    if solution is None:
        return Hindsight("never" if certain else "unknown", certain)
    moment, first = moments[last], solution.line[0]
    frames = tuple(_frames(game, moment.state, solution.line))
    if isinstance(moment.move, Play):
        trick = moment.state.trick_number
        return Hindsight("card", certain, trick, first.seat, moment.move.card, first.card, frames=frames)
    hand_over = first if isinstance(first, HandOver) else None
    return Hindsight("hand_over", certain, hand_over=hand_over, frames=frames)


def _moments(game: Expedition, setup: Setup, moves: Sequence[Move]) -> list[_Moment]:
    moments = []
    state = game.begin(setup).state
    for move in moves:
        outcome = game.play(state, move)
        for fact in outcome.happened:  # these also tell what a timeout did
            if isinstance(fact, HandedOver):
                moments.append(_Moment(state, HandOver(fact.seat, fact.card, fact.to)))
            elif isinstance(fact, CardPlayed):
                if hand_over_open(state):
                    moments.append(_Moment(state, None))
                moments.append(_Moment(replace(state, handed_over=True), Play(fact.seat, fact.card)))
        state = outcome.state
    if not isinstance(state.ending, MissionLost):
        raise Refused("solve.not_lost")
    return moments


def _last_winnable(moments: Sequence[_Moment], budget: Iterable[object]) -> tuple[int, Solution | None, int]:
    """Finds the last moment proved winnable (-1 for none), its solution, and the first one proved lost.

    All before a winnable moment are winnable, and all after a lost one are lost. Each sweep gives
    more steps to the moments still in doubt, so that one hard moment cannot use up all the time.
    """
    last, best, first_lost = -1, None, len(moments)
    steps, ticks = FIRST_STEPS, iter(budget)
    while last + 1 < first_lost and next(ticks, False):
        for index in reversed(range(last + 1, first_lost)):
            solution = solve(moments[index].state, islice(ticks, steps))
            if solution.verdict == "lost":
                first_lost = index
            elif solution.verdict == "winnable":
                last, best = _parting(moments, index, solution)
                break
        steps *= 4
    return last, best, first_lost


def _parting(moments: Sequence[_Moment], index: int, solution: Solution) -> tuple[int, Solution]:
    """Follows a winning line for as long as the crew did."""
    line = solution.line
    while (move := moments[index].move) == line[0] or (move is None and isinstance(line[0], Play)):
        index, line = index + 1, line if move is None else line[1:]
    return index, Solution("winnable", line)


def _frames(game: Expedition, state: State, line: Sequence[Move]) -> Iterable[Frame]:
    real = len(state.trick.cards)
    for move in line:
        before, state = state, game.play(state, move).state
        if (trick := state.previous) is not None and state.trick_number > before.trick_number:
            hands = tuple(
                in_order((*hand, trick.cards[(seat - trick.leader) % state.seats]))
                for seat, hand in enumerate(state.hands)
            )
            done = tuple(task.card for task in state.tasks if task.card in trick.cards)
            yield Frame(before.trick_number, hands, trick, real, trick.winner, done, state.tasks)
            real = 0
