"""Telling a damaged data file from other faults."""

import sqlite3
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from workshop.rules.refusal import Refused

REASON = "store.damaged"
Kind = Literal["missing", "empty", "broken", "behind", "lesson"]
UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)  # what reading a damaged file raises

# Every query here is fixed, so "no such column" and its like mean that the schema has been harmed.
_BROKEN = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_BAD_DISK = (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ)


def found(kind: Kind, cause: object = "", **details: object) -> Refused:
    """Returns the refusal for damage.

    `kind` names a text under `damage`, and `cause` is for whoever helps the teacher.
    """
    return Refused(REASON, kind=kind, cause=str(cause)[:200], **details)


def shown_by(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:  # Python's own complaint: of text that is not UTF-8, or else of a mistake of ours
        return not isinstance(error, sqlite3.ProgrammingError)
    return code & 0xFF in _BROKEN or code in _BAD_DISK


def open_anyway(file: Path) -> sqlite3.Connection:
    """Opens a file to read it as it is: not upgraded, and however damaged."""
    if not (file.is_file() and file.stat().st_size):  # SQLite would delete the log of an empty one
        raise found("empty")
    # Not `as_uri`: SQLite refuses the host that it makes of a folder on a school's file server.
    db = sqlite3.connect(f"file:{quote(str(file))}?mode=ro", uri=True)
    db.execute("PRAGMA writable_schema=ON")  # or SQLite reads nothing of a file cut short
    return db
