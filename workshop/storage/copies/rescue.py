"""Copying the rows that can still be read out of a damaged file, in the format that the file has."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from sqlite_utils import Database

from workshop.rules.refusal import Refused
from workshop.storage import damage, disk, tables
from workshop.storage.migrations import PAGE_SIZE, known, migrations
from workshop.storage.tables import Key

UNNUMBERED = 3  # migrations, in a file whose header gives no version


class Rescued(Struct):
    broken: set[tuple[str, Key]] = set()  # tables and keys of the rows with a part that cannot be read
    names: dict[str, str] = {}  # by code, every lesson that the file is known to have held


def rescue(file: Path, target: Path) -> Rescued:
    """Copies the readable rows into a sound database of the file's own version, ready to be upgraded."""
    disk.patiently(lambda: file.open("rb").close())
    with closing(damage.open_anyway(file)) as damaged, Database(target, execute_plugins=False) as sound:
        for pragma in (f"page_size={PAGE_SIZE}", "synchronous=OFF"):
            sound.execute(f"PRAGMA {pragma}")
        migrations.apply(sound, stop_before=known()[_version(damaged, file) :])
        rescued, found = Rescued(names=_names(damaged)), set(sound.table_names())
        with sound.atomic():
            for table in (table for table in tables.TABLES if table.name in found):
                keys = _copy(damaged, sound, table.name, _ids(damaged, table.name, table.key), table.key)
                for part in (part for part in table.parts if part in found):
                    whole = _copy_parts(damaged, sound, part, table.parts[part], keys)
                    rescued.broken |= {(table.name, key) for key in keys - whole}
            sound.execute("DELETE FROM sqlite_sequence")
            for name in found & {"secrets", "deletions", "sqlite_sequence"}:
                _copy(damaged, sound, name, _ids(damaged, name, "rowid"), "rowid")
    return rescued


def _read(db: sqlite3.Connection, sql: str, *values: object) -> tuple[list[Any], bool]:
    """Returns the rows up to any damage, and whether those are all."""
    rows: list[Any] = []
    try:
        rows += db.execute(sql, values)
    except damage.UNREADABLE as error:
        # A file that is merely locked must not be taken for one with nothing in it.
        if isinstance(error, sqlite3.OperationalError) and not damage.shown_by(error):
            raise
        return rows, False
    return rows, True


def _version(damaged: sqlite3.Connection, file: Path) -> int:
    """Counts the migrations that a file has had. Its table of them and its header may each be damaged."""
    names = known()
    applied = {name for (name,) in _read(damaged, "SELECT name FROM _sqlite_migrations NOT INDEXED")[0]}
    in_header = next((number for (number,) in _read(damaged, "PRAGMA user_version")[0]), 0)
    if len(applied) >= in_header > len(names):
        raise Refused("store.newer", folder=str(file.parent))
    in_table = max((number for number, name in enumerate(names, 1) if name in applied), default=0)
    return max(UNNUMBERED, in_table, in_header if in_header <= len(names) else 0)


def _names(damaged: sqlite3.Connection) -> dict[str, str]:
    """Returns lessons' names by code, from both the table and its index, since either may have survived."""
    indexed, _ = _read(damaged, "SELECT code, code FROM lessons ORDER BY code")
    named = [_read(damaged, "SELECT code, name FROM lessons WHERE code = ?", code)[0] for code, _ in indexed]
    in_table, _ = _read(damaged, "SELECT code, name FROM lessons")
    return {str(code): str(name) for rows in (indexed, *named, in_table) for code, name in rows}


def _ids(damaged: sqlite3.Connection, table: str, key: str) -> set[int]:
    """Collects row ids, from both ends of the table and from its index."""
    ways = ("NOT INDEXED ORDER BY rowid", "NOT INDEXED ORDER BY rowid DESC", f"ORDER BY {key}")
    return {id for way in ways for (id,) in _read(damaged, f"SELECT rowid FROM {table} {way}")[0]}


def _copy(damaged: sqlite3.Connection, sound: Database, table: str, ids: set[int], key: str) -> set[Key]:
    """Copies the rows that can be read, and gives their keys."""
    columns = [f'"{column.name}"' for column in sound.table(table).columns if column.name != "padding"]
    select = f"SELECT {key}, {', '.join(columns)} FROM {table} WHERE rowid = ?"
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    copied = set()
    for id in sorted(ids):
        for its_key, *row in _read(damaged, select, id)[0]:
            with suppress(sqlite3.IntegrityError):
                sound.execute(insert, row)
                copied.add(its_key)
    return copied


def _copy_parts(
    damaged: sqlite3.Connection, sound: Database, part: str, column: str, keys: set[Key]
) -> set[Key]:
    """Copies the parts of rows, and returns the keys whose parts are whole. A damaged index can hide some."""
    in_table, table_is_whole = _read(damaged, f"SELECT {column}, rowid FROM {part} NOT INDEXED")
    ids: dict[Key, set[int]] = {key: set() for key in keys}
    for key, id in in_table:
        ids.get(key, set()).add(id)
    whole = set()
    for key in keys:
        indexed, index_is_whole = _read(damaged, f"SELECT rowid FROM {part} WHERE {column} = ?", key)
        wanted = ids[key] if table_is_whole else ids[key] | {id for (id,) in indexed}
        if not (table_is_whole or index_is_whole):
            continue
        _copy(damaged, sound, part, wanted, column)
        [(copied,)] = sound.execute(f"SELECT count(*) FROM {part} WHERE {column} = ?", (key,))
        if copied == len(wanted) and (not index_is_whole or len(indexed) <= copied):
            whole.add(key)
    return whole
