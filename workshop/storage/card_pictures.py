"""The drawings and photos on a class's own cards."""

from base64 import b64decode
from collections.abc import Collection
from hashlib import sha256
from typing import Any

from msgspec import json

from workshop.packs.images import file_name
from workshop.storage.database import DataFile, as_text


class CardPictureRows(DataFile):
    def card_pictures(self, code: str) -> dict[str, bytes]:
        return dict(self.rows("SELECT name, image FROM card_pictures WHERE lesson = ?", code))

    def add_card_picture(self, code: str, name: str, image: bytes) -> None:
        self.insert("card_pictures", {"lesson": code, "name": name, "image": image}, replace=True)

    def keep_card_pictures(self, code: str, names: Collection[str]) -> None:
        """Deletes the lesson's others."""
        for (name,) in self.rows("SELECT name FROM card_pictures WHERE lesson = ?", code):
            if name not in names:
                self.db.execute("DELETE FROM card_pictures WHERE lesson = ? AND name = ?", (code, name))

    def erase_images(self, names: Collection[str]) -> None:
        """From wherever a deck may have been copied: the library, its drafts, and any lesson's cards."""
        if not names:
            return
        for table in ("library", "packs"):
            for (id,) in self.rows(f"""SELECT rowid FROM {table} WHERE instr(pack, '"image":')"""):
                with self.decoding():
                    text = _without(self.one(f"SELECT pack FROM {table} WHERE rowid = ?", id), names)
                if text:
                    self.db.execute(f"UPDATE {table} SET pack = ? WHERE rowid = ?", (text, id))
                if text and table == "library":
                    digest = sha256(text.encode()).hexdigest()
                    self.db.execute("UPDATE library SET digest = ? WHERE rowid = ?", (digest, id))
        for name in names:
            self.db.execute("DELETE FROM draft_images WHERE name = ?", (name,))
            self.db.execute(
                "UPDATE card_drafts SET draft = replace(draft, :name, '') WHERE instr(draft, :name)",
                {"name": name},
            )


def _without(text: str, names: Collection[str]) -> str | None:
    """A pack's JSON without those of its `pictures` that hold these images. None if it has none of them."""
    pack: dict[str, Any] = json.decode(text)
    pictures = pack.get("pictures", [])
    kept = [each for each in pictures if file_name(b64decode(each.get("image", ""))) not in names]
    if len(kept) == len(pictures):
        return None
    pack["pictures"] = kept
    if not kept:  # as a pack is encoded, so that the same cards have the same digest
        del pack["pictures"]
    return as_text(pack)
