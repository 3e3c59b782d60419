"""What is deleted can be read nowhere, whatever happens meanwhile."""

import random
import shutil
import sqlite3
from contextlib import closing

import gevent
import pytest

from tests.storage.folders import (
    back_up,
    change,
    everything,
    files_with,
    hold,
    killed_at,
    restore,
    second_release,
)
from workshop.catalog import BOXES
from workshop.lesson.lessons import Lessons
from workshop.model.classes import SchoolClass, Student
from workshop.rules.refusal import Refused
from workshop.storage import deletions, erasing, tables
from workshop.storage.copies.backups import Backups
from workshop.storage.deletions import Deleter, Deletion
from workshop.storage.migrations import PADDING, PAGE_SIZE, migrations
from workshop.storage.opening import sole_use
from workshop.storage.store import Store

STUDENT, CLASS = Deletion("classes", 1, student=2), Deletion("classes", 1)
HERS = ("陳怡君", "陳○君", "Sparkle", "第 2 號的想法")


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """A class with six lessons, a backup of today's format and one of an older."""
    with sole_use(data := second_release(tmp_path_factory.mktemp("term"))):
        back_up(data)
    return data


@pytest.fixture
def data(term, tmp_path):
    return shutil.copytree(term, tmp_path / "data")


def traces(data):
    return [file.name for text in HERS for file in files_with(data, text)]


def test_every_table_is_listed_and_keeps_its_text_out_of_the_pages_that_sqlite_rebalances(lessons):
    db = lessons.store.db
    listed = {name for table in tables.TABLES for name in (table.name, *table.parts)} | {"secrets"}
    assert set(db.table_names()) - listed == {"deletions", "sqlite_sequence", "_sqlite_migrations"}
    assert lessons.store.one("PRAGMA page_size") == PAGE_SIZE
    for name in listed - {"matches", "steps", "packed_steps"}:
        padding = db.table(name).columns[0]
        assert (padding.name, padding.default_value) == ("padding", f"zeroblob({PAGE_SIZE})"), name
    indexed = {column for name in listed for index in db.table(name).indexes for column in index.columns}
    assert indexed <= {"code", "lesson", "game", "id", "match", "number", "first", "name"}


def names_left_behind(folder, padding, seed):
    """Classes of many sizes are made, changed and deleted, as they are over the years."""
    chance, left = random.Random(seed), 0
    folder.mkdir()
    with closing(Store(folder)) as store:
        store.rows("PRAGMA synchronous=OFF")
        if not padding:
            store.db.execute("ALTER TABLE classes DROP COLUMN padding")

        def listed(id, size):
            return tuple(Student(n, n, f"Child {id}.{n};") for n in range(1, size))

        for id in range(1, 61):
            with store.saving():
                store.add_class(SchoolClass(0, str(id), listed(id, chance.randrange(2, 12))))
                changed = chance.randrange(1, id + 1)
                store.save_class(SchoolClass(changed, "", listed(changed, chance.randrange(2, 40))))
        for id in chance.sample(range(1, 61), 60):
            Deleter(store).delete(Deletion("classes", id))
            store.empty_the_log()
            left += bool(files_with(folder, f"Child {id}."))
    return left


def test_no_name_is_left_where_secure_delete_alone_leaves_some(tmp_path):
    seed = next(seed for seed in range(50) if names_left_behind(tmp_path / str(seed), False, seed))
    assert names_left_behind(tmp_path / "padded", True, seed) == 0


@pytest.mark.parametrize(("deletion", "stride"), [(STUDENT, 4), (CLASS, 17)])
def test_after_a_kill_at_any_point_the_next_start_finishes_the_deletion(term, tmp_path, deletion, stride):
    def delete(data):
        with sole_use(data) as store:
            Lessons(store, BOXES).erase(deletion)

    def outcome(data):
        with sole_use(data) as store:
            assert deletions.unfinished(store) == []
            found = [everything(store)]
        for copy in Backups(data).good():
            with closing(Store.of_copy(copy.path, checked=True)) as backup:
                found.append(everything(backup))
        return found

    def fresh(name):
        return shutil.copytree(term, tmp_path / name)

    assert killed_at(0, delete, data := fresh("before its note")) and outcome(data) == outcome(
        fresh("as it was")
    )
    delete(data := fresh("whole"))
    wanted, step = outcome(data), 1
    while killed_at(step, delete, data := fresh(str(step))):
        assert (outcome(data), traces(data)) == (wanted, []), step
        shutil.rmtree(data)
        step += stride
    assert step > 20 and len(wanted) == 3


