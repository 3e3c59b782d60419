"""A class's students in a lesson: joining by number, who is absent, and the teacher's corrections."""

from collections.abc import Collection

from workshop.ids import PlayerId, StudentId, TableNumber
from workshop.lesson.players import groups, people, player_list, tables
from workshop.lesson.room import Room
from workshop.model import names, typed
from workshop.model.classes import SchoolClass, Student
from workshop.model.history import ClassListed, Marked, Merged, Renumbered
from workshop.model.lesson import Player, Request, Table
from workshop.rules.refusal import Refused


def class_of(room: Room) -> SchoolClass:
    if (school_class := room.school_class()) is None:
        raise Refused("classes.no_such_class")
    return school_class


def find(room: Room, number: str) -> Student:
    """Finds a student by their number as it was typed."""
    wanted = typed.whole_number(number)
    if wanted is None:
        raise Refused("attendance.type_a_number")
    if (student := class_of(room).numbered(wanted)) is None:
        raise Refused("attendance.no_such_number", n=wanted)
    return student


def player_of(room: Room, student: Student) -> Player | None:
    """Returns a student's player, if any. One who withdrew under this number does not count."""
    return next((room.lesson.players[id] for id in reversed(room.history.players_of(student.id))), None)


def opened_by(room: Room, student: StudentId, device: str) -> PlayerId | None:
    """Returns the player that a number stands for now.

    A device finds one that it gave back, if nobody took it.
    """
    own = (p.id for p in room.players_on(device) if p.student == student and p.id not in room.history.merged)
    return next(reversed(room.history.players_of(student)), None) or next(own, None)


def request_for(
    room: Room, student: Student, device: str, table: TableNumber | None = None, nickname: str = ""
) -> Request:
    nickname = typed.line(nickname) if nickname.strip() else ""
    return Request(device, opened_by(room, student.id, device), student.id, nickname, table)


def absent(room: Room) -> list[Student]:
    """Returns the students who are not in the room, or are not back since a break."""
    school_class = room.school_class()
    players = room.lesson.players.values()
    here = {p.student for p in players if p.status == "here" and (p.device or p.naming.typed_in)}
    return [student for student in school_class.students if student.id not in here] if school_class else []


def seat(room: Room, student: Student, table: Table | None = None) -> Player:
    """Seats a student who has no device: at this table, or else with their group."""
    with room.changing():
        player = player_of(room, student) or player_list.add(room, "", student.id)
        if player.status != "here":
            player.device = None
        player.naming.typed_in |= player.device is None
        people.note_arrival(room, player)
        if table:
            tables.send(room, player, table)
        elif player.table is None and not groups.seat(room, [player]):
            tables.find_place(room, [player])
    return player


def listed(room: Room, text: str) -> list[Student]:
    """Finds the students whose numbers or names the teacher typed."""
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
    """Frees the seats of those who are not back since a break. They did attend, and may still come late."""
    with room.changing() as lesson:
        for player in lesson.players.values():
            if player.away:
                tables.move(room, player, None)
                player.status = "left"


def attended(room: Room) -> set[StudentId]:
    students = class_of(room).students
    return {each.id for each in students if room.history.attendance(each.id) in ("present", "removed")}


def mark(room: Room, present: Collection[StudentId]) -> None:
    """Records the teacher's attendance marks for each student whose mark has changed."""
    school_class, before = class_of(room), attended(room)
    with room.changing() as lesson:
        if room.history.last_student is None:
            lesson.history.append(ClassListed(school_class.last_id))
        changed = [each.id for each in school_class.students if (each.id in present) != (each.id in before)]
        lesson.history += [Marked(id, id in present) for id in changed]


def corrections(room: Room) -> int:
    """Counts the numbers that have been corrected."""
    return sum(isinstance(entry, Renumbered | Merged) for entry in room.lesson.history)


def correct_number(room: Room, typed: Student, meant: Student, one_student: bool = False) -> bool:
    """Corrects a mistyped number, so that the seat, moves and answers go to the student who made them.

    If both have joined, they swap, unless `one_student` joined under both numbers. Returns whether they did.
    """
    wrong, other = player_of(room, typed), player_of(room, meant)
    if wrong is None:
        raise Refused("roll.not_joined", n=typed.number)
    if other and other is not wrong and (one_student or other.notices.follows == wrong.id):
        _merge(room, wrong, other)
        return False
    with room.changing() as lesson:
        for player, student in ((wrong, meant), (other, typed)):
            if player:
                player.enrol(student)
                lesson.history.append(Renumbered(player.id, student.id))
        names.settle(lesson)
        groups.send_to_theirs(room, [player for player in (wrong, other) if player])
    return other not in (None, wrong)


def settle_follower(room: Room, player: Player, same: bool) -> None:
    """Notes whether a student is the `same` who had just left their device under another number."""
    with room.changing() as lesson:
        earlier, player.notices.follows = lesson.find_player(player.notices.follows), None
        if same and earlier:
            _merge(room, earlier, player)


def _merge(room: Room, earlier: Player, player: Player) -> None:
    with room.changing() as lesson:
        people.leave(room, earlier)
        player.notices.follows = None
        lesson.history.append(Merged(earlier.id, player.id))
        if listed := player.enrolment:
            earlier.enrol(Student(listed.student, listed.number, listed.full_name))
        answers = [
            *lesson.questionnaire.answers.pop(earlier.id, ()),
            *lesson.questionnaire.answers.get(player.id, ()),
        ]
        if answers:
            lesson.questionnaire.answers[player.id] = list(
                {(a.question, a.round): a for a in answers}.values()
            )
        names.settle(lesson)
