"""Keeps drawn faces in the user's cache folder. Any fault with its files only means drawing again.

An entry is one file with all that one job drew, since those faces share their fonts. Its first line lists
their keys. It is named after its content, so a damaged one shows, and two jobs need no lock.
"""

import os
import shutil
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from msgspec import msgpack

from workshop.print.engines.drawn import Drawing
from workshop.storage import disk

MOST_BYTES = 100_000_000
MOST_ENTRIES = 300
KEPT_FOR = 30 * 24 * 3600  # seconds since an entry's last use
LEAST_FREE = 200_000_000  # bytes: lessons and the PDF itself need the disk more
MOST_USED = 4  # entries in one PDF, to which each brings fonts of its own
_NOBODY = "own"

_Place = tuple[int, int, int, float, int]  # a `Drawing`, with the number of its PDF


class FaceCache:
    """One owner's drawn faces. `owner` is a hosted teacher's id, and nobody is given another's drawings."""

    def __init__(self, owner: str | None = None) -> None:
        self._owner = owner or _NOBODY

    @property
    def _folder(self) -> Path:
        return disk.cache_folder() / "faces" / self._owner

    def has_room(self) -> bool:
        """Whether anything could be kept now."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryFile(dir=self._folder):
                return shutil.disk_usage(self._folder).free > LEAST_FREE
        except OSError:
            return False

    def find(self, group: str, keys: Collection[str]) -> dict[str, Drawing]:
        """Returns the cached drawings for these keys, among the entries that were kept under `group`."""
        wanted = set(keys)
        listed = {file: held for file, held in self._listed(group) if _is_worth_its_fonts(held, wanted)}
        found: dict[str, Drawing] = {}
        used = 0
        while listed and wanted and used < MOST_USED:
            file = max(listed, key=lambda file: len(listed[file] & wanted))
            has = listed.pop(file) & wanted
            # The last place is for what is about to be drawn, unless this entry leaves nothing to draw.
            if not has or (used == MOST_USED - 1 and has != wanted):
                break
            if drawings := _read(file):
                found.update((key, drawings[key]) for key in has if key in drawings)
                wanted -= found.keys()
                used += 1
        return found

    def keep(self, group: str, drawings: Mapping[str, Drawing]) -> None:
        """Adds an entry, if there are any drawings, and deletes those that are over a limit."""
        if drawings and self.has_room():
            data = _encoded(drawings)
            with suppress(OSError):
                disk.write_whole(self._folder / f"{group}-{sha256(data).hexdigest()}", data)
        with suppress(OSError):
            _trim(self._folder.parent)

    def clear(self) -> None:
        with suppress(OSError):
            disk.remove(self._folder)

    def _listed(self, group: str) -> Iterator[tuple[Path, set[str]]]:
        with suppress(OSError):
            for file in sorted(self._folder.glob(f"{group}-*")):
                with suppress(OSError), file.open("rb") as opened:
                    yield file, set(opened.readline().decode("latin-1").split())


def _is_worth_its_fonts(held: set[str], wanted: set[str]) -> bool:
    """Whether an entry has enough wanted faces.

    An English kit should not carry a Chinese one's fonts for the sake of a few tokens.
    """
    return 2 * len(held & wanted) >= min(len(held), len(wanted))


def _encoded(drawings: Mapping[str, Drawing]) -> bytes:
    pdfs = list(dict.fromkeys(drawing.pdf for drawing in drawings.values()))
    places = [(pdfs.index(drawing.pdf), *drawing[1:]) for drawing in drawings.values()]
    return " ".join(drawings).encode() + b"\n" + msgpack.encode((pdfs, places))


def _read(file: Path) -> dict[str, Drawing]:
    """Reads an entry's drawings, or none if it is damaged or has just been deleted."""
    try:
        data = file.read_bytes()
        if not file.name.endswith(sha256(data).hexdigest()):
            file.unlink()
            return {}
    except OSError:
        return {}
    with suppress(OSError):
        os.utime(file)
    keys, _, body = data.partition(b"\n")
    pdfs, places = msgpack.decode(body, type=tuple[list[bytes], list[_Place]])
    drawings = (Drawing(pdfs[place[0]], *place[1:]) for place in places)
    return dict(zip(keys.decode().split(), drawings, strict=True))


def _trim(folder: Path) -> None:
    """Deletes entries and abandoned drafts past a limit, least recently used first, whoever owns them."""
    files = []
    for file in folder.glob("*/*"):
        with suppress(OSError):
            files.append((file.stat(), file))
    files.sort(key=lambda pair: -pair[0].st_mtime)
    total = 0
    for number, (status, file) in enumerate(files, 1):
        total += status.st_size
        if total > MOST_BYTES or number > MOST_ENTRIES or time.time() - status.st_mtime > KEPT_FOR:
            with suppress(OSError):
                file.unlink()
