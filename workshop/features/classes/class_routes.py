"""A class's page: its groups, its crews and its students."""

from dataclasses import dataclass
from itertools import count
from typing import Annotated

from flask import Blueprint, redirect
from msgspec import Meta
from werkzeug import Response

from workshop.features.classes import class_editor
from workshop.features.classes.lists import class_drafts
from workshop.ids import ClassId, StudentId
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import groups
from workshop.model.classes import SchoolClass, Student
from workshop.model.lesson import Crew
from workshop.storage.lessons import Listing
from workshop.web import edits, replies, visitor
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("classes", __name__, url_prefix="/classes/<int(max=1000000000):id>")


def _class(id: ClassId) -> tuple[Lessons, SchoolClass]:
    return services().lessons, class_editor.find(services().lessons, id)


@dataclass(frozen=True, kw_only=True)
class ClassPage(Context):
    school_class: SchoolClass
    groups: dict[str, list[Student]]
    new_group: int
    crews: list[tuple[Crew, list[Student]]]
    lessons: list[Listing]


@routes.get("")
def page(id: ClassId) -> Response:
    lessons, school_class = _class(id)
    grouped, store = groups.of(school_class), lessons.store
    taken = {groups.ordinal(name) for name in grouped}
    return replies.page(
        "console/class.html",
        ClassPage(
            school_class=school_class,
            groups=grouped,
            new_group=next(n for n in count(1) if n not in taken),
            crews=[
                (crew, [student for student in school_class.students if student.id in each.members])
                for each in school_class.crews
                if (crew := store.crew(each.crew))
            ],
            lessons=[listing for listing in store.lessons() if listing.school_class == id],
        ),
        title=school_class.name,
    )


@routes.post("/name")
def rename(id: ClassId) -> Response:
    lessons, school_class = _class(id)
    class_editor.rename(lessons, school_class, edits.text("name", school_class.name))
    return replies.done()


@routes.post("/students")
@routes.post("/students/<int:student>")
def write_student(id: ClassId, student: StudentId | None = None) -> Response:
    lessons, school_class = _class(id)
    number, name = visitor.field("number"), visitor.field("name")
    if student is not None:
        now = school_class.student(student)
        number, name = edits.text("number", now.number), edits.text("name", now.name)
    class_editor.write_student(lessons, school_class, student, number, name)
    return replies.done()


@routes.post("/students/<int:student>/delete")
def delete_student(id: ClassId, student: StudentId) -> Response:
    class_drafts.forget()
    class_editor.delete_student(*_class(id), student)
    return replies.done()


@routes.post("/groups")
def put_in_group(id: ClassId) -> Response:
    class_editor.put_in_group(*_class(id), visitor.field("student", StudentId), visitor.field("group"))
    return replies.done()


@routes.post("/shuffle")
def shuffle(id: ClassId) -> Response:
    class_editor.shuffle(*_class(id), visitor.field("size", Annotated[int, Meta(ge=3, le=6)]))
    return replies.done()


@routes.post("/delete")
def delete(id: ClassId) -> Response:
    class_drafts.forget()
    class_editor.delete(*_class(id))
    return redirect(urls.classes(), 303)
