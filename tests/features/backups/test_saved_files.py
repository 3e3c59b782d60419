"""Saving everything to one file, and opening one, from the console."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from html import unescape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.features.classes.test_classes import LIST, School
from tests.features.hosting.test_school import create, hosting
from tests.storage.folders import FIXTURES, back_up, change, everything, files_with, hold, second_release
from tests.storage.test_upgrading import CODES, EXPECTED, contents
from workshop.features.backups import data_swap
from workshop.features.hosting.teachers import Teachers
from workshop.language import WORDS
from workshop.storage.copies.backups import INCOMING
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.web.workers import Workers


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    """The browser's test has real ones. Here each would take a second to start."""
    monkeypatch.setattr(Workers, "run", lambda self, function, *arguments, seconds: function(*arguments))


@contextmanager
def computer(folder):
    folder.mkdir(exist_ok=True)
    with closing(School(folder)) as school:
        yield school


def save(browser):
    with browser.post("/console/data/save") as response:
        assert response.headers["Content-Disposition"].endswith(".workshop")
        return response.data


def open_file(browser, data, status=200):
    response = browser.post("/console/data/open", data={"file": (BytesIO(data), "課程.workshop")})
    response = browser.get(response.location) if response.location else response
    assert response.status_code == status
    return unescape(response.text)


@pytest.fixture
def saved(tmp_path):
    with computer(second_release(tmp_path / "old laptop")) as old:
        old.store.remember("wifi", {"name": "Room 801", "password": "hunter2hunter2"})
        return save(old.teacher)


@pytest.fixture
def here(tmp_path):
    """A computer with work of its own, whose class has the same id as the saved one."""
    with computer(tmp_path / "here") as school:
        school.add_class("1 周杰倫\n2 蔡依林\n3 林俊傑", "Choir")
        school.lesson(name="Only here")
        school.join(2)
        school.room.online.clear()
        back_up(school.folder)
        yield school


def test_a_wiped_computer_gets_everything_back_and_keeps_its_own_key(saved, tmp_path):
    inside = ZipFile(BytesIO(saved)).read(FILE_NAME)
    assert EXPECTED["key"].encode() not in inside and b"hunter2" not in inside
    with computer(tmp_path / "wiped") as new:
        page = open_file(new.teacher, saved)
        assert "The file had 1 class and 6 lessons." in page and "What you had before" not in page
        assert contents(new.store) == EXPECTED | {"key": new.services.console_key}
        assert "王小明" in new.read(f"/console/lesson/{CODES['village open']}")
        open_file(new.teacher, saved)  # she taps twice
        assert new.store.backups.earlier() == []
    assert [file.name for file in tmp_path.glob("*/workshop-print-jobs/*")] == []


def test_what_she_had_is_kept_and_she_can_go_back_and_forth(saved, here):
    before = everything(here.store)
    page = open_file(here.teacher, saved)
    assert "Only here" in page and len(here.store.codes()) == 6
    back_up(here.folder)  # the old backups would have made this file look behind
    here.do(f"/console/data/earlier/{here.store.backups.earlier()[0].path.name}")
    assert everything(here.store) == before
    [other] = here.store.backups.earlier()
    assert sorted(other.codes()) == sorted(CODES.values())
    here.do(f"/console/data/earlier/{other.path.name}/delete")
    assert files_with(here.folder, "王小明") == []
    assert here.refusal(f"/console/data/earlier/{other.path.name}/delete") == "saved.gone"


def altered(saved, tmp_path, sql):
    (folder := tmp_path / "altered").mkdir(exist_ok=True)
    (folder / FILE_NAME).write_bytes(ZipFile(BytesIO(saved)).read(FILE_NAME))
    change(folder, sql)
    return (folder / FILE_NAME).read_bytes()


def zipped(name, data):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def test_a_wrong_damaged_or_newer_file_is_named_and_changes_nothing(saved, here, tmp_path):
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("CREATE TABLE bookmarks (url)")
        foreign = other.serialize()
    middle, before = len(saved) // 2, (everything(here.store), here.store.backups.good())
    newer = "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('workshop', 'from_the_future')"
    harms = (
        "UPDATE lessons SET lesson = '{' WHERE rowid = 2",
        "UPDATE packed_steps SET states = x'00' WHERE rowid = 2",
        "UPDATE library SET pack = replace(pack, 'bus', 'bug')",
        "ALTER TABLE crews DROP COLUMN unlocked",
        "CREATE TRIGGER odd AFTER UPDATE ON lessons BEGIN DELETE FROM classes; END",
    )
    files = {
        "not_ours": [b"", b"homework", foreign, (FIXTURES / "village-zh-1.xlsx").read_bytes()],
        "damaged": [
            saved[:middle],
            saved[:middle] + b"?!" + saved[middle + 2 :],
            zipped(FILE_NAME, b"homework" * 999),
            ZipFile(BytesIO(saved)).read(FILE_NAME)[:100_000],
            *(altered(saved, tmp_path, sql) for sql in harms),
        ],
        "newer": [zipped(FILE_NAME, altered(saved, tmp_path, newer))],
    }
    for reason, samples in files.items():
        for number, data in enumerate(samples):
            assert WORDS["en"](f"saved.{reason}") in open_file(here.teacher, data, 400), (reason, number)
    assert "No file arrived" in here.teacher.post("/console/data/open", data={"file": "x"}).text
    assert (everything(here.store), here.store.backups.good()) == before
    assert here.store.damage is None


