"""Opening a data folder: to write to it, or only to read it while a server may be writing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from workshop.rules.refusal import Refused
from workshop.storage import deletions, disk
from workshop.storage.copies import replacing
from workshop.storage.copies.copying import is_outdated
from workshop.storage.erasing import Eraser
from workshop.storage.paths import FILE_NAME, LOCK_NAME
from workshop.storage.store import Store


@contextmanager
def sole_use(folder: Path, *, or_stand_by: bool = False) -> Iterator[Store]:
    """Opens the store for one writer alone.

    Lessons are held in memory, so two would undo each other's work.
    """
    lock = FileLock(folder / LOCK_NAME)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout as error:
        raise Refused("store.in_use", folder=str(folder)) from error
    except OSError as error:
        raise Refused("file.unwritable", file=str(folder), cause=error.strerror) from error
    try:
        disk.free_spare(folder)  # even opening the file takes a little room
        replacing.finish(folder)
        with closing(Store(folder, checked=True, or_stand_by=or_stand_by)) as store:
            with suppress(Refused):
                if deletions.unfinished(store):
                    Eraser(store).finish()
                deletions.Deleter(store).sweep()
                store.shrink()
            yield store
    finally:
        lock.release()


@contextmanager
def reading(folder: Path) -> Iterator[Store]:
    """Opens the store as of one moment, so that a move made meanwhile is wholly in it or not at all."""
    if is_outdated(folder / FILE_NAME):
        with sole_use(folder):  # an older Workshop that is running must not have it upgraded
            pass
    with closing(Store(folder)) as store, store.one_moment():
        yield store
