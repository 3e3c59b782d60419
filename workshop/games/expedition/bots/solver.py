"""Whether a crew can still win with all hands open. docs/developers/solver.md explains the method."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.lines import cards_for
from workshop.games.expedition.bots.masks import BITS, NAMES, best_card, each, mask, playable
from workshop.games.expedition.bots.search import decide
from workshop.games.expedition.bots.trick_plans import Node, Problem, TrickPlan
from workshop.rules.expedition.cards import tricks_for
from workshop.rules.expedition.facts import MissionWon
from workshop.rules.expedition.moves import HandOver, Play
from workshop.rules.expedition.state import State
from workshop.rules.expedition.tasks import hand_over_open, unowned
from workshop.rules.refusal import Refused

Verdict = Literal["winnable", "lost", "unknown"]


class Solution(Struct, frozen=True):
    verdict: Verdict
    line: tuple[HandOver | Play, ...] = ()


def until(seconds: float, clock: Callable[[], float] = time.monotonic) -> Iterator[bool]:
    """Returns a budget of time, counted from now. `range(steps)` is a budget too, and a repeatable one."""
    end = clock() + seconds
    return iter(lambda: clock() < end, False)


def solve(state: State, budget: Iterable[object]) -> Solution:
    """Decides whether a mission can still be won, taking one item of `budget` for each position looked at."""
    if cards := unowned(state):
        raise Refused("solve.unowned", n=len(cards))
    if state.ending is not None:
        return Solution("winnable" if isinstance(state.ending, MissionWon) else "lost")
    problem = problem_of(state)
    starts = list(_starts(state, problem))
    found = decide(problem, [node for _, node in starts], budget) if starts else True
    if isinstance(found, bool):
        return Solution("lost" if found else "unknown")
    opening, node = starts[found[0]]
    return Solution("winnable", (*opening, *_line(problem, node, found[1])))


def problem_of(state: State) -> Problem:
    seats = range(state.seats)
    left = _tricks_left(state)
    return Problem(
        hands=[mask(hand) for hand in state.hands],
        unplayed=[len(state.hands[s]) + bool(state.trick.card_of(s, state.seats)) - left for s in seats],
        goal=Goal.of(state.tasks, state.seats, state.sidelined),
    )


def _tricks_left(state: State) -> int:
    return tricks_for(state.seats) - sum(state.tricks_won)


def _starts(state: State, problem: Problem) -> Iterator[tuple[Sequence[Play], Node]]:
    """Yields each safe way to finish the trick under way, since the search begins between tricks."""
    held, left, leader = sum(problem.hands), _tricks_left(state), state.trick.leader
    if not state.trick.cards:
        yield (), (held, 0, leader, left, hand_over_open(state))
        return
    order = [(leader + place) % state.seats for place in range(state.seats)]
    played = len(state.trick.cards)
    tricks = [[BITS[card] for card in state.trick.cards]]
    undone = (held | sum(tricks[0])) & problem.goal.tasks
    for seat in order[played:]:
        tricks = [
            [*trick, card] for trick in tricks for card in each(playable(problem.hands[seat], trick[0]))
        ]
    for trick in tricks:
        cards = sum(trick)
        winner = order[trick.index(best_card(cards, trick[0]))]
        if problem.goal.allows(winner, cards, undone):
            moves = [Play(seat, NAMES[card]) for seat, card in zip(order, trick, strict=True)]
            yield moves[played:], (held & ~cards, 0, winner, left - 1, False)


def _line(problem: Problem, node: Node, plans: Sequence[TrickPlan]) -> list[HandOver | Play]:
    free, _, leader, _, _ = node
    goal, seats = problem.goal, len(problem.hands)
    cards = [cards_for(hand & free, goal.tasks, plans) for hand in problem.hands]
    line: list[HandOver | Play] = []
    for trick, (_, winning, used) in enumerate(plans):
        order = [(leader + place) % seats for place in range(seats)]
        line += [Play(seat, NAMES[cards[seat][trick]]) for seat in order]
        leader = next(seat for seat in order if problem.hands[seat] & winning)
        if task := used & goal.tasks & ~goal.owned[leader]:
            line.insert(0, HandOver(goal.owner[task], NAMES[task], leader))
    return line
