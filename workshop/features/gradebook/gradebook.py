"""What each student of a class did and answered in each lesson. See docs/reference/exports.md."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from workshop.box import Boxes
from workshop.ids import ClassId, PlayerId, StudentId
from workshop.lesson import class_cards
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes import standings
from workshop.lesson.room import Room
from workshop.model import questions, shipped
from workshop.model.classes import SchoolClass, Student
from workshop.model.grading import Marking, Sheet
from workshop.model.history import Attendance, History
from workshop.model.lesson import Lesson
from workshop.model.questionnaire import Answer, Question, Round
from workshop.rules.refusal import Refused
from workshop.storage.lessons import Listing
from workshop.storage.store import Store

ROUNDS: tuple[Round, ...] = ("before", "after")
PROPOSED, MERGED, REVIEWED = (f"deck.measure.{each}" for each in ("proposed", "merged", "reviewed"))


class Mark(Struct, frozen=True):
    """One student's attendance, counts and answers in one lesson."""

    attendance: Attendance = "absent"
    counts: dict[str, int] = {}  # by measure, without those that their games could not tell
    answers: Sequence[tuple[Question, Answer]] = ()

    def right(self, round: Round) -> int | None:
        """Counts the right answers in the pre-test or the post-test. None unless it was taken on a device."""
        checked = [a.choice == q.right for q, a in self.answers if q.checks and a.round == round]
        return sum(checked) if checked else None

    def tried(self, round: Round) -> int | None:
        """Counts the concept checks that the student answered in this round. None if there are none."""
        return sum(q.checks and a.round == round for q, a in self.answers) or None

    def answer_to(self, question: Question) -> Answer | None:
        return next((a for q, a in self.answers if q.id == question.id and a.round == "after"), None)


class TaughtLesson(Struct, frozen=True):
    """One lesson of a class."""

    code: str
    name: str
    day: str
    marks: dict[StudentId, Mark]  # of those who attended
    measures: tuple[str, ...]
    asked: dict[Round, list[Question]]  # those that anyone answered
    questions: list[Question]
    marking: Marking
    last_student: int | None = None  # those with higher ids had yet to transfer in
    has_pre_test: bool = True

    def mark(self, student: Student) -> Mark:
        is_new = self.last_student is not None and student.id > self.last_student
        return self.marks.get(student.id) or Mark("not_listed" if is_new else "absent")

    def sheet(self, student: Student) -> Sheet:
        return self.marking.sheets.get(student.id) or Sheet()

    def made_up(self, student: Student) -> bool:
        """Whether they were absent, and the teacher has typed in work that they did afterwards."""
        sheet = self.sheet(student)
        return self.mark(student).attendance == "absent" and bool("after" in sheet.tests or sheet.written)

    @property
    def has_post_test(self) -> bool:
        on_paper = any("after" in sheet.tests for sheet in self.marking.sheets.values())
        return on_paper or bool(self.checks("after"))

    @property
    def written(self) -> list[Question]:
        """Returns the written questions that anyone answered, on a device or on paper."""
        on_paper = {id for sheet in self.marking.sheets.values() for id in sheet.written}
        answered = on_paper | {question.id for question in self.asked["after"]}
        return [each for each in self.questions if each.kind == "text" and each.id in answered]

    def checks(self, round: Round) -> list[Question]:
        return [question for question in self.asked[round] if question.checks]

    @property
    def opinions(self) -> list[Question]:
        return [question for question in self.asked["after"] if not question.checks]


class Gradebook(Struct, frozen=True):
    school_class: SchoolClass
    lessons: list[TaughtLesson]  # oldest first
    helping: frozenset[str] = frozenset()  # the measures that show a student helping others
    own: frozenset[str] = frozenset()  # and those of anything that she did herself

    def attended(self, student: Student) -> int:
        return sum(student.id in taught.marks for taught in self.lessons)

    def expected(self, student: Student) -> int:
        """Counts the lessons since the student came into the class."""
        return sum(taught.mark(student).attendance != "not_listed" for taught in self.lessons)


def gradebook(store: Store, boxes: Boxes, class_id: ClassId) -> Gradebook:
    if (school_class := store.school_class(class_id)) is None:
        raise Refused("classes.no_such_class")
    rooms = (Lessons(store, boxes).room(code) for code in codes_of(school_class, store.lessons()))
    book = collected(school_class, [taught_lesson(room.lesson, _counts(room)) for room in rooms])
    counted = [box.participation for box in boxes.values() if box.participation]
    return replace(
        book,
        helping=frozenset((REVIEWED, *(name for each in counted for name in each.helping))),
        own=frozenset((MERGED, *(name for each in counted for name in each.own))),
    )


