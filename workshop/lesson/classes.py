"""A class as it is stored. A field added here needs a default, so that older classes still open."""

from msgspec import Struct


class Student(Struct, frozen=True):
    id: int  # stays the same when the number changes, and is never used again in the class
    number: int  # on the class list
    name: str
    group: str | None = None


class SchoolClass(Struct, frozen=True):
    id: int
    name: str
    students: tuple[Student, ...] = ()  # in number order
    last_id: int = 0  # of a student
