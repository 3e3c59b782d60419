import pytest
from msgspec.structs import replace

from tests.rules.village.playing import GAME, PACK, after, position, random_game, site
from workshop.bots.self_play import at_random, self_play
from workshop.games.village.bots.bot import suggest
from workshop.games.village.wording import Wording
from workshop.language import WORDS
from workshop.rules.refusal import Refused
from workshop.rules.village.game import Village
from workshop.rules.village.moves import Contribute, Discard, PlayForce, Point, Recruit, Settle
from workshop.rules.village.setup import Setup


def hint(state):
    return suggest(PACK, GAME.view(state, 0), (), "seed")


@pytest.mark.parametrize("own_cards", [False, True])
@pytest.mark.parametrize("seats", [3, 6])
def test_in_any_position_it_suggests_a_legal_move_with_a_reason(seats, own_cards):
    game, _, steps = random_game(0, seats, own_cards)
    for state, _, _ in steps:
        view = game.view(state, state.awaited[0])
        suggestion = suggest(game.pack, view, (), "seed")
        assert suggestion.move in view.moves
        reason = Refused(suggestion.reason, **suggestion.details)
        assert all(Wording(game.pack, words).refusal(reason, "ABCDEF") for words in WORDS.values())


def test_it_has_nothing_to_say_out_of_turn():
    assert suggest(PACK, GAME.view(position(), 1), (), "seed") is None


def test_it_finishes_a_project_and_says_so():
    nearly = site("mask_map", official=[(0, 4)], engineer=[(0, 6), (1, 1)])
    state = position(site("linux", engineer=[(0, 1)]), nearly, action_points=1)
    assert hint(state).move == Contribute(0)
    finishing = hint(after(state, Contribute(0)))
    assert (finishing.move, finishing.reason) == (
        Point(0, "mask_map", "engineer", 1),
        "village.hint.point_closes",
    )


def test_it_recruits_the_job_that_a_project_cannot_close_without():
    state = position(site("mask_map", engineer=[(0, 6), (0, 2)]), resources=["official", "writer"])
    assert hint(state).move == Recruit(0, "mask_map", "official", "official")


def test_it_gives_a_grant_only_to_its_own_project():
    theirs = site("mask_map", 1, engineer=[(1, 6), (1, 2)])
    assert hint(position(theirs, resources=["grant"])).move == Settle(0)
    assert hint(position(replace(theirs, initiator=0), resources=["grant"])).move == PlayForce(
        0, "grant", "mask_map"
    )


def test_it_discards_a_job_card_that_nothing_needs():
    state = position(projects=["mask_map"], resources=["engineer", "lawyer", "official"], phase="refill")
    assert hint(state).move == Discard(0, "lawyer")


def test_four_bots_finish_promptly_and_repeatably():
    games = [self_play(GAME, PACK, Setup(seats=4, seed=seed), [suggest] * 4) for seed in "abca"]
    assert all(len(game.state.tally.closed) >= 8 and game.state.tally.round <= 9 for game in games)
    assert games[0].moves == games[3].moves != games[1].moves


@pytest.mark.parametrize("seat", range(4))
def test_one_bot_beats_three_random_players(seat):
    bots = [suggest if other == seat else at_random for other in range(4)]
    assert self_play(GAME, PACK, Setup(seats=4, seed="duel"), bots).state.tally.winners == (seat,)


def test_bots_finish_a_pack_that_has_only_large_projects():
    pack = replace(PACK, projects=tuple(project for project in PACK.projects if project.initiator_points > 4))
    played = self_play(Village(pack), pack, Setup(seats=3, seed="large"), [suggest] * 3, rounds=25)
    assert not played.cut_short
