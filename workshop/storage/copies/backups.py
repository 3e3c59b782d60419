"""The folder of backups, and of the files that were set aside when another took their place."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from workshop.storage import disk
from workshop.storage.paths import FILE_NAME, logs_of

FOLDER_NAME = "workshop-backups"
LATEST_KEPT, EARLIER_DAYS_KEPT = 2, 2
# In the folder of a file that was set aside.
CODES = "lessons.txt"
INCOMING = "incoming"  # the file that is about to take its place
# Numbered, since a laptop's clock can be set back.
_NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d)_(\d\d)(\d\d)\.(sqlite|damaged|earlier)")

SetAside = Literal["damaged", "earlier"]  # by a restoration, or by opening a saved file


class Copy(Struct, frozen=True, order=True):
    number: int
    day: str
    time: str
    path: Path

    @property
    def when(self) -> str:
        return f"{self.day} {self.time}"

    def codes(self) -> list[str] | None:
        """Returns the lessons that a file which was set aside is known to hold."""
        with suppress(OSError, ValueError):
            return (self.path / CODES).read_text(encoding="utf-8").split()
        return None


def _holds_the_old_file(folder: Path) -> bool:
    return any(file.exists() for file in (folder / FILE_NAME, *logs_of(folder / FILE_NAME)))


class Backups:
    """The folder of backups. A change may wait for a locked file, and raises `OSError` if it stays locked."""

    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / FOLDER_NAME
        self.draft = self.folder / "draft"  # a folder in which a copy is made and checked

    def _all(self, kind: str) -> list[Copy]:
        named = ((path, _NAME.fullmatch(path.name)) for path in self.folder.glob(f"*.{kind}"))
        return sorted((Copy(int(n[1]), n[2], f"{n[3]}:{n[4]}", path) for path, n in named if n), reverse=True)

    def good(self) -> list[Copy]:
        """Lists the checked backups, newest first."""
        return self._all("sqlite")

    def damaged(self) -> list[Copy]:
        return [copy for copy in self._all("damaged") if not (copy.path / INCOMING).exists()]

    def earlier(self) -> list[Copy]:
        """Lists the data files that were set aside when a saved file was opened.

        Only the teacher deletes these.
        """
        whole = (copy for copy in self._all("earlier") if (copy.path / FILE_NAME).exists())
        return [copy for copy in whole if not (copy.path / INCOMING).exists()]

    def _with_incoming(self) -> list[Path]:
        copies = self._all("damaged") + self._all("earlier")
        return [copy.path for copy in copies if (copy.path / INCOMING).exists()]

    def half_replaced(self) -> Path | None:
        """Returns the folder that the data file has moved to, if the new one has yet to take its place."""
        moved = filter(_holds_the_old_file, self._with_incoming())
        return None if (self.data / FILE_NAME).exists() else next(moved, None)

    def next_path(self, kind: SetAside | Literal["sqlite"]) -> Path:
        number = 1 + max((copy.number for copy in self._all(kind)), default=0)
        return self.folder / f"{number:05}_{datetime.now():%Y-%m-%d_%H%M}.{kind}"

    def new_draft(self) -> Path:
        self.drop_draft()
        self.draft.mkdir(parents=True, exist_ok=True)
        return self.draft / FILE_NAME

    def drop_draft(self) -> None:
        disk.remove(self.draft)

    def drop_leftovers(self) -> None:
        """Deletes the copies that work which was cut short has left."""
        self.drop_draft()
        for folder in self._with_incoming():
            if folder != self.half_replaced():
                disk.remove(folder / INCOMING if _holds_the_old_file(folder) else folder)
        for copy in self._all("earlier"):
            if copy in self.earlier():
                disk.remove(*copy.path.glob("*_*.sqlite*"))  # its backups, which were set aside with it
            elif not (copy.path / INCOMING).exists():
                disk.remove(copy.path)

    def add(self, checked: Path) -> None:
        """Adds a checked backup, and only then deletes older ones, keeping the latest and each day's last."""
        disk.replace(checked, self.next_path("sqlite"))
        copies = self.good()
        days = {copy.day for copy in copies[:LATEST_KEPT]}
        most_days = len(days) + EARLIER_DAYS_KEPT
        for copy in copies[LATEST_KEPT:]:
            if copy.day in days or len(days) == most_days:
                with suppress(OSError):  # it goes the next time
                    self.drop(copy)
            else:
                days.add(copy.day)

    def drop(self, copy: Copy) -> None:
        """Deletes a copy. A folder's database goes first, so that if it is locked, nothing has gone."""
        disk.remove(*([copy.path / FILE_NAME] if copy.path.is_dir() else logs_of(copy.path)), copy.path)

    def drop_damaged(self, holding: str | None = None) -> None:
        """Deletes damaged files that may hold this lesson, or all of them. None can be safely erased from."""
        for copy in self.damaged():
            if holding is None or (codes := copy.codes()) is None or holding in codes:
                self.drop(copy)
