"""What an edition's .zip file may hold besides its cards. A feature lists its parts in app/features.py."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from re import Pattern

from workshop.box.faults import Fault
from workshop.packs.rows import shown

Files = Mapping[str, bytes]  # by name: in lower case, with no folder, and ending in .json, .webp or .txt
Keeper = Callable[[], Fault]  # keeps what was read, and gives a note that tells her where it is


@dataclass(frozen=True)
class EditionPart:
    """Something of hers that she may choose to share with her cards. Its functions run in her request.

    `read` checks a stranger's files and draws their pictures afresh, or raises `Refused`. What it returns is
    called only once the cards and every part have passed.
    """

    name: str  # of the field beside Share
    without: str  # the translation's key for choosing none
    files: Pattern[str]  # the names of those that it reads
    on_offer: Callable[[str], Mapping[str, str]]  # for a game: what she can choose, worded, by its id
    write: Callable[[str], Files]  # the one with this id, with nothing about any student
    read: Callable[[Files], Keeper]


def written(parts: Sequence[EditionPart], chosen: Mapping[str, str]) -> Files:
    asked = (part.write(id) for part in parts if (id := chosen.get(part.name)))
    return {name: data for files in asked for name, data in files.items()}


def checked(parts: Sequence[EditionPart], files: Files) -> list[Keeper]:
    own = ((part, {name: files[name] for name in filter(part.files.fullmatch, files)}) for part in parts)
    return [part.read(found) for part, found in own if found]


def unread(parts: Sequence[EditionPart], files: Files) -> list[Fault]:
    """Returns a note on the files that no feature reads, such as a later version's."""
    names = [shown(name) for name in files if not any(part.files.fullmatch(name) for part in parts)]
    return [Fault("pack.zip.unused", {"names": names})] if names else []
