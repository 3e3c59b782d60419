"""What the pages of grades and of marking are given."""

from dataclasses import dataclass
from typing import NamedTuple

from workshop.features.gradebook.gradebook import ROUNDS, Gradebook, TaughtLesson
from workshop.features.gradebook.grades import Grades, grades, suggested_level, written_level
from workshop.features.gradebook.marking import TAKING_PART, TOP_LEVEL
from workshop.language import Words
from workshop.model.classes import Student
from workshop.model.grading import PARTS, POINTS, Part
from workshop.model.questionnaire import Answer, Question, Round
from workshop.web.contexts import Context
from workshop.web.urls import urls


class Writing(NamedTuple):
    taught: TaughtLesson
    question: Question
    student: Student
    answer: Answer


def _writings(book: Gradebook) -> list[Writing]:
    """Lists the written answers by question, as they came in: seat order would show whose each is."""
    found = []
    for taught in (each for each in book.lessons if each.marking.counts):
        for question in taught.written:
            given = ((each, taught.mark(each).answer_to(question)) for each in book.school_class.students)
            own = [Writing(taught, question, student, answer) for student, answer in given if answer]
            found += sorted(own, key=lambda writing: writing.answer.id)
    return found


@dataclass(frozen=True, kw_only=True)
class GradebookFrame(Context):
    """The context of gradebook/frame.html and the rubric."""

    book: Gradebook
    parts: tuple[Part, ...]
    points: dict[int, int]
    writings: list[Writing]
    unmarked: int


def frame(book: Gradebook) -> GradebookFrame:
    writings = _writings(book)
    unmarked = sum(each.answer.level is None for each in writings)
    return GradebookFrame(book=book, parts=PARTS, points=POINTS, writings=writings, unmarked=unmarked)


@dataclass(frozen=True, kw_only=True)
class GradesPage(Context):
    grades: Grades
    highest_number: int


def grades_page(book: Gradebook) -> GradesPage:
    highest = max((student.number for student in book.school_class.students), default=0)
    return GradesPage(grades=grades(book), highest_number=highest)


class Cell(NamedTuple):
    url: str
    value: int | None
    hint: str = ""  # what stands while it is blank


class GridColumn(NamedTuple):
    heading: str
    most: int
    cells: list[Cell]  # by student


@dataclass(frozen=True, kw_only=True)
class GridPage(Context):
    taught: TaughtLesson
    columns: list[GridColumn]


def grid_page(book: Gradebook, taught: TaughtLesson, words: Words) -> GridPage:
    """Builds the grid for typing one lesson's marks, with columns in the worksheet's order."""

    def test(student: Student, round: Round) -> Cell:
        score, right = taught.sheet(student).tests.get(round), taught.mark(student).right(round)
        hint = "" if right is None else f"{right}/{len(taught.checks(round))}"
        return Cell(urls.type_mark(taught.code, student.id, round), score.right if score else None, hint)

    def written(student: Student, question: Question) -> Cell:
        level = written_level(taught, student, question)
        if answer := taught.mark(student).answer_to(question):
            return Cell(urls.mark_answer(taught.code, answer.id), level, words("grades.grid.unmarked"))
        return Cell(urls.type_mark(taught.code, student.id, question.id), level)

    def taking_part(student: Student) -> Cell:
        hint = str(suggested_level(book, taught.mark(student)) or "")
        url = urls.type_mark(taught.code, student.id, TAKING_PART)
        return Cell(url, taught.sheet(student).taking_part, hint)

    students, columns = book.school_class.students, []
    if checks := sum(question.checks for question in taught.questions):
        for round in ROUNDS if taught.has_pre_test else ROUNDS[1:]:
            heading = words(f"questions.round.{round}")
            columns.append(GridColumn(heading, checks, [test(each, round) for each in students]))
    for place, question in enumerate(taught.questions, 1):
        if question.kind == "text":
            heading = words("grades.grid.written", n=place)
            columns.append(GridColumn(heading, TOP_LEVEL, [written(each, question) for each in students]))
    columns.append(GridColumn(words("grades.part.taking_part"), TOP_LEVEL, list(map(taking_part, students))))
    return GridPage(taught=taught, columns=columns)
