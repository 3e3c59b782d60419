"""What the console and the projector show of those who ask to be let in."""

from collections import defaultdict
from typing import Literal, NamedTuple

from workshop.ids import RequestId
from workshop.lesson.players import roll_call
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.lesson import Request


def tag(request: Request) -> int:
    """Returns a number that the device and the console both show, to tell apart two that want one seat."""
    return 100 + request.id % 900


class Asker(NamedTuple):
    id: RequestId
    tag: int
    name: str  # as the teacher knows them
    doubt: roll_call.Doubt | None
    may_be_renamed: bool
    is_new: bool
    number: int | None  # on the class list


def for_console(room: Room) -> list[Asker]:
    """Lists those who are waiting: doubts first, with rivals side by side."""
    lesson, found = room.lesson, []
    waiting = roll_call.waiting(room).values()
    school_class = room.school_class() if waiting else None
    students = {each.id: each for each in school_class.students} if school_class else {}
    for request, doubt in waiting:
        player = lesson.find_player(request.player)
        student = students.get(request.student) if request.student else None
        name = (
            f"{student.number}. {student.name}"
            if student
            else request.name or (player.name if player else "")
        )
        typed = student is None and (player is None or player.status == "removed")
        number = student.number if student else None
        asker = Asker(request.id, tag(request), name, doubt, typed, player is None, number)
        found.append(((doubt is None, number or 0, name), asker))
    return [asker for _, asker in sorted(found, key=lambda pair: pair[0])]


class Called(NamedTuple):
    """One seat at a roll call."""

    number: int | None
    name: str  # as the room may see it
    state: Literal["awaited", "asked", "twice", "back"]


def called(room: Room) -> list[Called]:
    """Lists everyone who had a seat, and every student who asks for one."""
    lesson, asked = room.lesson, defaultdict(list)
    for request, doubt in roll_call.waiting(room).values():
        asked[request.seat].append(doubt)

    def state(seat: object, is_back: bool) -> Literal["awaited", "asked", "twice", "back"]:
        if doubts := asked.get(seat):
            return "twice" if {"twice", "online", "apart"} & set(doubts) else "asked"
        return "back" if is_back else "awaited"

    players = [each for each in lesson.players.values() if each.status == "here" and not each.bot]
    found = [
        Called(
            each.number,
            each.name,
            state(
                Request("", each.id, each.student).seat, each.naming.typed_in or each.device in room.online
            ),
        )
        for each in players
    ]
    school_class, seated = room.school_class(), {each.student for each in players}
    for student in school_class.students if school_class else ():
        if student.id not in seated and (seat := Request("", student=student.id).seat) in asked:
            found.append(Called(student.number, "", state(seat, False)))
    return sorted(found, key=lambda each: (each.number or 0, names.plain(each.name)))
