"""A full disk: naming it, and keeping back the room that it takes to delete a lesson."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from workshop.rules.refusal import Refused

SPARE_NAME = "workshop.spare"
SPARE = 5 * 2**20  # bytes: more than SQLite lets its write-ahead log hold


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


def keep_spare(folder: Path) -> None:
    with suppress(OSError):
        # Random, since a disk that compresses would keep no room for zeros.
        (folder / SPARE_NAME).write_bytes(os.urandom(min(SPARE, shutil.disk_usage(folder).free // 2)))


def free_spare(folder: Path) -> None:
    with suppress(OSError):
        (folder / SPARE_NAME).unlink()


@contextmanager
def spare_room(folder: Path) -> Iterator[None]:
    """The block may use the room that the spare file holds at all other times."""
    free_spare(folder)
    try:
        yield
    finally:
        keep_spare(folder)
