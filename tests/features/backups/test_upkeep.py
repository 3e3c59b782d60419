"""What the server does for its data by itself: backups, giving memory back, and dropping print jobs."""

import os
import weakref
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import gevent
import pytest
from gevent.event import AsyncResult

from tests.clients import Client
from tests.exports.lessons import hall_in
from tests.features.classes.test_classes import School
from tests.lesson.rooms import lesson, playing
from tests.server import running
from tests.storage.folders import back_up, files_with, hold
from workshop import templating
from workshop.features.backups import backup_schedule
from workshop.features.backups.upkeep import DataUpkeep
from workshop.lesson import stages
from workshop.storage import deletions
from workshop.storage.deletions import Deletion
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.web import cookies, services
from workshop.web.workers import Workers

PAGE = {"Accept": "text/html"}


@pytest.fixture
def school(tmp_path):
    with closing(School(tmp_path)) as school:
        yield school


@pytest.fixture
def clock(monkeypatch):
    """The schedule's, with backups made in this process. Each takes `clock.a_backup` seconds."""
    clock = SimpleNamespace(now=10.0**9, a_backup=1, backups=0)

    def run(self, function, *arguments, seconds):
        function(*arguments)
        clock.now, clock.backups = clock.now + clock.a_backup, clock.backups + 1
        return clock.a_backup

    monkeypatch.setattr(Workers, "run", run)
    monkeypatch.setattr(backup_schedule, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def wait(school, clock, seconds):
    clock.now += seconds
    school.services.feature(DataUpkeep).schedule.tick()
    gevent.sleep(0)
    with school.services.lessons.eraser.copies:
        pass


def test_a_debrief_makes_one_backup_a_stage(school, clock):
    room, made = playing(school.services.lessons), []
    wait(school, clock, 0)
    for stage in ("ceremony", "debrief"):
        stages.go(room, stage)
        for slide in range(6):
            stages.show_slide(room, slide)
            wait(school, clock, 10)
        made.append(clock.backups)
    stages.set_status(room, "ended")
    wait(school, clock, 1)
    assert [*made, clock.backups] == [2, 3, 4]


def test_an_hours_sleep_during_a_backup_does_not_put_off_the_next(school, clock):
    room, clock.a_backup = lesson(school.services.lessons), 3600
    wait(school, clock, 0)
    stages.pause(room, True)
    wait(school, clock, backup_schedule.EVERY)
    assert clock.backups == 2


def test_an_unfinished_deletion_is_tried_again_while_the_server_runs(school, clock):
    school.add_class()
    with school.store.saving():
        deletions.note(school.store, Deletion("classes", school.id))
    wait(school, clock, backup_schedule.ERASE_AGAIN)
    assert school.store.classes() == []


def test_lessons_that_were_only_looked_at_are_given_back(school, monkeypatch):
    lessons = school.services.lessons
    codes, running_on = [playing(lessons).code for _ in range(6)], playing(lessons).code
    for code in codes:
        lessons.unload(code)
        school.read(f"/console/lesson/{code}")
    first = weakref.ref(lessons.rooms[codes[0]])
    school.services.tick()
    assert (set(lessons.rooms), first()) == ({*codes[-services.MOST_IDLE :], running_on}, None)
    monkeypatch.setattr(services, "LONGEST_IDLE", -1)
    school.services.tick()
    assert set(lessons.rooms) == {running_on}


def test_a_lesson_stays_while_a_request_may_be_holding_it(school, monkeypatch):
    lessons, answer = school.services.lessons, AsyncResult()
    stages.set_status(room := lesson(lessons), "aside")
    monkeypatch.setattr(Workers, "run", lambda *_, seconds: answer.get())
    request = gevent.spawn(school.teacher.get, f"/console/lesson/{room.code}/exports/results.xlsx")
    gevent.sleep(0)
    school.services.tick()
    assert lessons.rooms == {room.code: room}
    answer.set(b"")
    assert request.get().status_code == 200
    school.services.tick()
    assert lessons.rooms == {}


def test_print_jobs_go_with_a_deleted_student_finished_or_not_and_held_or_not(school, monkeypatch):
    school.add_class()
    school.lesson()
    school.start(range(1, 5))
    school.teach("stage", stage="ceremony")
    school.read(f"/projector/{school.room.code}")
    order = partial(school.teach, "exports/handouts", handout="report", format="html", lang="zh-Hant")
    monkeypatch.setattr(Workers, "run", lambda self, function, *arguments, seconds: function(*arguments))
    finished = order().text
    gevent.sleep(0)
    assert "陳怡君" in school.read(f"{finished}/file")
    monkeypatch.setattr(Workers, "run", lambda *_, seconds: AsyncResult().get())
    unfinished = order().text
    gevent.sleep(0)
    left = hold(monkeypatch, lambda path: path.suffix == ".html", times=2)
    school.do(f"{school.page}/students/2/delete")
    assert [school.teacher.get(job).headers["Workshop-Reason"] for job in (finished, unfinished)] == [
        "shop.gone"
    ] * 2
    assert (files_with(school.folder, "陳怡君"), left) == ([], [0])
    assert templating.cached.cache_info().currsize == 0


@pytest.mark.parametrize("has_backup", [True, False])
def test_after_a_restart_on_a_damaged_file_her_browser_is_told_of_the_damage(tmp_path, has_backup):
    with hall_in(data := tmp_path / "data") as lessons:
        code, key = lesson(lessons).code, lessons.store.secret("console")
    if has_backup:
        back_up(data)
    os.truncate(data / FILE_NAME, 0)
    with running(data) as server:
        browser = Client(server)
        browser.cookies["console"] = cookies.for_console(key, lasting=True)
        page = browser.get(f"/console/lesson/{code}", headers=PAGE, follow_redirects=True)
        assert (page.status_code, "damaged" in page.text) == (200 if has_backup else 403, True)
        assert "Restore my lessons" in page.text if has_backup else "start Workshop again" in page.text


def test_the_key_is_read_from_a_damaged_file_that_has_no_backup(tmp_path):
    with hall_in(tmp_path) as lessons:
        key = lessons.store.secret("console")
        playing(lessons)
    os.truncate(tmp_path / FILE_NAME, (tmp_path / FILE_NAME).stat().st_size - 4096)
    with sole_use(tmp_path, or_stand_by=True) as store:
        assert (store.standing_by, store.secret("console")) == (True, key)
