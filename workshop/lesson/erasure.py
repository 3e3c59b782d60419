"""Taking a student out of what is stored, in the file and in a backup alike."""

import sqlite3

from msgspec import json
from msgspec.structs import replace

from workshop.lesson import questions
from workshop.lesson.classes import SchoolClass
from workshop.lesson.model import Lesson

_OF_CLASS = "json_extract(lesson, '$.settings.school_class') = ?"


def from_lesson(lesson: Lesson, student: int) -> None:
    """Their seat's moves stay, as nobody's, since the others' games rest on them."""
    lesson.plan.pop(student, None)
    lesson.roll.pop(student, None)
    own = {player.id for player in lesson.players.values() if player.student == student}
    for player in [p for p in lesson.players.values() if p.id in own or p.claims in own]:
        del lesson.players[player.id]
        questions.forget(lesson, player.id)
        lesson.spellings.pop(player.full_name or "", None)
        for table in lesson.tables.values():
            table.praise = [said for said in table.praise if said.player != player.id]
            table.ready.pop(player.id, None)
            for lineup in table.lineups:
                lineup.seen.pop(player.id, None)
                lineup.holders = [[id for id in ids if id != player.id] for ids in lineup.holders]
                lineup.spells = [
                    replace(
                        spell,
                        people=tuple(tuple(id for id in ids if id != player.id) for ids in spell.people),
                    )
                    for spell in lineup.spells
                ]


def from_class(school_class: SchoolClass, student: int) -> SchoolClass:
    return replace(
        school_class,
        students=tuple(each for each in school_class.students if each.id != student),
        crews=tuple(
            replace(crew, members=tuple(id for id in crew.members if id != student))
            for crew in school_class.crews
        ),
    )


def _stored(db: sqlite3.Connection, id: int) -> SchoolClass | None:
    """A backup may be older than the class, or than classes."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'classes'").fetchall():
        return None
    rows = db.execute("SELECT class FROM classes WHERE id = ?", (id,)).fetchall()
    return json.decode(rows[0][0], type=SchoolClass) if rows else None


def student_in_backup(id: int, student: int, db: sqlite3.Connection) -> None:
    for code, text in db.execute(f"SELECT code, lesson FROM lessons WHERE {_OF_CLASS}", (id,)).fetchall():
        from_lesson(lesson := json.decode(text, type=Lesson), student)
        db.execute("UPDATE lessons SET lesson = ? WHERE code = ?", (json.encode(lesson).decode(), code))
    if school_class := _stored(db, id):
        text = json.encode(from_class(school_class, student)).decode()
        db.execute("UPDATE classes SET class = ? WHERE id = ?", (text, id))


def whole_class(id: int, db: sqlite3.Connection) -> None:
    """With its lessons and its crews."""
    db.execute(f"DELETE FROM lessons WHERE json_valid(lesson) AND {_OF_CLASS}", (id,))
    if school_class := _stored(db, id):
        db.executemany("DELETE FROM crews WHERE id = ?", [(each.crew,) for each in school_class.crews])
        db.execute("DELETE FROM classes WHERE id = ?", (id,))
