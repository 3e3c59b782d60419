"""Taking a student out of what is stored, in the file and in a backup alike."""

from collections.abc import Collection

from msgspec.structs import replace

from workshop.ids import PlayerId, StudentId
from workshop.model import history, names
from workshop.model.classes import SchoolClass
from workshop.model.lesson import Lesson
from workshop.model.mentions import Mentions


def forget(lesson: Lesson, players: Collection[PlayerId], student: StudentId | None = None) -> None:
    """Takes players out of a lesson. Their moves stay as nobody's, since others' games rest on them."""
    for id in players:
        player = lesson.players.pop(id)
        lesson.questionnaire.answers.pop(id, None)
        if all(names.full(other) != names.full(player) for other in lesson.players.values()):
            lesson.spellings.pop(names.full(player), None)
    for player in lesson.players.values():
        player.notices.follows = None if player.notices.follows in players else player.notices.follows
    for table in lesson.tables.values():
        table.praise = [said for said in table.praise if said.player not in players]
        table.ready = {id: level for id, level in table.ready.items() if id not in players}
    lesson.admission.requests = [each for each in lesson.admission.requests if each.player not in players]
    lesson.deck.forget(players)
    lesson.history = history.without(lesson.history, players, student)


def from_lesson(lesson: Lesson, student: StudentId) -> None:
    known_as = (names.full(lesson.players[id]) for id in players_of(lesson, student))
    lesson.deck.erase_names(Mentions(known_as))
    lesson.group_tables.pop(student, None)
    lesson.marking.sheets.pop(student, None)
    lesson.admission.requests = [each for each in lesson.admission.requests if each.student != student]
    forget(lesson, players_of(lesson, student), student)


def players_of(lesson: Lesson, student: StudentId) -> set[PlayerId]:
    return {player.id for player in lesson.players.values() if player.student == student}


def from_class(school_class: SchoolClass, student: StudentId) -> SchoolClass:
    return replace(
        school_class,
        students=tuple(each for each in school_class.students if each.id != student),
        overruled=tuple((id, grade) for id, grade in school_class.overruled if id != student),
        pictures=tuple((id, name) for id, name in school_class.pictures if id != student),
        mentioned=tuple(id for id in school_class.mentioned if id != student),
        crews=tuple(
            replace(crew, members=tuple(id for id in crew.members if id != student))
            for crew in school_class.crews
        ),
    )
