"""Backing up, restoring and searching a data folder, without a server."""

import errno
import itertools
import multiprocessing
import os
import sqlite3
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.lesson.rooms import bot_move, send
from workshop.catalog import BOXES
from workshop.storage import disk, tables
from workshop.storage.copies import copying, replacing, restoring
from workshop.storage.copies.backups import Backups
from workshop.storage.paths import FILE_NAME

FIXTURES = Path(__file__).parent.parent / "fixtures"


def play(room, moves):
    for _ in range(moves):
        send(room, bot_move(room))


def back_up(data):
    copying.draft_backup(BOXES, data)
    Backups(data).add(Backups(data).draft / FILE_NAME)


def restore(data):
    restored = restoring.draft_restoration(BOXES, data)
    replacing.put_in_place(data, Backups(data).draft / FILE_NAME, "damaged", restored.codes)
    return restored


def files_with(data, text):
    """Reading a file drops this process's locks on it, so no worker may open it afterwards."""
    return [file for file in data.rglob("*") if file.is_file() and text.encode() in file.read_bytes()]


def change(data, sql):
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        assert db.execute(sql).rowcount


def second_release(data):
    """Lays out a data folder as database 2 left it, with a backup that holds its three ended lessons."""
    with tarfile.open(FIXTURES / "data-2.tar.xz") as archive:
        for member in archive:
            (file := data / member.name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(archive.extractfile(member).read())
    return data


def hold(monkeypatch, is_held, times=10**6):
    """Makes the files that `is_held` picks fail as on Windows while a virus scanner has them open."""
    left = [times]

    def guarded(real):
        def call(*paths, **options):
            if left[0] and any(is_held(Path(path)) for path in paths):
                left[0] -= 1
                raise PermissionError(errno.EACCES, "It is being used by another process", str(paths[0]))
            return real(*paths, **options)

        return call

    monkeypatch.setattr(disk, "WAITS", (0,) * len(disk.WAITS))
    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    return left


def everything(store):
    """All of the teacher's work, to compare."""
    return {
        (table.name, key): tables.rows_of(store, table, key)
        for table in tables.TABLES
        for key in tables.keys(store, table)
    }


def killed_at(step, work, data):
    """Runs `work(data)` in another process, which dies just before its nth commit or move of a file.

    Says whether it died, or finished first.
    """
    if sys.platform != "linux":
        pytest.skip("needs a process that can be forked")
    process = multiprocessing.get_context("fork").Process(target=_die_at, args=(step, work, data))
    process.start()
    process.join()
    assert process.exitcode in (0, 9)
    return process.exitcode == 9


def _die_at(step, work, data):
    steps, connect, replace = itertools.count(), sqlite3.connect, os.replace

    def count(sql="COMMIT"):
        if sql == "COMMIT" and next(steps) == step:
            os._exit(9)

    def traced(*arguments, **options):
        (db := connect(*arguments, **options)).set_trace_callback(count)
        return db

    sqlite3.connect, os.replace = traced, lambda *paths: count() or replace(*paths)
    with ThreadPoolExecutor() as thread:  # a new one, since gevent's own threads did not survive the fork
        thread.submit(work, data).result()
    os._exit(0)
