"""The folder of backups, and of damaged files that a restoration has set aside."""

import re
import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import DecodeError, Struct

from workshop.rules.refusal import Refused

FOLDER_NAME = "workshop-backups"
LATEST_KEPT, EARLIER_DAYS_KEPT = 2, 2
# Numbered, since a laptop's clock can be set back.
_NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d)_(\d\d)(\d\d)\.(sqlite|damaged)")
_ALSO_HOLDS = "lessons.txt"


class Copy(Struct, frozen=True, order=True):
    number: int
    day: str
    time: str
    path: Path

    @property
    def when(self) -> str:
        return f"{self.day} {self.time}"


def _with_logs(file: Path) -> list[Path]:
    """The logs come first: one that was left behind would be played into the next file of that name."""
    return [file.with_name(file.name + suffix) for suffix in ("-wal", "-shm", "-journal", "")]


class Backups:
    def __init__(self, data: Path) -> None:
        self.folder = data / FOLDER_NAME
        self.draft = self.folder / "draft"  # a folder in which a copy is made and checked

    def _all(self, kind: str) -> list[Copy]:
        named = ((path, _NAME.fullmatch(path.name)) for path in self.folder.glob(f"*.{kind}"))
        return sorted((Copy(int(n[1]), n[2], f"{n[3]}:{n[4]}", path) for path, n in named if n), reverse=True)

    def good(self) -> list[Copy]:
        """Newest first."""
        return self._all("sqlite")

    def damaged(self) -> list[Copy]:
        return self._all("damaged")

    def _next(self, kind: str) -> Path:
        number = 1 + max((copy.number for copy in self._all(kind)), default=0)
        return self.folder / f"{number:05}_{datetime.now():%Y-%m-%d_%H%M}.{kind}"

    def drop_draft(self) -> None:
        shutil.rmtree(self.draft, ignore_errors=True)

    def add(self, checked: Path) -> None:
        """Takes a file in, and only then lets older ones go: all but the latest, and each day's last."""
        checked.replace(self._next("sqlite"))
        copies = self.good()
        days = {copy.day for copy in copies[:LATEST_KEPT]}
        most_days = len(days) + EARLIER_DAYS_KEPT
        for copy in copies[LATEST_KEPT:]:
            if copy.day in days or len(days) == most_days:
                copy.path.unlink()
            else:
                days.add(copy.day)

    def set_aside(self, file: Path, codes: Iterable[str]) -> None:
        """Moves a damaged file here. It goes for good when one of these lessons is deleted."""
        if found := [part for part in _with_logs(file) if part.exists()]:
            (folder := self._next("damaged")).mkdir()
            (folder / _ALSO_HOLDS).write_text("\n".join(codes), encoding="utf-8")
            for part in found:
                part.replace(folder / part.name)

    def drop_damaged(self, holding: str | None = None) -> None:
        """Nothing can be erased from a damaged file for certain, so all of it goes."""
        for copy in self.damaged():
            with suppress(OSError, ValueError):
                if holding and holding not in (copy.path / _ALSO_HOLDS).read_text(encoding="utf-8").split():
                    continue
            try:
                shutil.rmtree(copy.path)
            except OSError as error:
                raise Refused("file.unwritable", file=str(copy.path), cause=error.strerror) from error

    def erase(self, deletion: str, key: object) -> None:
        self.rewrite(lambda db: db.execute(deletion, (key,)))

    def rewrite(self, erase: Callable[[sqlite3.Connection], object]) -> None:
        """Erases something from every backup. One in which that fails is removed instead."""
        self.drop_draft()
        for copy in self.good():
            try:
                with closing(sqlite3.connect(copy.path, timeout=0)) as db, db:
                    # A journal on disk would need room, and would hold the very names that are to go.
                    for pragma in ("journal_mode=MEMORY", "foreign_keys=ON", "secure_delete=ON"):
                        db.execute(f"PRAGMA {pragma}").fetchall()
                    erase(db)
            except (sqlite3.Error, UnicodeDecodeError, DecodeError):
                try:
                    copy.path.unlink()
                except OSError as error:
                    raise Refused("file.unwritable", file=str(copy.path), cause=error.strerror) from error
