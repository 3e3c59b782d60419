"""A teacher's own cards, kept by name. A lesson holds its own copy, so nothing here changes a lesson."""

from itertools import count
from typing import Any

from workshop.box import Boxes
from workshop.language import Language
from workshop.model import typed
from workshop.packs.files import title
from workshop.rules.refusal import Refused
from workshop.storage.card_sets import CardSet, digest
from workshop.storage.store import Store


class Library:
    """A teacher's card sets, and the editions that come with Workshop, whose ids are negative."""

    def __init__(self, store: Store, boxes: Boxes, language: Language = "en") -> None:
        self._store, self._boxes = store, boxes
        shipped = [(box, name, pack) for box in boxes.values() for name, pack in box.editions().items()]
        self._shipped = {
            CardSet(-place, box.name, title(box, pack, language) or name, "", digest(pack)): pack
            for place, (box, name, pack) in enumerate(shipped, 1)
        }

    def sets(self) -> list[CardSet]:
        """Returns the teacher's own sets, newest first."""
        return [each for each in self._store.card_sets() if each.game in self._boxes]

    def offered(self) -> list[CardSet]:
        return [*self.sets(), *self._shipped]

    def find(self, id: int, *, own: bool = False) -> CardSet:
        for each in self.sets() if own else self.offered():
            if each.id == id:
                return each
        raise Refused("library.gone")

    def holding(self, game: str, pack: object) -> CardSet | None:
        wanted = game, digest(pack)
        return next((each for each in self.offered() if (each.game, each.digest) == wanted), None)

    def pack(self, cards: CardSet) -> Any:
        return self._shipped.get(cards) or self._store.cards(cards.id, self._boxes[cards.game].pack_type)

    def images(self) -> set[str]:
        """Returns the names of all the images in her sets."""
        return {name for cards in self.sets() for name in self._boxes[cards.game].images(self.pack(cards))}

    def keep(self, game: str, pack: object, name: str) -> None:
        if pack != self._boxes[game].standard_pack() and not self.holding(game, pack):
            self.add(game, pack, name)

    def add(self, game: str, pack: object, name: str) -> CardSet:
        """Saves a pack as a new set. A name that is taken gets a number."""
        taken = {each.name for each in self.offered() if each.game == game}
        endings = ("" if n == 1 else f" {n}" for n in count(1))
        names = (name[: typed.LONGEST_TITLE - len(ending)] + ending for ending in endings)
        free = next(each for each in names if each not in taken)
        return self.find(self._store.save_card_set(game, free, pack))

    def rename(self, id: int, name: str) -> None:
        cards, name = self.find(id, own=True), typed.line(name, typed.LONGEST_TITLE, "library.no_name")
        if any((each.game, each.name) == (cards.game, name) and each.id != id for each in self.sets()):
            raise Refused("library.name_taken", name=name)
        self._store.rename_card_set(id, name)
