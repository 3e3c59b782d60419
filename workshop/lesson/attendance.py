"""A class's students in a lesson: joining by number, and who is absent."""

from workshop.lesson import groups, names, people, player_list, tables, typed
from workshop.lesson.classes import SchoolClass, Student
from workshop.lesson.model import Lesson, Player, Table
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused


def class_of(room: Room) -> SchoolClass:
    if (school_class := room.school_class()) is None:
        raise Refused("classes.no_such_class")
    return school_class


def find(room: Room, number: str) -> Student:
    """By the number as it was typed."""
    wanted = typed.whole_number(number)
    if wanted is None:
        raise Refused("attendance.type_a_number")
    if (student := class_of(room).numbered(wanted)) is None:
        raise Refused("attendance.no_such_number", n=wanted)
    return student


def player_of(lesson: Lesson, student: Student) -> Player | None:
    return next((player for player in lesson.players.values() if player.student == student.id), None)


def in_use(room: Room, student: Student, device: str) -> bool:
    """Whether another device has their seat. One that left before it played anything has none."""
    player = player_of(room.lesson, student)
    if player is None or player.device in (None, device):
        return False
    return player.status == "here" or (player.status == "left" and player.id in room.lesson.holders())


def _enter(room: Room, student: Student) -> Player:
    """As one who has yet to be let in."""
    player = player_list.add(room, "")
    player.student, player.number, player.full_name = student.id, student.number, student.name
    player.status = "left"
    return player


def join(
    room: Room,
    student: Student,
    device: str,
    table: int | None = None,
    another: bool = False,
    nickname: str = "",
) -> Player:
    """A student is one player on whatever device. The teacher decides on a seat that is in use."""
    people.check_open(room)
    own = [player for player in room.players_on(device) if player.claims is None]
    present = [player for player in own if player.present and (player.student == student.id or not another)]
    if present:
        return present[0]
    player = player_of(room.lesson, student)
    if player is None and room.lesson.locked:
        raise Refused("people.locked")
    nickname = typed.line(nickname) if nickname.strip() else ""
    barred = not all(each.allowed for each in own)
    with room.changing() as lesson:
        if player and (in_use(room, student, device) or (barred and player.status == "here")):
            player = people.claim(room, player, device)
        else:
            player = player or _enter(room, student)
            if nickname and not player.renamed:
                player.nickname = nickname
            if barred or not player.allowed:
                people.ask_to_come_back(room, player, device)
            else:
                beside = next((each.table for each in own if each.table), None)
                people.move_to(room, player, device, table or beside)
        names.settle(lesson)
    return player


def absent(room: Room) -> list[Student]:
    """Those who are not in the room, or have not typed their number since the lesson was continued."""
    school_class = room.school_class()
    here = {p.student for p in room.lesson.players.values() if p.status == "here" and not p.away}
    return [student for student in school_class.students if student.id not in here] if school_class else []


def seat(room: Room, student: Student, table: Table | None = None) -> Player:
    """The teacher seats a student who has no device: at this table, or else with their group."""
    with room.changing() as lesson:
        player = player_of(lesson, student) or _enter(room, student)
        if player.status != "here":
            player.status, player.device = "here", None
        player.typed_in |= player.device is None
        if table:
            tables.send(room, player, table)
        elif player.table is None and not groups.seat(room, player):
            tables.find_place(room, player)
        names.settle(lesson)
    return player


def listed(room: Room, text: str) -> list[Student]:
    """The students whose numbers or names the teacher typed."""
    found, students = [], class_of(room).students
    for part in typed.names(text) or [text]:
        words = part.split()
        if words and all(typed.whole_number(word) is not None for word in words):
            found += [find(room, word) for word in words]
            continue
        namesakes = [student for student in students if names.alike(student.name, part)]
        if len(namesakes) != 1:
            raise Refused(
                "attendance.namesakes" if namesakes else "attendance.not_listed", name=typed.line(part, 200)
            )
        found += namesakes
    return found


def clear_the_absent(room: Room) -> None:
    """Frees the seats of those who have not come back. They may still come late."""
    with room.changing() as lesson:
        for player in lesson.players.values():
            if player.away:
                people.leave(room, player)
