"""Rebuilding a damaged data file from a backup and from what it still holds. It runs in a worker."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from workshop.box import Boxes
from workshop.model.classes import HIGHEST_NUMBER, SchoolClass, Student
from workshop.model.lesson import Lesson
from workshop.rules.refusal import Refused
from workshop.storage import damage, deletions, tables
from workshop.storage.copies import copying
from workshop.storage.copies.backups import Backups, Copy
from workshop.storage.copies.rescue import Rescued, rescue
from workshop.storage.database import as_text
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store
from workshop.storage.tables import LESSONS, Key, Table


class Restored(Struct):
    backup: str | None  # when the one that was used was made
    codes: list[str] = []
    set_back: list[str] = []  # the names of lessons that are as the backup had them
    lost: list[str] = []


def draft_restoration(boxes: Boxes, data: Path) -> Restored:
    """Builds a restored file in the draft folder: the last good backup, plus all that is still whole."""
    backups = Backups(data)
    used = next((copy for copy in backups.good() if _starts_a_draft(boxes, backups, copy)), None)
    file = backups.draft / FILE_NAME if used else backups.new_draft()
    with closing(Store.of_copy(file)) as draft:
        backed_up = {listing.code: listing.name for listing in draft.lessons()}
        rescued, whole = Rescued(), set()
        if (damaged := data / FILE_NAME).is_file() and damaged.stat().st_size:
            try:
                rescued = rescue(damaged, backups.draft / "rescued")
            except sqlite3.OperationalError as error:
                raise Refused("file.unreadable", file=str(damaged), cause=str(error)) from error
            with closing(Store.of_copy(backups.draft / "rescued")) as sound, draft.saving():
                whole = _take_what_is_whole(boxes, sound, rescued, draft)
        _complete_classes(draft)
        codes = draft.codes()
    return Restored(
        used.when if used else None,
        sorted(codes),
        set_back=[name for code, name in backed_up.items() if (LESSONS.name, code) not in whole],
        lost=[name for code, name in rescued.names.items() if code not in codes],
    )


def _starts_a_draft(boxes: Boxes, backups: Backups, copy: Copy) -> bool:
    copying.copy_file(copy.path, file := backups.new_draft())
    try:
        with closing(Store.of_copy(file, checked=True)) as draft:
            copying.check(draft, boxes)
    except Refused as refused:
        if refused.reason != damage.REASON:
            raise
        return False
    return True


def _take_what_is_whole(boxes: Boxes, sound: Store, rescued: Rescued, draft: Store) -> set[tuple[str, Key]]:
    """Copies the rescued rows that are whole into the draft, and returns those that are as they last were."""
    whole = set()
    for table in tables.TABLES:
        theirs, ours = tables.progress(sound, table), tables.progress(draft, table)
        for key in tables.keys(sound, table):
            is_later = (table.name, key) not in rescued.broken and theirs[key] >= ours.get(key, 0)
            if is_later and _take(boxes, sound, draft, table, key):
                whole.add((table.name, key))
    tables.copy_secrets(sound, draft)
    tables.keep_ids_used(sound, draft)
    with suppress(Refused):
        for note in deletions.unfinished(sound):
            deletions.note(draft, note.deletion, note.earlier_file)
    return whole


def _take(boxes: Boxes, sound: Store, draft: Store, table: Table, key: Key) -> bool:
    try:
        if (rows := tables.rows_of(sound, table, key)) != tables.rows_of(draft, table, key):
            table.check(sound, boxes, key)
            tables.put(draft, table, key, rows)
    except sqlite3.IntegrityError:
        return False
    except Refused as refused:
        if refused.reason != damage.REASON:
            raise
        return False
    return True


def _complete_classes(draft: Store) -> None:
    """Adds to the classes any students whom only a rescued lesson knows, so their ids stay taken."""
    with draft.saving():
        for listing in draft.lessons():
            if (id := listing.school_class) is not None and (lesson := draft.lesson(listing.code)):
                kept = draft.school_class(id) or SchoolClass(id, listing.name)
                row = {"id": id, "class": as_text(_with_students_of(lesson, kept))}
                draft.insert("classes", row, replace=True)


def _with_students_of(lesson: Lesson, school_class: SchoolClass) -> SchoolClass:
    students = {student.id: student for student in school_class.students}
    for player in lesson.players.values():
        if (listed := player.enrolment) and listed.student not in students:
            taken = {student.number for student in students.values()}
            number = next(n for n in (listed.number, *range(HIGHEST_NUMBER, 0, -1)) if n and n not in taken)
            students[listed.student] = Student(listed.student, number, listed.full_name)
    return replace(
        school_class,
        students=tuple(sorted(students.values(), key=lambda student: student.number)),
        last_id=max([school_class.last_id, *students, *lesson.group_tables, *lesson.marking.sheets]),
    )
