"""Games for the Expedition's tests."""

from random import Random

import pytest

from workshop.games.expedition.pack import standard_pack
from workshop.rules.expedition.cards import CARDS
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.missions import Mission, Pack
from workshop.rules.game import Timeout
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

GAME = Expedition(standard_pack())


def mission_game(tasks=1, marks="", rules="", number=1):
    name = Text("測試", "Test")
    return Expedition(Pack((Mission(number, name, name, tasks, tuple(marks.split()), tuple(rules.split())),)))


def hands_with(*wanted):
    """A whole deal in which each seat holds the cards named for it. Seat 0 gets the spare card."""
    hands = [cards.split() for cards in wanted]
    for card in CARDS:
        if not any(card in hand for hand in hands):
            min(hands, key=len).append(card)
    return tuple(map(tuple, hands))


class Crew:
    """One mission under way. Unless `hands` say otherwise, there are four seats and seat 0 commands."""

    def __init__(self, tasks="B1", marks="", rules="", hands=("R4", "", "", ""), number=1):
        tasks = tuple(tasks.split())
        self.game = mission_game(len(tasks), marks, rules, number)
        setup = Setup(seats=len(hands), seed="", mission=number, hands=hands_with(*hands), tasks=tasks)
        opening = self.game.begin(setup)
        self.state, self.happened = opening.state, opening.happened

    def do(self, *moves):
        for move in moves:
            outcome = self.game.play(self.state, move)
            self.state, self.happened = outcome.state, outcome.happened
        return self

    def skip_to_play(self):
        while self.state.phase != "play":
            self.do(Timeout())
        return self

    def refusal(self, move):
        with pytest.raises(Refused) as caught:
            self.game.play(self.state, move)
        return caught.value

    def view(self, seat=None):
        return self.game.view(self.state, seat)

    @property
    def wait(self):
        return self.game.awaited(self.state)


def random_game(game, mission, seats, seed):
    """Every outcome of a game of random moves, the opening first."""
    random = Random(seed)
    outcomes = [game.begin(Setup(seats=seats, seed=str(seed), mission=mission))]
    while moves := [*game.legal_moves(outcomes[-1].state), *game.room_moves(outcomes[-1].state)]:
        outcomes.append(game.play(outcomes[-1].state, random.choice(moves)))
    return outcomes
