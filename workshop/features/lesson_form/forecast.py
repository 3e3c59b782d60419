"""What should fit a lesson, at the pace of this facilitator's own classes once there are some."""

from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from typing import Any

from workshop.bots.bot import bots_of
from workshop.bots.study import forecast, slowest_of
from workshop.box import Boxes
from workshop.language import WORDS, Language
from workshop.lesson.lessons import Lessons
from workshop.lesson.room import Room
from workshop.model.lesson import Lineup
from workshop.model.settings import Settings
from workshop.rules.game import SeatMove
from workshop.rules.refusal import Refused
from workshop.storage.store import Store

RECENT_LESSONS = 10
FEWEST_TURNS = 6  # a shorter game was a trial, and says nothing of a class's pace


def _seconds_a_turn(room: Room, lineup: Lineup) -> float | None:
    """Returns how long a turn took in one game, if it can tell. Without rounds, each decision is a turn."""
    match = room.matches[lineup.match]
    turns = match.pace.turns_done if match.pace else sum(isinstance(move, SeatMove) for move in match.moves)
    seatings = room.history.seatings.get(match.id, ())
    if turns < FEWEST_TURNS or any(ids for each in seatings for ids in each.others):
        return None
    at_once = match.pace.at_once if match.pace else 1
    return (match.steps[-1].at - match.steps[0].at) / turns * at_once / slowest_of(at_once)


def past_paces(lessons: Lessons, game: str) -> list[float]:
    rooms = []
    for listing in [listing for listing in lessons.store.lessons() if not listing.rehearsal][:RECENT_LESSONS]:
        with suppress(Refused):  # one damaged lesson takes nothing from the others
            rooms.append(lessons.room(listing.code))
    return [
        pace
        for room in rooms
        for table in room.lesson.tables.values()
        for lineup in table.lineups
        if room.matches[lineup.match].game == game and (pace := _seconds_a_turn(room, lineup))
    ]


def own_pace(boxes: Boxes, data: Path, game: str) -> tuple[float, int]:
    """Returns the seconds that a turn takes, and how many past games say so.

    With none, it is beginners' pace.
    """
    paces = []
    with suppress(Refused), closing(Store(data)) as store:
        paces = past_paces(Lessons(store, boxes), game)
    return max(1.0, median(paces)) if paces else bots_of(boxes[game]).study.turn_seconds, len(paces)


def what_fits(
    boxes: Boxes, data: Path, settings: Settings, pack: Any, options: Any, language: Language
) -> str:
    """Words the forecast for a lesson.

    It takes seconds, so it opens the store for itself and runs in a worker.
    """
    box = boxes[settings.game]
    pace, games = own_pace(boxes, data, box.name)
    minutes, endless = settings.plan.play_minutes, settings.ending == "clock"
    fits = forecast(box, pack, options, settings.table_size, minutes, pace, endless=endless)
    words = WORDS[language]
    basis = "forecast.own_pace" if games else "forecast.beginners_pace"
    return words(basis, fits=words(fits.key, **fits.details), seconds=round(pace), n=games)
