"""Data folders that hold school years: six classes of 28, with 20 lessons each."""

import secrets
import sqlite3
import tarfile
from contextlib import closing
from itertools import count, cycle
from pathlib import Path
from random import Random

import msgspec
from msgspec import json

from workshop.bots.self_play import at_random
from workshop.catalog import BOXES
from workshop.features.questions import asking
from workshop.lesson import stages
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import attendance, joining
from workshop.lesson.playing import dealing, play
from workshop.model import questions
from workshop.model.classes import SchoolClass, Student
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.storage import tables
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME

CLASSES, STUDENTS, LESSONS = 6, 28, 20
MOVES = {"village": 2500, "expedition": 1000}  # in a lesson
SECOND_RELEASE = Path(__file__).parents[2] / "tests" / "fixtures" / "data-2.tar.xz"


def _add_class(store, name):
    chance = Random(name)
    names = ("".join(chr(chance.randrange(0x4E00, 0x9000)) for _ in range(3)) for _ in count())
    students = tuple(Student(n, n, next(names), str((n + 3) // 4)) for n in range(1, STUDENTS + 1))
    with store.saving():
        return store.add_class(SchoolClass(0, name, students, STUDENTS))


def bot_move(room, table):
    if not room.live(table):
        dealing.begin(room, table)
    if table.dealing:
        dealing.finish_dealing(room, table, dealing.deal_for(room, table, table.dealing))
    match = room.live(table)
    room.stopwatches.pop(table.number, None)
    bot = BOXES["village"].bots().suggest if table.game == "village" else at_random
    seed = f"{match.setup.seed}/{match.last_number}"
    room.lesson.clock.used["play"] += 0.731
    move = bot(room.packs[table.game], match.view(match.wait.seats[0]), (), seed).move
    play.make(room, table, move, secrets.token_hex(15))


def teach(store, game):
    """Bots play a class's lesson, and everyone answers its questions. Gives its code."""
    school_class = _add_class(store, secrets.token_hex(3))
    settings = {"name": "開源星手村", "language": "zh-Hant", "plan": plain({"play": 240}), "ending": "goal"}
    settings |= {"game": game, "school_class": school_class.id}
    room = Lessons(store, BOXES).create(msgspec.convert(settings, Settings))
    with room.changing() as lesson:
        requests = (
            attendance.request_for(room, each, secrets.token_hex(16)) for each in school_class.students
        )
        players = [joining.enter(room, request) for request in requests]
        stages.go(room, "play")
        playing = cycle([table for table in lesson.tables.values() if room.members(table)])
        for _ in range(MOVES[game]):
            bot_move(room, next(playing))
        stages.go(room, "debrief")
        asking.put(room)
        for player in players:
            for question in questions.of(lesson):
                asking.answer(room, player, question.id, 0, "大家一起貢獻，專案才做得完。" * 2)
    stages.set_status(room, "ended")
    return room.code


def bytes_a_move(data, game):
    """All that one ended lesson adds to the file."""
    with sole_use(data) as store:
        before = store.used()
        teach(store, game)
        return round((store.used() - before) / MOVES[game])


def store_years(data, years):
    """One lesson of the Village is played, and copied. The last year's lessons are left open."""
    with sole_use(data) as store:
        code = teach(store, "village")
        rows, codes = tables.rows_of(store, tables.LESSONS, code), map(str, count(100_000))
        [model] = rows["lessons"]
        for number in range(years * CLASSES):
            id = 1 if number == 0 else _add_class(store, str(700 + number)).id
            status = "open" if number >= (years - 1) * CLASSES else "ended"
            with store.saving():
                for group in range(STUDENTS // 4):
                    store.add_crew("expedition", f"{id}-{group}")
                for _ in range(LESSONS):
                    if (new := next(codes)) == code:
                        new = next(codes)
                    lesson = json.decode(model["lesson"]) | {"code": new, "seed": new, "status": status}
                    lesson["settings"]["school_class"] = id
                    copy = {name: [row | {"lesson": new} for row in part] for name, part in rows.items()}
                    listed = {"code": new, "status": status, "school_class": id}
                    copy["lessons"] = [model | listed | {"lesson": json.encode(lesson).decode()}]
                    tables.put(store, tables.LESSONS, new, copy)
        Lessons(store, BOXES).delete(code)


def store_a_year_as_database_2(data):
    """From the tests' fixture, whose ended games of the Village are repeated. Gives the number of moves."""
    data.mkdir()
    with tarfile.open(SECOND_RELEASE) as archive:
        (data / FILE_NAME).write_bytes(archive.extractfile(FILE_NAME).read())
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        [(code,)] = db.execute("SELECT code FROM lessons WHERE name = 'village ended'")
        [(steps,)] = db.execute("SELECT count(*) FROM steps WHERE lesson = ?", (code,))
        for new in map(str, range(100_000, 100_000 + CLASSES * LESSONS)):
            for sql in (
                "INSERT INTO lessons SELECT :new, name, created, status, json_set(lesson, '$.code', :new)"
                " FROM lessons WHERE code = :code",
                "INSERT INTO packs SELECT :new, game, pack FROM packs WHERE lesson = :code",
            ):
                db.execute(sql, {"new": new, "code": code})
            for sql in (
                "INSERT INTO matches SELECT :new, id + :n, game, mode, setup FROM matches"
                " WHERE lesson = :code",
                "INSERT INTO steps SELECT :new, match + :n, number, back_to, hex(randomblob(15)), at, move,"
                " happened, revealed, result, state FROM steps WHERE lesson = :code",
            ):
                repeats = range(MOVES["village"] // steps)
                db.executemany(sql, ({"new": new, "code": code, "n": 1000 * n} for n in repeats))
        return db.execute("SELECT count(*) FROM steps WHERE number > 0").fetchone()[0]
