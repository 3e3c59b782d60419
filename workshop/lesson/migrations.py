"""The database's schema. Released migrations never change: add a new one."""

import json
from collections import defaultdict
from contextlib import suppress

from sqlite_utils import Database, Migrations

from workshop.lesson.upgrading import with_a_history

migrations = Migrations("workshop")


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE crews (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            name TEXT NOT NULL,
            unlocked INTEGER NOT NULL
        );
        CREATE TABLE lessons (
            code TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            created TEXT NOT NULL,
            status TEXT NOT NULL,
            lesson TEXT NOT NULL
        );
        CREATE TABLE packs (
            lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
            game TEXT NOT NULL,
            pack TEXT NOT NULL,
            PRIMARY KEY (lesson, game)
        );
        CREATE TABLE matches (
            lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
            id INTEGER NOT NULL,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            setup TEXT NOT NULL,
            PRIMARY KEY (lesson, id)
        );
        CREATE TABLE steps (
            lesson TEXT NOT NULL,
            match INTEGER NOT NULL,
            number INTEGER NOT NULL,
            back_to INTEGER,
            submission TEXT,
            at REAL NOT NULL,
            move TEXT NOT NULL,
            happened TEXT NOT NULL,
            revealed INTEGER NOT NULL,
            result TEXT NOT NULL,
            state TEXT NOT NULL,
            PRIMARY KEY (lesson, match, number),
            FOREIGN KEY (lesson, match) REFERENCES matches ON DELETE CASCADE
        );
    """)


@migrations()
def add_classes(db: Database) -> None:
    db.execute("CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, class TEXT NOT NULL)")


@migrations()
def add_library(db: Database) -> None:
    db.execute("""
        CREATE TABLE library (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            name TEXT NOT NULL,
            saved TEXT NOT NULL,
            digest TEXT NOT NULL,
            pack TEXT NOT NULL
        )
    """)


@migrations()
def add_history(db: Database) -> None:
    """A crew's wins are found in the lessons that are still stored."""
    db.execute("ALTER TABLE crews ADD COLUMN won TEXT NOT NULL DEFAULT '[]'")
    ids = dict(db.execute("SELECT name, id FROM crews").fetchall())
    last_ids = "SELECT id, json_extract(class, '$.last_id') FROM classes WHERE json_valid(class)"
    last_students, won = dict(db.execute(last_ids).fetchall()), defaultdict(set)
    winners = "SELECT result FROM steps WHERE lesson = ? AND match = ? ORDER BY number DESC LIMIT 1"
    for code, text in db.execute("SELECT code, lesson FROM lessons").fetchall():
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            lesson = with_a_history(json.loads(text), last_students)
            db.execute(
                "UPDATE lessons SET lesson = ? WHERE code = ?", (json.dumps(lesson, ensure_ascii=False), code)
            )
            for table in [] if lesson.get("rehearsal") else lesson["tables"].values():
                for lineup in (each for each in table["lineups"] if each["crew"]):
                    is_still_there = lineup["crew"] == table["lineups"][-1]["crew"] and table["crew"]
                    if json.loads(db.execute(winners, (code, lineup["match"])).fetchone()[0]).get("winners"):
                        won[is_still_there or ids.get(lineup["crew"])].add(lineup["level"])
    for id, unlocked in db.execute("SELECT id, unlocked FROM crews WHERE unlocked > 1").fetchall():
        levels = sorted(level for level in won[id] if level <= unlocked)  # it may have been reset
        db.execute("UPDATE crews SET won = ? WHERE id = ?", (json.dumps(levels), id))


KNOWN = {create_tables.__name__, add_classes.__name__, add_library.__name__, add_history.__name__}
