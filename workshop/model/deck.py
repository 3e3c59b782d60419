"""The cards that a class makes in a lesson, as they are stored. A field added here needs a default.

Makers are stored by id. Images are rows of their own (storage/card_pictures.py), which cards name.
"""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from workshop.box.making import Idea
from workshop.ids import PlayerId
from workshop.model.mentions import Mentions
from workshop.rules.text import Text

Reason = Literal["unclear", "personal", "picture", "unkind"]  # for sending a card back


class Review(Struct, omit_defaults=True):
    by: tuple[PlayerId, ...]  # those who share the reviewer's device
    begun: int  # an id drawn then
    state: Literal["reading", "approved", "suggested", "taken", "left", "reported"] = "reading"
    to: tuple[PlayerId, ...] = ()  # the card's authors
    suggestion: Idea | None = None
    original: Idea | None = None  # the card as it was when that was suggested
    is_fair: bool | None = None  # the teacher's word on the suggestion

    @property
    def needs_the_teacher(self) -> bool:
        return self.state == "reported" and self.is_fair is None

    @property
    def counts(self) -> bool:
        """Whether it counts as a review. One that was reported does only once the teacher says so."""
        return self.state not in ("reading", "reported") if self.is_fair is None else self.is_fair


class ClassCard(Struct, omit_defaults=True):
    id: int  # drawn when it was begun
    authors: tuple[PlayerId, ...]  # those at the device on which it is made
    idea: Idea
    table_mates: tuple[PlayerId, ...] = ()  # its other makers, when a table made it together
    together: bool = False
    # "out" is for a card that was taken out of the deck after a game was dealt from it.
    state: Literal["draft", "sent", "merged", "out"] = "draft"
    version: int = 0  # an id drawn at each change since it was sent, so that nobody acts on an older one
    sent: int = 0  # an id drawn when it was last sent
    merged: int = 0
    returned: Reason | None = None
    review: Review | None = None
    passed: tuple[PlayerId, ...] = ()  # those who chose not to review it
    reported: bool = False  # one of them told the teacher
    pictured: tuple[PlayerId, ...] = ()  # whose image it has, which goes when any of them is erased
    # For a remix: the makers of the cards that it comes from, nearest first, and an earlier deck's credit.
    is_remix: bool = False
    after: tuple[PlayerId, ...] = ()
    after_credit: Text | None = None

    @property
    def makers(self) -> tuple[PlayerId, ...]:
        return self.authors + self.table_mates

    @property
    def unanswered(self) -> Idea | None:
        """The suggestion that waits for its author, if any."""
        if self.state == "sent" and self.review and self.review.state == "suggested" and self.review.counts:
            return self.review.suggestion
        return None

    def drop_picture(self) -> None:
        self.idea, self.pictured = replace(self.idea, picture=""), ()


class Deck(Struct, omit_defaults=True):
    game: str = ""  # once it has a card
    cards: dict[int, ClassCard] = {}
    earlier_reviews: list[Review] = []  # of cards that have since been sent back
    votes: dict[PlayerId, str] = {}  # for a licence
    licence: str = ""  # the teacher's word, which stands above the votes
    shelved: str = ""  # the digest of the copy that last went to the library

    @property
    def merged(self) -> list[ClassCard]:
        """The cards that are in the deck, oldest first."""
        return sorted((card for card in self.cards.values() if card.state == "merged"), key=_merged_at)

    @property
    def taken_out(self) -> list[ClassCard]:
        return [card for card in self.cards.values() if card.state == "out"]

    @property
    def reviews(self) -> list[Review]:
        return [*self.earlier_reviews, *(card.review for card in self.cards.values() if card.review)]

    @property
    def pictures(self) -> set[str]:
        return {card.idea.picture for card in self.cards.values() if card.pictured}

    def pictures_of(self, players: Collection[PlayerId]) -> set[str]:
        return {card.idea.picture for card in self.cards.values() if set(card.pictured) & set(players)}

    def forget(self, players: Collection[PlayerId]) -> None:
        """Takes players out. A merged card stays without them and their picture, since games rest on it."""

        def others(ids: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
            return tuple(id for id in ids if id not in players)

        for review in self.reviews:
            review.by, review.to = others(review.by), others(review.to)
        self.earlier_reviews = [review for review in self.earlier_reviews if review.by and review.to]
        pictures = self.pictures_of(players)
        for card in list(self.cards.values()):
            if card.idea.picture in pictures:
                card.drop_picture()
            card.authors, card.table_mates = others(card.authors), others(card.table_mates)
            card.after, card.passed = others(card.after), others(card.passed)
            card.review = card.review if card.review and card.review.by else None
            if not (card.authors or card.merged):
                del self.cards[card.id]
        self.votes = {id: licence for id, licence in self.votes.items() if id not in players}

    def erase_names(self, names: Mentions) -> None:
        """Erases these names from the words of every card and suggestion."""

        def erased(idea: Idea) -> Idea:
            return replace(idea, name=names.erased(idea.name), about=names.erased(idea.about))

        for card in self.cards.values():
            card.idea = erased(card.idea)
        for review in self.reviews:
            review.suggestion = review.suggestion and erased(review.suggestion)
            review.original = review.original and erased(review.original)


def _merged_at(card: ClassCard) -> int:
    return card.merged
