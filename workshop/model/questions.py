"""Which questions a lesson has, and what each player answered."""

import tomllib
from functools import cache

from msgspec import convert
from msgspec.structs import replace

from workshop.ids import PlayerId, QuestionId
from workshop.model.lesson import Lesson
from workshop.model.questionnaire import Answer, Question, Round
from workshop.rules.refusal import Refused
from workshop.templating import CONTENT


@cache
def standard(game: str) -> tuple[Question, ...]:
    """Loads the questions in the game's folder, if it has any."""
    file = CONTENT / game / "questions.toml"
    listed = tomllib.loads(file.read_text(encoding="utf-8"))["questions"] if file.is_file() else []
    return tuple(convert(fields | {"id": id}, Question) for id, fields in enumerate(listed, 1))


def of(lesson: Lesson) -> list[Question]:
    return list(
        standard(lesson.settings.game)
        if lesson.questionnaire.questions is None
        else lesson.questionnaire.questions
    )


def find(lesson: Lesson, id: QuestionId) -> Question:
    for question in of(lesson):
        if question.id == id:
            return question
    raise Refused("questions.refused.no_such")


def answer_to(lesson: Lesson, player_id: PlayerId, question: QuestionId, round: Round) -> Answer | None:
    given = lesson.questionnaire.answers.get(player_id, ())
    return next((answer for answer in given if (answer.question, answer.round) == (question, round)), None)


def answers_of(lesson: Lesson, player_id: PlayerId) -> list[tuple[Question, Answer]]:
    """Returns a player's answers in the questions' order, with `before` ahead of `after` if asked twice."""
    given = sorted(
        lesson.questionnaire.answers.get(player_id, ()), key=lambda answer: answer.round == "after"
    )
    return [
        (question, answer)
        for question in lesson.questionnaire.questions or ()
        for answer in given
        if answer.question == question.id
    ]


def take_down(lesson: Lesson, player_id: PlayerId) -> None:
    """Hides a player's written answers, so that they stay off the wall even if the player is let back in."""
    given = lesson.questionnaire.answers.get(player_id, [])
    given[:] = [replace(answer, review="hidden") if answer.text else answer for answer in given]
