"""Saving marks, weights and overruled grades. Each mark is a request of its own."""

from flask import Blueprint, request
from msgspec.structs import astuple, replace
from werkzeug import Response

from workshop.features.gradebook import marking
from workshop.ids import ClassId, StudentId
from workshop.model.classes import SchoolClass
from workshop.model.grading import FULL_MARKS, PARTS
from workshop.rules.refusal import Refused
from workshop.web import edits, replies, visitor
from workshop.web.services import services

routes = Blueprint("marking", __name__)
_MARKS = "/lesson/<code>/marks"
_GRADEBOOK = "/classes/<int(max=1000000000):id>/gradebook"


def find_class(id: ClassId | None) -> SchoolClass:
    if (school_class := services().lessons.store.school_class(id)) is None:
        raise Refused("classes.no_such_class")
    return school_class


def _edit(now: int | None) -> str:
    return edits.text("value", now)


@routes.post(f"{_MARKS}/answers/<int:answer>")
def mark_answer(code: str, answer: int) -> Response:
    with services().lessons.changing(code) as lesson:
        marking.mark_answer(lesson, answer, _edit)
    return replies.done()


@routes.post(f"{_MARKS}/<int:student>/<column>")
def type_mark(code: str, student: StudentId, column: str) -> Response:
    with services().lessons.changing(code) as lesson:
        find_class(lesson.settings.school_class).student(student)
        marking.type_in(lesson, student, column, _edit)
    return replies.done()


@routes.post(f"{_MARKS}/counts")
def count_lesson(code: str) -> Response:
    counts = visitor.field("counts", bool)
    with services().lessons.changing(code) as lesson:
        lesson.marking.counts = counts
    return replies.done()


@routes.post(f"{_GRADEBOOK}/grades/<int:student>")
def overrule(id: ClassId, student: StudentId) -> Response:
    store = services().lessons.store
    with store.saving():
        store.save_class(marking.overruled(find_class(id), student, _edit))
    return replies.done()


@routes.post(f"{_GRADEBOOK}/weights")
def set_weights(id: ClassId) -> Response:
    def shares(form: edits.Form) -> tuple[int, ...]:
        return tuple(marking.number(form.get(part, ""), FULL_MARKS) or 0 for part in PARTS)

    store, own = services().lessons.store, find_class(id)
    weights = marking.weights(edits.merged(shares, astuple(own.weights)))
    others = store.classes() if "all" in request.form else []
    with store.saving():
        for each in (own, *(each for each in others if each.id != id and not each.put_away)):
            store.save_class(replace(each, weights=weights))
    return replies.done()
