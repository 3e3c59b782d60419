"""Backups and restorations, of real files that are really damaged."""

import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from tests.lesson.rooms import join, lesson, pass_time, playing
from tests.storage.folders import back_up, change, files_with, play, restore
from workshop.catalog import BOXES
from workshop.features.lesson_form import forecast
from workshop.language import WORDS
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import people
from workshop.model.lesson import Rehearsal
from workshop.rules.refusal import Refused
from workshop.storage.copies import copying
from workshop.storage.copies.backups import Backups
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store

PAGE = 4096


def moves(data):
    """By the lesson's name, newest first."""
    with sole_use(data) as store:
        rooms = [Lessons(store, BOXES).room(listing.code) for listing in store.lessons()]
    return [(room.lesson.settings.name, sum(len(m.moves) for m in room.matches.values())) for room in rooms]


def cut(file, size):
    os.truncate(file, size)


def overwrite(file, offset, data):
    with file.open("r+b") as opened:
        opened.seek(offset)
        opened.write(data)


BACKED_UP = [("7B", 5), ("7A", 10)]
LATEST = [("7C", 2), ("7B", 9), ("7A", 10)]


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    data = tmp_path_factory.mktemp("term")
    with sole_use(data) as store:
        lessons = Lessons(store, BOXES)
        play(old := playing(lessons, name="7A"), 10)
        join(old, "Zebulon")
        play(room := playing(lessons, name="7B"), 5)
        back_up(data)
        play(room, 4)
        play(playing(lessons, name="7C"), 2)
    return data


@pytest.fixture
def data(term, tmp_path):
    return shutil.copytree(term, tmp_path / "課程 100%#")


def code_of(store, name):
    return next(listing.code for listing in store.lessons() if listing.name == name)


@pytest.mark.parametrize(
    ("harm", "kind"),
    [
        (lambda file: cut(file, 0), "empty"),
        (lambda file: file.unlink(), "missing"),
        (lambda file: cut(file, PAGE), "broken"),
        (lambda file: overwrite(file, 0, b"homework" * 100), "broken"),
    ],
)
def test_a_ruined_file_is_no_new_install_and_its_backup_takes_its_place(data, harm, kind):
    harm(data / FILE_NAME)
    for attempt in (moves, back_up):
        with pytest.raises(Refused, match=r"store\.damaged") as caught:
            attempt(data)
        assert caught.value.details["kind"] == kind
        assert all(words(f"damage.{kind}") for words in WORDS.values())
    assert sorted(restore(data).set_back) == ["7A", "7B"]
    assert moves(data) == BACKED_UP


IN_LESSON = "lesson = (SELECT code FROM lessons WHERE name = '{}')"


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE lessons SET lesson = substr(lesson, 1, 99) WHERE name = '7A'",
        "UPDATE lessons SET lesson = CAST(x'ff' AS TEXT) WHERE name = '7A'",
        "UPDATE lessons SET status = 'opem' WHERE name = '7A'",
        "UPDATE steps SET state = '{}' WHERE number = 3 AND " + IN_LESSON.format("7A"),
        "UPDATE matches SET game = 'pillage' WHERE " + IN_LESSON.format("7A"),
        "DELETE FROM steps WHERE " + IN_LESSON.format("7A"),
        "UPDATE steps SET number = 99 WHERE number = 3 AND " + IN_LESSON.format("7A"),
        "DELETE FROM steps WHERE number > 5 AND " + IN_LESSON.format("7A"),
    ],
)
def test_damage_in_one_lesson_makes_no_backup_and_costs_the_others_nothing(data, harm):
    change(data, harm)
    with pytest.raises(Refused, match=r"store\.damaged"):
        back_up(data)
    assert len(Backups(data).good()) == 1
    restored = restore(data)
    assert (restored.lost, moves(data)) == ([], LATEST)
    assert "7B" not in restored.set_back
    back_up(data)


def test_a_damaged_backup_is_passed_over_and_what_is_lost_is_named(data):
    back_up(data)
    cut(Backups(data).good()[0].path, 3 * PAGE)
    change(data, "UPDATE packs SET pack = 'x' WHERE " + IN_LESSON.format("7C"))
    assert (restore(data).lost, moves(data)) == (["7C"], LATEST[1:])


def test_with_no_backup_a_file_cut_short_still_gives_up_its_early_lessons(data):
    shutil.rmtree(Backups(data).folder)
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        (last,) = db.execute("PRAGMA page_count").fetchone()
    cut(data / FILE_NAME, (last - 1) * PAGE)
    restored = restore(data)
    assert (restored.backup, restored.lost, moves(data)) == (None, ["7C"], LATEST[1:])


