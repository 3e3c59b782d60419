"""What is stored, table by table. Backups, restoring, saved files and erasing all go by this list."""

from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import PurePath
from typing import Any

from msgspec import Struct, json

from workshop.box import Boxes, Mode
from workshop.model.own_plan import slide_name
from workshop.rules.game import AnyGame
from workshop.storage.store import Store

Key = str | int
Rows = dict[str, list[dict[str, Any]]]  # by table


class Table(Struct, frozen=True):
    """A table whose rows each stand alone. Its first column is `migrations.PADDING`."""

    name: str
    same: str  # SQL that gives the same value for one thing in two files, whose ids may differ
    check: Callable[[Store, Boxes, Any], object] = lambda store, boxes, key: None  # decodes a row
    key: str = "id"
    parts: Mapping[str, str] = {}  # the tables whose rows go with a row, and their columns that hold its key
    # The columns by which a row goes when its class, or its student in that class, is deleted.
    of_class: str | None = None
    of_student: str | None = None
    progress: str | None = None  # SQL for a number that is greater in the later of two copies of a row
    only_grows: bool = False  # so a file with less progress than its backup is damaged


def _check_lesson(store: Store, boxes: Boxes, code: str) -> None:
    """Reads all of a lesson to check it, with every state that taking a move back may ask for."""

    @cache
    def rules(game: str, mode: Mode) -> AnyGame:
        return boxes[game].rules_for(packs.get(game) or boxes[game].standard_pack(), mode)

    with store.reading(code):
        lesson, _ = store.lesson(code), store.listing(code)
        packs = store.packs(code, {name: box.pack_type for name, box in boxes.items()})
        matches = {match.id: match for match in store.matches(code, rules)}
        if lesson is None or lesson.code != code:
            raise LookupError("it is another lesson")
        if not {each.match for table in lesson.tables.values() for each in table.lineups} <= matches.keys():
            raise LookupError("its games are missing")
        for match in matches.values():
            read = json.Decoder(match.rules.types.state).decode
            if (
                sum(read(text) is not None for text in store.stored_states(code, match.id))
                <= match.last_number
            ):
                raise LookupError("states are missing")


def _check_card_set(store: Store, boxes: Boxes, id: int) -> None:
    with store.decoding():
        [(game, digest, text)] = store.rows("SELECT game, digest, pack FROM library WHERE id = ?", id)
        if sha256(text.encode()).hexdigest() != digest:
            raise ValueError("a set of cards has changed")
        if game in boxes:
            store.cards(id, boxes[game].pack_type)
        store.card_draft(id)


def _check_plan(store: Store, boxes: Boxes, id: str) -> None:
    with store.decoding():
        if (own := store.own_plan(id)) is None or own.id != id:
            raise LookupError("it is another plan")


def _check_slide(store: Store, boxes: Boxes, name: str) -> None:
    with store.decoding():
        if slide_name(store.slide(name) or b"", PurePath(name).suffix) != name:
            raise ValueError("a slide has changed")


def _in_json(column: str, path: str) -> str:
    return f"CASE WHEN json_valid({column}) THEN json_extract({column}, '$.{path}') END"


LESSONS = Table(
    "lessons",
    _in_json("lesson", "seed"),
    _check_lesson,
    key="code",
    parts=dict.fromkeys(
        ("packs", "matches", "steps", "packed_steps", "new_answers", "card_pictures"), "lesson"
    ),
    of_class="school_class",
    progress="(SELECT count(*) FROM steps WHERE steps.lesson = code)"
    " + (SELECT total(count) FROM packed_steps WHERE packed_steps.lesson = code)",
    only_grows=True,
)
CLASSES = Table(
    "classes",
    "class",
    lambda store, boxes, id: store.school_class(id),
    progress=f"coalesce({_in_json('class', 'revision')}, 0)",
    only_grows=True,
)
CREWS = Table("crews", "id || game || name", lambda store, boxes, id: store.crew(id), progress="unlocked")
LIBRARY = Table(
    "library", "digest", _check_card_set, parts=dict.fromkeys(("card_drafts", "draft_images"), "id")
)
PLANS = Table("plans", "id", _check_plan)
SLIDES = Table("slides", "name", _check_slide, key="name")  # each stays while a plan or a lesson names it
# The teacher's own work. Beside it are only `secrets` and `deletions`.
TABLES = [LESSONS, CLASSES, CREWS, LIBRARY, PLANS, SLIDES]


def named(name: str) -> Table:
    return {table.name: table for table in TABLES}[name]


def keys(store: Store, table: Table) -> list[Key]:
    """Lists a table's keys, oldest first."""
    return [key for (key,) in store.rows(f"SELECT {table.key} FROM {table.name} ORDER BY rowid")]


def is_empty(store: Store) -> bool:
    return not any(store.one(f"SELECT 1 FROM {table.name} LIMIT 1") for table in TABLES)


def progress(store: Store, table: Table) -> dict[Key, float]:
    sql = f"SELECT {table.key}, CAST({table.progress or 0} AS REAL) FROM {table.name}"
    return dict(store.rows(sql))


def rows_of(store: Store, table: Table, key: Key) -> Rows:
    """Returns a row with all its parts."""
    found = {}
    with store.refusing("file.unreadable"):
        for name, column in {table.name: table.key, **table.parts}.items():
            cursor = store.db.execute(f"SELECT * FROM {name} WHERE {column} = ?", (key,))
            columns = [described[0] for described in cursor.description]
            found[name] = [dict(zip(columns, row, strict=True)) for row in cursor]
    return found


def put(store: Store, table: Table, key: Key, rows: Rows) -> None:
    """Writes a row with all its parts. If it replaces one, it keeps that one's place in the list."""
    where = f"WHERE {table.key} = ?"
    with store.saving():
        place = store.one(f"SELECT rowid FROM {table.name} {where}", key)
        for name, column in table.parts.items():
            store.db.execute(f"DELETE FROM {name} WHERE {column} = ?", (key,))
        store.db.execute(f"DELETE FROM {table.name} {where}", (key,))
        for name, found in rows.items():
            for row in found:
                # Not as it came: a file from anywhere must be as erasable as our own.
                store.insert(name, {column: row[column] for column in row if column != "padding"})
        if place:
            store.db.execute(f"UPDATE {table.name} SET rowid = ? {where}", (place, key))


def keep_ids_used(source: Store, target: Store) -> None:
    """Makes sure that the target never gives out an id that the source has given out."""
    with target.saving():
        for name, used in source.rows("SELECT name, seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'"):
            used = max(used, target.one("SELECT seq FROM sqlite_sequence WHERE name = ?", name) or 0)
            target.db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
            target.insert("sqlite_sequence", {"name": name, "seq": used})


def copy_secrets(source: Store, target: Store) -> None:
    with target.saving():
        for name, value in source.rows("SELECT name, value FROM secrets"):
            target.keep_secret(name, value)
