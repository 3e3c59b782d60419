"""The cards that a class makes in a lesson, as they are stored. A field added here needs a default.

Makers are stored by id. Images are rows of their own (storage/card_pictures.py), which cards name.
"""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from workshop.box.making import Idea
from workshop.ids import PlayerId
from workshop.rules.text import Text

Reason = Literal["unclear", "personal", "picture", "unkind"]  # for sending a card back


class Review(Struct, omit_defaults=True):
    by: tuple[PlayerId, ...]  # those who share the reviewer's device
    begun: int  # an id drawn then
    state: Literal["reading", "approved", "suggested", "taken", "left"] = "reading"
    suggestion: Idea | None = None  # while it waits for the author


class ClassCard(Struct, omit_defaults=True):
    id: int  # drawn when it was begun
    authors: tuple[PlayerId, ...]  # those at the device on which it is made
    idea: Idea
    table_mates: tuple[PlayerId, ...] = ()  # its other makers, when a table made it together
    together: bool = False
    state: Literal["draft", "sent", "merged"] = "draft"
    version: int = 0  # an id drawn at each change since it was sent, so that nobody acts on an older one
    sent: int = 0  # an id drawn when it was last sent
    merged: int = 0
    returned: Reason | None = None
    review: Review | None = None
    pictured: tuple[PlayerId, ...] = ()  # whose image it has, which goes when any of them is erased
    # For a remix: the makers of the cards that it comes from, nearest first, and an earlier deck's credit.
    is_remix: bool = False
    after: tuple[PlayerId, ...] = ()
    after_credit: Text | None = None

    @property
    def makers(self) -> tuple[PlayerId, ...]:
        return self.authors + self.table_mates

    def drop_picture(self) -> None:
        self.idea, self.pictured = replace(self.idea, picture=""), ()


class Deck(Struct, omit_defaults=True):
    game: str = ""  # once it has a card
    cards: dict[int, ClassCard] = {}
    votes: dict[PlayerId, str] = {}  # for a licence
    licence: str = ""  # the teacher's word, which stands above the votes
    shelved: str = ""  # the digest of the copy that last went to the library

    @property
    def merged(self) -> list[ClassCard]:
        """Oldest first."""
        return sorted((card for card in self.cards.values() if card.state == "merged"), key=_merged_at)

    @property
    def pictures(self) -> set[str]:
        return {card.idea.picture for card in self.cards.values() if card.pictured}

    def pictures_of(self, players: Collection[PlayerId]) -> set[str]:
        return {card.idea.picture for card in self.cards.values() if set(card.pictured) & set(players)}

    def forget(self, players: Collection[PlayerId]) -> None:
        """A merged card stays without them and their picture, since games rest on it."""

        def others(ids: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
            return tuple(id for id in ids if id not in players)

        pictures = self.pictures_of(players)
        for card in list(self.cards.values()):
            if card.idea.picture in pictures:
                card.drop_picture()
            card.authors, card.table_mates = others(card.authors), others(card.table_mates)
            card.after = others(card.after)
            if card.review:
                card.review.by = others(card.review.by)
                card.review = card.review if card.review.by else None
            if not card.authors and card.state != "merged":
                del self.cards[card.id]
        self.votes = {id: licence for id, licence in self.votes.items() if id not in players}


def _merged_at(card: ClassCard) -> int:
    return card.merged
