"""Small things that a facilitator's store keeps between runs, beside her console's key. None is exported."""

from contextlib import suppress
from typing import TypeVar

from msgspec import DecodeError, json

from workshop.lesson.store import Store

T = TypeVar("T")


def recall(store: Store, name: str, kind: type[T]) -> T | None:
    with store.refusing("file.unreadable"):
        row = store.db.execute("SELECT value FROM secrets WHERE name = ?", (name,)).fetchone()
    with suppress(DecodeError):
        return json.decode(row[0], type=kind) if row else None
    return None


def keep(store: Store, name: str, value: object) -> None:
    """None forgets it."""
    store.keep_secret(name, json.encode(value).decode())
