"""Telling a damaged data file from other faults."""

import sqlite3
from typing import Literal

from workshop.rules.refusal import Refused

REASON = "store.damaged"
Kind = Literal["missing", "empty", "broken", "behind", "lesson"]

# Every query here is fixed, so "no such column" and its like mean that the schema has been harmed.
_BROKEN = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_BAD_DISK = (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ)


def found(kind: Kind, cause: object = "", **details: object) -> Refused:
    """`kind` names a text under `damage`, and `cause` is for whoever helps the teacher."""
    return Refused(REASON, kind=kind, cause=str(cause)[:200], **details)


def shown_by(error: sqlite3.DatabaseError | UnicodeDecodeError) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:  # Python's own complaint: of text that is not UTF-8, or else of a mistake of ours
        return not isinstance(error, sqlite3.ProgrammingError)
    return code & 0xFF in _BROKEN or code in _BAD_DISK
