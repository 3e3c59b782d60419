"""Files on a real laptop: a disk that is full, and a virus scanner that holds a file for a moment."""

import errno
import os
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from workshop.rules.refusal import Refused

SPARE_NAME = "workshop.spare"
SPARE = 5 * 2**20  # bytes: more than SQLite lets its write-ahead log hold
WAITS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2)  # seconds, between tries of a locked file


def is_full(error: BaseException | None) -> bool:
    """Whether a full disk caused the error, however it has been wrapped since."""
    if isinstance(error, FileNotFoundError):
        try:
            tempfile.gettempdir()
        except FileNotFoundError:  # what Python raises when no folder takes even a few bytes
            return True
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return True
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return True
    return error is not None and is_full(error.__cause__)


@contextmanager
def named_when_full() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_full(error):
            raise Refused("disk.full") from error
        raise


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the block's faults with files into refusals."""
    try:
        with named_when_full():
            yield
    except OSError as error:
        raise Refused("file.unwritable", file=str(error.filename or path), cause=error.strerror) from error


def patiently(attempt: Callable[[], object]) -> None:
    """Tries again while a file is locked. It sleeps, so a server calls it through `waiting.in_thread`."""
    for seconds in WAITS:
        try:
            attempt()
            return
        except OSError as error:
            # A folder is not empty while a scanner still has one of its deleted files open.
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ENOTEMPTY):
                raise
        time.sleep(seconds)
    attempt()


def replace(source: Path, target: Path) -> None:
    patiently(lambda: source.replace(target))


def write_whole(path: Path, data: bytes) -> None:
    """Writes a file whole or not at all."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(data)
        replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def stamp(file: Path) -> tuple[str, int, int] | None:
    """Returns a file's path, size and time, which change when a program or a library is replaced."""
    with suppress(OSError):
        status = file.stat()
        return str(file.resolve()), status.st_size, status.st_mtime_ns
    return None


def cache_folder() -> Path:
    try:
        return user_cache_path("workshop", appauthor=False)
    except RuntimeError as error:  # a service's account may have no home
        raise OSError(str(error)) from error


def remove(*paths: Path) -> None:
    """Deletes files and folders, of which some may be missing."""
    for path in paths:
        with suppress(FileNotFoundError):
            patiently(partial(shutil.rmtree, path) if path.is_dir() else path.unlink)


def keep_spare(folder: Path) -> None:
    """Writes a spare file, to reserve the room that it takes to start or to delete a lesson."""
    with suppress(OSError):
        # Random, since a disk that compresses would keep no room for zeros.
        (folder / SPARE_NAME).write_bytes(os.urandom(min(SPARE, shutil.disk_usage(folder).free // 2)))


def free_spare(folder: Path) -> None:
    with suppress(OSError):
        remove(folder / SPARE_NAME)
