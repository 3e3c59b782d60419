from itertools import count
from random import Random

import msgspec
import pytest

from tests.games.expedition.bots.games import GAME, after, won
from workshop.games.expedition.bots import hindsight
from workshop.games.expedition.bots.hindsight import Hindsight, where_lost
from workshop.games.expedition.bots.solver import Solution, solve
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.moves import Play
from workshop.rules.game import Timeout
from workshop.rules.refusal import Refused


def careless_game(mission, seats, seed):
    """Its setup, its moves, and the position before each."""
    setup, chance = Setup(seats=seats, seed=str(seed), mission=mission), Random(seed)
    state, moves, states = GAME.begin(setup).state, [], []
    while state.ending is None:
        moves.append(chance.choice(GAME.legal_moves(state)))
        states.append(state)
        state = after(state, moves[-1:])
    return setup, moves, states


def moves_of(frames):
    seats = len(frames[0].hands)
    return [
        Play((frame.trick.leader + place) % seats, card)
        for frame in frames
        for place, card in enumerate(frame.trick.cards)
        if place >= frame.real
    ]


@pytest.mark.parametrize(("mission", "seats"), [(4, 3), (8, 4), (9, 4), (14, 4), (8, 5)])
def test_finds_the_card_that_lost_it_and_a_way_to_win(mission, seats):
    setup, moves, states = careless_game(mission, seats, 1)
    found = where_lost(GAME.pack, setup, moves)
    assert (found.kind, found.certain) == ("card", True)
    slip = Play(found.seat, found.played)
    before, line = states[moves.index(slip)], moves_of(found.frames)
    assert before.trick_number == found.trick == found.frames[0].number
    assert line[0] == Play(found.seat, found.better)
    assert won(after(before, line))
    assert solve(after(before, [slip]), count()).verdict == "lost"
    for frame in found.frames:
        assert all(frame.trick.card_of(seat, seats) in hand for seat, hand in enumerate(frame.hands))
    assert all(task.done for task in found.frames[-1].tasks)
    assert {msgspec.json.decode(msgspec.json.encode(found), type=Hindsight)} == {found}


def first_of_kind(kind, mission, seats):
    for seed in range(60):
        setup, moves, states = careless_game(mission, seats, seed)
        shared = next(state for state in states if state.phase == "play")
        if solve(shared, range(100)).verdict != "unknown":
            found = where_lost(GAME.pack, setup, moves, seconds=0.3)
            if found.kind == kind and found.certain:
                return found, shared
    raise AssertionError(kind)


def test_says_when_the_tasks_as_shared_could_never_be_won():
    found, shared = first_of_kind("never", 36, 5)
    assert found.frames == ()
    assert solve(shared, count()).verdict == "lost"


def test_says_when_the_hand_over_lost_it():
    found, shared = first_of_kind("hand_over", 38, 5)
    hand_over = [found.hand_over] if found.hand_over else []
    assert won(after(shared, [*hand_over, *moves_of(found.frames)]))


def test_reads_the_cards_that_timeouts_played():
    setup = Setup(seats=4, seed="asleep", mission=4)
    state, moves = GAME.begin(setup).state, []
    while state.ending is None:
        moves.append(Timeout())
        state = after(state, moves[-1:])
    found = where_lost(GAME.pack, setup, moves)
    assert found.kind == "card"
    assert found.played != found.better
    assert {found.played, found.better} <= set(found.frames[0].hands[found.seat])


def test_admits_that_time_ran_out():
    setup, moves, _ = careless_game(8, 4, 1)
    assert where_lost(GAME.pack, setup, moves, seconds=0) == Hindsight("unknown", certain=False)


def test_is_not_certain_while_a_later_moment_is_undecided(monkeypatch):
    def proves_no_loss(state, budget):
        solution = solve(state, budget)
        if solution.line:
            return solution
        list(budget)
        return Solution("unknown")

    setup, moves, _ = careless_game(8, 5, 1)
    monkeypatch.setattr(hindsight, "solve", proves_no_loss)
    monkeypatch.setattr(hindsight, "until", lambda seconds: [True] * 20_000)
    found = where_lost(GAME.pack, setup, moves)
    assert (found.kind, found.certain) == ("card", False)


def test_refuses_a_mission_that_was_not_lost():
    setup, moves, _ = careless_game(8, 4, 1)
    with pytest.raises(Refused, match=r"solve\.not_lost"):
        where_lost(GAME.pack, setup, moves[:-1])
