import pickle

import pytest

from workshop.bots.study import forecast, usual_range
from workshop.catalog import BOXES
from workshop.games.expedition.bots import study as crew_study
from workshop.games.village.bots import study
from workshop.language import WORDS
from workshop.model import clock


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    """Counted, not timed, so that a slow machine gets the same answers."""
    monkeypatch.setattr(study, "FORECAST_GAMES", 5)
    monkeypatch.setattr(study, "FORECAST_SECONDS", 60)
    monkeypatch.setattr(crew_study, "FORECAST_TRIES", 2)
    monkeypatch.setattr(crew_study, "FORECAST_SECONDS", 60)


def foreseen(game, *question, **more):
    answer = pickle.loads(pickle.dumps(forecast(BOXES[game], BOXES[game].standard_pack(), *question, **more)))
    assert all(words(answer.key, **answer.details) for words in WORDS.values())
    return answer


def test_the_short_lesson_fits_five_rounds_and_a_few_projects():
    details = foreseen("village", {"starter_projects": True}, 3, 36).details
    assert details["rounds"] == 5 and 1 <= details["low"] <= details["high"] <= 6


def test_a_quicker_class_fits_more_rounds():
    assert foreseen("village", {}, 3, 20).details["rounds"] == 3
    assert foreseen("village", {}, 3, 20, 66).details["rounds"] == 5


def test_it_says_when_tables_will_finish_early_or_close_nothing():
    assert foreseen("village", {"end_after": 1}, 3, 60).key == "village.forecast.early"
    assert foreseen("village", {"end_after": 1}, 3, 40, endless=True).details["rounds"] == 6
    assert foreseen("village", {}, 3, 5).key == "village.forecast.nothing"


def test_it_assumes_what_the_lessons_clock_does():
    assert study.LAST_CALL == clock.WARNING


@pytest.mark.parametrize(("minutes", "a_round", "rounds"), [(1, 11, 1), (60, 11, 5), (62, 11, 6), (20, 2, 8)])
def test_the_last_round_ends_near_zero_or_is_under_way_at_the_last_call(minutes, a_round, rounds):
    assert study.rounds_that_fit(60 * minutes, 60 * a_round) == rounds


def test_a_crew_tries_at_least_as_many_missions_as_whole_deals_fit(monkeypatch):
    details = foreseen("expedition", {}, 4, 57).details
    assert details["low"] == 6 <= details["high"]
    monkeypatch.setattr(crew_study, "FORECAST_SECONDS", -1)
    assert foreseen("expedition", {}, 4, 57).details == {"low": 6, "high": 6}


def test_the_usual_range_leaves_out_the_tenths():
    assert (usual_range(range(20)), usual_range([4])) == ((2, 17), (4, 4))
