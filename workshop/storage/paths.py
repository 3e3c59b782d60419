"""What the files in a data folder are called."""

from pathlib import Path

FILE_NAME = "workshop.sqlite"
LOCK_NAME = "workshop.lock"


def logs_of(file: Path) -> list[Path]:
    """Lists SQLite's own files beside a database.

    One left behind would be played into the next of that name.
    """
    return [file.with_name(file.name + suffix) for suffix in ("-wal", "-shm", "-journal")]
