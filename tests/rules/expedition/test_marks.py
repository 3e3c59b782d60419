from itertools import combinations, permutations

import pytest

from tests.rules.expedition.crew import mission_game
from workshop.rules.expedition.cards import TASK_CARDS
from workshop.rules.expedition.facts import PlaceTaken, TooSoon, WrongPlace
from workshop.rules.expedition.marks import MARKS, Task, order_tasks
from workshop.rules.expedition.missions import faults


def obeys(order, mark_of):
    """The rule, read literally, for a whole mission's tasks in the order done."""
    marks = [mark_of[card] or "" for card in order]
    arrows = [len(mark) for mark in marks if ">" in mark]
    return (
        all(int(mark) == place for place, mark in enumerate(marks, 1) if mark.isdigit())
        and "last" not in marks[:-1]
        and arrows == sorted(arrows)
    )


def playable_marks(count):
    for used in range(count + 1):
        for marks in combinations(MARKS, used):
            mission = mission_game(count, " ".join(marks)).pack.missions[0]
            good = [
                order
                for order in permutations(TASK_CARDS[:count])
                if obeys(order, dict(zip(TASK_CARDS, mission.task_marks, strict=False)))
            ]
            assert bool(good) == (not list(faults(mission))), marks
            if good:
                yield mission.task_marks, good


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_every_trick_of_every_playable_set_of_marks_agrees_with_brute_force(count):
    cards = TASK_CARDS[:count]
    for marks, good in playable_marks(count):
        for done in {frozenset(order[:n]) for order in good for n in range(count)}:
            tasks = [Task(card, mark, 0, card in done) for card, mark in zip(cards, marks, strict=True)]
            sequels = [order[len(done) :] for order in good if set(order[: len(done)]) == done]
            left = [card for card in cards if card not in done]
            for won in (won for n in range(1, len(left) + 1) for won in combinations(left, n)):
                allowed = {order[: len(won)] for order in sequels if set(order[: len(won)]) == set(won)}
                found = order_tasks(tasks, won)
                assert found in allowed if allowed else not isinstance(found, tuple), (tasks, won)


@pytest.mark.parametrize(
    ("marks", "won", "slip"),
    [
        (["1", "2", None], ["B2"], WrongPlace("B2", 1, "2")),
        (["1", "2", None], ["B1", "B3"], PlaceTaken("B3", 2, "B2")),
        (["last", None, None], ["B1", "B2"], WrongPlace("B1", 2, "last")),
        ([">", ">>", ">>>"], ["B1", "B3"], TooSoon("B3", "B2")),
    ],
)
def test_a_disorder_names_the_task_to_blame(marks, won, slip):
    assert order_tasks(list(map(Task, TASK_CARDS, marks)), won) == slip
