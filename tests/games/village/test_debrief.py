"""The Village's debrief against the engine's own figures."""

from itertools import combinations, pairwise
from math import dist

import pytest
from msgspec.structs import replace

from tests.debrief.lessons import PACKS, abandoned, lesson, village, village_on_paper
from workshop.debrief import plots
from workshop.games.village.debrief import debrief
from workshop.results import Entrant
from workshop.rules.village.facts import ProjectClosed, TreeGrew
from workshop.rules.village.paper import Adjust, Close

MASK_MAP = Close("mask_map", 0, (7, 4, 1, 0))


def only(game):
    return debrief(lesson([game])).games[0]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_the_parts_of_every_score_add_up_to_it(seats):
    game = only(village(seats))
    scores = game.results.result.scores
    assert game.closings
    assert tuple(game.sources(seat).total() for seat in range(seats)) == scores
    assert [after for _, after in game.history][0 :: len(game.history) - 1] == [(0,) * seats, scores]


def test_the_class_total_counts_every_game_on_phones_and_on_paper():
    games = [village(4), abandoned(village(3)), village_on_paper(4, MASK_MAP, Adjust(0, -3))]
    sources = debrief(lesson(games[:2], games[2:])).sources
    assert sum(sources.values()) == sum(sum(game.result.scores) for game in games)
    assert sources["adjusted"] == -3


def test_a_paper_closing_tells_who_helped_whom():
    found = debrief(lesson([village_on_paper(4, MASK_MAP)]))
    assert found.games[0].joined == {(1, 0): 1, (2, 0): 1}
    assert found.sources == {"own": 7, "initiator": 4, "others": 5, "best": 2}
    assert found.about_sources.details == {"n": 7, "total": 18}
    assert found.about_scores.details["n"] == 18
    assert found.projects == [("mask_map", [1])]


def test_both_people_in_a_shared_seat_finished_the_project():
    game = village_on_paper(4, MASK_MAP)
    shared = replace(game, entrants=(*game.entrants, Entrant(9, "Guest", 1, False)))
    question = debrief(lesson([village_on_paper(3)], [shared])).about_helping
    name = PACKS["village"].project["mask_map"].name
    assert question.details == {"table": 2, "project": name, "n": 4, "joins": 2}


def test_phones_also_tell_of_help_on_projects_that_stayed_open():
    found = debrief(lesson([village(6, rounds=1)]))
    assert not found.closings
    assert found.about_helping.key == "village.debrief.helping.joined"
    assert found.about_projects.key == "village.debrief.projects.open"


def test_the_tree_and_its_gifts_are_the_engines():
    game = village(5)
    found = debrief(lesson([game, game], [game], [village_on_paper(3)]))
    grown = [fact for fact in game.happened if isinstance(fact, TreeGrew)]
    assert found.reached == {(fact.category, fact.level): 2 for fact in grown}
    unlocked = [effect for fact in grown for effect in fact.unlocked]
    assert {level.effect: tables for level, tables in found.gifts} == dict.fromkeys(unlocked, 2)


def test_a_slide_shows_the_fullest_game_of_the_busiest_tables():
    idle, busy = village_on_paper(3), village(3)
    found = debrief(lesson([idle], [idle], *[[idle, busy, idle]] * 12))
    assert [(game.table, game.results) for game in found.shown] == [(n, busy) for n in range(3, 15)]
    assert len(found.closings) == 12 * sum(isinstance(fact, ProjectClosed) for fact in busy.happened)


@pytest.mark.parametrize("panels", [1, 4, 8, 12])
@pytest.mark.parametrize("game", [village(6), village_on_paper(6)], ids=["played", "nothing closed"])
def test_lines_run_forward_to_their_scores_and_no_token_hides_another(game, panels):
    size, scores = plots.panel(panels), game.result.scores
    race, ring = only(game).race(size), only(game).ring(size)
    for one, other in combinations(race.lines, 2):
        assert (one.points[-1][1] < other.points[-1][1]) == (scores[one.seat] > scores[other.seat])
        assert abs(one.label - other.label) >= size.token - 0.01
    assert all(a[0] <= b[0] for line in race.lines for a, b in pairwise(line.points))
    assert all(dist(a, b) > ring.token for a, b in combinations(ring.seats, 2))