@pytest.mark.parametrize("seed", range(12))
def test_wherever_a_page_is_overwritten_nothing_older_than_the_backup_is_lost(data, seed):
    chance, file = random.Random(seed), data / FILE_NAME
    page = chance.randrange(file.stat().st_size // PAGE if seed % 2 else 16)
    overwrite(
        file, page * PAGE + chance.choice([0, 8, PAGE - 200]), chance.randbytes(chance.choice([20, PAGE]))
    )
    for attempt in (moves, back_up):
        with suppress(Refused):
            attempt(data)
    restore(data)
    found = dict(moves(data))
    assert found["7A"] == 10 and found["7B"] in (5, 9)


def test_the_latest_two_and_the_last_of_two_earlier_days_are_kept(tmp_path):
    backups = Backups(tmp_path)
    backups.folder.mkdir()
    # By a clock that was far ahead.
    for number, day in enumerate((1, 2, 2, 3, 3), 1):
        (backups.folder / f"{number:05}_2999-01-0{day}_0900.sqlite").touch()
    for _ in range(3):
        (tmp_path / "checked").touch()
        backups.add(tmp_path / "checked")
    assert [copy.number for copy in backups.good()] == [8, 7, 5, 3]


def test_deleting_a_lesson_erases_it_from_every_copy_and_leaves_the_rest(data):
    change(data, "UPDATE packs SET pack = 'x' WHERE " + IN_LESSON.format("7B"))
    restore(data)
    for _ in range(2):
        back_up(data)
    cut(Backups(data).good()[0].path, (data / FILE_NAME).stat().st_size - PAGE)
    copying.draft_backup(BOXES, data)
    assert len(files_with(data, "Zebulon")) == 5
    with sole_use(data) as store:
        lessons = Lessons(store, BOXES)
        lessons.delete(lesson(lessons).code)
        assert store.backups.damaged(), "it never held that lesson"
        lessons.delete(code_of(store, "7A"))
    assert files_with(data, "Zebulon") == []
    cut(data / FILE_NAME, 0)
    restore(data)
    assert moves(data) == [("7C", 2), ("7B", 5)]


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE packed_steps SET states = substr(states, 1, 99)",
        "UPDATE packed_steps SET steps = x'00' || steps",
        "DELETE FROM packed_steps",
    ],
)
def test_damage_in_packed_steps_is_found_and_mended(lessons, tmp_path, harm):
    play(playing(lessons, name="7A"), 40)
    back_up(tmp_path)
    lessons.store.close()
    change(tmp_path, harm)
    with pytest.raises(Refused, match=r"store\.damaged"):
        back_up(tmp_path)
    assert restore(tmp_path).set_back == ["7A"]
    lessons.store.open()
    [(_, match)] = Lessons(lessons.store, BOXES).room(code_of(lessons.store, "7A")).matches.items()
    assert len(match.moves) == 40


def test_a_deleted_crew_is_in_no_backup(lessons, tmp_path):
    with lessons.store.saving():
        crew = lessons.store.add_crew("expedition", "Zebulon's crew")
    back_up(tmp_path)
    lessons.delete_crew(crew.id)
    assert files_with(tmp_path, "Zebulon") == []


def test_the_games_of_a_lesson_that_is_gone_are_swept_up_at_the_next_start(data):
    change(data, "DELETE FROM lessons")
    with sole_use(data) as store:
        assert [store.db.table(name).count for name in ("steps", "matches", "packs")] == [0, 0, 0]


@pytest.fixture
def paced(lessons):
    """A lesson whose pace a forecast would use."""
    room = playing(lessons, name="7A")
    while room.matches[room.lesson.tables[1].lineups[0].match].pace.turns_done < 6:
        pass_time(room, 1)
        play(room, 1)
    assert len(forecast.past_paces(Lessons(lessons.store, BOXES), "village")) == 1
    return room


def test_a_damaged_lesson_is_named_and_spoils_no_forecast(lessons, paced, tmp_path):
    code = playing(lessons, name="7B").code
    change(tmp_path, "UPDATE lessons SET lesson = '{' WHERE name = '7B'")
    with closing(Store(tmp_path)) as store:
        assert len(forecast.past_paces(Lessons(store, BOXES), "village")) == 1
        assert (store.damage.details["name"], store.damage.details["kind"]) == ("7B", "lesson")
        Lessons(store, BOXES).delete(code)
        assert store.damage is None


def test_a_rehearsal_is_not_a_classs_pace(lessons, paced):
    with paced.changing() as stored:
        stored.rehearsal = Rehearsal()
    assert forecast.past_paces(Lessons(lessons.store, BOXES), "village") == []


def test_a_game_in_which_a_bot_stood_in_is_not_a_classs_pace(lessons, paced):
    player = paced.seated(paced.lesson.tables[1], 0)[0]
    people.stand_in(paced, player, True)
    play(paced, 8)
    people.stand_in(paced, player, False)
    assert forecast.past_paces(Lessons(lessons.store, BOXES), "village") == []