def test_a_file_past_her_limit_is_refused_packed_or_not(here):
    here.store.limit_to(1)
    for data in (bytes(2**21), zipped(FILE_NAME, bytes(2**21))):
        assert "more than 1 MB" in open_file(here.teacher, data, 413)


def test_a_class_that_is_playing_is_not_cut_off(saved, here):
    here.room.online.add("a phone")
    assert 'Devices are still in "Only here"' in open_file(here.teacher, saved, 400)


def test_only_so_many_earlier_files_are_kept_and_none_goes_by_itself(saved, here, monkeypatch):
    monkeypatch.setattr(data_swap, "MOST_EARLIER_FILES", 1)
    open_file(here.teacher, saved)
    assert "Delete one of those below" in open_file(here.teacher, saved, 400)


def test_a_held_file_leaves_her_lessons_and_backups_as_they_were(saved, here, monkeypatch):
    before = everything(here.store), here.store.backups.good()
    with monkeypatch.context() as patch:
        hold(patch, lambda path: path.name == INCOMING and path.exists())
        assert "another process" in open_file(here.teacher, saved, 400)
    assert (everything(here.store), here.store.backups.good()) == before
    assert (here.store.backups.earlier(), here.store.damage) == ([], None)


def test_a_saved_file_opens_in_place_of_a_damaged_one(saved, here):
    here.store.stand_by()
    (here.folder / FILE_NAME).write_bytes(b"")
    here.store.found("empty")
    assert "Only here" in open_file(here.teacher, saved)
    assert (len(here.store.codes()), len(here.store.backups.earlier())) == (6, 1)


def test_a_deletion_takes_no_stranger_with_the_same_id_from_an_earlier_file(saved, here):
    before = everything(here.store)
    open_file(here.teacher, saved)
    for url in ("classes/1/students/2/delete", "crews/1/delete", "classes/1/delete"):
        here.do(f"/console/{url}")
    here.do(f"/console/data/earlier/{here.store.backups.earlier()[0].path.name}")
    assert everything(here.store) == before


def test_a_deletion_finds_the_same_student_under_another_id_in_an_earlier_file(saved, here):
    """She pasted her list again on a wiped computer, before she thought of her file."""
    here.add_class(LIST)
    here.lesson()
    here.join(2, nickname="Twinkle")
    here.room.online.clear()
    open_file(here.teacher, saved)
    here.do("/console/classes/1/students/2/delete")
    here.do("/console/classes/1/students/3/delete")
    assert [files_with(here.folder, text) for text in ("陳怡君", "Twinkle", "林志豪")] == [[]] * 3
    here.do("/console/classes/1/delete")
    assert files_with(here.folder, "王小明") == [] != files_with(here.folder, "蔡依林")


def test_a_lesson_and_a_set_of_cards_go_from_an_earlier_file_too(saved, tmp_path):
    with computer(shutil.copytree(tmp_path / "old laptop", tmp_path / "same")) as school:
        school.id = 1
        school.lesson(name="Taught since")
        open_file(school.teacher, saved)
        school.do(f"/console/lesson/{CODES['scoreboard ended']}/delete")
        school.do("/console/library/1/delete")
    assert [files_with(school.folder, text) for text in ("scoreboard ended", "校園專案")] == [[], []]
    assert files_with(school.folder, "Taught since")


def test_two_hosted_teachers_open_one_file_and_each_keeps_her_link_and_gets_her_own_codes(saved, tmp_path):
    teachers = Teachers(data := tmp_path / "server")
    one, other = teachers.add("One"), teachers.add("Other")
    code = CODES["village open"]
    with hosting(data) as browser:
        create(browser(other), "Hers")
        assert browser().post("/console/data/save").status_code == 403
        for teacher in (one, other):
            assert str(data) not in open_file(browser(teacher), saved)
        browser(one).post(f"/console/lesson/{code}/pause", data={"paused": "true"})
        assert browser(other).get(f"/console/lesson/{code}").status_code == 404
    with sole_use(teachers.folder(one)) as first, sole_use(teachers.folder(other)) as second:
        assert (first.codes(), second.codes() & first.codes()) == (set(CODES.values()), set())
        moved = contents(second)["lessons"]
    assert [each | {"code": ""} for each in moved] == [each | {"code": ""} for each in EXPECTED["lessons"]]
    with hosting(data) as browser:
        assert "village open" in browser().get(f"/join/{moved[2]['code']}").text


def test_a_deletion_that_was_unfinished_in_the_file_is_finished_as_it_opens(saved, here, tmp_path):
    noted = """INSERT INTO deletions (deletion) VALUES ('{"table": "classes", "key": %s, "student": 2}')"""
    assert "That file is damaged" in open_file(here.teacher, altered(saved, tmp_path, noted % '"x"'), 400)
    open_file(here.teacher, altered(saved, tmp_path, noted % 1))
    assert files_with(here.folder, "陳怡君") == [] != files_with(here.folder, "王小明")


def test_the_form_says_whose_console_sent_the_file(here, saved):
    for console, status in (("another's", 403), (here.services.console_id, 303)):
        sent = {"file": (BytesIO(saved), "課程.workshop"), "console": console}
        assert here.teacher.post("/console/data/open", data=sent).status_code == status
