"""Who attended a class's lesson, and the teacher's corrections to that."""

from collections.abc import Collection

from workshop.lesson import attendance, names
from workshop.lesson.classes import Student
from workshop.lesson.model import Lesson
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused


def _joined(lesson: Lesson) -> set[int]:
    return {player.student for player in lesson.players.values() if player.student is not None}


def attended(lesson: Lesson) -> set[int]:
    """By student: those who joined, unless the teacher says otherwise."""
    return {id for id in _joined(lesson) | lesson.roll.keys() if lesson.roll.get(id, True)}


def take(room: Room, present: Collection[int]) -> None:
    """Only what differs from the joins is kept, so that a latecomer still counts."""
    students, joined = attendance.class_of(room).students, _joined(room.lesson)
    with room.changing() as lesson:
        said = {student.id: student.id in present for student in students}
        lesson.roll = {id: there for id, there in said.items() if there != (id in joined)}


def correct_number(room: Room, typed: Student, meant: Student) -> None:
    """The seat, moves and answers go to the student who made them. If both have joined, they swap."""
    wrong, other = (attendance.player_of(room.lesson, student) for student in (typed, meant))
    if wrong is None:
        raise Refused("roll.not_joined", n=typed.number)
    with room.changing() as lesson:
        for player, student in ((wrong, meant), (other, typed)):
            lesson.roll.pop(student.id, None)
            if player:
                player.student, player.number, player.full_name = student.id, student.number, student.name
                for asker in lesson.players.values():
                    if asker.claims == player.id and asker.status == "asking":
                        asker.status = "left"  # it asked for a number, which is now another seat's
        names.settle(lesson)
