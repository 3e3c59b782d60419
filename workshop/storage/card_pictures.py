"""The drawings and photos on a class's own cards, and erasing them and names from a deck's copies."""

from base64 import b64decode
from collections.abc import Callable, Collection
from hashlib import sha256
from typing import Any

from msgspec import json

from workshop.model.mentions import Mentions
from workshop.packs.images import file_name
from workshop.storage.database import DataFile, as_text


class CardPictureRows(DataFile):
    def card_pictures(self, code: str) -> dict[str, bytes]:
        return dict(self.rows("SELECT name, image FROM card_pictures WHERE lesson = ?", code))

    def add_card_picture(self, code: str, name: str, image: bytes) -> None:
        self.insert("card_pictures", {"lesson": code, "name": name, "image": image}, replace=True)

    def keep_card_pictures(self, code: str, names: Collection[str]) -> None:
        """Deletes the lesson's pictures other than these."""
        for (name,) in self.rows("SELECT name FROM card_pictures WHERE lesson = ?", code):
            if name not in names:
                self.db.execute("DELETE FROM card_pictures WHERE lesson = ? AND name = ?", (code, name))

    def erase_images(self, names: Collection[str]) -> None:
        """Erases images wherever a deck may have been copied: the library, its drafts, and any lesson."""
        if not names:
            return
        self._rewrite_packs('"image":', lambda text: _without(text, names))
        for name in names:
            self.db.execute("DELETE FROM draft_images WHERE name = ?", (name,))
            self.db.execute(
                "UPDATE card_drafts SET draft = replace(draft, :name, '') WHERE instr(draft, :name)",
                {"name": name},
            )

    def erase_names(self, names: Mentions) -> None:
        """Erases names from the cards that credit their makers, wherever a deck may have been copied."""
        self._rewrite_packs('"credit":', lambda text: _unnamed(text, names))
        for id, draft in self.rows("SELECT id, draft FROM card_drafts"):
            with self.decoding():
                text = _unnamed(draft, names)
            if text:
                self.db.execute("UPDATE card_drafts SET draft = ? WHERE id = ?", (text, id))

    def _rewrite_packs(self, holding: str, rewritten: Callable[[str], str | None]) -> None:
        """Rewrites each stored pack whose JSON is `holding` this text, unless `rewritten` gives None."""
        for table in ("library", "packs"):
            for (id,) in self.rows(f"SELECT rowid FROM {table} WHERE instr(pack, ?)", holding):
                with self.decoding():
                    text = rewritten(self.one(f"SELECT pack FROM {table} WHERE rowid = ?", id))
                if text:
                    self.db.execute(f"UPDATE {table} SET pack = ? WHERE rowid = ?", (text, id))
                if text and table == "library":
                    digest = sha256(text.encode()).hexdigest()
                    self.db.execute("UPDATE library SET digest = ? WHERE rowid = ?", (digest, id))


def _unnamed(text: str, names: Mentions) -> str | None:
    """Returns a pack's or a draft's JSON without these names in its credited cards. None if it has none."""

    def erased(value: object, is_words: bool = False) -> object:
        if isinstance(value, list):
            return [erased(each) for each in value]
        if isinstance(value, dict):
            is_made = any(value[key] for key in value if key.startswith("credit"))
            words = ("name", "about", "story") if is_made else ()
            return {key: erased(each, is_words or key.startswith(words)) for key, each in value.items()}
        return names.erased(value) if is_words and isinstance(value, str) else value

    stored = json.decode(text)
    return None if (new := erased(stored)) == stored else as_text(new)


def _without(text: str, names: Collection[str]) -> str | None:
    """Returns a pack's JSON without the `pictures` that hold these images. None if it has none of them."""
    pack: dict[str, Any] = json.decode(text)
    pictures = pack.get("pictures", [])
    kept = [each for each in pictures if file_name(b64decode(each.get("image", ""))) not in names]
    if len(kept) == len(pictures):
        return None
    pack["pictures"] = kept
    if not kept:  # as a pack is encoded, so that the same cards have the same digest
        del pack["pictures"]
    return as_text(pack)
