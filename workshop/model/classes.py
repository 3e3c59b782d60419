"""A class as it is stored. A field added here needs a default, so that older classes still open."""

from msgspec import Struct

from workshop.ids import ClassId, CrewId, StudentId
from workshop.model.grading import Weights
from workshop.rules.refusal import Refused

MOST_CLASSES = 200
MOST_STUDENTS = 400  # in a class
HIGHEST_NUMBER = 999
LONGEST_FULL_NAME = 40


class Student(Struct, frozen=True):
    id: StudentId  # stays the same when the number changes, and is never used again in the class
    number: int  # on the class list
    name: str
    group: str | None = None


class ClassCrew(Struct, frozen=True):
    crew: CrewId
    members: tuple[StudentId, ...]


class SchoolClass(Struct, frozen=True):
    id: ClassId
    name: str
    students: tuple[Student, ...] = ()  # in number order
    last_id: StudentId = StudentId(0)
    crews: tuple[ClassCrew, ...] = ()  # the one that flew last comes first
    revision: int = 0  # tells a restoration which of two copies is the later
    put_away: str | None = None  # the date, after which its name is free for a new year's class
    weights: Weights = Weights()
    overruled: tuple[tuple[StudentId, int], ...] = ()  # the grades that the teacher gave by hand
    pictures: tuple[tuple[StudentId, str], ...] = ()  # the names of their images that went to the library
    mentioned: tuple[StudentId, ...] = ()  # those whose names are in cards that went there

    def student(self, id: StudentId) -> Student:
        for student in self.students:
            if student.id == id:
                return student
        raise Refused("classes.no_such_student")

    def numbered(self, number: int) -> Student | None:
        return next((student for student in self.students if student.number == number), None)
