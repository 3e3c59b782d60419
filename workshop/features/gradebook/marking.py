"""Saving the teacher's marks. Each takes an `Edit`, so that a stale page cannot undo a newer mark."""

from collections.abc import Callable

from msgspec.structs import replace

from workshop.features.gradebook.gradebook import taught_lesson
from workshop.ids import StudentId
from workshop.model import questions, typed
from workshop.model.classes import SchoolClass
from workshop.model.grading import FULL_MARKS, POINTS, Score, Sheet, Weights
from workshop.model.lesson import Lesson
from workshop.model.questionnaire import Round
from workshop.rules.refusal import Refused

Edit = Callable[[int | None], str]  # from the number that is stored, to the one that is wanted, as typed
TOP_LEVEL = max(POINTS)
TAKING_PART = "taking-part"  # a column of the grid. The others are the rounds and the questions' ids.


def number(text: str, most: int) -> int | None:
    """Reads a typed mark from 0 to `most`. A blank is None."""
    if not text.strip():
        return None
    found = typed.whole_number(text)
    if found is None or found > most:
        raise Refused("grades.refused.number", most=most)
    return found


def mark_answer(lesson: Lesson, id: int, edit: Edit) -> None:
    """Sets a written answer's level.

    Changed words have another id, so a mark is always of the words that were read.
    """
    for given in lesson.questionnaire.answers.values():
        for place, answer in enumerate(given):
            if answer.id == id and answer.text:
                given[place] = replace(answer, level=number(edit(answer.level), TOP_LEVEL))
                return
    raise Refused("questions.refused.changed")


def type_in(lesson: Lesson, student: StudentId, column: str, edit: Edit) -> None:
    if not taught_lesson(lesson, {}).marks:
        raise Refused("grades.refused.not_taught")
    sheet = lesson.marking.sheets.get(student) or Sheet()
    written = {str(each.id): each.id for each in questions.of(lesson) if each.kind == "text"}
    if column in ("before", "after"):
        _type_a_test(lesson, sheet, "before" if column == "before" else "after", edit)
    elif column == TAKING_PART:
        sheet.taking_part = number(edit(sheet.taking_part), TOP_LEVEL)
    elif column not in written:
        raise Refused("questions.refused.no_such")
    elif (level := number(edit(sheet.written.get(written[column])), TOP_LEVEL)) is None:
        sheet.written.pop(written[column], None)
    else:
        sheet.written[written[column]] = level
    lesson.marking.sheets[student] = sheet
    lesson.questionnaire.questions = questions.of(lesson)  # a later version's standard ones may differ


def _type_a_test(lesson: Lesson, sheet: Sheet, round: Round, edit: Edit) -> None:
    out_of, now = sum(each.checks for each in questions.of(lesson)), sheet.tests.get(round)
    right = number(edit(now.right if now else None), out_of)
    if right is None:
        sheet.tests.pop(round, None)
    elif not out_of:
        raise Refused("questions.refused.no_such")
    else:
        sheet.tests[round] = Score(right, out_of)


def overruled(school_class: SchoolClass, student: StudentId, edit: Edit) -> SchoolClass:
    school_class.student(student)
    own = dict(school_class.overruled)
    if (grade := number(edit(own.pop(student, None)), FULL_MARKS)) is not None:
        own[student] = grade
    return replace(school_class, overruled=tuple(own.items()))


def weights(shares: tuple[int, ...]) -> Weights:
    if sum(shares) != FULL_MARKS:
        raise Refused("grades.refused.weights", n=sum(shares))
    return Weights(*shares)
