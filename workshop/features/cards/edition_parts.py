"""What an edition's .zip file may hold besides its cards. A feature lists its parts in app/features.py."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from workshop.box.faults import Fault
from workshop.lesson.room import Room
from workshop.packs.files import Reading
from workshop.packs.rows import shown


@dataclass(frozen=True)
class Edition:
    """The cards that are being shared or uploaded, and the lesson in which that is done, if any."""

    game: str
    pack: Any
    room: Room | None


@dataclass(frozen=True)
class EditionPart:
    """One JSON file in an edition. Both functions run in the teacher's request.

    `write` gives its bytes, with nothing about any student, or None to leave it out.
    `read` checks a stranger's bytes and raises `Refused`, or gives a function that keeps what they hold.
    That is called only once the cards and every part have passed.
    """

    write: Callable[[Edition], bytes | None]
    read: Callable[[Edition, bytes], Callable[[], None]]


Parts = Mapping[str, EditionPart]  # by file name: in lower case, and ending in .json


def written(parts: Parts, edition: Edition) -> dict[str, bytes]:
    return {name: data for name, part in parts.items() if (data := part.write(edition)) is not None}


def checked(parts: Parts, reading: Reading, room: Room | None) -> list[Callable[[], None]]:
    edition = Edition(reading.game, reading.pack, room)
    return [parts[name].read(edition, data) for name, data in reading.parts.items() if name in parts]


def notes(parts: Parts, reading: Reading) -> list[Fault]:
    """Names the parts that no feature reads, such as a later version's."""
    unknown = [shown(name) for name in reading.parts if name not in parts]
    return [Fault("pack.zip.unused", {"names": unknown})] if unknown else []
