"""The bot's part in sharing out the tasks."""

from collections.abc import Sequence
from functools import cache
from random import Random

from workshop.box.bots import Suggestion
from workshop.games.expedition.bots import habits, reasons, traits, trials
from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.masks import BITS, NAMES, NUMBER, ROCKETS, each
from workshop.games.expedition.bots.memory import Hands, Memory
from workshop.games.expedition.bots.position import Position
from workshop.rules.expedition.moves import Answer, Assign, HandOver, Pick, Sideline

# A hand's fitness is the share of all hands that it is better than.
WILLING = 0.6
FITNESS_OF_ANSWER = {True: (1 + WILLING) / 2, None: 0.5, False: WILLING / 2}
AWKWARD = 0.4
HAND_OVER_GAIN = 0.1  # there is only one hand-over, and another player may need it more


def sideline(memory: Memory) -> Suggestion:
    last = (memory.seat - 1) % memory.seats
    return Suggestion(Sideline(memory.seat, last), "expedition.hint.sideline", {"to": last})


def pick(memory: Memory, chance: Random) -> Suggestion:
    seat, goal, public = memory.seat, memory.goal, memory.public
    seats = ((public.commander + step) % memory.seats for step in range(memory.seats))
    able = [other for other in seats if other != public.sidelined]
    goal_of = cache(lambda owned: Goal(owned, memory.marks, public.sidelined))

    def picking(task: int, hands: Hands) -> Position:
        owned = [tasks | task * (other == seat) for other, tasks in enumerate(goal.owned)]
        shared = habits.pick_rest(hands, owned, memory.tasks, memory.marks, able, habits.by_habit)
        return memory.opening(goal_of(shared), hands)

    choices = traits.picks(
        memory.hand, memory.tasks & ~goal.tasks, goal.owned[seat], goal.tasks, memory.marks
    )
    task = trials.best(memory, trials.shortlist(choices), picking, chance)
    reason = "expedition.hint.pick.last" if len(choices) == 1 else reasons.for_pick(memory.hand, task)
    return Suggestion(Pick(seat, NAMES[task]), reason, {"card": NAMES[task], "suit": NAMES[task][0]})


def answer(memory: Memory, chance: Random) -> Suggestion | None:
    if memory.public.crew[memory.seat].answer is not None or memory.seat == memory.public.sidelined:
        return None
    yes = _fitness(memory, memory.tasks & ~memory.goal.tasks, chance) >= WILLING
    return Suggestion(Answer(memory.seat, yes), "expedition.hint.yes" if yes else "expedition.hint.no")


def assign(memory: Memory, moves: Sequence[Assign], chance: Random) -> Suggestion:
    crew = memory.public.crew
    fitness = {member.seat: FITNESS_OF_ANSWER[member.answer] for member in crew}
    fitness[memory.seat] = _fitness(memory, memory.tasks & ~memory.goal.tasks, chance)
    move = max(moves, key=lambda move: fitness[move.to])
    if len(moves) == 1:
        reason = "expedition.hint.assign.only"
    elif move.to == memory.seat:
        reason = "expedition.hint.assign.self"
    else:
        reason = "expedition.hint.assign.willing" if crew[move.to].answer else "expedition.hint.assign.guess"
    return Suggestion(move, reason, {"to": move.to})


def hand_over(memory: Memory, moves: Sequence[HandOver], chance: Random) -> Suggestion | None:
    goal = memory.goal
    fitness, task = min((_fitness(memory, task, chance), task) for task in each(goal.owned[memory.seat]))
    if fitness > AWKWARD:
        return None
    offers = {move.to: move for move in moves if BITS[move.card] == task}
    goals = {memory.seat: goal}
    for to in offers:
        owned = [tasks & ~task | task * (seat == to) for seat, tasks in enumerate(goal.owned)]
        goals[to] = Goal(owned, goal.marks, goal.sidelined)

    def handing(to: int, hands: Hands) -> Position:
        position = memory.position.with_hands(hands)
        position.goal = goals[to]
        return position

    to = trials.best(memory, {to: HAND_OVER_GAIN * (to == memory.seat) for to in goals}, handing, chance)
    if to == memory.seat:
        return None
    return Suggestion(offers[to], "expedition.hint.hand_over", {"card": NAMES[task], "to": to})


def _fitness(memory: Memory, task: int, chance: Random) -> float:
    """Returns the share of random hands that this one beats for a task, or for face-down tasks if it is 0."""

    def strength(hand: int) -> float:
        if task:
            return habits.scores(traits.picks(hand, task, 0, 0, {}))[task]
        return sum(4 if card & ROCKETS else max(NUMBER[card] - 6, 0) for card in each(hand))

    mine, size, cards = strength(memory.hand), memory.hand.bit_count(), list(NAMES)
    return sum(mine > strength(sum(chance.sample(cards, size))) for _ in range(100)) / 100
