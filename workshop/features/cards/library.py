"""A teacher's own cards, kept by name. A lesson holds its own copy, so nothing here changes a lesson."""

import re
from functools import cache
from itertools import count
from typing import Any

from workshop.box import AnyBox, Boxes
from workshop.language import WORDS, Language
from workshop.model import typed
from workshop.packs.files import title
from workshop.rules.refusal import Refused
from workshop.storage.card_sets import CardSet, digest
from workshop.storage.store import Store


@cache
def _standard_digest(box: AnyBox) -> str:
    return digest(box.standard_pack())


class Library:
    """A teacher's card sets, and the editions that come with Workshop, whose ids are negative."""

    def __init__(self, store: Store, boxes: Boxes, language: Language = "en") -> None:
        self._store, self._boxes, self._language = store, boxes, language
        shipped = [(box, name, pack) for box in boxes.values() for name, pack in box.editions().items()]
        self._shipped = {
            CardSet(-place, box.name, title(box, pack, language) or name, "", digest(pack)): pack
            for place, (box, name, pack) in enumerate(shipped, 1)
        }

    def sets(self) -> list[CardSet]:
        """Returns the teacher's own sets, newest first."""
        return [each for each in self._store.card_sets() if each.game in self._boxes]

    def untouched(self) -> list[CardSet]:
        """Returns the editor's copies of cards that come with Workshop, in which she has changed nothing."""
        usual = {each.digest for each in self._shipped} | set(map(_standard_digest, self._boxes.values()))
        unfinished = self._store.unfinished_drafts()
        return [each for each in self.sets() if each.digest in usual and each.id not in unfinished]

    def offered(self) -> list[CardSet]:
        """Returns the sets that she can choose from."""
        untouched = self.untouched()
        return [*(each for each in self.sets() if each not in untouched), *self._shipped]

    def find(self, id: int, *, own: bool = False) -> CardSet:
        for each in self.sets() if own else (*self.sets(), *self._shipped):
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
        return self.find(self._store.save_card_set(game, self._free_name(game, name), pack))

    def name_for(self, cards: CardSet, pack: object) -> str:
        """Returns a set's name once it holds this pack: its new title, unless she named the set herself."""
        box, before = self._boxes[cards.game], self.pack(cards)
        if (new := title(box, pack, self._language)) in (None, title(box, before, self._language)):
            return cards.name
        given = {words("library.usual_name") for words in WORDS.values()}
        given |= {title(box, before, language) or "" for language in WORDS}
        if given.isdisjoint((cards.name, re.sub(r" \d+$", "", cards.name))):
            return cards.name
        return self._free_name(cards.game, new or "", cards.id)

    def _free_name(self, game: str, name: str, id: int | None = None) -> str:
        taken = {each.name for each in (*self.sets(), *self._shipped) if each.game == game and each.id != id}
        endings = ("" if n == 1 else f" {n}" for n in count(1))
        names = (name[: typed.LONGEST_TITLE - len(ending)] + ending for ending in endings)
        return next(each for each in names if each not in taken)

    def rename(self, id: int, name: str) -> None:
        cards, name = self.find(id, own=True), typed.line(name, typed.LONGEST_TITLE, "library.no_name")
        if any((each.game, each.name) == (cards.game, name) and each.id != id for each in self.sets()):
            raise Refused("library.name_taken", name=name)
        self._store.rename_card_set(id, name)