def codes_of(school_class: SchoolClass, listings: Sequence[Listing]) -> list[str]:
    return [
        one.code for one in reversed(listings) if one.school_class == school_class.id and not one.rehearsal
    ]


def collected(school_class: SchoolClass, lessons: Sequence[TaughtLesson]) -> Gradebook:
    """Builds the gradebook in date order, leaving out lessons that are only prepared."""
    return Gradebook(school_class, sorted((one for one in lessons if one.marks), key=lambda one: one.day))


def taught_lesson(lesson: Lesson, counts: dict[PlayerId, Counter[str]]) -> TaughtLesson:
    """Builds one lesson's part of the gradebook. `counts` are by player."""
    history = History(lesson.history)
    held = lesson.clock.reached("play") or lesson.questionnaire.answers or lesson.deck.cards or history.marks
    marks = {
        id: _mark(lesson, attendance, history.players_of(id), counts)
        for id in sorted({*history.students.values(), *history.marks})
        if held and (attendance := history.attendance(id)) in ("present", "removed")
    }
    answered = {(q.id, answer.round) for mark in marks.values() for q, answer in mark.answers}
    return TaughtLesson(
        lesson.code,
        lesson.settings.name,
        lesson.played_on or lesson.created[:10],
        marks,
        tuple(dict.fromkeys(measure for mark in marks.values() for measure in mark.counts)),
        {round: [q for q in questions.of(lesson) if (q.id, round) in answered] for round in ROUNDS},
        questions.of(lesson),
        lesson.marking,
        history.last_student,
        _has_pre_test(lesson),
    )


def _has_pre_test(lesson: Lesson) -> bool:
    """False if it is a week of the course that asks only after play, and nobody took one anyway."""
    asks = [place for place, step in enumerate(lesson.plan.steps) if step.kind == "questions"]
    given = (answer for answers in lesson.questionnaire.answers.values() for answer in answers)
    return (
        not (asks and lesson.plan.id in shipped.course() and asks[0] > lesson.plan.play_place)
        or any(answer.round == "before" for answer in given)
        or any("before" in sheet.tests for sheet in lesson.marking.sheets.values())
    )


def _mark(
    lesson: Lesson, attendance: Attendance, players: list[PlayerId], counts: dict[PlayerId, Counter[str]]
) -> Mark:
    total: Counter[str] = Counter()
    for player in players:
        total.update(counts.get(player, {}))
    answers = {(q.id, a.round): (q, a) for id in players for q, a in questions.answers_of(lesson, id)}
    return Mark(attendance, dict(total), list(answers.values()))


def _counts(room: Room) -> dict[PlayerId, Counter[str]]:
    """Counts what each player did. Whoever had a seat in a game has each of its measures, if only as 0."""
    counts: dict[PlayerId, Counter[str]] = defaultdict(Counter)
    for table in room.lesson.tables.values():
        for lineup, result in zip(table.lineups, room.results(table), strict=True):
            game = standings.game_results(room, lineup, result)
            if (participation := room.boxes[game.game].participation) is None:
                continue
            mode = room.matches[lineup.match].mode
            for id in room.history.seats_held(lineup.match):
                counts[id].update(dict.fromkeys(participation.measures[mode], 0))
            for deed in participation.deeds(mode, [moment.happened for moment in game.moments]):
                for id in game.stretch_at(deed.step).people(deed.seat):
                    counts[id][deed.measure] += 1
    for id, made in _cards(room).items():
        counts[id].update(made)
    return counts


def _cards(room: Room) -> dict[PlayerId, Counter[str]]:
    """Counts each player's cards and reviews. One who had no device has no count, which is not 0."""
    cards = [card for card in room.lesson.deck.cards.values() if card.sent]
    counts: dict[PlayerId, Counter[str]] = defaultdict(lambda: Counter({PROPOSED: 0, MERGED: 0, REVIEWED: 0}))
    for player in room.lesson.players.values():
        if cards and not player.naming.typed_in:
            counts[player.id].update()
    for card in cards:
        for id in class_cards.counted(room.history, card.makers):
            counts[id].update({PROPOSED: 1, MERGED: int(card.state == "merged")})
    for review in room.lesson.deck.reviews:
        for id in class_cards.counted(room.history, review.by if review.counts else ()):
            counts[id][REVIEWED] += 1
    return counts
