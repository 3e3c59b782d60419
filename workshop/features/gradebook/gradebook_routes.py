"""A class's gradebook, and the page that compares classes. A worker reads the lessons from the disk."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from flask import Blueprint, send_file
from werkzeug import Response

from workshop.box import Boxes
from workshop.exports.rows import as_csv
from workshop.exports.stored import reading
from workshop.features.gradebook import gradebook_rows
from workshop.features.gradebook.comparison import Standing, compare
from workshop.features.gradebook.gradebook import Gradebook, gradebook
from workshop.ids import ClassId
from workshop.language import WORDS, Language
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.web import replies
from workshop.web.contexts import Context, Heading
from workshop.web.live.pages import Pages
from workshop.web.print_jobs import LONGEST_JOB
from workshop.web.services import services

routes = Blueprint("gradebook", __name__, url_prefix="/classes")
_GRADEBOOK = "/<int(max=1000000000):id>/gradebook"


def _read(boxes: Boxes, data: Path, id: ClassId) -> Gradebook:
    with reading(data) as store:
        return gradebook(store, boxes, id)


@dataclass(frozen=True, kw_only=True)
class GradebookPage(Context):
    book: Gradebook
    figures: list[list[gradebook_rows.Column]]  # by lesson, as are the opinions
    opinions: list[list[gradebook_rows.Column]]


def _page(boxes: Boxes, data: Path, language: Language, id: ClassId) -> bytes:
    book, words = _read(boxes, data, id), WORDS[language]
    html = Pages(boxes, language).render(
        "gradebook/class.html",
        GradebookPage(
            book=book,
            figures=[gradebook_rows.figures(book, taught, words) for taught in book.lessons],
            opinions=[gradebook_rows.opinions(book, taught, words) for taught in book.lessons],
        ),
        Heading(words("gradebook.title")),
    )
    return html.encode()


def _csv(boxes: Boxes, data: Path, language: Language, id: ClassId) -> bytes:
    return as_csv(gradebook_rows.by_student(_read(boxes, data, id), WORDS[language]))


def _xlsx(boxes: Boxes, data: Path, language: Language, id: ClassId) -> bytes:
    from workshop.features.gradebook.gradebook_workbook import write_gradebook

    return write_gradebook(_read(boxes, data, id), WORDS[language])


@dataclass(frozen=True, kw_only=True)
class ComparisonPage(Context):
    standings: list[Standing]
    prompts: list[Text]


def _comparison(boxes: Boxes, data: Path, language: Language) -> bytes:
    with reading(data) as store:
        standings = compare(store)
    html = Pages(boxes, language).render(
        "gradebook/comparison.html",
        ComparisonPage(
            standings=standings,
            prompts=list(dict.fromkeys(prompt for standing in standings for prompt in standing.questions)),
        ),
        Heading(WORDS[language]("comparison.title")),
    )
    return html.encode()


def _in_a_worker(work: Callable[..., bytes], *arguments: object) -> bytes:
    server = services()
    shared = server.boxes, server.lessons.store.path.parent, replies.language()
    return server.background_workers.run(work, *shared, *arguments, seconds=LONGEST_JOB)


def _class_name(id: ClassId) -> str:
    if (school_class := services().lessons.store.school_class(id)) is None:
        raise Refused("classes.no_such_class")
    return school_class.name


def _download(work: Callable[..., bytes], id: ClassId, suffix: str, mimetype: str | None = None) -> Response:
    name = "".join(letter if letter.isalnum() else "-" for letter in _class_name(id))
    data = BytesIO(_in_a_worker(work, id))
    return send_file(data, mimetype, as_attachment=True, download_name=f"gradebook-{name}.{suffix}")


@routes.get(_GRADEBOOK)
def page(id: ClassId) -> Response:
    _class_name(id)
    return Response(_in_a_worker(_page, id), mimetype="text/html")


@routes.get(f"{_GRADEBOOK}.csv")
def csv(id: ClassId) -> Response:
    return _download(_csv, id, "csv", "text/csv")


@routes.get(f"{_GRADEBOOK}.xlsx")
def xlsx(id: ClassId) -> Response:
    return _download(_xlsx, id, "xlsx")


@routes.get("/compare")
def comparison() -> Response:
    return Response(_in_a_worker(_comparison), mimetype="text/html")
