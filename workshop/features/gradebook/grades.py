"""Each student's grade, its three parts, and what is missing from it.

What is missing is left out and flagged. Only the teacher gives a 0 for it.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from workshop.features.gradebook.gradebook import PROPOSED, Gradebook, Mark, TaughtLesson
from workshop.language import Words
from workshop.model.classes import Student
from workshop.model.grading import FULL_MARKS, PARTS, POINTS, Part, Score
from workshop.model.questionnaire import Question

Reason = Literal[
    "absent", "removed", "no_test", "unfinished_test", "unmarked", "no_answer", "no_moves", "made_up"
]
TURNS_NEEDED = {4: 90, 3: 75, 2: 50, 1: 0}  # by level, the least per cent of their turns that they took


class Flag(Struct, frozen=True):
    reason: Reason
    lesson: str  # its name
    code: str

    def said(self, words: Words) -> str:
        return words(f"grades.flag.{self.reason}", lesson=self.lesson)


class Grade(Struct, frozen=True):
    student: Student
    parts: dict[Part, int | None]
    worked_out: int | None
    overruled: int | None
    flags: list[Flag]
    lacking: list[Part]  # those that were assessed only before they came into the class
    share: int  # the per cent of the weights that it is made of

    @property
    def final(self) -> int | None:
        return self.worked_out if self.overruled is None else self.overruled


class Grades(Struct, frozen=True):
    rows: list[Grade]  # in number order
    post_test: TaughtLesson | None
    unassessed: list[Part]  # those that have a weight, and nothing from anyone yet


def grades(book: Gradebook) -> Grades:
    lessons = [taught for taught in book.lessons if taught.marking.counts]
    post_test = next((taught for taught in reversed(lessons) if taught.has_post_test), None)
    assessed = {
        "concepts": post_test is not None,
        "reflection": any(taught.written for taught in lessons),
        "taking_part": bool(lessons),
    }
    weighted = [part for part in PARTS if book.school_class.weights.of(part)]
    expected = [part for part in weighted if assessed[part]]
    rows = [_grade(book, lessons, post_test, expected, student) for student in book.school_class.students]
    return Grades(rows, post_test, [part for part in weighted if not assessed[part]])


def _grade(
    book: Gradebook,
    lessons: Sequence[TaughtLesson],
    post_test: TaughtLesson | None,
    expected: Sequence[Part],
    student: Student,
) -> Grade:
    found: dict[Part, list[int | Flag]] = {
        "concepts": list(_concepts(post_test, student)) if post_test else [],
        "reflection": [each for taught in lessons for each in _reflection(taught, student)],
        "taking_part": [each for taught in lessons for each in _taking_part(book, taught, student)],
    }
    parts = {part: _mean([(n, 1) for n in each if isinstance(n, int)]) for part, each in found.items()}
    weights = book.school_class.weights
    flags = [each for part in expected for each in found[part] if isinstance(each, Flag)]
    if parts["taking_part"] is not None:  # a lesson that was made up needs no level, if another has one
        flags = [flag for flag in flags if flag.reason != "made_up"]
    return Grade(
        student,
        parts,
        _mean([(points, weights.of(part)) for part, points in parts.items() if points is not None]),
        dict(book.school_class.overruled).get(student.id),
        list(dict.fromkeys(flags)),
        [part for part in expected if not found[part]],
        sum(weights.of(part) for part, points in parts.items() if points is not None),
    )


def _rounded(top: int, bottom: int) -> int:
    """Divides to the nearest whole number. A half goes up, as at school."""
    return (2 * top + bottom) // (2 * bottom)


def _mean(weighted: Sequence[tuple[int, int]]) -> int | None:
    total = sum(weight for _, weight in weighted)
    return _rounded(sum(points * weight for points, weight in weighted), total) if total else None


def _missing(taught: TaughtLesson, student: Student, reason: Reason) -> Iterator[Flag]:
    attendance = taught.mark(student).attendance
    if attendance == "present" or taught.made_up(student):
        yield Flag(reason, taught.name, taught.code)
    elif attendance != "not_listed":
        yield Flag(attendance, taught.name, taught.code)


def _concepts(taught: TaughtLesson, student: Student) -> Iterator[int | Flag]:
    score, mark = taught.sheet(student).tests.get("after"), taught.mark(student)
    if score is None and (right := mark.right("after")) is not None:
        score = Score(right, len(taught.checks("after")))
        if mark.tried("after") != score.out_of:
            yield Flag("unfinished_test", taught.name, taught.code)
    if score is None:
        yield from _missing(taught, student, "no_test")
    else:
        yield _rounded(FULL_MARKS * score.right, score.out_of)


def written_level(taught: TaughtLesson, student: Student, question: Question) -> int | None:
    answer = taught.mark(student).answer_to(question)
    return answer.level if answer else taught.sheet(student).written.get(question.id)


def _reflection(taught: TaughtLesson, student: Student) -> Iterator[int | Flag]:
    for question in taught.written:
        if (level := written_level(taught, student, question)) is not None:
            yield POINTS[level]
        elif taught.mark(student).answer_to(question):
            yield Flag("unmarked", taught.name, taught.code)
        else:
            yield from _missing(taught, student, "no_answer")


def suggested_level(book: Gradebook, mark: Mark) -> int | None:
    """Suggests a level for taking part, until the teacher gives her own.

    None if nothing that they did is on record.
    """
    if mark.attendance != "present" or not any(mark.counts.get(measure) for measure in book.own):
        return None
    taken, missed = (mark.counts.get(f"gradebook.{measure}", 0) for measure in ("turns", "timed_out"))
    level = max(level for level, least in TURNS_NEEDED.items() if 100 * taken >= least * (taken + missed))
    helped = [count for measure, count in mark.counts.items() if measure in book.helping]
    falls_short = (helped and not any(helped)) or mark.counts.get(PROPOSED) == 0
    return min(level, 3) if falls_short else level


def _taking_part(book: Gradebook, taught: TaughtLesson, student: Student) -> Iterator[int | Flag]:
    own = taught.sheet(student).taking_part
    level = suggested_level(book, taught.mark(student)) if own is None else own
    if level is None:
        yield from _missing(taught, student, "made_up" if taught.made_up(student) else "no_moves")
    else:
        yield POINTS[level]
