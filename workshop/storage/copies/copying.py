"""Making a checked copy of the data file, for a backup or a saved file. It is slow, and runs in a worker."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from workshop.box import Boxes
from workshop.rules.refusal import Refused
from workshop.storage import damage, deletions, disk, tables
from workshop.storage.copies.backups import Backups
from workshop.storage.migrations import known
from workshop.storage.paths import logs_of
from workshop.storage.store import Store

PAGES_A_STEP = 256
LEFT_FREE = 50 * 2**20  # bytes: a copy must not take the room that the lesson needs


def check_free(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + LEFT_FREE:
        raise Refused("disk.full")


def is_outdated(file: Path) -> bool:
    """Whether opening it as a `Store` would upgrade it."""
    with suppress(Refused, *damage.UNREADABLE), closing(damage.open_anyway(file)) as db:
        return bool(db.execute("PRAGMA user_version").fetchone()[0] < len(known()))
    return False


def copy_file(source: Path, target: Path) -> None:
    """Copies a database that nobody is writing to, with what its logs hold."""
    for part, copy in zip((source, *logs_of(source)), (target, *logs_of(target)), strict=True):
        if part.exists():
            disk.patiently(partial(shutil.copyfile, part, copy))


def check(store: Store, boxes: Boxes, checked: Store | None = None) -> None:
    """Decodes everything, and refuses damage. A row that is the same in a `checked` file is passed."""
    for table in tables.TABLES:
        for key in tables.keys(store, table):
            rows, before = tables.rows_of(store, table, key), None
            with suppress(Refused):
                before = checked and tables.rows_of(checked, table, key)
            if rows != before:
                table.check(store, boxes, key)


@contextmanager
def _latest_backup(backups: Backups, scratch: Path) -> Iterator[tuple[Store | None, bool]]:
    """Yields the latest backup, if it opens, and whether it was checked in today's format.

    An older one is upgraded as a copy, so that a faulty migration cannot spoil the backups too.
    """
    with ExitStack() as stack:
        latest, is_checked = None, False
        for copy in backups.good()[:1]:
            with suppress(Refused, OSError):
                if not (is_checked := not is_outdated(file := copy.path)):
                    check_free(scratch, file.stat().st_size)
                    copy_file(copy.path, file := scratch / "upgraded")
                    stack.callback(disk.remove, file)
                latest = stack.enter_context(closing(Store.of_copy(file)))
        yield latest, is_checked


def check_against_backup(store: Store, boxes: Boxes, data: Path, scratch: Path) -> None:
    """Checks the data file, or a copy of it."""
    with _latest_backup(Backups(data), scratch) as (latest, is_checked):
        check(store, boxes, latest if is_checked else None)
        if latest and not deletions.unfinished(store) and _is_behind(store, latest):
            raise damage.found("behind")


def _is_behind(store: Store, backup: Store) -> bool:
    """Whether the data file is older than its backup, as one that has lost its log may be."""
    for table in (table for table in tables.TABLES if table.only_grows):
        ours = tables.progress(store, table)
        with suppress(Refused):
            if any(ours.get(key, -1) < theirs for key, theirs in tables.progress(backup, table).items()):
                return True
    return False


@contextmanager
def checked_copy(boxes: Boxes, data: Path, file: Path) -> Iterator[Store]:
    """Copies the data file as of one moment, while the server writes on. A damaged one is refused."""
    with closing(Store(data)) as store:
        check_free(data, store.path.stat().st_size)
        with (
            store.refusing("store.cannot_save"),
            store.one_moment(),  # or each move would start the copy again
            file.open("wb") as written,
            closing(sqlite3.connect(file)) as target,
        ):
            # A little at a time, since a move's commit may have to wait behind whatever is being flushed.
            store.db.conn.backup(target, pages=PAGES_A_STEP, progress=lambda *_: os.fsync(written.fileno()))
    with closing(Store.of_copy(file, checked=True)) as copy:
        check_against_backup(copy, boxes, data, file.parent)
        yield copy


def draft_backup(boxes: Boxes, data: Path) -> float:
    """Leaves a backup in the draft folder, for the server to take in. Returns the seconds that it took."""
    began = time.monotonic()
    with checked_copy(boxes, data, Backups(data).new_draft()):
        return time.monotonic() - began
