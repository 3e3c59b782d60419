"""A lesson read from the data folder, whether or not a server is using it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workshop.box import Boxes
from workshop.exports.snapshot import Snapshot, snapshot
from workshop.lesson.lessons import Lessons
from workshop.lesson.room import Room
from workshop.model import typed
from workshop.rules.refusal import Refused
from workshop.storage import opening
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store


@contextmanager
def reading(data: Path) -> Iterator[Store]:
    if not (data / FILE_NAME).is_file():
        raise Refused("exports.no_lessons", folder=str(data))
    with opening.reading(data) as store:
        yield store


def stored_room(boxes: Boxes, data: Path, code: str | None) -> Room:
    """Opens a stored lesson read-only: the latest, unless `code` names another."""
    with reading(data) as store:
        return _room(store, boxes, code)


def stored_snapshot(boxes: Boxes, data: Path, code: str | None) -> Snapshot:
    with reading(data) as store:
        return snapshot(_room(store, boxes, code))


def _room(store: Store, boxes: Boxes, code: str | None) -> Room:
    codes, folder = [lesson.code for lesson in store.lessons()], str(store.path.parent)
    if not codes:
        raise Refused("exports.no_lessons", folder=folder)
    wanted = codes[0] if code is None else typed.digits(code)
    if wanted not in codes:
        raise Refused("exports.no_such_lesson", code=code, folder=folder, codes=codes[:10])
    return Lessons(store, boxes).room(wanted)
