"""A class as it is stored. A field added here needs a default, so that older classes still open."""

from msgspec import Struct

from workshop.rules.refusal import Refused

MOST_CLASSES = 200
MOST_STUDENTS = 400  # in a class
HIGHEST_NUMBER = 999
LONGEST_FULL_NAME = 40


class Student(Struct, frozen=True):
    id: int  # stays the same when the number changes, and is never used again in the class
    number: int  # on the class list
    name: str
    group: str | None = None


class ClassCrew(Struct, frozen=True):
    crew: int
    members: tuple[int, ...]  # students


class SchoolClass(Struct, frozen=True):
    id: int
    name: str
    students: tuple[Student, ...] = ()  # in number order
    last_id: int = 0  # of a student
    crews: tuple[ClassCrew, ...] = ()  # the one that flew last comes first
    revision: int = 0  # tells a restoration which of two copies is the later
    put_away: str | None = None  # the date, after which its name is free for a new year's class

    def student(self, id: int) -> Student:
        for student in self.students:
            if student.id == id:
                return student
        raise Refused("classes.no_such_student")

    def numbered(self, number: int) -> Student | None:
        return next((student for student in self.students if student.number == number), None)
