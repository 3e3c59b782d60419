"""Classes in a restoration."""

import sqlite3
from contextlib import suppress

from msgspec import DecodeError, json
from msgspec.structs import replace

from workshop.lesson.classes import HIGHEST_NUMBER, SchoolClass, Student
from workshop.lesson.model import Lesson
from workshop.lesson.store import Store


def is_behind(draft: Store, backup: sqlite3.Connection) -> bool:
    """Whether the backup has a class, or a change to one, that the draft lacks."""
    revisions = {each.id: each.revision for each in draft.classes()}
    rows = backup.execute("SELECT id, json_extract(class, '$.revision') FROM classes").fetchall()
    return any(revisions.get(id, -1) < (revision or 0) for id, revision in rows)


def _put(draft: Store, school_class: SchoolClass) -> None:
    with draft.saving():
        row = school_class.id, json.encode(school_class).decode()
        draft.db.execute("INSERT OR REPLACE INTO classes VALUES (?, ?)", row)


def take_later_classes(damaged: sqlite3.Connection, draft: Store) -> None:
    for id, text in damaged.execute("SELECT id, class FROM classes"):
        with suppress(DecodeError, TypeError):
            found, kept = replace(json.decode(text, type=SchoolClass), id=id), draft.school_class(id)
            if kept is None or kept.revision < found.revision:
                _put(draft, found)


def complete_from_lessons(draft: Store) -> None:
    """A rescued lesson may know students whom the rescued classes lack. Their ids must go to nobody else."""
    for listing in draft.lessons():
        if listing.school_class is not None and (lesson := draft.lesson(listing.code)):
            kept = draft.school_class(listing.school_class) or SchoolClass(listing.school_class, listing.name)
            _put(draft, _with_students_of(lesson, kept))


def _with_students_of(lesson: Lesson, school_class: SchoolClass) -> SchoolClass:
    students = {student.id: student for student in school_class.students}
    for player in lesson.players.values():
        if player.student and player.full_name and player.student not in students:
            taken = {student.number for student in students.values()}
            number = next(n for n in (player.number, *range(HIGHEST_NUMBER, 0, -1)) if n and n not in taken)
            students[player.student] = Student(player.student, number, player.full_name)
    return replace(
        school_class,
        students=tuple(sorted(students.values(), key=lambda student: student.number)),
        last_id=max([school_class.last_id, *students, *lesson.plan]),
    )
