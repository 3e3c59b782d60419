"""The SQLite file. Reading it gives stored states and results, and never runs the rules again."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from types import GenericAlias
from typing import Any

from filelock import FileLock, Timeout
from msgspec import DecodeError, Struct, ValidationError, convert, json
from msgspec.structs import replace
from sqlite_utils import Database

from workshop.box import Mode
from workshop.lesson import damage, disk
from workshop.lesson.backups import Backups
from workshop.lesson.classes import SchoolClass
from workshop.lesson.match import Match, Step, calls_in, cut_back
from workshop.lesson.migrations import KNOWN, migrations
from workshop.lesson.model import Crew, Lesson, Status
from workshop.rules.game import AnyGame, Result
from workshop.rules.refusal import Refused

FILE_NAME = "workshop.sqlite"
LOCK_NAME = "workshop.lock"
STEPS_A_PIECE = 10
LEEWAY = 1.25  # times its limit that a file may reach, so that a lesson under way can finish


class Listing(Struct, frozen=True):
    code: str
    name: str
    created: str
    status: Status
    rehearsal: bool
    school_class: int | None = None
    stage: str | None = None


def _text(value: object) -> str:
    return json.encode(value).decode()


def _crew(id: int, game: str, name: str, unlocked: int, won: str) -> Crew:
    return Crew(id, game, name, unlocked, json.decode(won, type=tuple[int, ...]))


class Store:
    def __init__(self, folder: Path, *, checked: bool = False, or_stand_by: bool = False) -> None:
        """`checked` reads the whole file first. With `or_stand_by`, a damaged one is not refused."""
        self.path = folder / FILE_NAME
        self.backups = Backups(folder)
        self.damage: Refused | None = None  # the latest that was met
        self.megabytes: int | None = None  # the most that it may hold
        self.db = Database(memory=True, execute_plugins=False)
        try:
            self.open(checked)
        except Refused:
            if not (or_stand_by and self.damage):
                self.close()
                raise
            self.stand_by()

    def open(self, checked: bool = False) -> None:
        self.close()
        is_new = not self.path.exists()
        if is_new and self.backups.good():
            raise self.found("missing")
        # SQLite would take it for a new database, and delete the log beside it.
        if not is_new and self.path.stat().st_size == 0:
            raise self.found("empty")
        with self.refusing("file.unreadable"):
            self.db = Database(self.path, execute_plugins=False)
            if checked and (verdict := self._one("PRAGMA integrity_check(1)")) != "ok":
                raise self.found("broken", verdict)
            applied = {migration.name for migration in migrations.applied(self.db)}
            if not (applied or is_new):
                raise self.found("empty")
            if applied - KNOWN:
                raise Refused("store.newer", folder=str(self.path.parent))
            # Before the log is begun, so that even without its log the file is never a blank one.
            migrations.apply(self.db)
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
                self._rows(f"PRAGMA {pragma}")
        self.damage, self.standing_by = None, False
        if self.megabytes:
            self.limit_to(self.megabytes)

    def limit_to(self, megabytes: int) -> None:
        self.megabytes = megabytes
        pages = int(LEEWAY * megabytes * 2**20 / self._one("PRAGMA page_size"))
        self._rows(f"PRAGMA max_page_count={pages}")

    def used(self) -> int:
        """In bytes. Deleting a lesson frees room in the file, which does not shrink."""
        pages = self._one("PRAGMA page_count") - self._one("PRAGMA freelist_count")
        return int(pages * self._one("PRAGMA page_size"))

    def check_room(self) -> None:
        """Asked before something new is begun."""
        if self.megabytes and self.used() >= self.megabytes * 2**20:
            raise Refused("limit.storage", megabytes=self.megabytes)

    def stand_by(self) -> None:
        """Lets go of the file, and holds no lessons until `open`."""
        self.close()
        self.db = Database(memory=True, execute_plugins=False)
        migrations.apply(self.db)
        self.standing_by = True

    def close(self) -> None:
        self.db.close()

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
        """All of the block's writes reach the disk, or none does."""
        if self.standing_by:
            raise Refused(damage.REASON)
        try:
            with self.db.atomic():
                yield
        except sqlite3.DatabaseError as error:
            raise self._refusal(error, "store.cannot_save") from error

    @contextmanager
    def reading(self, code: str) -> Iterator[None]:
        """SQLite does not look inside a row, so damage there shows only as a lesson that makes no sense."""
        try:
            yield
        except (DecodeError, LookupError, TypeError, ValueError) as error:
            name = self._one("SELECT name FROM lessons WHERE code = ?", code)
            raise self.found("lesson", error, code=code, name=name) from error

    def _rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.db.execute(sql, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._refusal(error, "file.unreadable") from error

    def _one(self, sql: str, *values: object) -> Any:
        rows = self._rows(sql, *values)
        return rows[0][0] if rows else None

    def secret(self, name: str) -> str:
        if (value := self._one("SELECT value FROM secrets WHERE name = ?", name)) is None:
            value = secrets.token_urlsafe(18)
            if not self.standing_by:
                self.keep_secret(name, value)
        return str(value)

    def keep_secret(self, name: str, value: str) -> None:
        with self.saving():
            self.db.execute("INSERT OR REPLACE INTO secrets VALUES (?, ?)", (name, value))

    def lessons(self) -> list[Listing]:
        """Newest first."""
        rows = self._rows(
            "SELECT code, name, created, status,"
            " CASE WHEN json_valid(lesson) THEN json_extract(lesson, '$.rehearsal') IS 1 ELSE 0 END,"
            " CASE WHEN json_valid(lesson) THEN json_extract(lesson, '$.settings.school_class') END,"
            " CASE WHEN json_valid(lesson) THEN json_extract(lesson, '$.clock.stage') END"
            " FROM lessons ORDER BY rowid DESC"
        )
        try:
            kinds = list[tuple[str, str, str, Status, bool, int | None, str | None]]
            return [Listing(*row) for row in convert(rows, kinds, strict=False)]
        except ValidationError as error:
            raise self.found("broken", error) from error

    def codes(self) -> set[str]:
        return {code for (code,) in self._rows("SELECT code FROM lessons")}

    def lesson(self, code: str) -> Lesson | None:
        if self.standing_by:
            raise Refused(damage.REASON)
        text = self._one("SELECT lesson FROM lessons WHERE code = ?", code)
        return None if text is None else json.decode(text, type=Lesson)

    def save_lesson(self, lesson: Lesson) -> None:
        self.db.execute(
            "INSERT INTO lessons VALUES (?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE"
            " SET name = excluded.name, status = excluded.status, lesson = excluded.lesson",
            (lesson.code, lesson.settings.name, lesson.created, lesson.status, _text(lesson)),
        )

    def delete_lesson(self, code: str) -> None:
        """The copies go first, so that a restoration can never bring a deleted lesson back."""
        deletion = "DELETE FROM lessons WHERE code = ?"
        with disk.spare_room(self.path.parent):
            self.backups.drop_damaged(holding=code)
            self.backups.erase(deletion, code)
            self._empty_the_log()  # while there is room: a failed attempt would take it all
            try:
                self._delete(deletion, code)
            except Refused as refused:
                if refused.reason != "store.cannot_save":
                    raise
                # Overwriting a whole lesson at once takes as much room as the lesson does.
                self._empty_the_log()
                self._rows("PRAGMA foreign_keys=OFF")
                try:
                    self._delete(deletion, code)
                finally:
                    self._rows("PRAGMA foreign_keys=ON")
                self.sweep()
        if self.damage and self.damage.details.get("code") == code:
            self.damage = None

    def sweep(self) -> None:
        """Deletes the games and cards of lessons that are gone, in pieces that need next to no room."""
        for table, piece in (("steps", STEPS_A_PIECE), ("matches", STEPS_A_PIECE), ("packs", 1)):
            deletion = (
                f"DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} WHERE lesson = ? LIMIT ?)"
            )
            gone = f"SELECT lesson, count(*) FROM {table} WHERE lesson NOT IN (SELECT code FROM lessons)"
            for code, count in self._rows(f"{gone} GROUP BY lesson"):
                for _ in range(0, count, piece):
                    self._delete(deletion, code, piece)

    def _delete(self, deletion: str, *values: object) -> None:
        with self.saving():
            self.db.execute(deletion, values)
        self._empty_the_log()

    def _empty_the_log(self) -> None:
        """It would otherwise keep the students' names, and its room."""
        with self.refusing("store.cannot_save"):
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def packs(self, code: str, types: Mapping[str, type]) -> dict[str, Any]:
        rows = self._rows("SELECT game, pack FROM packs WHERE lesson = ?", code)
        return {game: json.decode(pack, type=types[game]) for game, pack in rows}

    def save_pack(self, code: str, game: str, pack: object) -> None:
        self.db.execute("INSERT OR REPLACE INTO packs VALUES (?, ?, ?)", (code, game, _text(pack)))

    def add_match(self, code: str, match: Match) -> None:
        row = (code, match.id, match.game, match.mode, _text(match.setup))
        self.db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row)

    def add_step(self, code: str, match: Match, submission: str | None = None) -> None:
        """Appends the match's newest step. An undo repeats the step that it went back to."""
        step = match.steps[-1]
        back_to = None if step.number == match.last_number else step.number
        self.db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(code, match.id, match.last_number, back_to, submission, step.at),
                *(
                    _text(step.move),
                    _text(step.happened),
                    step.revealed,
                    _text(step.result),
                    _text(match.state),
                ),
            ),
        )

    def has_submission(self, code: str, match: int, submission: str | None) -> bool:
        sql = "SELECT 1 FROM steps WHERE lesson = ? AND match = ? AND submission = ?"
        return bool(self._one(sql, code, match, submission))

    def state(self, code: str, match: int, number: int, rules: AnyGame) -> Any:
        sql = "SELECT state FROM steps WHERE lesson = ? AND match = ? AND number = ?"
        with self.reading(code):
            return json.decode(self._one(sql, code, match, number), type=rules.types.state)

    def matches(self, code: str, rules_for: Callable[[str, Mode], AnyGame]) -> Iterator[Match]:
        rows = self._rows("SELECT id, game, mode, setup FROM matches WHERE lesson = ?", code)
        for id, game, mode, setup in rows:
            rules = rules_for(game, mode)
            steps: list[Step] = []
            undone: tuple[Step, ...] = ()
            stored = list(self._steps(code, id, rules))
            for step, back_to in stored:
                if back_to is None:
                    steps.append(step)
                else:
                    kept, dropped = cut_back(steps, back_to)
                    steps, undone = list(kept), undone + dropped
            last, setup = stored[-1][0].number, json.decode(setup, type=rules.types.setup)
            yield Match(
                id,
                game,
                mode,
                rules,
                setup,
                tuple(steps),
                self.state(code, id, last, rules),
                last,
                {None: last},
                undone=undone,
                calls=calls_in(steps),
            )

    def _steps(self, code: str, match: int, rules: AnyGame) -> Iterator[tuple[Step, int | None]]:
        rows = self._rows(
            "SELECT number, back_to, at, move, happened, revealed, result FROM steps"
            " WHERE lesson = ? AND match = ? ORDER BY number",
            code,
            match,
        )
        read_move = json.Decoder(rules.types.move | None).decode
        read_facts = json.Decoder(GenericAlias(tuple, (rules.types.fact, ...))).decode
        read_result = json.Decoder(Result).decode
        for number, back_to, at, move, happened, revealed, result in rows:
            yield (
                Step(number, at, read_move(move), read_facts(happened), bool(revealed), read_result(result)),
                back_to,
            )

    def classes(self) -> list[SchoolClass]:
        """Oldest first."""
        return [self._class(*row) for row in self._rows("SELECT id, class FROM classes ORDER BY id")]

    def school_class(self, id: int | None) -> SchoolClass | None:
        text = self._one("SELECT class FROM classes WHERE id = ?", id)
        return None if id is None or text is None else self._class(id, text)

    def _class(self, id: int, text: str) -> SchoolClass:
        try:
            return replace(json.decode(text, type=SchoolClass), id=id)
        except (DecodeError, TypeError, ValueError) as error:
            raise self.found("broken", error) from error

    def add_class(self, school_class: SchoolClass) -> SchoolClass:
        """It gets an id of its own."""
        cursor = self.db.execute("INSERT INTO classes (class) VALUES (?)", (_text(school_class),))
        return replace(school_class, id=cursor.lastrowid or 0)

    def save_class(self, school_class: SchoolClass) -> None:
        text = _text(replace(school_class, revision=school_class.revision + 1))
        self.db.execute("UPDATE classes SET class = ? WHERE id = ?", (text, school_class.id))

    @contextmanager
    def erasing(self, from_a_backup: Callable[[sqlite3.Connection], None]) -> Iterator[None]:
        """The block erases students from the file. The copies go first, as they do for a lesson."""
        with disk.spare_room(self.path.parent):
            self.backups.drop_damaged()
            self.backups.rewrite(from_a_backup)
            self._empty_the_log()
            yield
            self._empty_the_log()

    def crews_of_no_class(self, newest: int = -1) -> list[Crew]:
        rows = self._rows(
            "SELECT id, game, name, unlocked, won FROM crews WHERE id NOT IN"
            " (SELECT json_extract(value, '$.crew') FROM classes, json_each(class, '$.crews'))"
            " ORDER BY id DESC LIMIT ?",
            newest,
        )
        return [_crew(*row) for row in rows]

    def crews(self, newest: int = -1) -> list[Crew]:
        rows = self._rows("SELECT id, game, name, unlocked, won FROM crews ORDER BY id DESC LIMIT ?", newest)
        return [_crew(*row) for row in rows]

    def crew(self, id: int | None) -> Crew | None:
        rows = self._rows("SELECT id, game, name, unlocked, won FROM crews WHERE id = ?", id)
        return _crew(*rows[0]) if rows else None

    def add_crew(self, game: str, name: str) -> Crew:
        cursor = self.db.execute("INSERT INTO crews (game, name, unlocked) VALUES (?, ?, 1)", (game, name))
        return Crew(cursor.lastrowid or 0, game, name, 1)

    def save_crew(self, crew: Crew) -> None:
        self.db.execute(
            "UPDATE crews SET name = ?, unlocked = ?, won = ? WHERE id = ?",
            (crew.name, crew.unlocked, _text(crew.won), crew.id),
        )

    def delete_crew(self, id: int) -> None:
        deletion = "DELETE FROM crews WHERE id = ?"
        with disk.spare_room(self.path.parent):
            self.backups.erase(deletion, id)
            self._delete(deletion, id)


@contextmanager
def sole_use(folder: Path, *, or_stand_by: bool = False) -> Iterator[Store]:
    """The store, for writing. Lessons are held in memory, so two writers would undo each other's work."""
    lock = FileLock(folder / LOCK_NAME)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout as error:
        raise Refused("store.in_use", folder=str(folder)) from error
    except OSError as error:
        raise Refused("file.unwritable", file=str(folder), cause=error.strerror) from error
    try:
        disk.free_spare(folder)  # even opening the file takes a little room
        with closing(Store(folder, checked=True, or_stand_by=or_stand_by)) as store:
            with suppress(Refused):
                store.sweep()  # a deletion may have been cut short
            yield store
    finally:
        lock.release()
