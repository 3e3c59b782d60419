"""Damage, as the real server shows it."""

import os
import re
import time

import gevent

from tests.clients import Client, Facilitator, Phone
from tests.exports.lessons import hall_in
from tests.lesson.rooms import join, lesson
from tests.server import running
from tests.storage.folders import files_with
from workshop.features.backups.backup_schedule import BackupSchedule
from workshop.model.lesson import Rehearsal
from workshop.storage.copies.backups import Backups
from workshop.storage.paths import FILE_NAME
from workshop.web.workers import Workers

PAGE = {"Accept": "text/html"}


def schedule_of(lessons):
    return BackupSchedule(lessons, Workers(1, longest_idle=0))


def end_and_wait_for_a_backup(server, facilitator):
    facilitator.do("status", status="ended")
    deadline = time.monotonic() + 60
    while not Backups(server.data).good():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_file_cut_to_nothing_is_restored_from_the_console(server):
    facilitator = Facilitator(server)
    code = facilitator.create()
    Phone(server).join(code, "Amy")
    end_and_wait_for_a_backup(server, facilitator)
    server.kill()
    os.truncate(server.data / FILE_NAME, 0)
    server.start()

    assert "is damaged" in server.errors.read_text(encoding="utf-8")
    refusal = Client(server).get(f"/join/{code}")
    assert (refusal.status_code, "is damaged" in refusal.text) == (503, True)
    assert Client(server).post("/console/data").status_code == 403
    facilitator = Facilitator(server)
    assert facilitator.post("/console/rehearsal").status_code == 503
    offer = facilitator.get("/console", follow_redirects=True, headers=PAGE).text
    assert "has been emptied" in offer and f"copy is from {Backups(server.data).good()[0].when}" in offer
    for _ in range(2):
        assert "You have 1 lesson." in facilitator.post("/console/data", follow_redirects=True).text
    server.restart()
    assert "Amy" in facilitator.get(f"/console/lesson/{code}").text

    assert "may still hold students" in facilitator.get("/console/data").text
    facilitator.post("/console/data/damaged/delete")
    assert Backups(server.data).damaged() == []


def test_one_damaged_lesson_is_named_and_the_others_go_on(tmp_path):
    with hall_in(tmp_path / "data") as lessons:
        harmed, sound = (lesson(lessons, 3, name=name).code for name in ("7A", "7B"))
        lessons.store.db.execute("UPDATE lessons SET lesson = 'x' WHERE name = '7A'")
    with running(tmp_path / "data") as server:
        facilitator = Facilitator(server)
        page = facilitator.get(f"/console/lesson/{harmed}", follow_redirects=True, headers=PAGE).text
        assert re.search("The lesson .*7A.* cannot be read", page)
        assert facilitator.get("/console").headers["Location"] == "/console/data"
        assert "7B" in facilitator.get("/console?later").text
        Phone(server).join(sound, "Amy")
        facilitator.post(f"/console/lesson/{harmed}/delete")
        assert facilitator.get("/console").status_code == 200


def test_a_lesson_deleted_while_it_is_being_copied_reaches_no_backup(tmp_path):
    with hall_in(tmp_path) as lessons:
        schedule, backups, deadline = schedule_of(lessons), lessons.store.backups, time.monotonic() + 60
        lesson(lessons)
        join(room := lesson(lessons), "Zebulon")
        schedule.hurry()
        schedule.tick()
        while not (backups.draft.exists() or backups.good()):
            assert time.monotonic() < deadline
            gevent.sleep(0.002)
        lessons.delete(room.code)
        assert files_with(tmp_path, "Zebulon") == []
        before = backups.good()
        while backups.good() == before:
            assert time.monotonic() < deadline
            schedule.hurry()
            schedule.tick()
            gevent.sleep(0.05)
        gevent.sleep(0.01)
    assert files_with(tmp_path, "Zebulon") == []


def test_a_rehearsal_is_tagged_and_never_gets_the_yellow_button(tmp_path):
    with hall_in(tmp_path / "data") as lessons:
        real = lesson(lessons).code
        with lesson(lessons).changing() as rehearsal:
            rehearsal.rehearsal = Rehearsal()
    with running(tmp_path / "data") as server:
        page = Facilitator(server).get("/console").text
    assert re.findall(r'primary" href="([^"]+)', page) == [f"/console/lesson/{real}"]
    assert page.count("Practice with bots") == 1
