"""Deleting a row, a class or a student from one file, and the notes of deletions that are not finished."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager

from msgspec import Struct, json

from workshop.ids import ClassId, StudentId
from workshop.model import erasure, names
from workshop.model.classes import SchoolClass
from workshop.model.lesson import Lesson
from workshop.model.mentions import Mentions
from workshop.rules.refusal import Refused
from workshop.storage import disk, tables
from workshop.storage.database import as_text
from workshop.storage.paths import logs_of
from workshop.storage.store import Store
from workshop.storage.tables import CLASSES, CREWS, LESSONS, Key, Table

PIECE = 2**19  # bytes in one transaction: it must be quick, and fit in the room that a full disk has left


class Deletion(Struct, frozen=True):
    table: str
    key: Key
    student: StudentId | None = None  # only this student, of that class


class Note(Struct, frozen=True):
    """A deletion that has begun. It holds only ids."""

    id: int
    earlier_file: str | None  # the name of its folder; none for the data file and its backups
    deletion: Deletion


def note(store: Store, deletion: Deletion, earlier_file: str | None = None) -> int:
    return store.insert("deletions", {"earlier_file": earlier_file, "deletion": as_text(deletion)})


def unfinished(store: Store) -> list[Note]:
    rows = store.rows("SELECT id, earlier_file, deletion FROM deletions ORDER BY id")
    with store.decoding():
        notes = [Note(id, file, json.decode(text, type=Deletion)) for id, file, text in rows]
        return [each for each in notes if tables.named(each.deletion.table)]


def strike_out(store: Store, id: int) -> None:
    with store.saving():
        store.db.execute("DELETE FROM deletions WHERE id = ?", (id,))


class Deleter:
    """Deletes from one file in small pieces. Doing it again, after a kill for instance, does no harm."""

    def __init__(
        self,
        store: Store,
        changing: Callable[[str], AbstractContextManager[Lesson]] | None = None,
        forget: Callable[[str], None] = lambda code: None,
        pause: Callable[[], None] = lambda: None,
    ) -> None:
        """Takes a server's own ways to change and to forget a lesson, which it may have in memory."""
        self._store, self._changing, self._forget, self._pause = store, changing, forget, pause

    def delete(self, deletion: Deletion) -> None:
        if deletion.student is not None:
            self._student(ClassId(int(deletion.key)), deletion.student)
        elif deletion.table == CLASSES.name:
            self._class(ClassId(int(deletion.key)))
        else:
            self._row(tables.named(deletion.table), deletion.key)
        self.sweep()

    @contextmanager
    def _piece(self) -> Iterator[None]:
        self._pause()
        with self._store.past_the_limit():
            yield
        if (log := logs_of(self._store.path)[0]).exists() and log.stat().st_size > PIECE:
            self._store.empty_the_log()

    def _run(self, sql: str, rows: Sequence[tuple[Key, ...]]) -> None:
        """Runs a statement with foreign keys off, since they would delete all of a lesson at once."""
        self._store.rows("PRAGMA foreign_keys=OFF")
        try:
            with self._store.saving():
                self._store.db.conn.executemany(sql, rows)
        finally:
            self._store.rows("PRAGMA foreign_keys=ON")

    def _row(self, table: Table, key: Key) -> None:
        with self._piece():
            self._remove(table, key)

    def _remove(self, table: Table, key: Key) -> None:
        """Deletes one row, and leaves its parts for `sweep`."""
        store = self._store
        self._run(f"DELETE FROM {table.name} WHERE {table.key} = ?", [(key,)])
        store.deleted.add((table.name, key))
        if table is LESSONS:
            self._forget(str(key))
            if store.damage and store.damage.details.get("code") == key:
                store.damage = None

    def _of_class(self, table: Table, id: ClassId, student: StudentId | None = None) -> list[Key]:
        sql = f"SELECT {table.key} FROM {table.name} WHERE {table.of_class} = ?"
        if student is None:
            return [key for (key,) in self._store.rows(sql, id)]
        return [key for (key,) in self._store.rows(f"{sql} AND {table.of_student} = ?", id, student)]

    def _class(self, id: ClassId) -> None:
        """Deletes a class's lessons and crews until none is left, and then the class, which names them."""

        def left() -> list[tuple[Table, Key]]:
            school_class = self._store.school_class(id)
            crews = [each.crew for each in school_class.crews] if school_class else []
            owned = (table for table in tables.TABLES if table.of_class)
            rows = [(table, key) for table in owned for key in self._of_class(table, id)]
            return rows + [(CREWS, crew) for crew in crews if self._store.crew(crew)]

        if (school_class := self._store.school_class(id)) and school_class.mentioned:
            self._names(school_class, school_class.mentioned)
        while rows := left():
            for table, key in rows:
                self._row(table, key)
        if (school_class := self._store.school_class(id)) and school_class.pictures:
            with self._piece(), self._store.saving():
                self._store.erase_images({name for _, name in school_class.pictures})
        self._remove(CLASSES, id)

    def _names(self, school_class: SchoolClass, students: Collection[StudentId]) -> None:
        """Erases students' names from the words of their class's cards, and of any copies that have them.

        This comes first, while the class's list still says what they are called.
        """
        store = self._store
        called = Mentions(each.name for each in school_class.students if each.id in students)
        is_copied = not set(students).isdisjoint(school_class.mentioned)
        sql = f"""SELECT code FROM lessons WHERE {LESSONS.of_class} = ? AND instr(lesson, '"idea":')"""
        if is_copied:
            sql += """ OR instr(lesson, '"after_credit":')"""  # another class's remixes
        for (code,) in store.rows(sql, school_class.id):
            try:
                with self._piece(), (self._changing or store.changing)(code) as lesson:
                    lesson.deck.erase_names(called)
            except Refused as refused:  # a lesson that is damaged or gone holds up no other
                if disk.is_full(refused):
                    raise
        if is_copied:
            with self._piece(), store.saving():
                store.erase_names(called)

    def _student(self, id: ClassId, student: StudentId) -> None:
        """Deletes a student, from the class's list first, so that they cannot join a lesson meanwhile."""
        store, damaged = self._store, None
        if school_class := store.school_class(id):
            self._names(school_class, [student])
        with self._piece(), store.saving():
            school_class = store.school_class(id)
            if school_class and (without := erasure.from_class(school_class, student)) != school_class:
                store.erase_images({name for whose, name in school_class.pictures if whose == student})
                store.save_class(without)
        for table in (table for table in tables.TABLES if table.of_student):
            for key in self._of_class(table, id, student):
                self._row(table, key)
        for code in self._of_class(LESSONS, id):
            try:
                with self._piece(), (self._changing or store.changing)(str(code)) as lesson:
                    store.erase_images(lesson.deck.pictures_of(erasure.players_of(lesson, student)))
                    erasure.from_lesson(lesson, student)
                    store.keep_card_pictures(lesson.code, lesson.deck.pictures)
                    names.settle(lesson)
            except Refused as refused:  # the other lessons go on
                damaged = damaged if refused.reason == "lesson.no_such_code" else refused
        if damaged:
            raise damaged

    def sweep(self) -> None:
        """Deletes the parts of rows that are gone, and the slides that nothing uses."""
        for table in tables.TABLES:
            for part, column in table.parts.items():
                sql = f"SELECT DISTINCT {column} FROM {part} EXCEPT SELECT {table.key} FROM {table.name}"
                for (key,) in self._store.rows(sql):
                    self._sweep(part, column, key)
        self._sweep_slides()

    def _sweep_slides(self) -> None:
        unused = self._store.unused_slides()
        while unused:
            names, room = set(), PIECE
            while unused and room > 0:
                name, size = unused.popitem()
                names.add(name)
                room -= size
            with self._piece():
                names -= self._store.slides_in_plans()  # she may have uploaded one again meanwhile
                self._run("DELETE FROM slides WHERE name = ?", [(name,) for name in names])

    def _sweep(self, part: str, column: str, key: Key) -> None:
        while ids := self._first_piece(part, column, key):
            with self._piece():
                self._run(f"DELETE FROM {part} WHERE rowid = ? AND {column} = ?", [(id, key) for id in ids])

    def _first_piece(self, part: str, column: str, key: Key) -> list[int]:
        store, ids, room = self._store, [], PIECE
        columns = store.rows("SELECT name FROM pragma_table_info(?)", part)
        size = " + ".join(f'ifnull(length(CAST("{name}" AS BLOB)), 0)' for (name,) in columns)
        sql = f"SELECT rowid, {size} FROM {part} WHERE {column} = ?"
        with store.refusing("file.unreadable"), closing(store.db.execute(sql, (key,))) as rows:
            for id, length in rows:
                ids.append(id)
                if (room := room - length) <= 0:
                    break
        return ids
