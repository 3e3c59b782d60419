"""The corners of the rules, each from a position set up by hand."""

import pytest
from msgspec.structs import replace

from tests.rules.village.playing import GAME, after, position, refusal, site, turn_over
from workshop.rules.game import LastRound, Pace, Stop, Timeout
from workshop.rules.village.facts import ProjectClosed, Share, TreeGrew
from workshop.rules.village.moves import (
    Contribute,
    Done,
    EndTurn,
    Give,
    NextEvent,
    PlayForce,
    Point,
    Recruit,
    Settle,
    Start,
    Swap,
)
from workshop.rules.village.state import Pile, Player
from workshop.rules.village.terms import Tree

MASK_MAP = site("mask_map", official=[(0, 2), (1, 2)], engineer=[(1, 3), (2, 5)])
CHEWING = site("chewing", 1, writer=[(1, 4)], engineer=[(0, 6), (1, 2)])
BEGUN = site("mask_map", 1, engineer=[(1, 2)])


def closings(outcome):
    return [fact for fact in outcome.happened if isinstance(fact, ProjectClosed)]


def positions(state, job, index=0):
    return [token.position for token in state.board[index].team(job).tokens]


def test_a_closing_names_every_cause_and_tied_best_contributors_score_in_full():
    state = position(replace(MASK_MAP, under=("grant", "cloud_drive")), event="fiscal_year", tree=Tree(gov=2))
    assert closings(GAME.play(state, Settle(0)))[0].shares == (
        Share(positions=2, initiator=4, tree=1, event=2, grant=5),
        Share(positions=5, best=2, tree=1),
        Share(positions=5, best=2, tree=1),
    )


def test_a_level_gained_by_one_closing_counts_for_the_next():
    def tree_points(*board):
        closed = closings(GAME.play(position(*board, tree=Tree(data=1)), Settle(0)))
        return [share.tree for fact in closed if fact.project == "chewing" for share in fact.shares]

    assert tree_points(MASK_MAP, CHEWING) == [1, 1, 0]
    assert tree_points(CHEWING, MASK_MAP) == [0, 0, 0]


def test_the_shared_levels_hold_once_and_the_tree_stops_at_five():
    outcome = GAME.play(position(MASK_MAP, CHEWING, tree=Tree(5, 0, 3), event="ketchup"), Settle(0))
    assert [fact for fact in outcome.happened if isinstance(fact, TreeGrew)] == [TreeGrew(1, "source", 4, ())]
    terms = GAME.view(outcome.state, None).public.terms
    assert (terms.contribute_points, terms.start_cost, terms.board_room) == (5, 1, 6)


@pytest.mark.parametrize(("project", "job", "begins"), [("opass", "engineer", 3), ("licences", "lawyer", 2)])
def test_an_engineer_card_begins_at_three_or_the_goal(project, job, begins):
    state = position(projects=[project], resources=["engineer"], tree=Tree(data=3, source=3))
    assert positions(after(state, Start(0, project, "engineer", job)), job) == [begins]


def test_the_minister_raises_from_the_top_until_the_goal():
    state = position(
        site("mask_map", engineer=[(0, 6), (1, 1)]), site("qollie", engineer=[(0, 6), (1, 1), (2, 1)])
    )
    state = turn_over(state, "minister_data").state
    assert (positions(state, "engineer"), positions(state, "engineer", 1)) == ([6, 2], [6, 2, 1])


def test_the_pandemic_spares_a_cloud_drive_and_the_bottom():
    state = position(site("qollie", engineer=[(0, 3), (1, 1)]), replace(BEGUN, under=("cloud_drive",)))
    state = turn_over(state, "pandemic").state
    assert (positions(state, "engineer"), positions(state, "engineer", 1)) == ([2, 1], [2])


def test_slashie_is_spent_by_the_first_job_card_even_one_that_fits():
    state = position(BEGUN, resources=["engineer", "lawyer"], event="slashie")
    wild = Recruit(0, "mask_map", "lawyer", "official")
    assert wild in GAME.legal_moves(state)
    assert wild not in GAME.legal_moves(after(state, Recruit(0, "mask_map", "engineer", "engineer")))


def test_my_liver_follows_only_the_first_paid_recruit():
    recruit = Recruit(0, "mask_map", "engineer", "engineer")
    state = position(BEGUN, resources=["teach_me", "official", *["engineer"] * 3], event="my_liver")
    state = after(state, PlayForce(0, "teach_me"), recruit, Done(0), recruit)
    assert (state.follow_up.card, state.follow_up.left) == ("my_liver", 1)
    assert after(state, Done(0), recruit).follow_up is None


