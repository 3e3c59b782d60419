"""Putting another database in the data file's place, so that neither a lock nor a kill loses anything.

The new file first moves into the folder where the old one will be set aside. Until the old one has moved,
nothing has happened. After that a lock undoes the moves, and after a kill the next start finishes them.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from workshop.storage import disk
from workshop.storage.copies.backups import CODES, INCOMING, Backups, SetAside
from workshop.storage.paths import FILE_NAME, logs_of


def put_in_place(data: Path, new: Path, kind: SetAside, codes: Iterable[str]) -> None:
    """Makes `new` the data file, and sets aside the old one, whose lessons are `codes`. It must be closed."""
    backups = Backups(data)
    with disk.writing(data):
        try:
            (folder := backups.next_path(kind)).mkdir(parents=True)
            try:
                (folder / CODES).write_text("\n".join(codes), encoding="utf-8")
                disk.replace(new, folder / INCOMING)
            except OSError:
                disk.remove(folder)
                raise
            _move_all(backups, folder)
        finally:
            with suppress(OSError):  # they go at the next start, or with the next deletion
                backups.drop_leftovers()


def finish(data: Path) -> bool:
    """Finishes a replacement that was cut short, and says whether there was one."""
    backups = Backups(data)
    if folder := backups.half_replaced():
        with disk.writing(data):
            _move_all(backups, folder)
    with suppress(OSError):
        backups.drop_leftovers()
    return folder is not None


def _move_all(backups: Backups, folder: Path) -> None:
    file = backups.data / FILE_NAME
    old = [file, *logs_of(file)]
    if folder.suffix == ".earlier":  # a restoration must never mix them with the new file
        old += [part for copy in backups.good() for part in (copy.path, *logs_of(copy.path))]
    moves = [(part, folder / part.name) for part in old if part.exists()] + [(folder / INCOMING, file)]
    made = []
    try:
        for source, target in moves:
            disk.replace(source, target)
            made.append((source, target))
    except OSError:
        for source, target in reversed(made):
            disk.replace(target, source)
        raise
    if [part.name for part in folder.iterdir()] == [CODES]:  # the file was missing
        with suppress(OSError):
            disk.remove(folder)
