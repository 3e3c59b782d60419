"""What each student of a class did and answered in each lesson. docs/exports.md says what is counted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from workshop.box import Boxes
from workshop.lesson import questions, roll, spells
from workshop.lesson.classes import SchoolClass, Student
from workshop.lesson.lessons import Lessons
from workshop.lesson.model import Lesson, Player
from workshop.lesson.questionnaire import Answer, Question, Round
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused
from workshop.storage.lessons import Listing
from workshop.storage.store import Store

Attendance = Literal["present", "absent", "removed"]
ROUNDS: tuple[Round, ...] = ("before", "after")


class Mark(Struct, frozen=True):
    """One student in one lesson."""

    attendance: Attendance = "absent"
    counts: dict[str, int] = {}  # by measure, without those that their games could not tell
    answers: Sequence[tuple[Question, Answer]] = ()

    def right(self, round: Round) -> int | None:
        """In the concept check, if they took it."""
        checked = [a.choice == q.right for q, a in self.answers if q.checks and a.round == round]
        return sum(checked) if checked else None

    def tried(self, round: Round) -> int | None:
        """How many of its questions they answered."""
        return sum(q.checks and a.round == round for q, a in self.answers) or None


class Sitting(Struct, frozen=True):
    """One lesson of a class."""

    code: str
    name: str
    day: str
    marks: dict[int, Mark]  # by student
    measures: tuple[str, ...]
    asked: dict[Round, list[Question]]  # those that anyone answered

    def mark(self, student: Student) -> Mark:
        return self.marks.get(student.id, Mark())

    def checks(self, round: Round) -> list[Question]:
        return [question for question in self.asked[round] if question.checks]

    @property
    def opinions(self) -> list[Question]:
        return [question for question in self.asked["after"] if not question.checks]


class Gradebook(Struct, frozen=True):
    school_class: SchoolClass
    sittings: list[Sitting]  # oldest first

    def attended(self, student: Student) -> int:
        return sum(sitting.mark(student).attendance != "absent" for sitting in self.sittings)


def gradebook(store: Store, boxes: Boxes, class_id: int) -> Gradebook:
    if (school_class := store.school_class(class_id)) is None:
        raise Refused("classes.no_such_class")
    rooms = (Lessons(store, boxes).room(code) for code in codes_of(school_class, store.lessons()))
    return collected(school_class, [sitting(room.lesson, _counts(room)) for room in rooms])


def codes_of(school_class: SchoolClass, listings: Sequence[Listing]) -> list[str]:
    return [
        one.code for one in reversed(listings) if one.school_class == school_class.id and not one.rehearsal
    ]


def collected(school_class: SchoolClass, sittings: Sequence[Sitting]) -> Gradebook:
    """A lesson that is only prepared makes nobody absent."""
    return Gradebook(school_class, sorted((one for one in sittings if one.marks), key=lambda one: one.day))


def sitting(lesson: Lesson, counts: dict[int, Counter[str]]) -> Sitting:
    """`counts` are by player."""
    players: dict[int, list[Player]] = defaultdict(list)
    for player in lesson.players.values():
        if player.student is not None and player.claims is None:
            players[player.student].append(player)
    held = lesson.clock.reached("play") or lesson.answers or lesson.roll
    marks = {id: _mark(lesson, players[id], counts) for id in sorted(roll.attended(lesson)) if held}
    answered = {(q.id, answer.round) for mark in marks.values() for q, answer in mark.answers}
    return Sitting(
        lesson.code,
        lesson.settings.name,
        lesson.played_on or lesson.created[:10],
        marks,
        tuple(dict.fromkeys(measure for mark in marks.values() for measure in mark.counts)),
        {round: [q for q in questions.of(lesson) if (q.id, round) in answered] for round in ROUNDS},
    )


def _mark(lesson: Lesson, players: list[Player], counts: dict[int, Counter[str]]) -> Mark:
    total: Counter[str] = Counter()
    for player in players:
        total.update(counts.get(player.id, {}))
    answers = {(q.id, a.round): (q, a) for p in players for q, a in questions.answers_of(lesson, p.id)}
    attendance: Attendance = "removed" if players and not any(one.allowed for one in players) else "present"
    return Mark(attendance, dict(total), list(answers.values()))


def _counts(room: Room) -> dict[int, Counter[str]]:
    """By player. Whoever had a seat in a game has each of its measures, if only as 0."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for lineup in (lineup for table in room.lesson.tables.values() for lineup in table.lineups):
        match = room.matches[lineup.match]
        if (participation := room.boxes[match.game].participation) is None:
            continue
        seatings = (lineup.holders, *(spell.people for spell in lineup.spells))
        for id in {id for seats in seatings for ids in seats for id in ids}:
            counts[id].update(dict.fromkeys(participation.measures[match.mode], 0))
        for deed in participation.deeds(match.mode, [step.happened for step in match.steps]):
            for id in spells.people_at(lineup, match.steps[deed.step], deed.seat):
                counts[id][deed.measure] += 1
    return counts
