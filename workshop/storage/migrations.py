"""The database's schema. Released migrations never change: add a new one at the end.

Every backup, saved file and rescued row passes through these before it is decoded. So a migration works on
plain JSON, never on today's structs, and must bear a damaged row and a file with rows missing.
"""

import logging
from collections.abc import Callable
from typing import Any

from msgspec import DecodeError, json
from sqlite_utils import Database, Migrations

from workshop.storage import history_upgrade, packing

Document = dict[str, Any]

# The first column of every table that may hold a name. SQLite leaves stale copies of rows in the pages that
# it rebalances, even with `secure_delete`. What comes after a page's worth of padding is in overflow pages
# instead, which are never rebalanced and are zeroed when freed. So erasing needs no VACUUM.
PAGE_SIZE = 4096
PADDING = f"padding BLOB NOT NULL DEFAULT (zeroblob({PAGE_SIZE}))"

migrations = Migrations("workshop")
log = logging.getLogger(__name__)


def known() -> list[str]:
    """Returns the migrations' names, in order."""
    with Database(memory=True, execute_plugins=False) as blank:
        return [migration.name for migration in migrations.pending(blank)]


def rewrite_lessons(db: Database, change: Callable[[Document], Document]) -> None:
    """Rewrites each lesson's document. A row that is no JSON object is left alone.

    One that `change` cannot make sense of is kept whole under the key `unmigrated`. It then shows as a
    damaged lesson, where it might otherwise have opened without its old fields.
    """
    for (rowid,) in db.execute("SELECT rowid FROM lessons NOT INDEXED").fetchall():
        (text,) = db.execute("SELECT CAST(lesson AS BLOB) FROM lessons WHERE rowid = ?", (rowid,)).fetchone()
        try:
            document = json.decode(text, type=Document)
        except (DecodeError, UnicodeDecodeError):
            continue
        try:
            document = change(document)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            log.warning("%r could not rewrite a lesson: %r", change, type(error))
            document = {"unmigrated": json.decode(text)}
        db.execute("UPDATE lessons SET lesson = ? WHERE rowid = ?", (json.encode(document).decode(), rowid))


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
    db.execute("ALTER TABLE crews ADD COLUMN won TEXT NOT NULL DEFAULT '[]'")
    last_ids = "SELECT id, json_extract(class, '$.last_id') FROM classes WHERE json_valid(class)"
    last_students = dict(db.execute(last_ids).fetchall())
    rewrite_lessons(db, lambda lesson: history_upgrade.with_a_history(lesson, last_students))
    history_upgrade.find_crews_wins(db)


@migrations()
def pack_steps(db: Database) -> None:
    db.execute("""
        CREATE TABLE packed_steps (
            lesson TEXT NOT NULL,
            match INTEGER NOT NULL,
            first INTEGER NOT NULL,
            count INTEGER NOT NULL,
            submissions BLOB NOT NULL,
            steps BLOB NOT NULL,
            states BLOB NOT NULL,
            PRIMARY KEY (lesson, match, first),
            FOREIGN KEY (lesson, match) REFERENCES matches ON DELETE CASCADE
        )
    """)
    for lesson, match in db.execute("SELECT lesson, id FROM matches").fetchall():
        packing.copy_to_packed(db, lesson, match)
    # Steps hold no names, and zeroing a year of them would take as much room again in the log.
    db.execute("PRAGMA secure_delete=OFF").fetchall()
    db.execute("DELETE FROM steps")
    db.execute("PRAGMA secure_delete=ON").fetchall()


def _pad(db: Database, table: str, columns: str) -> None:
    old = ", ".join(column.name for column in db.table(table).columns)
    db.executescript(f"""
        CREATE TABLE padded ({PADDING}, {columns});
        INSERT INTO padded ({old}) SELECT {old} FROM {table} ORDER BY rowid;
        DELETE FROM sqlite_sequence WHERE name = 'padded';
        UPDATE sqlite_sequence SET name = 'padded' WHERE name = '{table}';
        DROP TABLE {table};
        ALTER TABLE padded RENAME TO {table};
    """)


