"""Taking attendance, correcting a student's number, and seating those who have no device."""

from dataclasses import dataclass

from flask import Blueprint, Response

from workshop.ids import StudentId
from workshop.language import WORDS
from workshop.lesson.players import attendance, mending
from workshop.lesson.playing import play
from workshop.lesson.room import Room
from workshop.model.classes import SchoolClass, Student
from workshop.model.lesson import Lesson, Player
from workshop.rules.refusal import Refused
from workshop.web import edits, replies, visitor
from workshop.web.contexts import Context
from workshop.web.services import services

routes = Blueprint("attendance", __name__, url_prefix="/lesson/<code>/attendance")


def seat(room: Room, player: Player) -> None:
    """Deals a newly seated latecomer in at once, if their paper table allows it."""
    if player.table and play.may_deal_in(room, room.table_of(player)):
        play.deal_in(room, player)


@dataclass(frozen=True, kw_only=True)
class AttendancePage(Context):
    lesson: Lesson
    school_class: SchoolClass | None
    attended: set[StudentId]
    joined: list[Student]
    corrections: int


@routes.get("")
def page(code: str) -> Response:
    room = services().lessons.room(code)
    students = attendance.class_of(room).students
    return replies.page(
        "console/roll.html",
        AttendancePage(
            lesson=room.lesson,
            school_class=room.school_class(),
            attended=attendance.attended(room),
            joined=[student for student in students if attendance.player_of(room, student)],
            corrections=attendance.corrections(room),
        ),
        title=WORDS[replies.language()]("roll.title"),
    )


@routes.post("")
def mark_attendance(code: str) -> Response:
    room = services().lessons.room(code)
    attendance.mark(
        room,
        edits.merged(
            lambda form: set(map(StudentId, form.getlist("present", int))), attendance.attended(room)
        ),
    )
    return replies.message(WORDS[replies.language()]("roll.saved"))


@routes.post("/number")
def correct_number(code: str) -> Response:
    room = services().lessons.room(code)
    typed, meant = (attendance.find(room, visitor.field(name)) for name in ("typed", "meant"))
    # A swap that is sent twice would undo itself.
    if visitor.field("corrections", int | None) not in (None, attendance.corrections(room)):
        raise Refused("roll.corrected_meanwhile")
    swapped = attendance.correct_number(room, typed, meant, bool(visitor.field("one_student")))
    said = "roll.swapped" if swapped else "roll.corrected"
    return replies.message(WORDS[replies.language()](said, typed=typed.number, meant=meant.number))


@routes.post("/seat")
def seat_students(code: str) -> Response:
    """Seats one student, or with no `student`, all who are absent."""
    room, id = services().lessons.room(code), visitor.field("student", StudentId | None)
    students = attendance.absent(room) if id is None else [attendance.class_of(room).student(id)]
    with room.changing():
        for student in students:
            seat(room, attendance.seat(room, student))
    return replies.done()


@routes.post("/mend")
def mend(code: str) -> Response:
    room = services().lessons.room(code)
    with room.changing():
        attendance.clear_the_absent(room)
        mending.even_out(room)
    return replies.done()
