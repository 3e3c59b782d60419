"""A guess at how much work is left in a position. It orders the search, and proves nothing."""

from workshop.games.expedition.bots.masks import ABOVE, BELOW, ROCKETS, SUIT_OF, SUITS, each
from workshop.games.expedition.bots.trick_plans import Node, Problem, debts


def step_cost(tasks: int) -> float:
    """Estimates how much longer a step of thought takes with many tasks. Counted budgets shrink by it."""
    return max(1, tasks / 8) ** 2


def effort(problem: Problem, node: Node) -> int:
    free, spare, _, left, may_hand_over = node
    goal = problem.goal
    owing = debts(problem, free, left)
    costs = [
        task_effort(problem, task, goal.owner[task], free, spare, owing) for task in each(free & goal.tasks)
    ]
    return sum(costs) - may_hand_over * max(costs)


def task_effort(problem: Problem, task: int, owner: int, free: int, spare: int, owing: list[int]) -> int:
    """Estimates a task's effort: 2 for its own trick, and 1 for each card that must be played first."""
    hands, goal = problem.hands, problem.goal
    suit, mine = SUIT_OF[task], hands[owner] & free
    welcome = goal.owned[owner] | ~goal.tasks
    if task & mine:
        ducks = BELOW[task] & free & welcome
        wait = 0
        for seat, hand in enumerate(hands):
            if seat != owner and not hand & ducks:
                wait = max(wait, (hand & free & suit).bit_count() - owing[seat])
        return 2 + wait
    if hands[owner] & (free | spare) & ABOVE[task] & welcome:
        return 2
    holder = 0
    while not hands[holder] & task:
        holder += 1
    wait = (mine & suit).bit_count() - owing[owner] if mine & ROCKETS else 9
    for other in SUITS:
        if other != suit and mine & other:
            wait = min(wait, (hands[holder] & free & other).bit_count() - owing[holder])
    return 3 + max(wait, 0)
