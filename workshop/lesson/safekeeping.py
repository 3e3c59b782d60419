"""Making a backup, and rebuilding a damaged file from one. Both are slow, so they run in a worker.

Each leaves its file in the backups' draft folder. Only the server puts a draft in place.
"""

import os
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from workshop.box import Boxes
from workshop.lesson import class_salvage, damage
from workshop.lesson.backups import Backups, Copy
from workshop.lesson.lessons import Lessons
from workshop.lesson.library import Library
from workshop.lesson.store import FILE_NAME, Store
from workshop.rules.refusal import Refused

PAGES_A_STEP = 256
LEFT_FREE = 50 * 2**20  # bytes: a backup must not take the room that the lesson needs
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_STEP_COUNTS = "SELECT code, (SELECT count(*) FROM steps WHERE lesson = code) FROM lessons"


class Restored(Struct):
    backup: str | None  # when the one that was used was made
    codes: list[str] = []
    set_back: list[str] = []  # the names of lessons that are as the backup had them
    lost: list[str] = []


def _read_only(file: Path) -> "closing[sqlite3.Connection]":
    # Not `as_uri`: SQLite refuses the host that it makes of a folder on a school's file server.
    return closing(sqlite3.connect(f"file:{quote(str(file))}?mode=ro", uri=True))


def _check_lesson(boxes: Boxes, store: Store, code: str) -> None:
    """Opens it, with every state that taking a move back may ask for."""
    for match in Lessons(store, boxes).room(code).matches.values():
        sql = "SELECT count(*) FROM steps WHERE lesson = ? AND match = ?"
        if store.db.execute(sql, (code, match.id)).fetchall() != [(match.last_number + 1,)]:
            raise store.found("broken", "steps are missing")
        for step in match.steps:
            store.state(code, match.id, step.number, match.rules)


@contextmanager
def _checked_draft(boxes: Boxes, backups: Backups) -> Iterator[Store]:
    with closing(Store(backups.draft, checked=True)) as draft:
        Library(draft, boxes).check()
        for listing in draft.lessons():
            _check_lesson(boxes, draft, listing.code)
        draft.crews()
        draft.classes()
        yield draft
        draft.db.disable_wal()  # so that it is one file


def _new_draft(backups: Backups) -> Path:
    backups.drop_draft()
    backups.draft.mkdir(parents=True, exist_ok=True)
    return backups.draft / FILE_NAME


def draft_backup(boxes: Boxes, data: Path) -> None:
    """Copies the file as of one moment, while the server writes on. A damaged one is refused."""
    backups = Backups(data)
    with closing(Store(data)) as store:
        if shutil.disk_usage(data).free < store.path.stat().st_size + LEFT_FREE:
            raise Refused("disk.full")
        file = _new_draft(backups)
        with (
            store.refusing("store.cannot_save"),
            store.db.atomic(),
            file.open("wb") as written,
            closing(sqlite3.connect(file)) as copy,
        ):
            store.codes()  # fixes the moment: otherwise each move would start the copy again
            # A little at a time, since a move's commit may have to wait behind whatever is being flushed.
            store.db.conn.backup(copy, pages=PAGES_A_STEP, progress=lambda *_: os.fsync(written.fileno()))
    with _checked_draft(boxes, backups) as draft:
        _check_nothing_is_lost(draft, backups)


def _check_nothing_is_lost(draft: Store, backups: Backups) -> None:
    """A file that has lost its log is sound, but old. Only deleting takes steps away, from backups too."""
    steps = dict(draft.db.execute(_STEP_COUNTS).fetchall())
    for latest in backups.good()[:1]:
        with suppress(*_UNREADABLE), _read_only(latest.path) as db:
            if any(steps.get(code, -1) < count for code, count in db.execute(_STEP_COUNTS).fetchall()):
                raise damage.found("behind")
            if class_salvage.is_behind(draft, db):
                raise damage.found("behind")


