"""What holds in every position of random games, with the standard cards and with a teacher's."""

from collections import Counter
from random import Random

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.rules.village.playing import random_game, refusal
from workshop.games.village.wording import Wording
from workshop.language import WORDS
from workshop.rules.record import replay
from workshop.rules.village import moves
from workshop.rules.village.cards import JOBS, TOKENS
from workshop.rules.village.facts import CaughtUp, ProjectClosed, TurnEnded
from workshop.rules.village.state import Pile

games = st.builds(random_game, st.integers(0, 3), st.integers(3, 6), st.booleans(), st.booleans())
NAMES = "ABCDEF"


def some_states(steps, dice, count):
    return [state for state, _, _ in dice.sample(steps, count)]


@given(games)
def test_cards_and_tokens_are_conserved(played):
    game, setup, steps = played
    deck = Counter([*game.pack.project, *game.pack.resource_deck, *game.pack.event_deck])
    for _, _, outcome in steps:
        state = outcome.state
        cards = Counter(filter(None, [state.tally.event, *state.tally.closed]))
        for pile in (state.projects, state.resources, state.events):
            cards.update(pile.cards + pile.discards)
        for player in state.players:
            cards.update(player.projects + player.resources + player.kept + player.in_use)
        tokens = Counter({seat: player.tokens for seat, player in enumerate(state.players)})
        for site in state.board:
            cards.update((site.id, *site.under))
            for team in site.teams:
                tokens.update(token.seat for token in team.tokens)
                assert team.total <= team.goal and len(team.tokens) <= team.tracks
                assert all(1 <= token.position <= 6 for token in team.tokens)
        assert dict(cards) == dict(deck)
        assert list(tokens.values()) == [TOKENS] * setup.seats
        assert min(state.action_points, *(player.tokens for player in state.players)) >= 0
        assert len(state.events.cards) >= 2


def nearly_legal(state, dice):
    """Moves of every kind, made of cards and places that are mostly within reach."""
    seat = dice.choice([*state.awaited * 6, -1, 0, 1, len(state.players)])
    player = state.players[seat % len(state.players)]
    card = dice.choice([*player.resources, *player.projects, "lawyer", "nonsense"])
    project = dice.choice([*player.projects, *(site.id for site in state.board), "nonsense"])
    job = dice.choice([card, card, dice.choice(JOBS)])
    return [
        moves.Start(seat, project, card, job),
        moves.Recruit(seat, project, card, job),
        moves.Point(seat, project, dice.choice(JOBS), dice.randint(-1, 2)),
        moves.PlayForce(seat, card, dice.choice([None, project]), dice.choice([None, None, -1, 0, 1, 6])),
        moves.Give(seat, card),
        moves.Discard(seat, card),
        *(kind(seat) for kind in (moves.Contribute, moves.Swap, moves.Done, moves.Settle, moves.EndTurn)),
    ]


@given(games, st.integers().map(Random))
def test_listed_moves_are_accepted_and_others_refused_with_a_reason(played, dice):
    game, _, steps = played
    for state in some_states(steps, dice, 25):
        listed = game.legal_moves(state)
        assert listed and len(set(listed)) == len(listed)
        assert listed == [move for seat in range(len(state.players)) for move in game.view(state, seat).moves]
        for move in [*listed, *game.room_moves(state)]:
            assert game.play(state, move).happened or game.play(state, move).state != state
        for move in {move for _ in range(8) for move in nearly_legal(state, dice)} - set(listed):
            refused = refusal(state, move, game)
            assert all(Wording(game.pack, words).refusal(refused, NAMES) for words in WORDS.values())


def scrambled(state, seat, dice):
    """The same position to `seat`, with every card that it may not see moved elsewhere."""
    players, piles = list(state.players), {}
    for deck in ("projects", "resources"):
        others = [other for other in range(len(players)) if other != seat]
        pile = getattr(state, deck)
        unseen = [*pile.cards, *(card for other in others for card in getattr(players[other], deck))]
        dice.shuffle(unseen)
        for other in others:
            hand = tuple(sorted(unseen.pop() for _ in getattr(players[other], deck)))
            gift = dice.choice(hand) if deck == "resources" and players[other].gift else players[other].gift
            players[other] = replace(players[other], **{deck: hand}, gift=gift)
        piles[deck] = Pile(tuple(unseen), pile.discards)
    seen = (
        2
        if seat is not None and (turn := state.turn_of(seat)) and turn.peeking
        else int(state.tally.tree.gov >= 1)
    )
    top, rest = state.events.cards[:seen], state.events.cards[seen:]
    events = Pile((*top, *dice.sample(rest, len(rest))), state.events.discards)
    return replace(state, seed="another", players=tuple(players), events=events, **piles)


@given(games, st.integers().map(Random))
def test_changing_what_a_seat_may_not_see_never_changes_its_view(played, dice):
    game, setup, steps = played
    rare = [state for state, _, _ in steps if state.peeking or state.phase == "giving"]
    for state in some_states(steps, dice, 15) + rare[:10]:
        for seat in (None, *range(setup.seats)):
            view, other = game.view(state, seat), scrambled(state, seat, dice)
            assert game.view(other, seat) == view
            assert hash(view.public) == hash(game.view(other, None).public)
            assert game.room_moves(other) == game.room_moves(state)


@given(games)
def test_a_move_that_shows_anyone_a_new_card_is_marked_as_revealing(played):
    game, setup, steps = played

    def seen(state):
        views = [game.view(state, seat) for seat in range(setup.seats)]
        public = views[0].public
        return [
            Counter(filter(None, (*v.projects, *v.resources, *v.peek, public.next_event, public.tally.event)))
            for v in views
        ]

    for before, _, outcome in steps:
        if not outcome.revealed:
            assert not any(new - old for old, new in zip(seen(before), seen(outcome.state), strict=True))


@given(games)
def test_a_trade_tells_its_owner_alone_exactly_how_their_hand_changed(played):
    game, _, steps = played
    for before, move, outcome in steps:
        assert game.view(outcome.state, None).trades == ()
        drew = {fact.seat for fact in outcome.happened if isinstance(fact, TurnEnded | CaughtUp)}
        for seat, (old, new) in enumerate(zip(before.players, outcome.state.players, strict=True)):
            assert game.view(outcome.state, seat).trades == new.trades
            if seat not in drew and (seat != getattr(move, "seat", None) or before.phase == "giving"):
                hand = Counter(old.projects + old.resources)
                for trade in (one for one in new.trades if not any(one is kept for kept in old.trades)):
                    hand = hand - Counter(trade.went) + Counter(trade.came)
                    assert all(Wording(game.pack, words).trade(trade, NAMES) for words in WORDS.values())
                assert hand == Counter(new.projects + new.resources)


@given(games)
def test_games_survive_json_and_their_facts_explain_the_scores(played):
    game, setup, steps = played
    again = replay(game, setup, msgspec.to_builtins([move for _, move, _ in steps]))
    assert again.state == steps[-1][2].state and game.result(again.state).over
    middle = steps[len(steps) // 2][0]
    assert msgspec.json.decode(msgspec.json.encode(middle), type=game.types.state) == middle
    assert (
        msgspec.json.decode(msgspec.json.encode(again.happened), type=list[game.types.fact]) == again.happened
    )
    closings = [fact for fact in again.happened if isinstance(fact, ProjectClosed)]
    totals = tuple(sum(fact.shares[seat].total for fact in closings) for seat in range(setup.seats))
    assert totals == game.result(again.state).scores
    for words in WORDS.values():
        assert all(Wording(game.pack, words).fact(fact, NAMES) for fact in again.happened)
