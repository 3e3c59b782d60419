"""Lessons that bots have played, made without a server."""

from contextlib import closing, contextmanager

from msgspec.structs import replace

from workshop.bots.self_play import at_random
from workshop.catalog import BOXES
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import joining, tables
from workshop.lesson.playing import crews, dealing, play
from workshop.lesson.playing.take_back import undo
from workshop.model.plan import plain
from workshop.model.settings import preset
from workshop.rules.game import Deal
from workshop.rules.record import read_move
from workshop.storage.store import Store

FORMULAS = ("=1+1", "@SUM(A1)", "-2+3")
PLAYERS = {
    1: FORMULAS,
    2: ("陳怡君", "小明🐱", '<b>"O,K"</b>'),
    3: ("Amy", "Ben", "志豪"),
    4: ("Dee", "Eve", "雅婷"),
}


@contextmanager
def hall_in(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with closing(Store(folder)) as store:
        yield Lessons(store, BOXES)


def new_lesson(lessons, name="Class 7A", language="en", **settings):
    usual = {
        "plan": plain({"join": 3, "teach": 5, "play": 36, "ceremony": 2, "debrief": 4}),
        "at_zero": "finish",
    }
    return lessons.create(replace(preset("50", name, language), seating="choice", **usual | settings))


def seat(room, number, names, game="village", mode="phones"):
    table = room.lesson.tables[number]
    tables.set_game(room, table, game, mode)
    for name in names:
        joining.by_name(room, name, f"phone of {name}", number)
    with room.changing() as lesson:
        lesson.clock.stage = "play"
    return table


def deal(room, table, seed, level=0, shared_seed="shared"):
    """A known deal. A crew must have been formed."""
    dealing.open_game(room, table, Deal(len(room.members(table)), seed, shared_seed, level))


def play_on(room, table, moves=10_000):
    """The Village's bot closes projects. Random cards soon lose a mission."""
    bot = BOXES["village"].bots().suggest if table.game == "village" else at_random
    for _ in range(moves):
        if (match := room.live(table)) is None:
            return
        view, seed = match.view(match.wait.seats[0]), f"{match.setup.seed}/{match.last_number}"
        room.lesson.clock.used["play"] += 5
        play.make(room, table, bot(room.packs[table.game], view, list(match.happened()), seed).move)


def enter(room, table, **fields):
    play.make(room, table, read_move(room.live(table).rules, fields))


def take_back(room, table):
    undo(room, table, play.Submission(None, room.latest(table).decision, facilitator=True))


def mixed_lesson(lessons, **settings):
    """Table 1 took a move back and was stopped, and 2 plays on. 3 is a crew on phones, and 4 on paper."""
    room = new_lesson(lessons, **settings)
    with room.changing():
        stopped, playing = seat(room, 1, PLAYERS[1]), seat(room, 2, PLAYERS[2])
        deal(room, stopped, "one")
        play_on(room, stopped, 90)
        take_back(room, stopped)
        play_on(room, stopped, 20)
        play.stop(room, stopped)
        deal(room, playing, "two")
        play_on(room, playing, 60)

        crew = seat(room, 3, PLAYERS[3], "expedition")
        dealing.begin(room, crew)
        play.stop(room, crew)
        deal(room, crew, "three", level=1)
        play_on(room, crew)

        on_paper = seat(room, 4, PLAYERS[4], "expedition", "paper")
        for entry in ({"do": "lost", "cause": "task_taken"}, {"do": "won"}, {"do": "won"}):
            dealing.begin(room, on_paper)
            enter(room, on_paper, **entry)
    return room


def named_lesson(lessons, title, names, crew_name, finished=True):
    """These players win a mission on paper as a crew, and then play the Village, at table 1."""
    room = new_lesson(lessons, title)
    with room.changing():
        table = seat(room, 1, names, "expedition", "paper")
        dealing.begin(room, table)
        enter(room, table, do="won")
        crews.rename(room, crews.get_or_create(room, table), crew_name)
        dealing.begin(room, table)
        enter(room, table, do="won")
        tables.set_game(room, table, "village", "phones")
        deal(room, table, "one")
        if finished:
            play_on(room, table, 30 * len(names))
            play.stop(room, table)
    return room
