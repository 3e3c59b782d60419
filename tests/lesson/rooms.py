"""Lessons on a real SQLite file, with the clock run by hand."""

import uuid
from contextlib import contextmanager

import msgspec
import pytest

from workshop.catalog import BOXES
from workshop.language import WORDS
from workshop.lesson import stages
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes import standings
from workshop.lesson.players import joining, tables
from workshop.lesson.playing import crews, dealing, play
from workshop.lesson.timekeeper import Timekeeper
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.rules.game import Deal
from workshop.rules.refusal import Refused


def lesson(lessons, players=0, minutes=40, **settings):
    settings = {
        "name": "7A",
        "language": "en",
        "plan": plain({"play": minutes}),
        "game": "village",
    } | settings
    room = lessons.create(msgspec.convert(settings, Settings))
    for _ in range(players):
        join(room)
    return room


def join(room, name=None, **options):
    device = uuid.uuid4().hex
    room.online.add(device)
    return joining.by_name(room, name or f"P{len(room.lesson.players)}", device, **options)


def playing(lessons, players=3, seed="demo", level=None, **settings):
    """One table under way, with a known deal."""
    room = lesson(lessons, players, **{"table_size": players} | settings)
    table = room.lesson.tables[1]
    with room.changing():
        for player in room.lesson.players.values():
            tables.move(room, player, table)
        room.lesson.clock.stage = "play"
        if level:
            crews.create(room, table)
        dealing.open_game(
            room, table, Deal(players, seed, seed, level or 0, settings.get("ending") == "clock")
        )
    return room


def first(room):
    return room.lesson.tables[1]


def match(room):
    return room.latest(first(room))


def all_tables(room):
    return standings.lesson_results(room).tables


def games(room):
    """The results of each game at the first table."""
    return [game for table in all_tables(room) if table.number == 1 for game in table.games]


def tap(room, seat=None, decision=None, id=None):
    """From a seat, or without one from the console."""
    return play.Submission(id or uuid.uuid4().hex, decision or match(room).decision, seat, seat is None)


def send(room, move, **submission):
    play.submit(
        room, first(room), tap(room, getattr(move, "seat", None), **submission), msgspec.to_builtins(move)
    )


def bot_move(room, table=None):
    game = room.latest(table or first(room))
    seat = game.wait.seats[0]
    return (
        BOXES[game.game]
        .bots()
        .suggest(room.packs[game.game], game.view(seat), tuple(game.happened()), game.decision)
        .move
    )


def timekeeper(room):
    if not hasattr(room, "tests_timekeeper"):
        room.tests_timekeeper = Timekeeper(room)
    return room.tests_timekeeper


def pass_time(room, seconds):
    for _ in range(seconds):
        timekeeper(room).tick(1)


def restarted(room):
    """The lesson as a new server finds it, resumed."""
    again = Lessons(room.store, BOXES).room(room.code)
    assert again.lesson.clock.paused
    again.online = room.online
    stages.pause(again, False)
    return again


@contextmanager
def refused(reason, room):
    """The block is refused for this reason, in words, and changes nothing."""
    before = msgspec.json.encode(room.lesson), dict(room.matches)
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.reason == reason
    assert all(words.refusal(caught.value) for words in WORDS.values())
    assert (msgspec.json.encode(room.lesson), room.matches) == before
