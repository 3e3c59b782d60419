import pytest

from tests.lesson.rooms import (
    bot_move,
    first,
    join,
    lesson,
    match,
    pass_time,
    playing,
    refused,
    restarted,
    send,
    timekeeper,
)
from workshop.catalog import BOXES
from workshop.lesson import stages
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes import standings
from workshop.rules.refusal import Refused
from workshop.rules.village.game import Village
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store


def test_commits_are_durable_and_keys_are_checked(lessons):
    pragmas = [
        lessons.store.db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("journal_mode", "synchronous", "foreign_keys")
    ]
    assert pragmas == ["wal", 2, 1]


def test_opening_a_lesson_never_plays_a_move(lessons, monkeypatch):
    room = playing(lessons)
    for _ in range(80):
        send(room, bot_move(room))
    for name in ("begin", "play"):
        monkeypatch.delattr(Village, name)
    assert standings.lesson_results(
        Lessons(lessons.store, BOXES).room(room.code)
    ) == standings.lesson_results(room)


def test_a_full_disk_refuses_the_move_and_recovers(lessons):
    room = playing(lessons)
    lessons.store.db.execute("PRAGMA max_page_count = 1").fetchall()
    with pytest.raises(Refused, match=r"store\.cannot_save"):
        for _ in range(20):
            send(room, bot_move(room))
    with refused("store.cannot_save", room):
        send(room, bot_move(room))
    lessons.store.db.execute("PRAGMA max_page_count = 1000000").fetchall()
    send(room, bot_move(room))
    assert match(restarted(room)).state == match(room).state


def test_a_change_that_cannot_be_saved_is_not_made(lessons):
    room = lesson(lessons, 2)
    lessons.store.db.execute("PRAGMA query_only = ON")
    with refused("store.cannot_save", room):
        join(room)
    assert len(room.members(first(room))) == 2


def test_deleting_a_lesson_leaves_no_name_on_disk(lessons, tmp_path):
    room = playing(lessons)
    join(room, "Zebulon")
    lessons.delete(room.code)
    assert not any(b"Zebulon" in file.read_bytes() for file in tmp_path.glob("*.sqlite*"))
    assert lessons.store.db.table("steps").count == 0


def test_data_from_a_newer_version_is_refused_untouched(tmp_path):
    with sole_use(tmp_path) as store:
        store.db.table("_sqlite_migrations").insert({"migration_set": "workshop", "name": "from_the_future"})
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(Refused, match=r"store\.newer"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"homework" * 100)
    with pytest.raises(Refused, match=r"store\.damaged"):
        Store(tmp_path)


def test_a_lesson_that_cannot_be_saved_pauses_itself(lessons):
    room = playing(lessons)
    lessons.store.db.execute("PRAGMA query_only = ON")
    pass_time(room, 60)
    assert (room.lesson.clock.played, timekeeper(room).trouble.reason) == (2, "store.cannot_save")
    lessons.store.db.execute("PRAGMA query_only = OFF")
    stages.pause(room, False)
    assert timekeeper(room).trouble is None
