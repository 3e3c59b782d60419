"""The real server on a real disk that is full."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.clients import Facilitator, Phone
from tests.exports.lessons import hall_in
from tests.lesson.rooms import join, playing
from tests.server import Server, running
from tests.storage.folders import back_up, files_with, play, second_release
from tests.web.test_printing import finished
from workshop.storage.copies.backups import Backups
from workshop.storage.disk import SPARE_NAME


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """A server that is started on tmp_path/disk finds 26 MB there. This is the test's way in."""
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("needs Linux's unshare, to make a small disk")
    (folder := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=26m tmpfs "$0" && echo ready && read line'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system does not let a user make a small disk")
        enter = f"nsenter --target {holder.pid} --user --mount --preserve-credentials --wd"
        (python := tmp_path / "python").write_text(f'#!/bin/sh\nexec {enter} "{sys.executable}" "$@"\n')
        python.chmod(0o700)
        monkeypatch.setattr(sys, "executable", str(python))
        yield Path(f"/proc/{holder.pid}/root{folder}")


def fill(disk):
    with suppress(OSError), (disk / "films").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(65536))
    assert shutil.disk_usage(disk).free == 0


def test_a_full_disk_is_named_when_printing_and_stops_neither_a_start_nor_a_deletion(disk, tmp_path):
    with hall_in(tmp_path / "made") as lessons:
        large = playing(lessons)
        play(large, 80)
        join(large, "Zebulon")
        # Larger than all the room that is kept back for deleting it.
        lessons.store.db.execute("UPDATE steps SET state = state || printf('%450000s', '')")
    back_up(tmp_path / "made")
    shutil.copytree(tmp_path / "made", disk / "data")

    with running(tmp_path / "disk" / "data") as server:
        teacher = Facilitator(server)
        small = teacher.create()
        Phone(server).join(small, "Yolanda")
        fill(disk)
        _, answer = finished(teacher, "/console/print/village", parts="tokens", format="html")
        assert (answer.status_code, "disk is full" in answer.text) == (507, True)
        assert teacher.post(f"/console/lesson/{large.code}/delete").status_code == 303
        assert files_with(disk, "Zebulon") == []
        assert len(Backups(disk / "data").good()) == 1

        server.kill()
        fill(disk)
        server.start()
        fill(disk)
        assert teacher.post(f"/console/lesson/{small}/delete").status_code == 303
        assert files_with(disk, "Yolanda") == []


def test_a_student_and_a_class_are_erased_on_a_full_disk_and_the_backup_stays(disk, tmp_path):
    second_release(disk / "data")
    with running(tmp_path / "disk" / "data") as server:
        teacher = Facilitator(server)
        for url, name in (("students/2/delete", "陳怡君"), ("delete", "王小明")):
            fill(disk)
            assert teacher.post(f"/console/classes/1/{url}").status_code < 400
            assert (files_with(disk, name), len(Backups(disk / "data").good())) == ([], 1)


def test_an_upgrade_on_a_full_disk_says_so_and_loses_nothing(disk, tmp_path):
    second_release(disk / "data")
    (disk / "data" / SPARE_NAME).write_bytes(bytes(100_000))
    fill(disk)
    with pytest.raises(AssertionError, match=r"Nothing is lost\. The disk may be full"):
        Server(tmp_path / "disk" / "data").start()
    (disk / "films").unlink()
    with running(tmp_path / "disk" / "data") as server:
        assert "scoreboard open" in Facilitator(server).get("/console").text
