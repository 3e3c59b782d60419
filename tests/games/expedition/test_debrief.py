"""Star Expedition's debrief against the engine's own figures."""

import pytest

from tests.debrief.lessons import PACKS, abandoned, lesson, mission, mission_on_paper, voyage
from workshop.games.expedition.debrief import debrief
from workshop.language import WORDS
from workshop.rules.expedition import facts
from workshop.rules.expedition.paper import Lost, Won


def count(games, kind):
    return sum(isinstance(fact, kind) for game in games for fact in game.happened)


def test_tries_losses_and_tasks_are_the_engines():
    games = voyage(12)
    found = debrief(lesson(games))
    assert found.outcomes == {"won": count(games, facts.MissionWon), "lost": count(games, facts.MissionLost)}
    assert sum(n for _, n in found.causes) == found.outcomes["lost"] > 0
    assert found.teamwork.tasks == count(games, facts.TaskDone) > 0
    assert found.teamwork.signals == count(games, facts.Signalled)


def test_a_card_is_passed_when_a_teammate_plays_it():
    seen = set()
    for game in (game for seed in range(12) if (game := mission(1, seed)).result.winners):
        done = next(fact for fact in game.happened if isinstance(fact, facts.TaskDone))
        passed = facts.CardPlayed(done.seat, done.card) not in game.happened
        assert debrief(lesson([game])).teamwork.passed == passed
        seen.add(passed)
    assert seen == {True, False}


def test_abandoned_and_open_tries_are_not_losses():
    found = debrief(lesson([abandoned(mission_on_paper(1, None)), mission_on_paper(1, None)]))
    assert found.outcomes == {"unfinished": 2}
    assert found.causes == []


def test_paper_crews_count_their_tasks_and_may_give_no_cause():
    entries = (Lost(), Lost(), Lost("task_taken"), Won())
    found = debrief(lesson([mission_on_paper(4, entry) for entry in entries]))
    assert found.causes == [("task_taken", 1), (None, 2)]
    assert found.teamwork.tasks == PACKS["expedition"].mission(4).tasks


def test_the_comeback_is_the_longest_run_of_tries_that_ended_in_a_win():
    def crew(*tries):
        return [mission_on_paper(number, entry) for number, entry in tries]

    quick = crew((1, Lost()), (1, Won()), (2, Lost()), (2, Lost()), (2, Lost()))
    patient = crew((1, Won()), (2, Lost()), (2, None), (1, Won()), (2, Lost()), (2, Won()))
    assert debrief(lesson(quick, patient)).about_tries.details == {"table": 2, "mission": 2, "n": 4}


@pytest.mark.parametrize("cause", [*facts.CAUSES, None])
def test_every_cause_has_a_question_of_its_own(cause):
    number = 26 if cause == "sidelined_won" else 3
    question = debrief(lesson([mission_on_paper(number, Lost(cause))])).about_causes
    assert question.key.endswith(cause or "unknown")
    for words in WORDS.values():
        assert "1" in words(f"{question.key}.fact", **question.details)
        assert words(f"{question.key}.ask")[-1] in "?？"


def test_a_long_voyage_folds_its_losses_before_it_leaves_out_a_win():
    entries = [(1, Won()), *[(2, Lost()), (2, Lost("task_taken"))] * 5, (2, Won()), (3, Won()), (4, Won())]
    crew = debrief(lesson([mission_on_paper(*entry) for entry in entries])).crews[0]

    def marks(room):
        return [(attempt.mission, count) for attempt, count in crew.marks(room)]

    assert len(marks(14)) == 14
    assert marks(6) == [(1, 1), (2, 10), (2, 1), (3, 1), (4, 1)]
    assert marks(5) == [(2, 1), (3, 1), (4, 1)]
