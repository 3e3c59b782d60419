"""The library's sets of own cards, and their drafts in the editor."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import Any

from msgspec import Struct, convert, json

from workshop.model.card_draft import CardDraft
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
        """Lists the sets, newest first."""
        rows = self.rows("SELECT id, game, name, saved, digest FROM library ORDER BY id DESC")
        with self.decoding():
            return convert(rows, list[CardSet])

    def cards(self, id: int, pack_type: type) -> Any:
        with self.decoding():
            return json.decode(self.one("SELECT pack FROM library WHERE id = ?", id), type=pack_type)

    def save_card_set(self, game: str, name: str, pack: object, id: int | None = None) -> int:
        """Saves a set and returns its id.

        Without an id it is new, and one that is replaced loses its draft.
        """
        saved = datetime.now().isoformat(timespec="minutes")
        row = {"id": id, "game": game, "name": name, "saved": saved, "digest": digest(pack)}
        with self.saving():
            for table in ("card_drafts", "draft_images"):
                self.db.execute(f"DELETE FROM {table} WHERE id = ?", (id,))
            return self.insert("library", row | {"pack": as_text(pack)}, replace=True)

    def rename_card_set(self, id: int, name: str) -> None:
        with self.saving():
            self.db.execute("UPDATE library SET name = ? WHERE id = ?", (name, id))

    def card_draft(self, id: int) -> CardDraft | None:
        text = self.one("SELECT draft FROM card_drafts WHERE id = ?", id)
        with self.decoding():
            return None if text is None else json.decode(text, type=CardDraft)

    def unfinished_drafts(self) -> set[int]:
        """Returns the ids of the sets whose drafts hold more than they do."""
        return {id for (id,) in self.rows("SELECT id FROM card_drafts WHERE unfinished")}

    def save_card_draft(self, id: int, draft: CardDraft, unfinished: bool) -> None:
        with self.saving():
            self.insert(
                "card_drafts", {"id": id, "unfinished": unfinished, "draft": as_text(draft)}, replace=True
            )

    def draft_images(self, id: int) -> dict[str, bytes]:
        return dict(self.rows("SELECT name, image FROM draft_images WHERE id = ?", id))

    def keep_draft_images(self, id: int, images: Mapping[str, bytes]) -> None:
        """Stores these images for a draft, and deletes its others."""
        with self.saving():
            had = self.draft_images(id).keys()
            for name in had - images.keys():
                self.db.execute("DELETE FROM draft_images WHERE id = ? AND name = ?", (id, name))
            for name in images.keys() - had:
                self.insert("draft_images", {"id": id, "name": name, "image": images[name]})
