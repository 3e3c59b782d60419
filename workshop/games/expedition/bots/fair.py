"""Fair deals: only those in which some legal sharing of the tasks is proved winnable."""

from random import Random

from workshop.games.expedition.bots.effort import step_cost, task_effort
from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.masks import BITS, DECK, NUMBER, ROCKETS, each, mask
from workshop.games.expedition.bots.solver import solve
from workshop.games.expedition.bots.trick_plans import Problem
from workshop.rules.expedition.game import Expedition, Options
from workshop.rules.expedition.missions import Pack
from workshop.rules.expedition.moves import Assign, Pick, Sideline
from workshop.rules.expedition.state import State
from workshop.rules.expedition.tasks import sharing_moves, unowned
from workshop.rules.game import Deal, SeatMove

# Counted work, not time, so that every table with the same seed gets the same deal.
DEALS = 20
SHARINGS = 4
STEPS = 150


def fair_seed(pack: Pack, options: Options, deal: Deal) -> str | None:
    """Finds the first fair seed among the deal's own and those derived from it. None if it gives up."""
    game = Expedition(pack)
    first = game.set_up(deal, options).seed
    for seed in (first, *(f"{first}-{number}" for number in range(1, DEALS))):
        setup = game.set_up(Deal(deal.seats, seed, seed, deal.level), options)
        if winning_game(game, game.begin(setup).state, Random(seed)):
            return seed
    return None


def winning_game(game: Expedition, opening: State, chance: Random) -> list[SeatMove]:
    """Finds moves that share out the tasks and then win. Empty if none were found."""
    steps = range(int(STEPS / step_cost(len(opening.tasks))))
    for attempt in range(SHARINGS):
        state, moves = opening, []
        while state.phase != "play":
            moves.append(_share(state, chance, whim=attempt))
            state = game.play(state, moves[-1]).state
        if line := solve(state, steps).line:
            return [*moves, *line]
    return []


def _share(state: State, chance: Random, whim: float) -> SeatMove:
    """Returns the sharing move that looks easiest with open hands, give or take `whim`."""
    seats = state.seats
    problem = Problem([mask(hand) for hand in state.hands], [0] * seats, Goal([0] * seats, {}, None))

    def effort(card: str, seat: int) -> int:
        return task_effort(problem, BITS[card], seat, DECK, 0, [0] * seats)

    costs: dict[SeatMove, float] = {}
    for move in sharing_moves(state, state.turn):
        match move:
            case Sideline(to=seat):
                hand = problem.hands[seat]
                costs[move] = 3 * (hand & ROCKETS).bit_count() + sum(NUMBER[card] > 7 for card in each(hand))
            case Pick(seat=seat, card=card):
                costs[move] = effort(card, seat) - sum(effort(card, other) for other in state.able) / seats
            case Assign(to=seat):
                cards = unowned(state) if state.phase == "solo" else unowned(state)[:1]
                costs[move] = sum(effort(card, seat) for card in cards)
    return min(costs, key=lambda move: costs[move] + whim * chance.random())
