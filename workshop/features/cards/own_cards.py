"""Whose cards the print shop works with: a lesson's, or those that were uploaded for no lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from flask import request

from workshop.box import AnyBox
from workshop.box.faults import Fault
from workshop.features.cards.edition_parts import EditionPart
from workshop.features.cards.library import Library
from workshop.language import WORDS
from workshop.lesson.left_out import left_out
from workshop.lesson.room import Room
from workshop.model import typed
from workshop.packs import files
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.storage.card_sets import CardSet
from workshop.storage.deletions import Deletion
from workshop.web import replies
from workshop.web.services import FeatureState, Services, services


@dataclass(frozen=True)
class CardChange:
    """The last change of cards, with the notes on its file."""

    box: AnyBox
    before: Any
    after: Any
    notes: Sequence[Fault]
    edited: bool  # in the editor, where she saw each card go

    @property
    def dropped(self) -> list[Text]:
        return [] if self.edited else files.dropped(self.box, self.before, self.after)


class CardsInUse(FeatureState):
    """Remembers which cards the print shop works with. After a restart they are in the library."""

    def __init__(self, server: Services) -> None:
        self.loose: dict[str, Any] = {}  # by game, those of no lesson
        self.changes: dict[tuple[str | None, str], CardChange] = {}  # by lesson and game
        self.edition_parts: list[EditionPart] = []  # the application adds them
        self._server = server
        server.lessons.eraser.listeners.append(self._drop_erased)

    def _drop_erased(self) -> None:
        """Forgets cards that may hold an erased student's image or name, unless the library has them too."""
        boxes = self._server.boxes

        def is_classwork(game: str, pack: object) -> bool:
            return (making := boxes[game].making) is not None and bool(making().inherited(pack))

        changed = ((game, pack) for (_, game), c in self.changes.items() for pack in (c.before, c.after))
        packs = (*self.loose.items(), *changed)
        if not any(boxes[game].images(pack) or is_classwork(game, pack) for game, pack in packs):
            return
        library = Library(self._server.lessons.store, boxes)
        kept = library.images()

        def is_whole(game: str, *packs: object) -> bool:
            return all(
                boxes[game].images(pack).keys() <= kept
                and (not is_classwork(game, pack) or library.holding(game, pack))
                for pack in packs
            )

        self.loose = {game: pack for game, pack in self.loose.items() if is_whole(game, pack)}
        self.changes = {key: c for key, c in self.changes.items() if is_whole(key[1], c.before, c.after)}


def asked_room() -> Room | None:
    """Returns the lesson that the address names, if it names one."""
    code = request.args.get("lesson")
    return services().lessons.room(code) if code else None


def library() -> Library:
    return Library(services().lessons.store, services().boxes, replies.language())


def edition_parts() -> list[EditionPart]:
    return services().feature(CardsInUse).edition_parts


def loose() -> dict[str, Any]:
    """Returns the cards that the shop has out for no lesson, by game."""
    return services().feature(CardsInUse).loose


def in_use(room: Room | None) -> dict[str, Any]:
    own = room.chosen_packs if room else loose()
    return {game: own.get(game) or box.standard_pack() for game, box in services().boxes.items()}


def chosen(room: Room | None, game: str) -> Any | None:
    """Returns the cards in use, or None if they are the standard ones only because none were chosen."""
    pack = in_use(room)[game]
    return pack if pack != services().boxes[game].standard_pack() or last_change(room, game) else None


def use(
    room: Room | None,
    game: str,
    pack: object,
    notes: Sequence[Fault] = (),
    file: str = "",
    *,
    edited: bool = False,
) -> None:
    """Puts cards to use, and keeps new ones in the library under their title or their `file`'s name."""
    change = CardChange(services().boxes[game], in_use(room)[game], pack, notes, edited)
    if room:
        room.use_pack(game, pack)
    else:
        loose()[game] = pack
    services().feature(CardsInUse).changes[room.code if room else None, game] = change
    name = files.title(change.box, pack, replies.language()) or PurePath(file).stem
    library().keep(game, pack, _set_name(name))


def _set_name(name: str) -> str:
    try:
        return typed.line(name[: typed.LONGEST_TITLE], typed.LONGEST_TITLE)
    except Refused:
        return WORDS[replies.language()]("library.usual_name")


def delete(cards: CardSet) -> None:
    """Deletes a set from the library, and from the print shop if it is in use there."""
    is_out = cards.game in loose() and library().holding(cards.game, loose()[cards.game]) == cards
    services().lessons.erase(Deletion("library", cards.id))
    if is_out:
        loose().pop(cards.game, None)


def last_change(room: Room | None, game: str) -> CardChange | None:
    change = services().feature(CardsInUse).changes.get((room.code if room else None, game))
    return change if change and change.after == in_use(room)[game] else None


def not_dealt(room: Room) -> dict[str, list[Text]]:
    """Returns the names of the cards that the settings keep from devices, under `own` and `standard`."""
    settings, tables = room.lesson.settings, room.lesson.tables.values()
    if settings.mode == "paper" and all(table.mode == "paper" for table in tables):
        return {}
    box = room.boxes[settings.game]
    standard = box.cards(box.standard_pack())
    names: dict[str, list[Text]] = {}
    for id, card in left_out(room, settings.game).items():
        names.setdefault("standard" if card == standard.get(id) else "own", []).append(card.name)
    return dict(sorted(names.items()))
