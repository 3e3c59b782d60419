"""Choosing by trial: play each choice out by habit, in the same imagined deals."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TypeVar

from workshop.games.expedition.bots import habits
from workshop.games.expedition.bots.effort import step_cost
from workshop.games.expedition.bots.memory import Hands, Memory
from workshop.games.expedition.bots.position import Position
from workshop.games.expedition.bots.traits import Choices

T = TypeVar("T")

CARDS = 7000  # the budget of one decision, in imagined cards played
DEALS = 30  # in one round of trials
ROUNDS = 4
MOST_CHOICES = 5
HABIT = 0.012  # what a point of habit is worth, in chance of winning
FAR_BEHIND = 0.25  # after one round; the gap narrows as the trials add up


def shortlist(choices: Choices) -> dict[int, float]:
    """Returns the choices worth trying, favourite first, each with the head start that habit gives it."""
    scores = habits.scores(choices)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_CHOICES]
    return {card: HABIT * scores[card] for card in ranked if scores[card] > scores[ranked[0]] - 6}


def best(
    memory: Memory, starts: Mapping[T, float], make: Callable[[T, Hands], Position], chance: Random
) -> T:
    """Returns the best of the choices in `starts`.

    `make` gives the table that a choice leads to in a deal.
    """
    totals = dict.fromkeys(starts, 0.0)
    tried = spent = 0
    budget = CARDS / step_cost(memory.tasks.bit_count())

    def promise(choice: T) -> float:
        return totals[choice] / max(tried, 1) + starts[choice]

    for round_number in range(1, ROUNDS + 1):
        if len(totals) == 1 or spent >= budget:
            break
        spent += DEALS * len(memory.happened)
        for hands, times in memory.imagine(DEALS, chance):
            for choice in totals:
                position = make(choice, hands)
                spent += position.unplayed.bit_count()
                habits.play_out(position, habits.by_habit)
                spent -= position.unplayed.bit_count()
                totals[choice] += times * habits.worth(position)
            tried += times
            if spent >= budget:
                break
        favourite = max(totals, key=promise)
        if totals[favourite] > 0.999 * tried:
            break
        bar = promise(favourite) - FAR_BEHIND / round_number
        totals = {choice: total for choice, total in totals.items() if promise(choice) > bar}
    return max(totals, key=promise)
