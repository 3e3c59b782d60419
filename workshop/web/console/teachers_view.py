"""A lesson's tables and crews as the console shows them: students by number and full name."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import asdict, replace

from workshop.box import scene
from workshop.ids import CrewId, PlayerId, StudentId
from workshop.lesson.outcomes import ceremony, credit
from workshop.lesson.players import attendance, learning, mending
from workshop.lesson.playing import class_crews
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.classes import SchoolClass, Student
from workshop.model.lesson import Player
from workshop.web.contexts import Context
from workshop.web.live import scenes

CREWS_OFFERED = 200


class CrewOffer(NamedTuple):
    id: CrewId
    game: str
    name: str
    unlocked: int
    numbers: tuple[int, ...]  # of its members in this class


class ListedPerson(scene.Person, frozen=True):
    nickname: str | None = None  # where the room sees nicknames


def person(room: Room, player: Player) -> scene.Person:
    """Returns a player as the teacher sees them: a student by number and full name."""
    shown = scenes.person(room, player)
    if player.student is None:
        return shown
    nickname = player.name if room.lesson.settings.shown_names == "nickname" else None
    return replace(ListedPerson(**asdict(shown), nickname=nickname), name=names.on_the_list(player))


def in_full(room: Room, scene: scene.TableScene) -> scene.TableScene:
    """Returns a table's scene as the teacher sees it, with students' full names."""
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


class Marks(NamedTuple):
    """What a table's card shows beside its players' names."""

    scores: tuple[int, ...]  # by seat, where each has its own
    ahead: tuple[int, ...]  # the seats that won, or else those that lead
    awaited: tuple[int, ...]
    speaker: PlayerId | None  # whose turn it is to praise the winner
    learnt: tuple[PlayerId, ...]  # who has finished the tutorial, while it is on offer


def marks(room: Room, shown: scene.TableScene, learners: learning.Progress | None) -> Marks:
    result, table = shown.result, room.lesson.tables[shown.seating.number]
    scores = result.scores if result and not (result.team or shown.seating.campaign) else ()
    leaders = tuple(seat for seat, score in enumerate(scores) if score and score == max(scores))
    speakers = ceremony.speakers(room, table) if room.lesson.clock.stage == "ceremony" else []
    return Marks(
        scores,
        result.winners if leaders and result and result.winners else leaders,
        shown.awaited,
        speakers[0].id if speakers else None,
        tuple(each.id for each in learners.finished if each.table == table.number) if learners else (),
    )


def crews_on_offer(room: Room) -> tuple[CrewOffer, ...]:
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


@dataclass(frozen=True, kw_only=True)
class AttendancePanel(Context):
    """The context of console/attendance.html."""

    school_class: SchoolClass | None
    absent: list[Student]
    came: set[StudentId]
    needs_mending: bool


def attendance_panel(room: Room) -> AttendancePanel:
    lesson, school_class = room.lesson, room.school_class()
    waiting = [number for number in mending.too_small(room) if not room.live(lesson.tables[number])]
    return AttendancePanel(
        school_class=school_class,
        absent=attendance.absent(room),
        came=attendance.attended(room) if school_class else set(),
        needs_mending=bool(waiting) or any(player.away for player in lesson.players.values()),
    )
