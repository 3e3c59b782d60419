"""A class's gradebook, and the page that compares classes. A worker reads the lessons from the disk."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from flask import Blueprint, request, send_file
from werkzeug import Response

from workshop.box import Boxes
from workshop.exports.rows import as_csv
from workshop.exports.stored import reading
from workshop.features.gradebook import gradebook_rows, marking_pages
from workshop.features.gradebook.comparison import Standing, compare
from workshop.features.gradebook.gradebook import Gradebook, gradebook
from workshop.features.gradebook.marking_routes import find_class
from workshop.ids import ClassId
from workshop.language import WORDS, Language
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
class CountsPage(Context):
    figures: list[list[gradebook_rows.GradebookColumn]]  # by lesson, as are the opinions
    opinions: list[list[gradebook_rows.GradebookColumn]]


def _counts(boxes: Boxes, data: Path, language: Language, id: ClassId) -> bytes:
    book, words = _read(boxes, data, id), WORDS[language]
    html = Pages(boxes, language).render(
        "gradebook/counts.html",
        marking_pages.frame(book),
        CountsPage(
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


def _book(id: ClassId) -> Gradebook:
    find_class(id)
    server = services()
    data = server.lessons.store.path.parent
    book: Gradebook = server.background_workers.run(_read, server.boxes, data, id, seconds=LONGEST_JOB)
    return book


def _page(template: str, book: Gradebook, *contexts: Context) -> Response:
    title = WORDS[replies.language()]("gradebook.title")
    return replies.page(f"gradebook/{template}.html", marking_pages.frame(book), *contexts, title=title)


def _download(work: Callable[..., bytes], id: ClassId, suffix: str, mimetype: str | None = None) -> Response:
    name = "".join(letter if letter.isalnum() else "-" for letter in find_class(id).name)
    data = BytesIO(_in_a_worker(work, id))
    return send_file(data, mimetype, as_attachment=True, download_name=f"gradebook-{name}.{suffix}")


@routes.get(_GRADEBOOK)
def page(id: ClassId) -> Response:
    book = _book(id)
    return _page("grades", book, marking_pages.grades_page(book))


@routes.get(f"{_GRADEBOOK}/answers")
def answers(id: ClassId) -> Response:
    return _page("answers", _book(id))


@routes.get(f"{_GRADEBOOK}/marks")
def grid(id: ClassId) -> Response:
    """Shows the grid of marks for the latest lesson, unless another is asked for."""
    book = _book(id)
    if not book.lessons:
        return _page("grid", book)
    taught = next(
        (each for each in book.lessons if each.code == request.args.get("lesson")), book.lessons[-1]
    )
    return _page("grid", book, marking_pages.grid_page(book, taught, WORDS[replies.language()]))


@routes.get(f"{_GRADEBOOK}/counts")
def counts(id: ClassId) -> Response:
    find_class(id)
    return Response(_in_a_worker(_counts, id), mimetype="text/html")


@routes.get(f"{_GRADEBOOK}.csv")
def csv(id: ClassId) -> Response:
    return _download(_csv, id, "csv", "text/csv")


@routes.get(f"{_GRADEBOOK}.xlsx")
def xlsx(id: ClassId) -> Response:
    return _download(_xlsx, id, "xlsx")


@routes.get("/compare")
def comparison() -> Response:
    return Response(_in_a_worker(_comparison), mimetype="text/html")
