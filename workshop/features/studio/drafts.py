"""A library set's draft. Every change is on disk at once, and the set keeps its cards until she uses it."""

from functools import cached_property

from workshop.box import Boxes
from workshop.features.cards.library import Library
from workshop.features.studio import changes, sheets
from workshop.language import Language
from workshop.packs.images import Images, file_name
from workshop.storage.store import Store


class OpenDraft:
    """A draft as it is stored now.

    Open it again after waiting for a worker: another tab may have changed it.
    """

    def __init__(self, store: Store, boxes: Boxes, id: int, language: Language) -> None:
        library = Library(store, boxes, language)
        self._store, self._library = store, library
        self.cards = library.find(id, own=True)
        self.box, self.saved_pack = boxes[self.cards.game], library.pack(self.cards)
        self.draft = store.card_draft(id) or sheets.draft_of(self.box, self.saved_pack)

    @cached_property
    def images(self) -> Images:
        return {**self.box.images(self.saved_pack), **self._store.draft_images(self.cards.id)}

    @cached_property
    def reading(self) -> sheets.DraftReading:
        """Reads the draft as a pack. Ask for it only after the last change."""
        return sheets.read(self.box, self.draft, self.saved_pack, self.images)

    @property
    def unfinished(self) -> bool:
        """Whether it holds anything that the set does not."""
        return bool(self.reading.problems) or self.reading.pack != self.saved_pack

    @property
    def name(self) -> str:
        """The set's name, which follows the draft's title."""
        return self._library.name_for(self.cards, self.reading.pack)

    def save(self) -> None:
        self._store.save_card_draft(self.cards.id, self.draft, self.unfinished)

    def add_image(self, image: bytes) -> str:
        """Stores an image, and returns the name by which a card's cell can take it."""
        self._store.keep_draft_images(self.cards.id, {**self._wanted_images(), file_name(image): image})
        return file_name(image)

    def replace_set(self, pack: object) -> None:
        """Gives the set these cards. The draft goes on, with all that it can undo."""
        images, name = self._wanted_images(), self._library.name_for(self.cards, pack)
        with self._store.saving():
            self._store.save_card_set(self.cards.game, name, pack, self.cards.id)
            self.cards = self._library.find(self.cards.id, own=True)
            self._store.keep_draft_images(self.cards.id, images)
            self.saved_pack = pack
            self.save()

    def _wanted_images(self) -> Images:
        wanted = changes.pictures_in(self.draft)
        return {name: image for name, image in self.images.items() if name in wanted}
