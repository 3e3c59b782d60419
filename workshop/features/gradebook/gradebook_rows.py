"""A gradebook as lines of cells, alike on the screen and in the spreadsheets."""

from collections.abc import Iterator
from typing import NamedTuple

from workshop.features.gradebook.gradebook import ROUNDS, Gradebook, Mark, TaughtLesson
from workshop.features.gradebook.grades import Grade, grades
from workshop.language import Words
from workshop.model.grading import PARTS, Part
from workshop.model.questionnaire import Answer, Question

Value = str | int | None


class GradebookColumn(NamedTuple):
    heading: str
    cells: list[Value]  # by student, in the class's order


def figures(book: Gradebook, taught: TaughtLesson, words: Words) -> list[GradebookColumn]:
    marks = _marks(book, taught)
    columns = [
        GradebookColumn(
            words("gradebook.attendance"), [words(f"gradebook.status.{m.attendance}") for m in marks]
        )
    ]
    for measure in taught.measures:
        columns.append(GradebookColumn(words(measure), [mark.counts.get(measure) for mark in marks]))
    for round in ROUNDS:
        if n := len(taught.checks(round)):
            columns.append(
                GradebookColumn(words(f"gradebook.check.{round}", n=n), [mark.right(round) for mark in marks])
            )
            tried: list[Value] = [mark.tried(round) for mark in marks]
            if set(tried) - {None, n}:  # or a 0 for one answer would look like a 0 for all
                columns.append(GradebookColumn(words(f"gradebook.tried.{round}"), tried))
        scores = [taught.sheet(student).tests.get(round) for student in book.school_class.students]
        for out_of in sorted({score.out_of for score in scores if score}):
            typed: list[Value] = [s.right if s and s.out_of == out_of else None for s in scores]
            columns.append(GradebookColumn(words(f"gradebook.typed.{round}", n=out_of), typed))
    return columns


def _grade_columns(book: Gradebook, words: Words) -> list[GradebookColumn]:
    found, weights = grades(book), book.school_class.weights
    parts = (
        GradebookColumn(
            f"{words(f'grades.part.{part}')} {weights.of(part)}%", [row.parts[part] for row in found.rows]
        )
        for part in PARTS
    )
    return [
        GradebookColumn(words("grades.grade"), [row.final for row in found.rows]),
        *parts,
        GradebookColumn(
            words("grades.flags"), [_remarks(row, found.unassessed, words) for row in found.rows]
        ),
    ]


def _remarks(grade: Grade, unassessed: list[Part], words: Words) -> str | None:
    if grade.overruled is not None:
        return words("grades.is_overruled")
    said = [flag.said(words) for flag in grade.flags]
    said += [words("grades.lacking", part=words(f"grades.part.{part}")) for part in grade.lacking]
    return words.join(said + [words(f"grades.unassessed.{part}") for part in unassessed]) or None


def opinions(book: Gradebook, taught: TaughtLesson, words: Words) -> list[GradebookColumn]:
    """Returns a column for each question whose answers are neither right nor wrong."""
    said = [
        {q.id: _cell(q, answer, words) for q, answer in mark.answers if answer.round == "after"}
        for mark in _marks(book, taught)
    ]
    return [GradebookColumn(words.of(q.prompt), [each.get(q.id) for each in said]) for q in taught.opinions]


def _marks(book: Gradebook, taught: TaughtLesson) -> list[Mark]:
    return [taught.mark(student) for student in book.school_class.students]


def _cell(question: Question, answer: Answer, words: Words) -> Value:
    if question.kind == "scale" and answer.choice is not None:
        return answer.choice + 1  # "4 / 5" would open as a date
    return question.said(answer, words)


def _who(words: Words) -> list[Value]:
    return [words("exports.column.class"), words("exports.column.number"), words("gradebook.student")]


def by_student(book: Gradebook, words: Words, between: str = " ") -> Iterator[list[Value]]:
    columns = [
        GradebookColumn(between.join((taught.day, taught.name, column.heading)), column.cells)
        for taught in book.lessons
        for column in figures(book, taught, words) + opinions(book, taught, words)
    ]
    attended = GradebookColumn(
        words("gradebook.attended"), [book.attended(each) for each in book.school_class.students]
    )
    return _lines(book, words, [attended, *columns, *_grade_columns(book, words)])


def only_grades(book: Gradebook, words: Words) -> Iterator[list[Value]]:
    return _lines(book, words, _grade_columns(book, words))


def _lines(book: Gradebook, words: Words, columns: list[GradebookColumn]) -> Iterator[list[Value]]:
    yield [*_who(words), *(column.heading for column in columns)]
    for index, student in enumerate(book.school_class.students):
        cells = (column.cells[index] for column in columns)
        yield [book.school_class.name, student.number, student.name, *cells]


def by_answer(book: Gradebook, words: Words) -> Iterator[list[Value]]:
    about = (words(f"gradebook.{column}") for column in ("lesson", "when", "question", "answer", "is_right"))
    yield [*_who(words), words("exports.column.date"), *about]
    for student in book.school_class.students:
        for taught in book.lessons:
            for question, answer in taught.mark(student).answers:
                yield [
                    *(book.school_class.name, student.number, student.name, taught.day, taught.name),
                    words(
                        f"questions.round.{answer.round}" if question.checks else "questions.round.opinion"
                    ),
                    words.of(question.prompt),
                    _cell(question, answer, words),
                    int(answer.choice == question.right) if question.checks else None,
                ]
