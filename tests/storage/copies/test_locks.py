"""A virus scanner holds a file, or Workshop is killed, while one file takes another's place."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.lesson.rooms import playing
from tests.storage.folders import back_up, change, everything, hold, killed_at, play, restore
from workshop.catalog import BOXES
from workshop.features.backups.backup_schedule import BackupSchedule
from workshop.features.backups.data_swap import DataSwap
from workshop.features.hosting.teachers import Teachers
from workshop.lesson.lessons import Lessons
from workshop.rules.refusal import Refused
from workshop.storage import disk
from workshop.storage.copies import replacing, restoring
from workshop.storage.copies.backups import INCOMING, Backups
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store

# A worker would not share this process's imitation of the scanner.
HERE = SimpleNamespace(run=lambda function, *arguments, seconds: function(*arguments))
HELD = {
    "the draft": lambda path: path.parent.name == "draft",
    "the new file": lambda path: path.name == INCOMING and path.exists(),
    "the damaged file": lambda path: path.name == FILE_NAME and path.parent.name == "data",
}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """Its newest lesson is in no backup, and only in the log. The oldest is damaged."""
    data, live = (tmp_path_factory.mktemp(name) for name in ("term", "live"))
    with sole_use(live) as store:
        play(playing(Lessons(store, BOXES), name="Old"), 3)
        back_up(live)
        play(playing(Lessons(store, BOXES), name="Newest"), 3)
        change(live, "UPDATE lessons SET lesson = '{' WHERE name = 'Old'")
        return shutil.copytree(live, data / "data")


@pytest.fixture
def data(term, tmp_path):
    return shutil.copytree(term, tmp_path / "data")


def readable(store):
    return [Lessons(store, BOXES).room(each.code).lesson.settings.name for each in store.lessons()]


@pytest.fixture
def store(data):
    with sole_use(data) as store:
        with pytest.raises(Refused):
            readable(store)
        yield store


def swap_of(store):
    lessons = Lessons(store, BOXES)
    return DataSwap(lessons, BackupSchedule(lessons, HERE), HERE, "key")


@pytest.mark.parametrize("held", HELD)
def test_restoring_waits_for_a_file_that_is_held_for_a_moment(store, monkeypatch, held):
    left = hold(monkeypatch, HELD[held], times=3)
    swap_of(store).restore()
    assert (left, readable(store)) == ([0], ["Newest", "Old"])


@pytest.mark.parametrize("held", HELD)
def test_a_file_that_stays_held_leaves_things_as_they_were_and_a_second_try_loses_nothing(
    store, monkeypatch, held
):
    swap, before = swap_of(store), everything(store)
    with monkeypatch.context() as patch:
        hold(patch, HELD[held])
        with pytest.raises(Refused, match=r"file\.unwritable"):
            swap.restore()
    assert (everything(store), store.backups.damaged()) == (before, [])
    playing(Lessons(store, BOXES), name="Taught since")
    swap.restore()
    assert (readable(store), swap.restored.lost) == (["Taught since", "Newest", "Old"], [])
    assert len(list(store.backups.folder.iterdir())) == 2


def test_a_second_try_goes_on_where_the_damaged_file_could_not_even_be_put_back(store, monkeypatch):
    swap = swap_of(store)
    with monkeypatch.context() as patch:
        hold(patch, lambda path: path == store.path and not path.exists())
        with pytest.raises(Refused, match=r"file\.unwritable"):
            swap.restore()
    assert store.standing_by and store.damage
    swap.restore()
    assert (readable(store), swap.restored.set_back) == (["Newest", "Old"], ["Old"])


def test_a_draft_that_was_given_up_never_replaces_later_work(data, monkeypatch):
    with monkeypatch.context() as patch:
        hold(patch, HELD["the new file"])
        with pytest.raises(Refused):
            restore(data)
    with closing(Store(data)) as store:
        playing(Lessons(store, BOXES), name="Taught since")
    with sole_use(data) as store:
        assert store.lessons()[0].name == "Taught since"
        assert list(data.rglob(INCOMING)) == []


def test_a_damaged_file_that_cannot_be_read_just_now_is_not_taken_for_an_empty_one(data, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *arguments, **options: connect(*arguments, **options, timeout=0)
    )
    with closing(connect(data / FILE_NAME)) as other:
        other.execute("PRAGMA locking_mode=EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refused, match=r"file\.unreadable"):
            restore(data)


def test_a_kill_at_any_move_of_a_restoration_loses_nothing(term, tmp_path):
    drafted = shutil.copytree(term, tmp_path / "drafted")
    restored = restoring.draft_restoration(BOXES, drafted)

    def finish(data):
        replacing.put_in_place(data, Backups(data).draft / FILE_NAME, "damaged", restored.codes)

    step = 0
    while killed_at(step, finish, data := shutil.copytree(drafted, tmp_path / str(step))):
        with sole_use(data) as store:
            assert [each.name for each in store.lessons()] == ["Newest", "Old"]
            assert step < 2 or readable(store) == ["Newest", "Old"]
        step += 1
    assert step >= 4


def test_a_backup_is_taken_in_though_the_one_that_it_replaces_is_held(lessons, tmp_path, monkeypatch):
    playing(lessons)
    for _ in range(2):
        back_up(tmp_path)
    oldest = Backups(tmp_path).good()[-1].path
    with monkeypatch.context() as patch:
        hold(patch, lambda path: path == oldest)
        back_up(tmp_path)
    assert [copy.number for copy in Backups(tmp_path).good()] == [3, 2, 1]
    back_up(tmp_path)
    assert not oldest.exists()


def test_the_list_of_teachers_and_a_folder_survive_a_brief_lock(tmp_path, monkeypatch):
    left = hold(monkeypatch, lambda path: path.name in ("teachers.json", "held"), times=2)
    teacher = Teachers(tmp_path).add("Lin")
    assert (left, Teachers(tmp_path).all()) == ([0], [teacher])
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "held").touch()
    left[0] = 2
    disk.remove(tmp_path / "folder")
    assert (left, (tmp_path / "folder").exists()) == ([0], False)
