"""Which questions a lesson has, and what each player answered."""

from workshop.lesson.model import Lesson
from workshop.lesson.questionnaire import Answer, Question


def answers_of(lesson: Lesson, player_id: int) -> list[tuple[Question, Answer]]:
    """In the questions' order. One that was asked twice is there twice, `before` and then `after`."""
    given = sorted(lesson.answers.get(player_id, ()), key=lambda answer: answer.round == "after")
    return [
        (question, answer)
        for question in lesson.questions or ()
        for answer in given
        if answer.question == question.id
    ]


def forget(lesson: Lesson, player_id: int) -> None:
    """Erases all that a player answered."""
    lesson.answers.pop(player_id, None)