def draft_restoration(boxes: Boxes, data: Path) -> Restored:
    """The last good backup, and on top of it every lesson that is still whole in the damaged file."""
    backups = Backups(data)
    used = next((copy for copy in backups.good() if _starts_a_draft(boxes, backups, copy)), None)
    if used is None:
        _new_draft(backups)
    restored, file = Restored(used.when if used else None), data / FILE_NAME
    with closing(Store(backups.draft)) as draft:
        backed_up = {listing.code: listing.name for listing in draft.lessons()}
        names, whole = {}, set()
        if file.is_file() and file.stat().st_size:
            with suppress(*_UNREADABLE), _read_only(file) as damaged:
                damaged.execute("PRAGMA writable_schema=ON")  # or SQLite reads nothing of a file cut short
                with suppress(*_UNREADABLE):
                    Library(draft, boxes).salvage(damaged)
                names, places = _names(damaged), _places_of_steps(damaged)
                whole = {
                    code for code in backed_up | names if _salvage_lesson(boxes, damaged, places, draft, code)
                }
                _salvage_crews(damaged, draft)
            with suppress(*_UNREADABLE), _read_only(file) as damaged:
                damaged.execute("PRAGMA writable_schema=ON")
                class_salvage.take_later_classes(damaged, draft)
        class_salvage.complete_from_lessons(draft)
        restored.codes = sorted(draft.codes())
        restored.set_back = [name for code, name in backed_up.items() if code not in whole]
        restored.lost = [name for code, name in names.items() if code not in restored.codes]
        with draft.refusing("store.cannot_save"):
            draft.db.disable_wal()
    return restored


def _starts_a_draft(boxes: Boxes, backups: Backups, copy: Copy) -> bool:
    shutil.copyfile(copy.path, _new_draft(backups))
    try:
        with _checked_draft(boxes, backups):
            return True
    except Refused as refused:
        if refused.reason != damage.REASON:
            raise
        return False


def _names(damaged: sqlite3.Connection) -> dict[str, str]:
    """By code. The table and its index are on different pages, so either may still know a lesson."""
    names: dict[str, str] = {}
    for sql in ("SELECT code, name FROM lessons", "SELECT code, code FROM lessons ORDER BY code"):
        with suppress(*_UNREADABLE):
            for code, name in damaged.execute(sql):
                names.setdefault(str(code), str(name))
    return names


def _places_of_steps(damaged: sqlite3.Connection) -> dict[str, set[int]] | None:
    """Row ids by lesson, from the table itself: a damaged index can leave rows out without a word."""
    places = defaultdict(set)
    try:
        for code, rowid in damaged.execute("SELECT lesson, rowid FROM steps NOT INDEXED"):
            places[code].add(rowid)
    except _UNREADABLE:
        return None
    return places


def _salvage_lesson(
    boxes: Boxes, damaged: sqlite3.Connection, places: dict[str, set[int]] | None, draft: Store, code: str
) -> bool:
    """Whether the draft now has the lesson as it last was."""
    document, indexed = (
        "SELECT lesson FROM lessons WHERE code = ?",
        "SELECT rowid FROM steps WHERE lesson = ?",
    )
    backed_up = len(draft.db.execute(indexed, (code,)).fetchall())
    try:
        steps = set(places[code] if places else ())
        with suppress(*_UNREADABLE if places else ()):
            steps.update(rowid for (rowid,) in damaged.execute(indexed, (code,)))
        theirs, ours = (db.execute(document, (code,)).fetchall() for db in (damaged, draft.db))
        if not theirs or len(steps) < backed_up:
            return False
        if (theirs, len(steps)) == (ours, backed_up):
            return True
        rows = {
            table: damaged.execute(f"SELECT * FROM {table} WHERE {key} = ?", (code,)).fetchall()
            for table, key in (("lessons", "code"), ("packs", "lesson"), ("matches", "lesson"))
        }
        step = "SELECT * FROM steps WHERE rowid = ? AND lesson = ?"
        rows["steps"] = [damaged.execute(step, (rowid, code)).fetchone() for rowid in sorted(steps)]
        if None in rows["steps"]:
            return False
    except _UNREADABLE:
        return False
    try:
        with draft.saving():
            place = draft.db.execute("SELECT rowid FROM lessons WHERE code = ?", (code,)).fetchall()
            draft.db.execute("DELETE FROM lessons WHERE code = ?", (code,))
            for table, found in rows.items():
                for row in found:
                    draft.db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            for (rowid,) in place:  # it keeps its place in the list
                draft.db.execute("UPDATE lessons SET rowid = ? WHERE code = ?", (rowid, code))
            draft.lessons()
            _check_lesson(boxes, draft, code)
    except sqlite3.IntegrityError:
        return False
    except Refused as refused:
        if refused.reason == "store.cannot_save":
            raise
        return False
    return True


def _salvage_crews(damaged: sqlite3.Connection, draft: Store) -> None:
    crews = damaged.execute("SELECT * FROM crews WHERE typeof(unlocked) = 'integer'").fetchall()
    with draft.saving():
        draft.db.conn.executemany(
            "INSERT INTO crews VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET name = excluded.name, unlocked = max(unlocked, excluded.unlocked)",
            crews,
        )
