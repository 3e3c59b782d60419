"""The library's sets of own cards."""

from datetime import datetime
from hashlib import sha256
from typing import Any

from msgspec import Struct, convert, json

from workshop.storage.database import DataFile, as_text


class CardSet(Struct, frozen=True, array_like=True):
    id: int
    game: str
    name: str
    saved: str  # ISO date and time
    digest: str  # of the pack, so that finding one reads no others


def digest(pack: object) -> str:
    return sha256(json.encode(pack)).hexdigest()


class CardSetRows(DataFile):
    def card_sets(self) -> list[CardSet]:
        """Newest first."""
        rows = self.rows("SELECT id, game, name, saved, digest FROM library ORDER BY id DESC")
        with self.decoding():
            return convert(rows, list[CardSet])

    def cards(self, id: int, pack_type: type) -> Any:
        with self.decoding():
            return json.decode(self.one("SELECT pack FROM library WHERE id = ?", id), type=pack_type)

    def save_card_set(self, game: str, name: str, pack: object, id: int | None = None) -> None:
        """Without an id, it is a new set."""
        saved = datetime.now().isoformat(timespec="minutes")
        row = {"id": id, "game": game, "name": name, "saved": saved, "digest": digest(pack)}
        with self.saving():
            self.insert("library", row | {"pack": as_text(pack)}, replace=True)

    def rename_card_set(self, id: int, name: str) -> None:
        with self.saving():
            self.db.execute("UPDATE library SET name = ? WHERE id = ?", (name, id))
