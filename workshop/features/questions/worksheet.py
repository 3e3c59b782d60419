"""A lesson's questions on paper: the students' worksheet, and the teacher's answer key with its rubric."""

from pathlib import Path

from msgspec import Struct

from workshop.model import questions
from workshop.model.grading import LEVELS, POINTS
from workshop.model.lesson import Lesson
from workshop.model.questionnaire import LETTERS, SCALE
from workshop.print.drawing import Progress
from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.job import Printed
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.rules.text import Text


class Item(Struct, frozen=True):
    kind: str
    prompt: Text
    choices: tuple[Text, ...]
    right: int | None
    note: Text | None


class Worksheet(Struct, frozen=True):
    name: str
    items: tuple[Item, ...]
    letters: str
    scale: int
    levels: tuple[tuple[int, int], ...] = tuple((level, POINTS[level]) for level in LEVELS)

    @property
    def checks(self) -> int:
        return sum(item.right is not None for item in self.items)


def print_worksheet(sheet: Worksheet, options: Options, path: Path, progress: Progress) -> Printed:
    return _print("worksheet", sheet, options, path, progress)


def print_answer_key(sheet: Worksheet, options: Options, path: Path, progress: Progress) -> Printed:
    return _print("answer_key", sheet, options, path, progress)


def _print(name: str, sheet: Worksheet, options: Options, path: Path, progress: Progress) -> Printed:
    renderer = handout_renderer(options)
    texts = [
        renderer.face(name, f"handouts/worksheet.html:{name}", sheet, language=language)
        for language in options.languages
    ]
    part = document(f"handout.{name}.name", texts)
    return write_handout(part, renderer, path, progress, ["print/worksheet.css"])


def worksheet(lesson: Lesson) -> Worksheet:
    items = tuple(Item(q.kind, q.prompt, q.choices, q.right, q.note) for q in questions.of(lesson))
    if not items:
        raise Refused("questions.none")
    name = lesson.settings.name
    return Worksheet(lesson.spellings.get(name, name), items, LETTERS, SCALE)
