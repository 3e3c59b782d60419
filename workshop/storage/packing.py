"""Steps compressed together. A state differs little from the one before, so many take the room of one."""

import zlib
from typing import Any, NamedTuple

from msgspec import msgpack
from sqlite_utils import Database

from workshop.ids import MatchId

STEPS_A_ROW = 32
LARGEST = 32 * 2**20  # bytes of one row, unpacked. A saved file may come from anywhere.


class StoredStep(NamedTuple):
    """A step whose JSON is not yet decoded."""

    number: int
    back_to: int | None
    at: float
    revealed: int
    move: bytes
    happened: bytes
    result: bytes


# As bytes, so that a damaged row is packed as it is, and spoils only its own lesson.
STEP_COLUMNS = "number, back_to, at, revealed, " + ", ".join(
    f"CAST({column} AS BLOB)" for column in ("move", "happened", "result")
)


def copy_to_packed(db: Database, lesson: str, match: MatchId) -> None:
    """Copies a game's rows from `steps` to `packed_steps`."""
    found = db.execute(
        f"SELECT CAST(submission AS BLOB), CAST(state AS BLOB), {STEP_COLUMNS} FROM steps"
        " WHERE lesson = ? AND match = ? ORDER BY number",
        (lesson, match),
    )
    while rows := found.fetchmany(STEPS_A_ROW):
        submissions = msgpack.encode([row[0] for row in rows if row[0]])
        states, steps = _packed([row[1] for row in rows]), _packed([row[2:] for row in rows])
        db.execute(
            "INSERT INTO packed_steps (lesson, match, first, count, submissions, steps, states)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (lesson, match, rows[0][2], len(rows), submissions, steps, states),
        )


def _packed(values: list[Any]) -> bytes:
    return zlib.compress(msgpack.encode(values))


def _unpacked(packed: bytes) -> bytes:
    try:
        data = (reader := zlib.decompressobj()).decompress(packed, LARGEST)
    except zlib.error as error:
        raise ValueError(error) from error
    if not reader.eof:
        raise ValueError("packed steps are cut short")
    return data


def steps(packed: bytes) -> list[StoredStep]:
    return msgpack.decode(_unpacked(packed), type=list[StoredStep])


def states(packed: bytes) -> list[bytes]:
    return msgpack.decode(_unpacked(packed), type=list[bytes])


def submissions(packed: bytes) -> list[bytes]:
    return msgpack.decode(packed, type=list[bytes])
