from collections import Counter
from itertools import combinations, count
from random import Random

import pytest
from msgspec.structs import replace

from tests.games.expedition.bots.endgames import MARKS, endgame
from tests.games.expedition.bots.games import (
    GAME,
    after,
    begin,
    can_win,
    deciding_moves,
    shared_at_random,
    won,
)
from workshop.games.expedition.bots import search
from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.masks import mask
from workshop.games.expedition.bots.solver import Solution, solve, until
from workshop.rules.expedition.marks import Task, order_tasks
from workshop.rules.expedition.moves import HandOver
from workshop.rules.refusal import Refused


def check_endgames(seats, tricks, seeds):
    verdicts = Counter()
    for seed in seeds:
        state = endgame(Random(f"{seats}/{tricks}/{seed}"), seats, tricks)
        solution = solve(state, count())
        assert solution.verdict == ("winnable" if can_win(state) else "lost"), seed
        assert won(after(state, solution.line)) == (solution.verdict == "winnable"), seed
        verdicts[solution.verdict] += 1
    assert min(verdicts["winnable"], verdicts["lost"]) >= len(seeds) // 8


@pytest.mark.parametrize(
    ("seats", "tricks", "games"), [(3, 2, 80), (3, 4, 80), (4, 3, 80), (5, 2, 80), (5, 3, 24)]
)
def test_agrees_with_exhaustive_search(seats, tricks, games):
    check_endgames(seats, tricks, range(games))


def test_agrees_when_the_easier_game_decides_and_memory_is_short(monkeypatch):
    monkeypatch.setattr(search, "HEAD_START", 0)
    monkeypatch.setattr(search, "MOST_SEEN", 5)
    monkeypatch.setattr(search, "MOST_WAITING", 5)
    check_endgames(3, 4, range(100, 180))


@pytest.mark.parametrize("seats", GAME.seats)
def test_whole_deals_replay_and_no_point_of_a_winning_line_is_called_lost(seats, monkeypatch):
    monkeypatch.setattr(search, "HEAD_START", 0)
    wins = 0
    for mission in range(1, GAME.levels + 1):
        chance = Random(f"{mission}/{seats}")
        state = shared_at_random(begin(mission, seats, f"whole/{mission}"), chance)
        if line := solve(state, range(200)).line:
            wins += 1
            assert won(after(state, line))
            for played in chance.sample(range(len(line)), 3):
                assert solve(after(state, line[:played]), range(60)).verdict != "lost"
    assert wins >= 25


@pytest.mark.parametrize("marks", MARKS[3:])
def test_orders_are_those_of_the_engine(marks):
    cards = ["B1", "B2", "B3", "B4", "B5"]
    marked = dict(zip(cards, marks.split(), strict=False))
    waiting = [()]
    while waiting:
        done = waiting.pop()
        tasks = [Task(card, marked.get(card), 0, card in done) for card in cards]
        left = [card for card in cards if card not in done]
        for trick in (trick for size in (1, 2, 3) for trick in combinations(left, size)):
            allowed = isinstance(order_tasks(tasks, trick), tuple)
            assert Goal.of(tasks, 3, None).in_order(mask(trick), mask(left)) == allowed
            if allowed and len(trick) == 1:
                waiting.append((*done, *trick))


def test_a_hand_over_can_save_a_lost_sharing():
    states = (shared_at_random(begin(29, 5, str(seed)), Random(seed)) for seed in range(20))
    lost_without = [s for s in states if solve(replace(s, handed_over=True), range(20)).verdict == "lost"]
    saved = [(state, line) for state in lost_without if (line := solve(state, range(100)).line)]
    assert saved
    for state, line in saved:
        assert isinstance(line[0], HandOver)
        assert won(after(state, line))


def test_finished_games():
    state = shared_at_random(begin(4, 4), Random(1))
    assert solve(after(state, solve(state, count()).line), ()) == Solution("winnable")
    while state.ending is None:
        state = after(state, deciding_moves(state)[:1])
    assert not won(state)
    assert solve(state, ()) == Solution("lost")


def test_says_unknown_when_the_budget_runs_out():
    state = shared_at_random(begin(8, 4), Random(1))
    assert solve(state, range(1)) == Solution("unknown")
    assert solve(state, until(1, count().__next__)) == Solution("unknown")
    assert solve(state, count()).verdict == "winnable"


def test_refuses_tasks_with_no_owner():
    with pytest.raises(Refused, match=r"solve\.unowned"):
        solve(begin(4, 4), count())
