"""The bell, on a laptop that sleeps, restarts and has its clock set."""

import re

import pytest

from tests.web.in_class import DAY, HOUR, MINUTE, reason
from tests.web.steps.pages import fill_a_table, start


@pytest.fixture
def week(laptop):
    """Week 1, begun now: 11 minutes before play, 26 of play, and 8 after it."""
    start(laptop, "/console/new?plan=week-1")
    fill_a_table(laptop)
    return laptop


def wait(laptop, minutes):
    for _ in range(minutes):
        laptop.slept += MINUTE
        laptop.tick(MINUTE)


def bell(laptop):
    summary = re.search(r'(?s)data-key="bell">\s*<summary[^>]*>(.*?)</summary>', laptop.shows())[1]
    return " ".join(re.sub("<[^>]*>", "", summary).split())


def play_minutes(laptop):
    return round(laptop.room.lesson.clock.allowed["play"] / MINUTE)


def test_play_gives_up_what_joining_ran_over_and_the_reflection_keeps_its_minutes(week):
    assert bell(week) == "Bell in 45 min · On time"
    wait(week, 8)
    assert bell(week) == "Bell in 37 min · 5 min behind · play gets 21 min"
    assert "miss the bell" not in week.shows()
    week.do("stage", stage="teach", step=1)
    assert bell(week) == "Bell in 37 min · 2 min behind · play gets 24 min"
    wait(week, 9)
    week.do("stage", stage="play")
    assert (play_minutes(week), bell(week)) == (20, "Bell in 28 min · On time")
    wait(week, 20)
    assert (week.room.lesson.clock.stage, bell(week)) == ("ceremony", "Bell in 8 min · On time")


def test_play_keeps_its_least_and_gets_its_minutes_back_from_a_later_bell(week):
    week.do("bell", bell_in=15 * MINUTE)
    week.do("stage", stage="play")
    assert (play_minutes(week), bell(week)) == (12, "Bell in 15 min · will run 5 min over")
    assert "You will miss the bell by 5 min. Call the last round now" in week.shows()
    week.do("bell", bell_in=HOUR)
    assert (play_minutes(week), bell(week)) == (26, "Bell in 60 min · 26 min ahead")
    assert [reason(week.ask("bell", bell_in=n)) for n in (-5, DAY - 60)] == ["bell.not_ahead"] * 2


def test_a_pause_and_a_restart_cost_play_their_time_but_added_minutes_stay(week):
    week.do("bell", bell_in=34 * MINUTE)
    week.do("stage", stage="play")
    week.do("pause", paused="true")
    wait(week, 2)
    week.restart(after=3 * MINUTE)
    assert week.press_yellow() == "Resume"
    week.tick()
    assert (play_minutes(week), bell(week)) == (21, "Bell in 29 min · On time")
    week.do("minutes", minutes=5)
    week.tick()
    assert (play_minutes(week), bell(week)) == (26, "Bell in 29 min · will run 5 min over")


@pytest.mark.parametrize("error", [20 * MINUTE, -8 * HOUR])
def test_setting_the_laptops_clock_does_not_move_it(week, error):
    week.do("stage", stage="play")
    week.clock_error += error
    week.tick()
    week.restart()
    assert (play_minutes(week), bell(week)) == (26, "Bell in 45 min · 11 min ahead")


@pytest.mark.parametrize("away", [50 * MINUTE, 7 * DAY])
def test_a_lesson_that_goes_on_in_another_period_loses_no_play_to_the_old_bell(week, away):
    week.do("stage", stage="play")
    week.do("status", status="aside")
    week.restart(after=away)
    assert [week.press_yellow(), week.press_yellow()] == ["Reopen", "Resume"]
    week.tick()
    assert play_minutes(week) == 26
    week.do("bell")
    assert bell(week) == "Bell in 34 min · On time"


def test_a_lesson_that_was_prepared_ahead_gets_its_bell_as_it_begins(laptop):
    laptop.lesson(plan_id="week-1", **{"minutes.play": 26})
    laptop.sleep(DAY)
    assert bell(laptop) == "Set the bell"
    laptop.press_yellow()
    assert bell(laptop) == "Bell in 42 min · On time"
