"""What holds at every step of random games, in the campaign and in missions that a teacher might write."""

from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.rules.expedition.crew import GAME, mission_game, random_game
from workshop.games.expedition.wording import ExpeditionWording
from workshop.language import WORDS
from workshop.rules.expedition import facts, moves
from workshop.rules.expedition.cards import CARDS, TASK_CARDS, in_order
from workshop.rules.game import Stop
from workshop.rules.refusal import Refused

NAMES = ["Amy", "Ben", "Cai", "Dee", "Eve"]
WORDINGS = [ExpeditionWording(GAME.pack, words) for words in WORDS.values()]

own_rules = st.tuples(
    *(
        st.sampled_from(["", *choices])
        for choices in (["sideline"], ["assign", "solo"], ["static"], ["silence", "delay:2"])
    )
).map(" ".join)
missions = st.tuples(st.just(GAME), st.integers(1, 40)) | st.tuples(
    st.builds(
        mission_game, st.integers(2, 6), st.sampled_from(["", "1 last", "> >>"]), own_rules, st.just(15)
    ),
    st.just(15),
)
games = st.builds(
    lambda mission, seats, seed: (mission[0], random_game(*mission, seats, seed)),
    missions,
    st.integers(3, 5),
    st.integers(0, 10**6),
)


def conceivable_moves(seats):
    cards = [*CARDS, "R5", ""]
    for seat in range(-1, seats + 1):
        yield from (kind(seat, card) for kind in (moves.Pick, moves.Signal, moves.Play) for card in cards)
        yield from (moves.Answer(seat, yes) for yes in (True, False))
        for to in range(-1, seats + 1):
            yield from (moves.Sideline(seat, to), moves.Assign(seat, to))
    yield Stop()


@given(games)
def test_cards_are_conserved(played):
    _, outcomes = played
    gone = []
    for outcome in outcomes:
        gone += [fact.card for fact in outcome.happened if isinstance(fact, facts.CardPlayed)]
        state = outcome.state
        assert in_order([*gone, *sum(state.hands, ())]) == CARDS
        assert len(gone) == sum(state.tricks_won) * state.seats + len(state.trick.cards)


@given(games)
def test_listed_moves_are_accepted_and_all_others_refused_in_words(played):
    game, outcomes = played
    refusals = {}
    for state in [outcome.state for outcome in outcomes[:14] + outcomes[-2:]]:
        seats = range(state.seats)
        hand_overs = [moves.HandOver(a, task.card, b) for task in state.tasks for a in seats for b in seats]
        accepted = []
        for move in (*conceivable_moves(state.seats), *hand_overs):
            try:
                game.play(state, move)
                accepted.append(move)
            except Refused as refused:
                refusals[refused.reason] = refused
        assert sorted(map(repr, accepted)) == sorted(map(repr, game.legal_moves(state)))
    for refused in refusals.values():
        assert all(wording.refusal(refused, NAMES)[-1] in ".。" for wording in WORDINGS)


def with_other_secrets(state, seat, random):
    """The same table as `seat` sees it, with all that it may not see dealt afresh."""
    others = [other for other in range(state.seats) if other != seat]
    shown = {signal.card for signal in state.signals if signal}
    pool = [card for other in others for card in state.hands[other] if card not in shown]
    random.shuffle(pool)
    hands = tuple(
        in_order(card if other == seat or card in shown else pool.pop() for card in hand)
        for other, hand in enumerate(state.hands)
    )
    signals = tuple(
        replace(signal, kind=random.choice(get_args(facts.Kind)))
        if signal and other != seat and "static" in state.rules
        else signal
        for other, signal in enumerate(state.signals)
    )
    tasks = list(state.tasks)
    if {"assign", "solo"} & set(state.rules):
        hidden = [n for n, task in enumerate(tasks) if task.owner is None][state.phase == "assign" :]
        unused = [card for card in TASK_CARDS if all(task.card != card for task in tasks)]
        for n, card in zip(hidden, random.sample(unused, len(hidden)), strict=True):
            tasks[n] = replace(tasks[n], card=card)
    return replace(state, hands=hands, signals=signals, tasks=tuple(tasks))


@given(games)
def test_changing_what_a_seat_may_not_see_changes_neither_its_view_nor_the_wait(played):
    game, outcomes = played
    random = Random(0)
    for state in (outcome.state for outcome in outcomes[:-1]):
        for seat in (None, *range(state.seats)):
            other = with_other_secrets(state, seat, random)
            assert game.view(other, seat) == game.view(state, seat)
            assert game.awaited(other) == game.awaited(state)


@given(games)
def test_views_hash_share_their_public_part_and_hold_their_seats_moves(played):
    game, outcomes = played
    for state in (outcome.state for outcome in outcomes):
        views = [game.view(state, seat) for seat in (None, *range(state.seats))]
        assert len(set(views)) == len(views)
        assert len({view.public for view in views}) == 1
        assert [move for view in views for move in view.moves] == game.legal_moves(state)


@given(games)
def test_the_wait_keeps_its_key_exactly_while_others_speak_up(played):
    game, outcomes = played
    keys = [game.awaited(outcomes[0].state).key]
    for outcome in outcomes[1:-1]:
        wait = game.awaited(outcome.state)
        assert wait.timer in game.timers
        assert game.view(outcome.state, wait.seats[0]).moves
        if isinstance(outcome.happened[0], facts.Answered | facts.Signalled | facts.HandedOver):
            assert wait.key == keys[-1]
        else:
            assert wait.key not in keys
        keys.append(wait.key)
    assert game.awaited(outcomes[-1].state) is None


@pytest.mark.parametrize("seats", GAME.seats)
def test_every_mission_ends_and_all_of_it_survives_json_and_is_worded(seats):
    for mission in range(1, GAME.levels + 1):
        outcomes = random_game(GAME, mission, seats, mission)
        assert outcomes[-1].happened[-1] == outcomes[-1].state.ending
        for outcome in outcomes:
            stored = msgspec.json.encode((outcome.state, outcome.happened))
            loaded = msgspec.json.decode(stored, type=tuple[GAME.types.state, tuple[GAME.types.fact, ...]])
            assert loaded == (outcome.state, outcome.happened)
            for fact in outcome.happened:
                assert all(wording.fact(fact, NAMES)[-1] in ".!。！" for wording in WORDINGS)
