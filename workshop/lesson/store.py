"""The SQLite file. Reading it gives stored states and results, and never runs the rules again."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from types import GenericAlias
from typing import Any

from filelock import FileLock, Timeout
from msgspec import Struct, json
from sqlite_utils import Database

from workshop.lesson.match import Match, Step, cut_back
from workshop.lesson.migrations import KNOWN, migrations
from workshop.lesson.model import Crew, Lesson, Status
from workshop.packs.box import Mode
from workshop.rules.game import AnyGame, Result
from workshop.rules.refusal import Refused

FILE_NAME = "workshop.sqlite"


class Listing(Struct, frozen=True):
    code: str
    name: str
    created: str
    status: Status


def _text(value: object) -> str:
    return json.encode(value).decode()


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            self.db = Database(self.path, execute_plugins=False)
            if any(applied.name not in KNOWN for applied in migrations.applied(self.db)):
                self.close()
                raise Refused("store.newer", folder=str(folder))
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
                self.db.execute(f"PRAGMA {pragma}").fetchall()
            migrations.apply(self.db)
        except sqlite3.DatabaseError as error:
            raise Refused("file.unreadable", file=str(self.path), cause=str(error)) from error

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """All of the block's writes reach the disk, or none does."""
        try:
            with self.db.atomic():
                yield
        except sqlite3.OperationalError as error:
            raise Refused("store.cannot_save", cause=str(error)) from error

    def _one(self, sql: str, *values: object) -> Any:
        rows = self.db.execute(sql, values).fetchall()
        return rows[0][0] if rows else None

    def secret(self, name: str) -> str:
        if (value := self._one("SELECT value FROM secrets WHERE name = ?", name)) is None:
            value = secrets.token_urlsafe(18)
            with self.saving():
                self.db.execute("INSERT INTO secrets VALUES (?, ?)", (name, value))
        return str(value)

    def lessons(self) -> list[Listing]:
        """Newest first."""
        rows = self.db.execute("SELECT code, name, created, status FROM lessons ORDER BY rowid DESC")
        return [Listing(*row) for row in rows]

    def lesson(self, code: str) -> Lesson | None:
        text = self._one("SELECT lesson FROM lessons WHERE code = ?", code)
        return None if text is None else json.decode(text, type=Lesson)

    def save_lesson(self, lesson: Lesson) -> None:
        self.db.execute(
            "INSERT INTO lessons VALUES (?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE"
            " SET name = excluded.name, status = excluded.status, lesson = excluded.lesson",
            (lesson.code, lesson.settings.name, lesson.created, lesson.status, _text(lesson)),
        )

    def delete_lesson(self, code: str) -> None:
        with self.saving():
            self.db.execute("DELETE FROM lessons WHERE code = ?", (code,))
        # The write-ahead log would otherwise keep the students' names.
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def packs(self, code: str, types: Mapping[str, type]) -> dict[str, Any]:
        rows = self.db.execute("SELECT game, pack FROM packs WHERE lesson = ?", (code,))
        return {game: json.decode(pack, type=types[game]) for game, pack in rows}

    def save_pack(self, code: str, game: str, pack: object) -> None:
        self.db.execute("INSERT OR REPLACE INTO packs VALUES (?, ?, ?)", (code, game, _text(pack)))

    def add_match(self, code: str, match: Match) -> None:
        row = (code, match.id, match.game, match.mode, _text(match.setup))
        self.db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row)
        self.add_step(code, match)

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
        return json.decode(self._one(sql, code, match, number), type=rules.types.state)

    def matches(self, code: str, rules_for: Callable[[str, Mode], AnyGame]) -> Iterator[Match]:
        rows = self.db.execute("SELECT id, game, mode, setup FROM matches WHERE lesson = ?", (code,))
        for id, game, mode, setup in rows.fetchall():
            rules = rules_for(game, mode)
            steps: list[Step] = []
            undone: tuple[Step, ...] = ()
            for step, back_to in self._steps(code, id, rules):
                if back_to is None:
                    steps.append(step)
                else:
                    kept, dropped = cut_back(steps, back_to)
                    steps, undone = list(kept), undone + dropped
            last, setup = step.number, json.decode(setup, type=rules.types.setup)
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
                undone,
            )

    def _steps(self, code: str, match: int, rules: AnyGame) -> Iterator[tuple[Step, int | None]]:
        rows = self.db.execute(
            "SELECT number, back_to, at, move, happened, revealed, result FROM steps"
            " WHERE lesson = ? AND match = ? ORDER BY number",
            (code, match),
        )
        read_move = json.Decoder(rules.types.move | None).decode
        read_facts = json.Decoder(GenericAlias(tuple, (rules.types.fact, ...))).decode
        read_result = json.Decoder(Result).decode
        for number, back_to, at, move, happened, revealed, result in rows.fetchall():
            yield (
                Step(number, at, read_move(move), read_facts(happened), bool(revealed), read_result(result)),
                back_to,
            )

    def crews(self, newest: int = -1) -> list[Crew]:
        return [
            Crew(*row)
            for row in self.db.execute(
                "SELECT id, game, name, unlocked FROM crews ORDER BY id DESC LIMIT ?", (newest,)
            )
        ]

    def crew(self, id: int | None) -> Crew | None:
        rows = self.db.execute("SELECT id, game, name, unlocked FROM crews WHERE id = ?", (id,)).fetchall()
        return Crew(*rows[0]) if rows else None

    def add_crew(self, game: str, name: str) -> Crew:
        cursor = self.db.execute("INSERT INTO crews (game, name, unlocked) VALUES (?, ?, 1)", (game, name))
        return Crew(cursor.lastrowid or 0, game, name, 1)

    def save_crew(self, crew: Crew) -> None:
        self.db.execute(
            "UPDATE crews SET name = ?, unlocked = ? WHERE id = ?", (crew.name, crew.unlocked, crew.id)
        )

    def delete_crew(self, id: int) -> None:
        self.db.execute("DELETE FROM crews WHERE id = ?", (id,))


@contextmanager
def sole_use(folder: Path) -> Iterator[Store]:
    """The store, for writing. Lessons are held in memory, so two writers would undo each other's work."""
    lock = FileLock(folder / "workshop.lock")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout as error:
        raise Refused("store.in_use", folder=str(folder)) from error
    except OSError as error:
        raise Refused("file.unwritable", file=str(folder), cause=error.strerror) from error
    try:
        with closing(Store(folder)) as store:
            yield store
    finally:
        lock.release()
