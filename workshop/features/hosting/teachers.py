"""The teachers of a hosted server. Commands change the list, and the running server follows it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import DecodeError, json
from msgspec.structs import replace

from workshop.model import names, typed
from workshop.model.teacher import Teacher
from workshop.print.face_cache import FaceCache
from workshop.rules.refusal import Refused
from workshop.storage import disk
from workshop.storage.paths import LOCK_NAME

FOLDER_NAME = "workshop-teachers"
ADDRESS_NAME = "workshop.address"
MOST_TEACHERS = 200
LONGEST_NAME = 60
PATIENCE = 30  # seconds for which a command waits for the server, or for another command


def _new_key() -> str:
    return secrets.token_urlsafe(24)


class Teachers:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._file = data / FOLDER_NAME / "teachers.json"

    def folder(self, teacher: Teacher) -> Path:
        """Returns the teacher's own data folder."""
        return self._file.with_name(teacher.id)

    def version(self) -> object:
        """Returns a value that differs after each change, and is cheap enough for every request."""
        try:
            found = self._file.stat()
        except OSError as error:
            return error.errno
        return found.st_ino, found.st_mtime_ns, found.st_size

    def all(self) -> list[Teacher]:
        try:
            return json.decode(self._file.read_bytes(), type=list[Teacher])
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, DecodeError, UnicodeDecodeError) as error:
            raise Refused("teacher.unreadable", file=str(self._file), cause=str(error)) from error

    def named(self, name: str) -> Teacher:
        for teacher in self.all():
            if names.alike(teacher.name, name):
                return teacher
        raise Refused("teacher.unknown", name=name)

    @contextmanager
    def _changing(self) -> Iterator[list[Teacher]]:
        """Yields the list to change, then replaces the file whole, so the server never reads half of it."""
        draft = self._file.with_suffix(".draft")
        try:
            for folder in (self._data, self._file.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._file.with_suffix(".lock"), timeout=PATIENCE):
                yield (listed := self.all())
                with draft.open("wb") as file:
                    file.write(json.format(json.encode(listed)))
                    file.flush()
                    os.fsync(file.fileno())
                disk.replace(draft, self._file)
        except OSError as error:
            raise Refused("file.unwritable", file=str(self._file), cause=error.strerror or error) from error

    def add(self, name: str) -> Teacher:
        name = typed.line(name, LONGEST_NAME, "teacher.no_name")
        with self._changing() as listed:
            if any(names.alike(other.name, name) for other in listed):
                raise Refused("teacher.exists", name=name)
            if len(listed) >= MOST_TEACHERS:
                raise Refused("teacher.too_many", n=MOST_TEACHERS)
            listed.append(Teacher(secrets.token_hex(6), name, _new_key(), date.today().isoformat()))
        return listed[-1]

    def reset(self, name: str) -> Teacher:
        with self._changing() as listed:
            old = self.named(name)
            new = listed[listed.index(old)] = replace(old, key=_new_key())
        return new

    def remove(self, name: str) -> None:
        """Removes a teacher's link, waits for a running server to release her folder, and deletes it."""
        with self._changing() as listed:
            listed.remove(teacher := self.named(name))
        if not (folder := self.folder(teacher)).exists():
            return
        try:
            with FileLock(folder / LOCK_NAME, timeout=PATIENCE):
                pass
            disk.remove(folder)
        except (Timeout, OSError) as error:
            raise Refused("teacher.folder_left", folder=str(folder), cause=str(error)) from error
        finally:
            FaceCache(teacher.id).clear()

    def note_address(self, url: str) -> None:
        """Records the server's address, so that a command can print whole links."""
        with suppress(OSError):
            (self._data / ADDRESS_NAME).write_text(url, encoding="utf-8")

    def address(self) -> str:
        try:
            return (self._data / ADDRESS_NAME).read_text(encoding="utf-8").strip()
        except (OSError, UnicodeDecodeError):
            return ""
