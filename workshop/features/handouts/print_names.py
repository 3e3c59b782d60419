"""Asks the teacher how to spell the names that no font can draw, before anything prints them."""

from collections.abc import Iterable
from dataclasses import dataclass

from flask import Blueprint, request
from werkzeug import Response

from workshop.exports.students import students
from workshop.lesson import spellings
from workshop.lesson.outcomes.standings import full_results, lesson_results
from workshop.lesson.room import Room
from workshop.print.fonts.lettering import plain
from workshop.print.handouts.names import Name, Unprintable, names_in, once_each, unprintable
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.console.lesson import room
from workshop.web.contexts import Context
from workshop.web.services import services

LONGEST_FONT_SEARCH = 60  # seconds

routes = Blueprint("spellings", __name__, url_prefix="/spellings")


def of_take_home(room: Room) -> list[Name]:
    """Returns the names on take-home pages: their owners in full, and classmates as the room sees them."""
    owners = (Name(student.name, "student") for student in students(room))
    return [*names_in(lesson_results(room)), *owners]


def every(room: Room) -> list[Name]:
    return once_each([*names_in(full_results(room)), *of_take_home(room)])


def insist(room: Room, names: Iterable[Name]) -> None:
    """Refuses to print while any of these lacks a spelling that it needs."""
    texts = {room.lesson.spellings.get(name.typed, name.typed) for name in names}
    if faults := _unprintable(texts):
        raise Refused("spelling.first", n=len(faults))


def _unprintable(texts: Iterable[str]) -> dict[str, Unprintable]:
    if doubtful := [text for text in texts if not plain(text)]:
        return services().background_workers.run(unprintable, doubtful, seconds=LONGEST_FONT_SEARCH)
    return {}


@dataclass(frozen=True, kw_only=True)
class SpellingList(Context):
    rows: list[tuple[Name, str, Unprintable | None]]  # each with its spelling
    code: str


@routes.get("")
def spelling_list(code: str) -> Response:
    given = dict(room(code).lesson.spellings)
    texts = {name: given.get(name.typed, name.typed) for name in every(room(code))}
    faults = _unprintable(texts.values())
    rows = [
        (name, given.get(name.typed, ""), faults.get(text))
        for name, text in texts.items()
        if text in faults or name.typed in given
    ]
    return replies.page("console/spellings.html", SpellingList(rows=rows, code=code))


@routes.post("")
def spell(code: str) -> Response:
    """Saves how a name is to be printed. With `boxed`, the boxes stay, to be written in by hand."""
    name = visitor.field("name")
    if name not in (each.typed for each in every(room(code))):
        raise Refused("spelling.no_such_name", name=name)
    spelling = spellings.tidied(room(code), name, request.form.get("boxed") or visitor.field("spelling"))
    if fault := _unprintable([spelling]).get(spelling):
        raise Refused("spelling.unprintable", characters=fault.characters)
    spellings.spell(room(code), name, spelling)
    return replies.done()
