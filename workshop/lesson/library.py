"""A teacher's own cards, kept by name. A lesson holds its own copy, so nothing here changes a lesson."""

import sqlite3
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from typing import Any

from msgspec import DecodeError, Struct, ValidationError, convert, json

from workshop.box import Boxes
from workshop.lesson import typed
from workshop.lesson.store import Store
from workshop.rules.refusal import Refused


class CardSet(Struct, frozen=True, array_like=True):
    id: int
    game: str
    name: str
    saved: str  # ISO date and time
    digest: str  # of the pack, so that finding one reads no others


def _digest(pack: object) -> str:
    return sha256(json.encode(pack)).hexdigest()


def _contents(pack: object) -> tuple[str, str, str]:
    return datetime.now().isoformat(timespec="minutes"), _digest(pack), json.encode(pack).decode()


def _erase(db: sqlite3.Connection, id: int) -> None:
    # A backup may be older than the library.
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'library'").fetchall():
        db.execute("DELETE FROM library WHERE id = ?", (id,))


class Library:
    def __init__(self, store: Store, boxes: Boxes) -> None:
        self._store, self._boxes = store, boxes

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with self._store.refusing("file.unreadable"):
            return self._store.db.execute(sql, values).fetchall()

    def _write(self, sql: str, *values: object) -> None:
        with self._store.saving():
            self._store.db.execute(sql, values)

    def sets(self) -> list[CardSet]:
        """Newest first."""
        rows = self._rows("SELECT id, game, name, saved, digest FROM library ORDER BY id DESC")
        try:
            return [each for each in convert(rows, list[CardSet]) if each.game in self._boxes]
        except ValidationError as error:
            raise self._store.found("broken", error) from error

    def find(self, id: int) -> CardSet:
        for each in self.sets():
            if each.id == id:
                return each
        raise Refused("library.gone")

    def holding(self, game: str, pack: object) -> CardSet | None:
        wanted = game, _digest(pack)
        return next((each for each in self.sets() if (each.game, each.digest) == wanted), None)

    def pack(self, cards: CardSet) -> Any:
        ((text,),) = self._rows("SELECT pack FROM library WHERE id = ?", cards.id)
        try:
            return json.decode(text, type=self._boxes[cards.game].pack_type)
        except (DecodeError, TypeError, ValueError) as error:
            raise self._store.found("broken", error) from error

    def keep(self, game: str, pack: object, name: str, edit_of: object = None) -> None:
        """Cards that were edited replace their set. Others never replace one: their name gets a number."""
        if pack == self._boxes[game].standard_pack() or self.holding(game, pack):
            return
        if edit_of is not None and (edited := self.holding(game, edit_of)):
            sql = "UPDATE library SET saved = ?, digest = ?, pack = ? WHERE id = ?"
            self._write(sql, *_contents(pack), edited.id)
            return
        taken = {each.name for each in self.sets() if each.game == game}
        endings = ("" if n == 1 else f" {n}" for n in count(1))
        names = (name[: typed.LONGEST_TITLE - len(ending)] + ending for ending in endings)
        free = next(each for each in names if each not in taken)
        self._write("INSERT INTO library VALUES (NULL, ?, ?, ?, ?, ?)", game, free, *_contents(pack))

    def rename(self, id: int, name: str) -> None:
        cards, name = self.find(id), typed.line(name, typed.LONGEST_TITLE, "library.no_name")
        if any((each.game, each.name) == (cards.game, name) and each.id != id for each in self.sets()):
            raise Refused("library.name_taken", name=name)
        self._write("UPDATE library SET name = ? WHERE id = ?", name, id)

    def delete(self, id: int) -> None:
        """The copies go first, so that a restoration cannot bring it back."""
        self._store.backups.rewrite(lambda db: _erase(db, id))
        self._write("DELETE FROM library WHERE id = ?", id)

    def check(self) -> None:
        """Reads every set, and refuses a damaged one."""
        for cards in self.sets():
            self.pack(cards)

    def salvage(self, damaged: sqlite3.Connection) -> None:
        """Takes each set that is still whole in a damaged file, in place of the backup's."""
        for (id,) in damaged.execute("SELECT id FROM library").fetchall():
            with suppress(sqlite3.Error, DecodeError, LookupError, TypeError, ValueError):
                *row, text = damaged.execute("SELECT * FROM library WHERE id = ?", (id,)).fetchone()
                cards = convert(row, CardSet)
                json.decode(text, type=self._boxes[cards.game].pack_type)
                if sha256(text.encode()).hexdigest() == cards.digest:
                    self._write("INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?)", *row, text)