def test_a_worker_that_is_reading_holds_up_nobody_and_the_log_is_emptied_after_it(data, monkeypatch):
    monkeypatch.setattr(erasing, "READER_WAITS", (0,))
    with sole_use(data) as store:
        lessons = Lessons(store, BOXES)
        with closing(Store(data)) as reader, reader.one_moment():
            lessons.erase(STUDENT)
            assert lessons.eraser.trouble.reason == "store.being_read"
        lessons.eraser.finish()
        assert (lessons.eraser.trouble, traces(data)) == (None, [])


def test_a_backup_that_is_in_use_is_kept_and_erased_from_later(data, monkeypatch):
    monkeypatch.setattr(erasing, "LONGEST_WAIT", 0.01)
    with sole_use(data) as store:
        lessons = Lessons(store, BOXES)
        with closing(sqlite3.connect(Backups(data).good()[0].path)) as other:
            other.execute("BEGIN EXCLUSIVE")
            lessons.erase(STUDENT)
            assert [each.id for each in store.school_class(1).students][:2] == [1, 3]
            assert deletions.unfinished(store)
        lessons.eraser.finish()
        assert (deletions.unfinished(store), traces(data), len(Backups(data).good())) == ([], [], 2)


def test_a_damaged_file_that_stays_locked_goes_at_the_next_start(data, monkeypatch):
    restore(data)
    with sole_use(data) as store, monkeypatch.context() as patch:
        hold(patch, lambda path: path.parent.suffix == ".damaged")
        (lessons := Lessons(store, BOXES)).erase(STUDENT)
        assert lessons.eraser.trouble.reason == "file.unwritable"
        assert [file.parent.suffix for file in files_with(data, "Sparkle")] == [".damaged"]
    with sole_use(data):
        assert traces(data) == []


def test_a_student_in_a_damaged_lesson_goes_when_it_is_restored(data):
    change(data, "UPDATE lessons SET lesson = substr(lesson, 2) WHERE name = 'village ended'")
    with sole_use(data) as store, pytest.raises(Refused, match=r"store\.damaged"):
        Lessons(store, BOXES).erase(STUDENT)
    assert restore(data).set_back == ["village ended"]
    with sole_use(data) as store:
        assert (len(store.codes()), traces(data)) == (6, [])


def test_a_teacher_at_her_very_limit_can_delete_a_student(data):
    with sole_use(data) as store:
        store.db.execute("VACUUM")
        store.limit_to(0.01)
        Lessons(store, BOXES).erase(STUDENT)
        assert traces(data) == []
        assert store.one("PRAGMA max_page_count") == store.one("PRAGMA page_count")


def test_other_requests_run_between_the_pieces_of_a_deletion_and_see_no_half_lesson(data):
    with sole_use(data) as store:
        deleting, counts = gevent.spawn(Lessons(store, BOXES).erase, CLASS), set()
        while not deleting.ready():
            counts.add(len([Lessons(store, BOXES).room(code) for code in store.codes()]))
            gevent.sleep(0.001)
        deleting.get()
        assert (counts, store.damage) == ({0, 1, 2, 3, 4, 5, 6}, None)


def test_a_request_that_was_waiting_cannot_bring_a_deleted_lesson_back(data):
    with sole_use(data) as store:
        room = (lessons := Lessons(store, BOXES)).room(store.lessons()[0].code)
        lessons.delete(room.code)
        with pytest.raises(Refused, match="no_such_code"), room.changing():
            pass
        assert room.code not in store.codes()


def test_a_new_table_needs_one_line_to_be_backed_up_rescued_and_erased(data, monkeypatch):
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    table = tables.Table("portraits", "drawing", of_class="class", of_student="student")
    monkeypatch.setattr(tables, "TABLES", [*tables.TABLES, table])

    @migrations()
    def add_portraits(db):
        db.execute(f"CREATE TABLE portraits ({PADDING}, id INTEGER PRIMARY KEY, class, student, drawing)")

    with sole_use(data) as store:
        for student in (1, 2, 3):
            back_up(data)
            store.insert("portraits", {"class": 1, "student": student, "drawing": f"Portrait {student}"})
    restore(data)
    with sole_use(data) as store:
        Lessons(store, BOXES).erase(STUDENT)
        assert (tables.keys(store, table), files_with(data, "Portrait 2")) == ([1, 3], [])
        Lessons(store, BOXES).erase(CLASS)
        assert files_with(data, "Portrait") == []
