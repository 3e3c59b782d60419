"""The bell that ends the period, and what it leaves for the rest of the plan. Times are in seconds."""

from typing import NamedTuple

from workshop.model.lesson import Lesson

FURTHEST = 12 * 3600  # ahead
FORGOTTEN_AFTER = 30 * 60  # once it has rung: a lesson that goes on then is in another period
TOLERANCE = 5  # so that a slow tick does not move the clock of play
NOTICE = 60  # of play that a cut always leaves, so that no game stops without warning


class Outlook(NamedTuple):
    left: float  # until the bell; less than 0 once it has rung
    behind: float  # how far past the bell the plan would run as it stands; less than 0 when ahead
    play: float  # how long play lasts in all, once it has given way


def time_left(lesson: Lesson, now: float) -> float | None:
    bell = lesson.clock.bell
    return bell - now if bell is not None and -FORGOTTEN_AFTER < bell - now <= FURTHEST else None


def time_needed(lesson: Lesson) -> float:
    """Returns the seconds needed for the rest of the present step and all those after it."""
    clock, later = lesson.clock, lesson.plan.steps[lesson.place + 1 :]
    rest = max(0, clock.allowed[clock.stage] - clock.used[clock.stage])
    return rest + sum(clock.play_left if step.kind == "play" else 60 * step.minutes for step in later)


def outlook(lesson: Lesson, now: float) -> Outlook | None:
    """Works out how the plan stands against the bell, if any.

    Only play gives up time, unless timed by hand.
    """
    if (left := time_left(lesson, now)) is None:
        return None
    clock, behind = lesson.clock, time_needed(lesson) - left
    play = clock.allowed["play"]
    if behind > TOLERANCE and left > 0 and not (clock.timed_by_hand or clock.reached("ceremony")):
        least = max(60 * lesson.plan.least_play, clock.played + NOTICE)
        play = min(play, max(least, play - behind))
    return Outlook(left, behind, play)
