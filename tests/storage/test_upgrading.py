"""What database 2 left on a disk, as today's Workshop finds it. The fixture never changes."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import msgspec
import pytest
from filelock import FileLock

from tests.exports.lessons import take_back
from tests.storage.folders import FIXTURES, back_up, change, files_with, killed_at, restore, second_release
from workshop.catalog import BOXES
from workshop.exports.stored import stored_room
from workshop.features.cards.library import Library
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes import standings
from workshop.rules.refusal import Refused
from workshop.storage.copies import saved_files
from workshop.storage.copies.backups import Backups
from workshop.storage.deletions import Deletion
from workshop.storage.migrations import migrations, rewrite_lessons
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME, LOCK_NAME
from workshop.storage.store import Store

EXPECTED = json.loads((FIXTURES / "data-2.json").read_bytes())
CODES = {lesson["name"]: lesson["code"] for lesson in EXPECTED["lessons"]}


@pytest.fixture
def data(tmp_path):
    return second_release(tmp_path / "data")


def described(store, listing):
    room = Lessons(store, BOXES).room(listing.code)
    players, states = (
        room.lesson.players,
        [s for id in room.matches for s in store.stored_states(room.code, id)],
    )
    games = [game for table in standings.lesson_results(room).tables for game in table.games]
    return {
        "code": listing.code,
        "name": listing.name,
        "status": listing.status,
        "stage": listing.stage,
        "class": listing.school_class,
        "players": [
            [player.number, player.enrolment and player.enrolment.full_name] for player in players.values()
        ],
        "answers": sorted(
            [players[id].number, answer.question, answer.choice, answer.text]
            for id, answers in room.lesson.questionnaire.answers.items()
            for answer in answers
        ),
        "games": [[g.game, g.mode, g.names, g.result.over, g.result.scores, len(g.moments)] for g in games],
        "steps": len(states),
        "states": sha256(b"".join(states)).hexdigest(),
    }


def contents(store):
    library = Library(store, BOXES)
    pictures = {each.name: BOXES[each.game].images(library.pack(each)).values() for each in library.sets()}
    found = {
        "key": store.secret("console"),
        "lessons": [described(store, listing) for listing in store.lessons()],
        "students": [[each.number, each.name, each.group] for each in store.school_class(1).students],
        "crews": [[crew.name, crew.unlocked] for crew in store.crews()],
        "library": [[name, [sha256(p).hexdigest() for p in own]] for name, own in pictures.items()],
    }
    return json.loads(msgspec.json.encode(found))


def test_it_opens_whole_with_no_move_played_again(data, monkeypatch):
    for box in BOXES.values():
        for mode in box.rules:
            monkeypatch.setattr(type(box.rules_for(box.standard_pack(), mode)), "play", None)
    with sole_use(data) as store:
        assert contents(store) == EXPECTED
        assert store.db.table("steps").count == 0
        [picture] = BOXES["village"].images(
            Lessons(store, BOXES).room(CODES["village ended"]).packs["village"]
        )
        assert picture.startswith("own-")


def test_a_move_can_be_taken_back_in_a_lesson_that_was_left_open(data):
    with sole_use(data) as store:
        room = Lessons(store, BOXES).room(CODES["village open"])
        before = room.latest(table := room.lesson.tables[1])
        take_back(room, table)
        after = Lessons(store, BOXES).room(room.code).latest(table)
    assert after.moves == before.moves[:-1]
    assert after.rules.play(after.state, before.moves[-1]).state == before.state


def test_an_id_that_was_used_is_not_given_out_again(data):
    change(data, "DELETE FROM crews WHERE id = 2")
    with sole_use(data) as store, store.saving():
        assert store.add_crew("expedition", "New").id == 3


def start(data):
    with sole_use(data):
        pass


def test_a_kill_during_the_upgrade_loses_nothing(tmp_path):
    step = 0
    while killed_at(step, start, data := second_release(tmp_path / str(step))):
        with sole_use(data) as store:
            assert contents(store) == EXPECTED
        step += 1
    assert step >= 3


def test_its_backup_stays_as_it_was_until_something_is_erased_from_it(data):
    [old] = Backups(data).good()
    before = old.path.read_bytes()
    with sole_use(data) as store:
        back_up(data)
        assert old.path.read_bytes() == before
        Lessons(store, BOXES).erase(Deletion("classes", 1, student=2))
    assert [files_with(data, text) for text in ("陳怡君", "Sparkle", "第 2 號的想法")] == [[]] * 3
    assert old.path in files_with(data, "第 1 號的想法")


def test_a_file_that_is_behind_an_old_backup_is_noticed(data):
    change(data, f"DELETE FROM lessons WHERE code = '{CODES['village ended']}'")
    with pytest.raises(Refused, match=r"store\.damaged"):
        back_up(data)


def test_an_export_does_not_upgrade_the_file_under_an_older_server(data):
    before = (data / FILE_NAME).read_bytes()
    with FileLock(data / LOCK_NAME), pytest.raises(Refused, match=r"store\.in_use"):
        stored_room(BOXES, data, None)
    assert (data / FILE_NAME).read_bytes() == before
    assert stored_room(BOXES, data, None).code == EXPECTED["lessons"][0]["code"]


def overwrite_first_page_of(data, table):
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    with (data / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.fixture
def later_format(monkeypatch):
    """Adds a migration that moves a field which today's struct does not have into one that it does."""
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))

    def add():
        @migrations()
        def read_old_slides(db):
            rewrite_lessons(
                db, lambda lesson: lesson | {"slide": lesson["slide"] + lesson.pop("old_slide", 0)}
            )

    return add


