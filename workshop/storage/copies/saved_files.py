"""Everything in one file, to take to another computer. Saving and opening run in a worker.

A saved file is a zip of the database without its secrets. A bare database, such as a backup, opens too.
"""

import shutil
import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from msgspec import Struct
from sqlite_utils import Database

from workshop.box import Boxes
from workshop.rules.refusal import Refused
from workshop.storage import damage, deletions, disk, tables
from workshop.storage.copies import copying
from workshop.storage.migrations import known, migrations
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store
from workshop.storage.tables import LESSONS

SUFFIX = ".workshop"
MOST_MEGABYTES = 2000
_SQLITE = b"SQLite format 3\0"
_NAME_IN_ZIP = slice(30, 30 + len(FILE_NAME))  # where a zip names its first file


class Opened(Struct):
    lessons: int
    classes: int
    earlier_codes: list[str]  # of the lessons that she had before
    only_earlier: list[str]  # the names of those that the saved file lacks, or has in another state
    has_everything: bool  # that she had before, so nothing needs to be kept


def save(boxes: Boxes, data: Path, scratch: Path) -> Path:
    with copying.checked_copy(boxes, data, scratch / FILE_NAME) as copy, copy.saving():
        copy.db.execute("DELETE FROM secrets")
    with ZipFile(saved := scratch / f"saved{SUFFIX}", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(copy.path, FILE_NAME)
    disk.remove(copy.path)
    return saved


def read(boxes: Boxes, file: Path, scratch: Path, megabytes: int) -> list[str]:
    """Unpacks a saved file into the scratch folder as a new, checked database. Returns its lessons' codes."""
    try:
        _unpack(file, unpacked := scratch / "unpacked", megabytes)
        _check_tables(unpacked)
        with (
            closing(Store.of_copy(unpacked, checked=True)) as theirs,
            closing(Store.of_copy(scratch / FILE_NAME)) as new,
        ):
            _copy_all(theirs, new)
            copying.check(new, boxes)
            return [str(code) for code in tables.keys(new, LESSONS)]
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, *damage.UNREADABLE) as error:
        if disk.is_full(error):
            raise
        raise Refused("saved.damaged") from error
    except Refused as refused:
        if refused.reason == damage.REASON:
            raise Refused("saved.damaged") from refused
        raise


def _unpack(file: Path, target: Path, megabytes: int) -> None:
    def check_size(size: int) -> None:
        if size > megabytes * 2**20:
            raise Refused("saved.too_large", megabytes=megabytes)
        copying.check_free(target.parent, 2 * size)

    with file.open("rb") as opened:
        start = opened.read(100)
    if start.startswith(_SQLITE):
        check_size(file.stat().st_size)
        copying.copy_file(file, target)
    elif start[_NAME_IN_ZIP] == FILE_NAME.encode():
        with ZipFile(file) as archive:
            entry = archive.infolist()[0]
            if entry.flag_bits & 1:  # someone has given it a password
                raise Refused("saved.not_ours")
            check_size(entry.file_size)
            with archive.open(entry) as packed, target.open("wb") as written:
                shutil.copyfileobj(packed, written)
    else:
        raise Refused("saved.not_ours")


def _shape(db: sqlite3.Connection) -> set[tuple[object, ...]]:
    """Returns a database's tables with their columns, and any views and triggers.

    Indexes change no answer.
    """
    things = db.execute("SELECT type, name, rootpage > 0 FROM sqlite_master WHERE type != 'index'").fetchall()
    columns = "SELECT name, hidden FROM pragma_table_xinfo(?)"
    return {
        (kind, name, *(db.execute(columns, (name,)) if is_stored else ()))
        for kind, name, is_stored in things
        if not name.startswith(("sqlite_stat", migrations.migrations_table)) or not is_stored
    }


def _check_tables(file: Path) -> None:
    """Refuses a database that is not laid out just as some version of Workshop would have it."""
    with closing(sqlite3.connect(file)) as db, Database(memory=True, execute_plugins=False) as model:
        sql = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
        if not db.execute(sql, (migrations.migrations_table,)).fetchall():
            raise Refused("saved.not_ours")
        applied = {each.name for each in migrations.applied(Database(db, execute_plugins=False))}
        if not applied:
            raise Refused("saved.not_ours")
        if applied - set(known()):
            raise Refused("saved.newer")
        migrations.apply(model, stop_before=set(known()) - applied)
        if _shape(db) != _shape(model.conn):
            raise Refused("saved.damaged")


def _copy_all(theirs: Store, new: Store) -> None:
    """Copies a database row by row, so that no secret comes along, and no remains of what was deleted."""
    with theirs.decoding():
        for note in deletions.unfinished(theirs):
            if note.earlier_file is None:
                deletions.Deleter(theirs).delete(note.deletion)
    with new.saving():
        for table in tables.TABLES:
            for key in tables.keys(theirs, table):
                tables.put(new, table, key, tables.rows_of(theirs, table, key))
        tables.keep_ids_used(theirs, new)


def make_ready(boxes: Boxes, data: Path, scratch: Path, new_codes: Mapping[str, str]) -> Opened:
    """Fits what `read` left to this computer. The server must have let go of the data file."""
    with closing(Store(data, checked=True)) as ours, closing(Store.of_copy(scratch / FILE_NAME)) as new:
        # Its backups are about to go.
        copying.check_against_backup(ours, boxes, data, scratch)
        tables.copy_secrets(ours, new)
        for old, code in new_codes.items():
            _change_code(new, old, code)
        only_ours = {
            (table.name, key)
            for table in tables.TABLES
            for key in tables.keys(ours, table)
            if tables.rows_of(ours, table, key) != tables.rows_of(new, table, key)
        }
        return Opened(
            len(new.codes()),
            len(new.classes()),
            sorted(ours.codes()),
            [each.name for each in ours.lessons() if (LESSONS.name, each.code) in only_ours],
            has_everything=not only_ours,
        )


def _change_code(store: Store, old: str, code: str) -> None:
    with store.saving():
        store.db.execute("PRAGMA defer_foreign_keys=ON")
        sql = "UPDATE lessons SET code = :code, lesson = json_set(lesson, '$.code', :code) WHERE code = :old"
        store.db.execute(sql, {"code": code, "old": old})
        for part, column in LESSONS.parts.items():
            store.db.execute(f"UPDATE {part} SET {column} = ? WHERE {column} = ?", (code, old))