def test_a_squat_pays_next_turn_and_is_discarded_after_that_turns_draw():
    state = after(position(resources=["squat"]), PlayForce(0, "squat"))
    state = after(state, NextEvent("ketchup"), Timeout(), Timeout(), Timeout())
    assert state.action_points == 4
    state = replace(
        state, resources=Pile(()), players=(replace(state.players[0], resources=()), *state.players[1:])
    )
    state = after(state, Timeout())
    assert (state.players[0].resources, state.resources.discards) == ((), ("squat",))


def test_only_the_player_of_a_pincer_sees_the_events():
    state = position(resources=["pincer"])
    first, second = state.events.cards[:2]
    outcome = GAME.play(state, PlayForce(0, "pincer"))
    assert outcome.revealed
    assert [GAME.view(outcome.state, seat).peek for seat in (0, 1, None)] == [(first, second), (), ()]
    assert after(outcome.state, Swap(0)).events.cards[:2] == (second, first)


def test_secondment_waits_for_all_under_one_key_and_skips_an_empty_hand():
    state = turn_over(position(), "secondment").state
    gifts = [state.players[seat].resources[0] for seat in (1, 2)]
    first = GAME.play(state, Give(2, gifts[1]))
    assert (GAME.awaited(state).seats, GAME.awaited(first.state).seats) == ((1, 2), (1,))
    assert GAME.awaited(state).key == GAME.awaited(first.state).key and not first.revealed
    assert first.state.players[2].resources == state.players[2].resources
    passed = after(first.state, Timeout())
    assert (passed.players[0].resources, passed.action_points) == ((gifts[1],), 3)
    assert GAME.awaited(passed).key != GAME.awaited(state).key


def test_a_turn_keeps_its_key_and_can_be_undone_until_the_draw():
    state = position(BEGUN, projects=["opass"], resources=["engineer"])
    key = GAME.awaited(state).key
    for move in (Start(0, "opass", "engineer", "engineer"), Contribute(0), Done(0), Settle(0)):
        outcome = GAME.play(state, move)
        state = outcome.state
        assert GAME.awaited(state).key == key and not outcome.revealed
    outcome = GAME.play(state, EndTurn(0))
    assert outcome.revealed and GAME.pace(outcome.state) == Pace(1, 2)


def test_stop_settles_first_and_fewer_tokens_in_hand_break_a_tie():
    assert GAME.result(after(position(CHEWING), Stop())).scores == (8, 10, 0)
    state = replace(position(), players=(Player(tokens=9), Player(tokens=7), Player(tokens=7)))
    assert GAME.result(after(state, Stop())).winners == (1, 2)


def test_the_last_round_is_called_once_and_gives_everyone_a_turn():
    state = after(position(), Timeout(), LastRound())
    assert GAME.play(state, LastRound()).state == state and not GAME.play(state, LastRound()).happened
    assert not GAME.result(after(state, Timeout())).over
    over = after(state, Timeout(), Timeout())
    assert GAME.awaited(over) is None and refusal(over, LastRound()).reason == "village.no.over"


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (position(resources=["year_one"], event="shark"), PlayForce(0, "year_one"), "banned.start"),
        (position(resources=["teach_me"], event="furlough"), PlayForce(0, "teach_me"), "banned.recruit"),
        (position(resources=["rescue_me"], event="outage"), PlayForce(0, "rescue_me"), "banned.contribute"),
        (position(resources=["squat"], event="broke"), PlayForce(0, "squat"), "banned.force"),
        (position(BEGUN, resources=["rescue_me"]), PlayForce(0, "rescue_me"), "useless.no_projects"),
        (position(BEGUN, resources=["teach_me"]), PlayForce(0, "teach_me"), "useless.recruit"),
        (position(resources=["transfer"]), PlayForce(0, "transfer", to=0), "choose_seat"),
        (position(BEGUN), Contribute(0), "nothing_to_raise"),
        (position(BEGUN), Point(0, "mask_map", "engineer", 0), "contribute_first"),
        (
            position(BEGUN, resources=["engineer"], tokens=0),
            Recruit(0, "mask_map", "engineer", "engineer"),
            "tokens",
        ),
        (
            position(MASK_MAP, resources=["engineer"]),
            Recruit(0, "mask_map", "engineer", "engineer"),
            "goal_reached",
        ),
        (position(*[BEGUN] * 6, projects=["osm"]), Start(0, "osm", "engineer", "engineer"), "board_full"),
        (position(action_points=1), Start(0, "osm", "engineer", "engineer"), "too_dear"),
        (position(), Settle(1), "not_your_turn"),
        (turn_over(position(), "shark").state, NextEvent("shark"), "event_not_in_pile"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(state, move, reason):
    assert refusal(state, move).reason == f"village.no.{reason}"