def with_an_old_field(file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE lessons SET lesson = json_set(lesson, '$.old_slide', 70, '$.slide', 7)")


def slides(store):
    return [store.lesson(listing.code).slide for listing in store.lessons()]


@pytest.mark.parametrize("upgraded_first", [False, True])
def test_rows_from_a_damaged_older_file_are_migrated_once_before_they_are_read(
    data, later_format, upgraded_first
):
    if upgraded_first:
        start(data)
    with_an_old_field(data / FILE_NAME)
    overwrite_first_page_of(data, "_sqlite_migrations")
    later_format()
    restored = restore(data)
    with sole_use(data) as store:
        assert (restored.set_back, restored.lost, slides(store)) == ([], [], [77] * 6)
        assert contents(store) == EXPECTED


def test_erasing_from_an_older_backup_migrates_it_first(data, later_format):
    with_an_old_field((old := Backups(data).good()[0]).path)
    later_format()
    with sole_use(data) as store:
        Lessons(store, BOXES).erase(Deletion("classes", 1, student=2))
    with closing(Store.of_copy(old.path)) as backup:
        assert slides(backup) == [77] * 3


def test_an_older_file_that_is_opened_is_migrated_first(data, later_format, tmp_path):
    with_an_old_field(data / FILE_NAME)
    later_format()
    saved_files.read(BOXES, data / FILE_NAME, tmp_path, 10)
    with closing(Store.of_copy(tmp_path / FILE_NAME)) as opened:
        assert slides(opened) == [77] * 6
        assert contents(opened) | {"key": EXPECTED["key"]} == EXPECTED


def test_a_rewrite_leaves_damaged_rows_their_contents_and_the_others_go_on(data, later_format):
    harms = {"village open": "'{'", "village ended": "CAST(x'ff' AS TEXT)", "scoreboard open": "'[1]'"}
    harms["expedition open"] = "json_remove(lesson, '$.slide')"
    for name, harm in harms.items():
        change(data, f"UPDATE lessons SET lesson = {harm} WHERE name = '{name}'")
    later_format()
    with sole_use(data) as store:
        texts = dict(store.rows("SELECT name, CAST(lesson AS BLOB) FROM lessons"))
        assert [texts[name] for name in list(harms)[:3]] == [b"{", b"\xff", b"[1]"]
        assert json.loads(texts["expedition open"])["unmigrated"]["code"] == CODES["expedition open"]
        for name in harms:
            with pytest.raises(Refused, match=r"store\.damaged"):
                Lessons(store, BOXES).room(CODES[name])
        assert Lessons(store, BOXES).room(CODES["expedition ended"]).matches
