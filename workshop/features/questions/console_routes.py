"""A lesson's questions: editing them, asking them, and choosing what the room sees."""

from dataclasses import dataclass
from types import ModuleType
from typing import get_args

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.features.questions import asking, polls, question_editor, sheet_form
from workshop.features.questions.question_editor import TypedQuestion
from workshop.ids import QuestionId
from workshop.language import WORDS
from workshop.lesson import answers
from workshop.model import questionnaire, questions
from workshop.model.lesson import Lesson
from workshop.rules.refusal import Refused
from workshop.web import edits, replies, visitor
from workshop.web.console import access
from workshop.web.console.lesson import room
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("questions", __name__, url_prefix="/lesson/<code>/questions")


@dataclass(frozen=True, kw_only=True)
class QuestionsPage(Context):
    lesson: Lesson
    questions: list[questionnaire.Question]
    askable: set[QuestionId]
    tallies: dict[tuple[QuestionId, questionnaire.Round], polls.Tally]
    other_sets: list[str]
    limits: ModuleType


@routes.get("")
def page(code: str) -> Response:
    lesson = room(code).lesson
    listed = questions.of(lesson)
    heard = {round: answers.heard(room(code), round) for round in get_args(questionnaire.Round)}
    return replies.page(
        "questions/editor.html",
        QuestionsPage(
            lesson=lesson,
            questions=listed,
            askable={question.id for question in asking.askable(lesson)},
            tallies={
                (each.id, round): polls.Tally(each, given[each.id])
                for each in listed
                for round, given in heard.items()
            },
            other_sets=[game for game in services().boxes if question_editor.missing(lesson, game)],
            limits=questionnaire,
        ),
        title=WORDS[replies.language()]("questions.title"),
    )


def _draft(form: edits.Form) -> TypedQuestion:
    choices = form.getlist("choice")
    while choices and not choices[-1].strip():
        choices.pop()
    right = visitor.field("right", int | None, form)
    return TypedQuestion(form.get("prompt", ""), tuple(choices), right, form.get("note", ""))


@routes.post("")
def add(code: str) -> Response:
    kind = visitor.field("kind", questionnaire.Kind)
    question_editor.add(room(code), kind, _draft(request.form), WORDS[replies.language()])
    return replies.done()


@routes.post("/standard")
def add_standard(code: str) -> Response:
    question_editor.add_standard(room(code), visitor.field("game"))
    return replies.done()


@routes.post("/sheet")
@access.uploads(long_text=True)
def add_from_sheet(code: str) -> Response:
    room(code)
    if (sheet := sheet_form.sent()) is None:
        raise Refused("questions.sheet.empty")
    question_editor.add_read(room(code), sheet.questions, sheet_form.is_instead())
    return replies.message(sheet.summary(WORDS[replies.language()]))


@routes.post("/<int:id>")
def change(code: str, id: QuestionId) -> Response:
    words = WORDS[replies.language()]
    now = question_editor.as_typed(questions.find(room(code).lesson, id), words)
    question_editor.change(room(code), id, edits.merged(_draft, now), words)
    return replies.done()


@routes.post("/<int:id>/up")
def move_up(code: str, id: QuestionId) -> Response:
    question_editor.move_up(room(code), id)
    return replies.done()


@routes.post("/<int:id>/delete")
def delete(code: str, id: QuestionId) -> Response:
    question_editor.delete(room(code), id)
    return replies.done()


@routes.post("/ask")
def ask(code: str) -> Response:
    """Asks the questions that are due. Asking just one, from the editor, leads to the lesson's console."""
    only = visitor.field("question", QuestionId | None)
    asking.put(room(code), only)
    return replies.done() if only is None else redirect(urls.lesson(code), 303)


@routes.post("/show")
def show(code: str) -> Response:
    asking.show(room(code), visitor.field("question", QuestionId | None))
    return replies.done()


@routes.post("/close")
def close(code: str) -> Response:
    asking.close(room(code))
    return replies.done()


@routes.post("/answers/<int:id>")
def review(code: str, id: int) -> Response:
    asking.review(room(code), id, visitor.field("approved", bool))
    return replies.done()
