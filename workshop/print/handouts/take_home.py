"""A take-home page for each student."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from workshop.box import Boxes, images_of
from workshop.debrief.take_home import Student, page
from workshop.print.drawing import Progress
from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.handouts.names import spelt
from workshop.print.job import Printed
from workshop.print.options import Options
from workshop.results import LessonResults
from workshop.rules.refusal import Refused

_MACRO = "handouts/take_home.html:take_home"


def print_take_home(
    boxes: Boxes,
    results: LessonResults,
    students: Sequence[Student],
    options: Options,
    path: Path,
    progress: Progress,
) -> Printed:
    if not students:
        raise Refused("take_home.nobody")
    students = [replace(each, name=results.spellings.get(each.name, each.name)) for each in students]
    renderer, results = handout_renderer(options, results.renaming), spelt(results)
    pages = [
        (page(boxes, results, student, words), words) for student in students for words in renderer.words
    ]
    texts = [
        renderer.face(own.student.name, _MACRO, own, True, language=words.language)
        for own, words in pages
        if not own.is_empty
    ]
    if not texts:
        raise Refused("take_home.all_empty")
    part = document("handout.take_home.name", texts)
    return write_handout(
        part,
        renderer,
        path,
        progress,
        ["take-home.css", "print/take-home.css"],
        images_of(boxes, results.packs),
    )