@migrations()
def pad_names(db: Database) -> None:
    id, text = "id INTEGER PRIMARY KEY AUTOINCREMENT", "TEXT NOT NULL"
    _pad(db, "secrets", f"name TEXT PRIMARY KEY, value {text}")
    _pad(db, "crews", f"{id}, game {text}, name {text}, unlocked INTEGER NOT NULL, won {text} DEFAULT '[]'")
    _pad(db, "classes", f"{id}, class {text}")
    _pad(db, "library", f"{id}, game {text}, name {text}, saved {text}, digest {text}, pack {text}")
    lesson = f"lesson {text} REFERENCES lessons ON DELETE CASCADE"
    _pad(db, "packs", f"{lesson}, game {text}, pack {text}, PRIMARY KEY (lesson, game)")
    # The three new columns repeat the document, so that a list of lessons need not read it.
    listed = "rehearsal INTEGER NOT NULL DEFAULT 0, school_class INTEGER, stage TEXT"
    columns = f"code TEXT PRIMARY KEY, name {text}, created {text}, status {text}, {listed}, lesson {text}"
    _pad(db, "lessons", columns)
    db.execute("""
        UPDATE lessons SET
            rehearsal = json_type(lesson, '$.rehearsal') IS 'object',
            school_class = json_extract(lesson, '$.settings.school_class'),
            stage = json_extract(lesson, '$.clock.stage')
        WHERE json_valid(lesson)
    """)


@migrations()
def add_deletions(db: Database) -> None:
    db.execute("""
        CREATE TABLE deletions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            earlier_file TEXT,
            deletion TEXT NOT NULL
        )
    """)


@migrations()
def add_new_answers(db: Database) -> None:
    db.execute(f"""
        CREATE TABLE new_answers (
            {PADDING},
            lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
            id INTEGER NOT NULL,
            player INTEGER NOT NULL,
            answer TEXT NOT NULL,
            PRIMARY KEY (lesson, id)
        )
    """)


def _with_a_plan(lesson: Document) -> Document:
    """Gives an old lesson a plan, in which its five stages become five steps."""
    kinds = {"join": "join", "teach": "slides", "play": "play", "ceremony": "ceremony", "debrief": "slides"}
    if "unmigrated" not in lesson:
        minutes = lesson["settings"].pop("minutes")
        steps = [{"kind": kind, "minutes": minutes.get(stage, 0)} for stage, kind in kinds.items()]
        lesson["settings"]["plan"] = {"steps": steps}
    return lesson


@migrations()
def add_plans(db: Database) -> None:
    db.execute("ALTER TABLE lessons ADD COLUMN plan TEXT")
    rewrite_lessons(db, _with_a_plan)


@migrations()
def add_own_plans(db: Database) -> None:
    db.execute(f"CREATE TABLE plans ({PADDING}, id TEXT PRIMARY KEY, plan TEXT NOT NULL)")
    db.execute(f"CREATE TABLE slides ({PADDING}, name TEXT PRIMARY KEY, content BLOB NOT NULL)")


@migrations()
def add_card_drafts(db: Database) -> None:
    """Adds the tables for drafts and their images. An id is that of a set in the library."""
    db.executescript(f"""
        CREATE TABLE card_drafts (
            {PADDING},
            id INTEGER PRIMARY KEY,
            unfinished INTEGER NOT NULL,
            draft TEXT NOT NULL
        );
        CREATE TABLE draft_images (
            {PADDING},
            id INTEGER NOT NULL,
            name TEXT NOT NULL,
            image BLOB NOT NULL,
            PRIMARY KEY (id, name)
        );
    """)


@migrations()
def add_card_pictures(db: Database) -> None:
    db.execute(f"""
        CREATE TABLE card_pictures (
            {PADDING},
            lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
            name TEXT NOT NULL,
            image BLOB NOT NULL,
            PRIMARY KEY (lesson, name)
        )
    """)
