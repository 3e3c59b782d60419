"""A class in a lesson's console: its students by number and full name, and who is absent."""

from typing import Any, NamedTuple

from flask import Blueprint, Response
from msgspec.structs import asdict, replace

from workshop.language import WORDS
from workshop.lesson.outcomes import credit
from workshop.lesson.players import attendance, mending
from workshop.lesson.playing import class_crews, play
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.lesson import Player
from workshop.web import edits, replies, visitor
from workshop.web.live import scenes
from workshop.web.services import services

CREWS_OFFERED = 200

routes = Blueprint("attendance", __name__, url_prefix="/lesson/<code>/attendance")


class CrewOffer(NamedTuple):
    id: int
    game: str
    name: str
    unlocked: int
    numbers: tuple[int, ...]  # of its members in this class


class ListedPerson(scenes.Person, frozen=True):
    nickname: str | None = None  # where the room sees nicknames


def person(room: Room, player: Player) -> scenes.Person:
    """As the teacher sees them."""
    shown = scenes.person(room, player)
    if player.student is None:
        return shown
    nickname = player.name if room.lesson.settings.shown_names == "nickname" else None
    return replace(ListedPerson(**asdict(shown), nickname=nickname), name=names.on_the_list(player))


def in_full(room: Room, scene: scenes.TableScene) -> scenes.TableScene:
    """A table as the teacher sees it."""
    lesson, seating = room.lesson, scene.seating
    if lesson.settings.school_class is None:
        return scene
    table = lesson.tables[seating.number]
    match = room.latest(table)
    seats = range(match.seats if match else 0)
    full = tuple(
        credit.name_of(room, credit.shown_in(room, table, match, n), n, True) for n in seats if match
    )
    seating = replace(
        seating,
        people=tuple(person(room, player) for player in room.members(table)),
        seats=tuple(replace(seat, name=name) for seat, name in zip(seating.seats, full, strict=True)),
        names=full,
        rematch=scenes.next_game(room, table, names.full),
        of_a_class=True,
    )
    return replace(scene, seating=seating)


def _crews(room: Room) -> tuple[CrewOffer, ...]:
    if room.lesson.rehearsal:
        return ()
    members = {}
    if school_class := room.school_class():
        number = {student.id: student.number for student in school_class.students}
        members = {
            each.crew: tuple(sorted(number[id] for id in each.members if id in number))
            for each in school_class.crews
        }
    return tuple(
        CrewOffer(crew.id, crew.game, crew.name, crew.unlocked, members.get(crew.id, ()))
        for crew in class_crews.on_offer(room, CREWS_OFFERED)
    )


def context(room: Room) -> dict[str, Any]:
    lesson, school_class = room.lesson, room.school_class()
    waiting = [number for number in mending.too_small(room) if not room.live(lesson.tables[number])]
    return {
        "crews": _crews(room),
        "school_class": school_class,
        "class_url": f"/console/classes/{lesson.settings.school_class}",
        "absent": attendance.absent(room),
        "came": attendance.attended(room) if school_class else set(),
        "needs_mending": bool(waiting) or any(player.away for player in lesson.players.values()),
    }


def seat(room: Room, player: Player) -> None:
    """A latecomer at a paper table is dealt in at once."""
    if player.table and play.may_deal_in(room, room.table_of(player)):
        play.deal_in(room, player)


@routes.get("")
def page(code: str) -> Response:
    room = services().lessons.room(code)
    students = attendance.class_of(room).students
    return replies.page(
        "console/roll.html",
        title=WORDS[replies.language()]("roll.title"),
        lesson=room.lesson,
        school_class=room.school_class(),
        attended=attendance.attended(room),
        joined=[student for student in students if attendance.player_of(room, student)],
    )


@routes.post("")
def take_roll(code: str) -> Response:
    room = services().lessons.room(code)
    attendance.mark(
        room, edits.merged(lambda form: set(form.getlist("present", int)), attendance.attended(room))
    )
    return replies.message(WORDS[replies.language()]("roll.saved"))


@routes.post("/number")
def correct_number(code: str) -> Response:
    room = services().lessons.room(code)
    typed, meant = (attendance.find(room, visitor.field(name)) for name in ("typed", "meant"))
    attendance.correct_number(room, typed, meant, bool(visitor.field("one_student")))
    return replies.done()


@routes.post("/seat")
def seat_students(code: str) -> Response:
    """One, or with no `student`, all who are not here."""
    room, id = services().lessons.room(code), visitor.field("student", int | None)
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
