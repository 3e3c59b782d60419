"""A lesson read from the data folder, whether or not a server is using it."""

from contextlib import closing
from pathlib import Path

from workshop.box import Boxes
from workshop.lesson import typed
from workshop.lesson.lessons import Lessons
from workshop.lesson.room import Room
from workshop.lesson.store import FILE_NAME, Store
from workshop.rules.refusal import Refused


def stored_room(boxes: Boxes, data: Path, code: str | None) -> Room:
    """The latest lesson, unless `code` names another. It can be read but not changed."""
    if not (data / FILE_NAME).is_file():
        raise Refused("exports.no_lessons", folder=str(data))
    # One transaction, so that a move made meanwhile is either wholly in the lesson or not at all.
    with closing(Store(data)) as store, store.db.atomic():
        codes = [lesson.code for lesson in store.lessons()]
        if not codes:
            raise Refused("exports.no_lessons", folder=str(data))
        wanted = codes[0] if code is None else typed.digits(code)
        if wanted not in codes:
            raise Refused("exports.no_such_lesson", code=code, folder=str(data), codes=codes[:10])
        return Lessons(store, boxes).room(wanted)
