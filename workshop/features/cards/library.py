"""A teacher's own cards, kept by name. A lesson holds its own copy, so nothing here changes a lesson."""

from itertools import count
from typing import Any

from workshop.box import Boxes
from workshop.model import typed
from workshop.rules.refusal import Refused
from workshop.storage.card_sets import CardSet, digest
from workshop.storage.store import Store


class Library:
    def __init__(self, store: Store, boxes: Boxes) -> None:
        self._store, self._boxes = store, boxes

    def sets(self) -> list[CardSet]:
        """Newest first."""
        return [each for each in self._store.card_sets() if each.game in self._boxes]

    def find(self, id: int) -> CardSet:
        for each in self.sets():
            if each.id == id:
                return each
        raise Refused("library.gone")

    def holding(self, game: str, pack: object) -> CardSet | None:
        wanted = game, digest(pack)
        return next((each for each in self.sets() if (each.game, each.digest) == wanted), None)

    def pack(self, cards: CardSet) -> Any:
        return self._store.cards(cards.id, self._boxes[cards.game].pack_type)

    def keep(self, game: str, pack: object, name: str) -> None:
        if pack != self._boxes[game].standard_pack() and not self.holding(game, pack):
            self.add(game, pack, name)

    def add(self, game: str, pack: object, name: str) -> CardSet:
        """It never replaces a set: a name that is taken gets a number."""
        taken = {each.name for each in self.sets() if each.game == game}
        endings = ("" if n == 1 else f" {n}" for n in count(1))
        names = (name[: typed.LONGEST_TITLE - len(ending)] + ending for ending in endings)
        free = next(each for each in names if each not in taken)
        return self.find(self._store.save_card_set(game, free, pack))

    def rename(self, id: int, name: str) -> None:
        cards, name = self.find(id), typed.line(name, typed.LONGEST_TITLE, "library.no_name")
        if any((each.game, each.name) == (cards.game, name) and each.id != id for each in self.sets()):
            raise Refused("library.name_taken", name=name)
        self._store.rename_card_set(id, name)
