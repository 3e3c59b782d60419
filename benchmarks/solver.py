"""The solver beside a plain depth-first search, on every mission at 3, 4 and 5 seats.

Tasks are shared out by random legal moves, with no look at the hands. Each search gets the same
CPU time for a deal. Every winning line is replayed, and the two must never disagree.
"""

import random
import statistics
import time
from collections import Counter

import click
import psutil

from workshop.games.expedition.bots.masks import best_card, each, playable
from workshop.games.expedition.bots.solver import problem_of, solve, until
from workshop.games.expedition.pack import standard_pack
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.tasks import hand_over_moves

GAME = Expedition(standard_pack())


def shared_out(mission, seats, seed):
    chance = random.Random(seed)
    state = GAME.begin(Setup(seats=seats, seed=seed, mission=mission)).state
    while state.phase != "play":
        state = GAME.play(state, chance.choice(GAME.legal_moves(state))).state
    return state


def depth_first(state, budget):
    """Card by card, lowest first, on the solver's bit masks. It never tries a position twice."""
    seats = state.seats

    def wins(held, undone, leader, trick):
        if len(trick) == seats:
            cards = sum(trick)
            winner = (leader + trick.index(best_card(cards, trick[0]))) % seats
            if not goal.allows(winner, cards, undone):
                return False
            if not undone & ~cards:
                return True
            if not next(budget, False):
                raise TimeoutError
            if held.bit_count() < seats or (held, winner) in tried:
                return False
            tried.add((held, winner))
            return wins(held, undone & ~cards, winner, ())
        hand = hands[(leader + len(trick)) % seats] & held
        for card in each(playable(hand, trick[0] if trick else 0)):
            if wins(held ^ card, undone, leader, (*trick, card)):
                return True
        return False

    hand_overs = [move for seat in range(seats) for move in hand_over_moves(state, seat)]
    try:
        for start in [state, *(GAME.play(state, move).state for move in hand_overs)]:
            tried = set()
            hands, _, goal = problem_of(start)
            if wins(sum(hands), goal.tasks, start.commander, ()):
                return "winnable"
    except TimeoutError:
        return "unknown"
    return "lost"


def solver(state, budget):
    solution = solve(state, budget)
    for move in solution.line:
        state = GAME.play(state, move).state
    assert bool(GAME.result(state).winners) == (solution.verdict == "winnable")
    return solution.verdict


def peak_megabytes():
    """The whole process's peak resident memory."""
    try:
        import resource
    except ImportError:
        return psutil.Process().memory_info().peak_wset / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if psutil.MACOS else 1024) / 1e6


@click.command(help=__doc__)
@click.option("--deals", default=5, show_default=True, help="Deals of each mission at each size of crew.")
@click.option("--seconds", default=1.0, show_default=True, help="CPU time for a deal.")
@click.option("--seed", default="benchmark", show_default=True)
@click.option("--baseline/--no-baseline", default=True, help="Run the depth-first search too.")
def main(deals, seconds, seed, baseline):
    states = [
        shared_out(mission, seats, f"{seed}/{mission}/{seats}/{deal}")
        for mission in range(1, GAME.levels + 1)
        for seats in GAME.seats
        for deal in range(deals)
    ]
    answers = []
    for search in [solver, depth_first] if baseline else [solver]:
        verdicts, times = [], []
        for state in states:
            began = time.process_time()
            verdicts.append(search(state, until(seconds, time.process_time)))
            times.append(time.process_time() - began)
        answers.append(verdicts)
        tally = Counter(verdicts)
        click.echo(
            f"{search.__name__}: {len(states)} deals, {tally['winnable']} winnable, {tally['lost']} lost, "
            f"{tally['unknown']} undecided ({tally['unknown'] / len(states):.1%}); "
            f"median {statistics.median(times) * 1000:.1f} ms, mean {statistics.mean(times) * 1000:.0f} ms, "
            f"longest {max(times):.2f} s; peak memory {peak_megabytes():.0f} MB"
        )
    assert not any({"winnable", "lost"} <= set(pair) for pair in zip(*answers, strict=True))


if __name__ == "__main__":
    main()
