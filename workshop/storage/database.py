"""One SQLite file: opening and upgrading it, its transactions, and what its errors mean."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from msgspec import DecodeError, json
from sqlite_utils import Database

from workshop.rules.refusal import Refused
from workshop.storage import damage
from workshop.storage.copies.backups import Backups
from workshop.storage.migrations import PAGE_SIZE, known, migrations
from workshop.storage.paths import FILE_NAME

LEEWAY = 1.25  # times its limit that a file may reach, so that a lesson under way can finish
MOST_PAGES = 2**30 - 1  # SQLite's own limit
WORTH_SHRINKING = 10 * 2**20  # bytes


def as_text(value: object) -> str:
    return json.encode(value).decode()


class DataFile:
    def __init__(
        self, folder: Path, *, checked: bool = False, or_stand_by: bool = False, copy: str | None = None
    ) -> None:
        """Opens the file.

        `checked` reads the whole file first. With `or_stand_by`, a damaged one is not refused.
        """
        self.path = folder / (copy or FILE_NAME)
        self.backups = Backups(folder)
        self.damage: Refused | None = None  # the latest that was met
        self.megabytes: int | None = None  # the most that it may hold
        self.deleted: set[tuple[str, object]] = set()  # tables and keys, since it was opened
        self.db = Database(memory=True, execute_plugins=False)
        self._is_copy = copy is not None
        try:
            self.open(checked)
        except Refused:
            if not (or_stand_by and self.damage):
                self.close()
                raise
            self.stand_by()

    @classmethod
    def of_copy(cls, file: Path, *, checked: bool = False) -> Self:
        """Opens a backup or a draft, which stays one file. It is upgraded like any other."""
        return cls(file.parent, checked=checked, copy=file.name)

    def open(self, checked: bool = False) -> None:
        self.close()
        is_new = not self.path.exists()
        if is_new and not self._is_copy and (self.backups.good() or self.backups.half_replaced()):
            raise self.found("missing")
        # SQLite would take it for a new database, and delete the log beside it.
        if not is_new and self.path.stat().st_size == 0:
            raise self.found("empty")
        with self.refusing("file.unreadable"):
            self.db = Database(self.path, execute_plugins=False)
            if checked and (verdict := self.one("PRAGMA integrity_check(1)")) != "ok":
                raise self.found("broken", verdict)
            applied, names = {migration.name for migration in migrations.applied(self.db)}, known()
            if not (applied or is_new):
                raise self.found("empty")
            if applied - set(names):
                raise Refused("store.newer", folder=str(self.path.parent))
            self._set(f"page_size={PAGE_SIZE}", "synchronous=FULL", "secure_delete=ON")
            if self._is_copy:
                self._set("journal_mode=DELETE")
            if len(applied) < len(names) or self.one("PRAGMA user_version") != len(names):
                self._upgrade(len(names))
            # Only now is the log begun, so that even without its log the file is never a blank one.
            self._set("foreign_keys=ON", *(() if self._is_copy else ("journal_mode=WAL",)))
        self.damage, self.standing_by, self.deleted = None, False, set()
        self.limit_to(self.megabytes)

    def _set(self, *pragmas: str) -> None:
        for pragma in pragmas:
            self.rows(f"PRAGMA {pragma}")

    def _upgrade(self, version: int) -> None:
        with self.refusing("store.cannot_upgrade"):
            migrations.apply(self.db)
            # Said twice, so that a rescue knows the format even when the table of migrations is lost.
            self.db.execute(f"PRAGMA user_version={version}")
        self.shrink()

    def shrink(self) -> None:
        """Gives the disk back what a file that is mostly empty holds, if there is room to rewrite it."""
        free = self.one("PRAGMA freelist_count") * PAGE_SIZE
        with suppress(sqlite3.OperationalError):
            if free > max(WORTH_SHRINKING, self.used()):
                self.db.execute("VACUUM")
        with suppress(Refused):
            self.empty_the_log()

    def limit_to(self, megabytes: int | None) -> None:
        self.megabytes = megabytes
        self._limit(megabytes)

    def _limit(self, megabytes: int | None) -> None:
        pages = int(LEEWAY * megabytes * 2**20 / PAGE_SIZE) if megabytes else MOST_PAGES
        self._set(f"max_page_count={pages}")

    @contextmanager
    def past_the_limit(self) -> Iterator[None]:
        """Lifts the size limit for the block, since erasing writes a row anew before it frees the old one."""
        self._limit(None)
        try:
            yield
        finally:
            self._limit(self.megabytes)

    def used(self) -> int:
        """Returns the bytes in use.

        In bytes. Deleting a lesson frees room in the file, which does not shrink at once.
        """
        return int(self.one("PRAGMA page_count") - self.one("PRAGMA freelist_count")) * PAGE_SIZE

    def check_room(self, more: int = 0) -> None:
        """Refuses if the file is at its size limit, or would be with `more` bytes."""
        if self.megabytes and self.used() + more >= self.megabytes * 2**20:
            raise Refused("limit.storage", megabytes=self.megabytes)

    def stand_by(self) -> None:
        """Lets go of the file, and holds no lessons until `open`."""
        self.close()
        self.db = Database(memory=True, execute_plugins=False)
        migrations.apply(self.db)
        self.standing_by = True

    def check_open(self) -> None:
        if self.standing_by:
            raise Refused(damage.REASON if self.damage else "store.being_replaced")

    def close(self) -> None:
        self.db.close()

    def changes(self) -> int:
        """Counts the rows that have been written since it was opened."""
        return self.db.conn.total_changes

    def empty_the_log(self) -> bool:
        """Empties the log, which keeps old versions of rows.

        Returns False at once if another process is reading.
        """
        patience = self.one("PRAGMA busy_timeout")
        self._set("busy_timeout=0")
        try:
            with self.refusing("store.cannot_save"):
                return not self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        finally:
            self._set(f"busy_timeout={patience}")

    def found(self, kind: damage.Kind, cause: object = "", **details: object) -> Refused:
        self.damage = damage.found(kind, cause, **details)
        return self.damage

    def _refusal(self, error: sqlite3.DatabaseError | UnicodeDecodeError, otherwise: str) -> Exception:
        if damage.shown_by(error):
            return self.found("broken", error)
        if isinstance(error, sqlite3.OperationalError):
            return Refused(otherwise, file=str(self.path), cause=str(error))
        return error

    @contextmanager
    def refusing(self, reason: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._refusal(error, reason) from error

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Runs the block as one transaction: all of its writes reach the disk, or none does."""
        self.check_open()
        try:
            with self.db.atomic():
                yield
        except sqlite3.DatabaseError as error:
            raise self._refusal(error, "store.cannot_save") from error

    @contextmanager
    def one_moment(self) -> Iterator[None]:
        """Lets the block read the file as it is now, whatever the server writes meanwhile."""
        with self.db.atomic():
            self.rows("SELECT count(*) FROM sqlite_master")
            yield

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Reports a row that cannot be decoded as damage, which SQLite itself would not notice."""
        try:
            yield
        except (DecodeError, LookupError, TypeError, ValueError) as error:
            raise self.found("broken", error) from error

    @contextmanager
    def reading(self, code: str) -> Iterator[None]:
        """Reports damage as `decoding` does, and names the lesson."""
        try:
            yield
        except (DecodeError, LookupError, TypeError, ValueError) as error:
            name = self.one("SELECT name FROM lessons WHERE code = ?", code)
            raise self.found("lesson", error, code=code, name=name) from error

    def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.db.execute(sql, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._refusal(error, "file.unreadable") from error

    def one(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def insert(self, table: str, row: Mapping[str, object], *, replace: bool = False) -> int:
        """Inserts a row, and returns its id."""
        columns, blanks = ", ".join(f'"{column}"' for column in row), ", ".join("?" * len(row))
        sql = f"{'REPLACE' if replace else 'INSERT'} INTO {table} ({columns}) VALUES ({blanks})"
        return self.db.execute(sql, tuple(row.values())).lastrowid or 0
