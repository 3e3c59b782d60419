"""A store for games that are not to be kept."""

from pathlib import Path

from workshop.storage.store import Store
from workshop.storage.tables import LESSONS


class ScratchStore(Store):
    """It lives in memory and has no file, so no list, export or backup can reach what it holds."""

    def __init__(self) -> None:
        super().__init__(Path())

    def open(self, checked: bool = False) -> None:
        self.stand_by()
        self.standing_by = False

    def discard(self, code: str) -> None:
        with self.saving():
            for table, column in (*LESSONS.parts.items(), (LESSONS.name, LESSONS.key)):
                self.db.execute(f"DELETE FROM {table} WHERE {column} = ?", (code,))
