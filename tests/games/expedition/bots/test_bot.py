from random import Random

import pytest

from tests.games.expedition.bots.games import GAME, won
from workshop.games.expedition import BOX
from workshop.games.expedition.bots import trials
from workshop.games.expedition.bots.bot import suggest
from workshop.games.expedition.bots.masks import BITS, SUIT_OF, highest, lowest
from workshop.games.expedition.bots.memory import Memory
from workshop.language import WORDS
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.moves import Answer, Assign, Pick, Play, Sideline, Signal
from workshop.rules.refusal import Refused

NAMES = ["Ann", "Bo", "Cai", "Dee", "Eli"]


@pytest.fixture(autouse=True)
def think_briefly(monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 4)
    monkeypatch.setattr(trials, "ROUNDS", 2)


class Sitting:
    def __init__(self, mission, seats, seed):
        opening = GAME.begin(Setup(seats=seats, seed=seed, mission=mission))
        self.state, self.happened, self.seed = opening.state, [*opening.happened], seed

    def play(self, move):
        outcome = GAME.play(self.state, move)
        self.state = outcome.state
        self.happened += outcome.happened

    def ask(self, seat):
        return suggest(GAME.pack, GAME.view(self.state, seat), self.happened, self.seed)

    def play_bots(self):
        """The others may speak up before the awaited seat moves."""
        suggestions, seats = [], self.state.seats
        while self.state.ending is None:
            order = [(self.state.turn + step) % seats for step in range(1, seats + 1)]
            suggestions.append(next(filter(None, map(self.ask, order))))
            self.play(suggestions[-1].move)
        return suggestions


@pytest.mark.parametrize(
    ("mission", "seats", "rule", "kind"),
    [
        (7, 3, "static", Signal),
        (12, 4, "delay:3", Pick),
        (17, 5, "silence", Play),
        (18, 4, "assign", Answer),
        (10, 3, "solo", Assign),
        (26, 5, "sideline", Sideline),
    ],
)
def test_moves_legally_and_repeatably_with_worded_reasons(mission, seats, rule, kind):
    assert rule in GAME.pack.mission(mission).rules
    suggestions = Sitting(mission, seats, "rules").play_bots()
    assert Sitting(mission, seats, "rules").play_bots() == suggestions
    assert any(isinstance(suggestion.move, kind) for suggestion in suggestions)
    for words in WORDS.values():
        for suggestion in suggestions:
            hint = BOX.wording(GAME.pack, words).refusal(
                Refused(suggestion.reason, **suggestion.details), NAMES
            )
            assert hint.endswith((".", "。"))


@pytest.mark.parametrize("seats", GAME.seats)
def test_has_a_legal_move_whatever_its_partners_did(seats):
    for mission in range(1, GAME.levels + 1, 3):
        sitting, chance = Sitting(mission, seats, "partners"), Random(mission)
        while sitting.state.ending is None:
            moves = GAME.legal_moves(sitting.state)
            if chance.random() < 0.4:
                assert sitting.ask(sitting.state.turn).move in moves
            sitting.play(chance.choice(moves))
        assert sitting.ask(0) is None


def test_wins_most_early_missions():
    sittings = [Sitting(2, 4, f"early/{number}") for number in range(20)]
    for sitting in sittings:
        sitting.play_bots()
    assert sum(won(sitting.state) for sitting in sittings) >= 15


def test_sometimes_hands_over():
    def hands_over(seed):
        sitting = Sitting(21, 5, seed)
        while sitting.state.phase == "pick":
            sitting.play(sitting.ask(sitting.state.turn).move)
        for seat in [*range(5)] * 2:
            if (suggestion := sitting.ask(seat)) and not isinstance(suggestion.move, Play):
                sitting.play(suggestion.move)
        return sitting.state.handed_over

    assert any(hands_over(str(seed)) for seed in range(8))


def test_imagines_only_deals_that_fit_the_signals_and_discards():
    sitting, chance = Sitting(1, 4, "imagine"), Random(3)
    signals = 0
    while sitting.state.ending is None:
        state = sitting.state
        for hands, _ in Memory(GAME.view(state, 0), 0, sitting.happened).imagine(5, chance):
            assert [hand.bit_count() for hand in hands] == [len(hand) for hand in state.hands]
            assert sum(hands) == sum(BITS[card] for hand in state.hands for card in hand)
            for seat, shown in enumerate(state.signals):
                if shown and shown.card in state.hands[seat]:
                    signals += 1
                    card = BITS[shown.card]
                    suit = hands[seat] & SUIT_OF[card]
                    assert (
                        card == {"highest": highest(suit), "lowest": lowest(suit), "only": suit}[shown.kind]
                    )
            for place, card in enumerate(state.trick.cards):
                if card[0] != state.trick.cards[0][0]:
                    assert not hands[(state.trick.leader + place) % 4] & SUIT_OF[BITS[state.trick.cards[0]]]
        sitting.play(chance.choice(GAME.legal_moves(state)))
    assert signals
