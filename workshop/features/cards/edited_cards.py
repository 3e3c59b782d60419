"""Finds the set in the library of which an upload is an edit, since a workbook holds none of its images."""

from typing import Any

from workshop.box import AnyBox, Card
from workshop.box.columns import fold
from workshop.features.cards.library import Library
from workshop.storage.card_sets import CardSet

Likeness = tuple[int, int, int]


def _own(box: AnyBox, pack: Any) -> dict[str, Card]:
    standard = box.cards(box.standard_pack())
    return {id: card for id, card in box.cards(pack).items() if card != standard.get(id)}


def _likeness(ours: dict[str, Card], theirs: dict[str, Card]) -> Likeness:
    """Counts the teacher's own cards that two packs share: unchanged, by name and by id."""
    names = {fold(text) for card in theirs.values() for text in (card.name.zh, card.name.en)}
    return (
        sum(theirs.get(id) == card for id, card in ours.items()),
        sum(fold(card.name.zh) in names or fold(card.name.en) in names for card in ours.values()),
        len(ours.keys() & theirs.keys()),
    )


def origin(library: Library, box: AnyBox, upload: Any, in_use: Any | None) -> tuple[CardSet, Any] | None:
    """Finds the set with pictures that is most like the upload, if it is more so than the cards `in_use`.

    With none chosen, as after a restart, the newest set that only gave pictures to standard cards counts too.
    """
    if (gallery := box.workbook().gallery) is None:
        return None
    ours = _own(box, upload)
    best, found = _likeness(ours, _own(box, in_use or box.standard_pack())), None
    for cards in library.sets():
        if cards.game == box.name and gallery.count(pack := library.pack(cards)):
            likeness = _likeness(ours, theirs := _own(box, pack))
            if likeness > best or not (theirs or in_use or found):
                best, found = likeness, (cards, pack)
    return found
