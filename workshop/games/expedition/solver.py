"""What the Expedition's solver does for a lesson and for the command line."""

from workshop.box.bots import Solver
from workshop.games.expedition.bots.fair import fair_seed
from workshop.games.expedition.bots.hindsight import where_lost
from workshop.games.expedition.bots.solver import Solution, solve, until
from workshop.rules.expedition.state import State


def _solve_within(state: State, seconds: float) -> Solution:
    return solve(state, until(seconds))


SOLVER = Solver(_solve_within, fair_seed, where_lost)
