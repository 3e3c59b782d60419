"""Taking a student out of what is stored, in the file and in a backup alike."""

from msgspec.structs import replace

from workshop.lesson import questions
from workshop.lesson.classes import SchoolClass
from workshop.lesson.model import Lesson


def from_lesson(lesson: Lesson, student: int) -> None:
    """Their seat's moves stay, as nobody's, since the others' games rest on them."""
    lesson.plan.pop(student, None)
    lesson.roll.pop(student, None)
    own = {player.id for player in lesson.players.values() if player.student == student}
    for player in [p for p in lesson.players.values() if p.id in own or p.claims in own]:
        del lesson.players[player.id]
        questions.forget(lesson, player.id)
        lesson.spellings.pop(player.full_name or "", None)
        for table in lesson.tables.values():
            table.praise = [said for said in table.praise if said.player != player.id]
            table.ready.pop(player.id, None)
            for lineup in table.lineups:
                lineup.seen.pop(player.id, None)
                lineup.holders = [[id for id in ids if id != player.id] for ids in lineup.holders]
                lineup.spells = [
                    replace(
                        spell,
                        people=tuple(tuple(id for id in ids if id != player.id) for ids in spell.people),
                    )
                    for spell in lineup.spells
                ]


def from_class(school_class: SchoolClass, student: int) -> SchoolClass:
    return replace(
        school_class,
        students=tuple(each for each in school_class.students if each.id != student),
        crews=tuple(
            replace(crew, members=tuple(id for id in crew.members if id != student))
            for crew in school_class.crews
        ),
    )
