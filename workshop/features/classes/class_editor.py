"""Creating, changing and deleting classes, and passing each change on to their lessons."""

import secrets
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from workshop.ids import ClassId, StudentId
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import groups
from workshop.model import names, typed
from workshop.model.classes import (
    HIGHEST_NUMBER,
    LONGEST_FULL_NAME,
    MOST_CLASSES,
    MOST_STUDENTS,
    SchoolClass,
    Student,
)
from workshop.rules.refusal import Refused
from workshop.storage.deletions import Deletion


def find(lessons: Lessons, id: ClassId) -> SchoolClass:
    if (school_class := lessons.store.school_class(id)) is None:
        raise Refused("classes.no_such_class")
    return school_class


def title(name: str) -> str:
    return typed.line(name, typed.LONGEST_TITLE, "classes.no_name")


def _codes(lessons: Lessons, id: ClassId) -> list[str]:
    return [listing.code for listing in lessons.store.lessons() if listing.school_class == id]


def _follow(lessons: Lessons, school_class: SchoolClass, rest: Callable[[], None]) -> None:
    students = {student.id: student for student in school_class.students}
    for code in _codes(lessons, school_class.id):
        rest()
        with lessons.changing(code) as lesson:
            for player in lesson.players.values():
                if player.student and (student := students.get(player.student)):
                    if names.full(player) != student.name:
                        lesson.spellings.pop(names.full(player), None)
                    player.enrol(student)
            names.settle(lesson)
        if not lesson.clock.reached("play"):
            groups.arrange(lessons.room(code))


def save(
    lessons: Lessons, changed: Sequence[SchoolClass], rest: Callable[[], None] = lambda: None
) -> list[SchoolClass]:
    """Saves all of these classes, or none.

    One whose id is 0 is new. `rest` is called between their lessons.
    """
    store, saved = lessons.store, []
    ids = {each.id for each in changed}
    others = [each for each in store.classes() if each.id not in ids]
    taken = {names.plain(each.name) for each in others if not each.put_away}
    if len(others) + len(changed) > MOST_CLASSES:
        raise Refused("classes.too_many", most=MOST_CLASSES)
    with store.saving():
        for each in changed:
            if not each.put_away and names.plain(each.name) in taken:
                raise Refused("classes.name_taken", name=each.name)
            if len(each.students) > MOST_STUDENTS:
                raise Refused("classes.too_many_students", name=each.name, most=MOST_STUDENTS)
            taken |= set() if each.put_away else {names.plain(each.name)}
            ordered = replace(each, students=tuple(sorted(each.students, key=lambda one: one.number)))
            if each.id:
                store.save_class(ordered)
            saved.append(ordered if each.id else store.add_class(ordered))
    for each in saved:
        if each.id in ids:
            _follow(lessons, each, rest)
    return saved


def rename(lessons: Lessons, school_class: SchoolClass, name: str) -> None:
    save(lessons, [replace(school_class, name=title(name))])


def _with(school_class: SchoolClass, student: Student) -> SchoolClass:
    others = [each for each in school_class.students if each.id != student.id]
    return replace(school_class, students=(*others, student), last_id=max(school_class.last_id, student.id))


def write_student(
    lessons: Lessons, school_class: SchoolClass, id: StudentId | None, number: str, name: str
) -> None:
    """Corrects a student's number and name. Without an id, adds one."""
    wanted, name = typed.whole_number(number), typed.line(name, LONGEST_FULL_NAME, "classes.no_student_name")
    if wanted is None or not 1 <= wanted <= HIGHEST_NUMBER:
        raise Refused("classes.bad_number", most=HIGHEST_NUMBER)
    if (holder := school_class.numbered(wanted)) and holder.id != id:
        raise Refused("classes.number_taken", n=wanted, name=holder.name)
    student = Student(StudentId(school_class.last_id + 1), 0, "") if id is None else school_class.student(id)
    save(lessons, [_with(school_class, replace(student, number=wanted, name=name))])


def put_in_group(lessons: Lessons, school_class: SchoolClass, id: StudentId, group: str) -> None:
    """Puts a student in a group, or in none if its name is blank."""
    student = replace(school_class.student(id), group=typed.line(group) if group.strip() else None)
    save(lessons, [_with(school_class, student)])


def shuffle(lessons: Lessons, school_class: SchoolClass, size: int) -> None:
    dealt = groups.shuffled((each.id for each in school_class.students), size, secrets.SystemRandom())
    group = {id: str(number) for number, ids in enumerate(dealt, 1) for id in ids}
    students = tuple(replace(each, group=group[each.id]) for each in school_class.students)
    save(lessons, [replace(school_class, students=students)])


def delete_student(lessons: Lessons, school_class: SchoolClass, id: StudentId) -> None:
    school_class.student(id)
    lessons.erase(Deletion("classes", school_class.id, student=id))


def delete(lessons: Lessons, school_class: SchoolClass) -> None:
    """Deletes a class with its lessons and its crews."""
    lessons.erase(Deletion("classes", school_class.id))
