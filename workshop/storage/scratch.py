"""A store for games that are not to be kept."""

from pathlib import Path

from workshop.storage.store import Store
from workshop.storage.tables import LESSONS


class ScratchStore(Store):
    """A store in memory with no file, so that no list, export or backup can reach what it holds."""

    def __init__(self) -> None:
        super().__init__(Path())

    def open(self, checked: bool = False) -> None:
        self.stand_by()
        self.standing_by = False

    def save_pack(self, code: str, game: str, pack: object) -> None:
        """Stores nothing, since the room holds its pack and is never opened again."""

    def discard(self, code: str) -> None:
        with self.saving():
            for table, column in (*LESSONS.parts.items(), (LESSONS.name, LESSONS.key)):
                self.db.execute(f"DELETE FROM {table} WHERE {column} = ?", (code,))
