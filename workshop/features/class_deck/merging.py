"""What the teacher does with a card: merge it, send it back or edit it. And the deck's way to the library."""

from typing import Any

from msgspec.structs import replace

from workshop.box.making import Heading, Idea
from workshop.features.cards.library import Library
from workshop.features.class_deck import ideas, licence, proposing
from workshop.language import WORDS, Words
from workshop.lesson import class_cards
from workshop.lesson.room import Room
from workshop.model.deck import ClassCard, Reason
from workshop.model.lesson import Lesson
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.short_names import cut
from workshop.storage.card_sets import digest

TITLE_ROOM, AUTHOR_ROOM = 14, 22  # em, for the class's name in each


def on_her_desk(room: Room, id: int) -> ClassCard:
    for card in (*proposing.waiting(room), *room.lesson.deck.merged):
        if card.id == id:
            return card
    raise Refused("deck.no.changed")


def _as_she_saw_it(room: Room, id: int, version: int) -> ClassCard:
    if (card := on_her_desk(room, id)).version != version:
        raise Refused("deck.no.changed")
    return card


def is_in_play(room: Room, card: ClassCard) -> bool:
    """Whether a game rests on its numbers. A paper table can enter any card that has been merged."""
    id, tables = class_cards.id_in_pack(room.lesson, card), room.lesson.tables.values()
    dealt = any(id in lineup.made for table in tables for lineup in table.lineups)
    return card.state == "merged" and (dealt or any(m.mode == "paper" for m in room.matches.values()))


def _close_the_review(card: ClassCard) -> None:
    """A suggestion that was made still counts as a review."""
    if card.review and card.review.state == "reading":
        card.review = None
    elif card.review:
        card.review.suggestion = None


def merge(room: Room, id: int, version: int) -> None:
    if (card := _as_she_saw_it(room, id, version)).state != "merged":
        with room.changing() as lesson:
            _merge(lesson, card)


def _merge(lesson: Lesson, card: ClassCard) -> None:
    _close_the_review(card)
    card.state, card.merged = "merged", card.merged or lesson.new_id()


def send_back(room: Room, id: int, version: int, reason: Reason) -> None:
    if is_in_play(room, card := _as_she_saw_it(room, id, version)):
        raise Refused("deck.no.in_play")
    with room.changing() as lesson:
        _close_the_review(card)
        card.state, card.returned, card.merged = "draft", reason, 0
        if not card.authors:  # they were erased
            del lesson.deck.cards[id]
            room.keep_pictures()


def edit(room: Room, id: int, version: int, idea: Idea, drops_picture: bool) -> None:
    """And merges it."""
    card = _as_she_saw_it(room, id, version)
    idea = ideas.with_picture_of(idea, card.idea)
    if is_in_play(room, card) and replace(card.idea, name=idea.name, about=idea.about) != idea:
        raise Refused("deck.no.in_play")
    with room.changing() as lesson:
        card.idea, card.version = idea, lesson.new_id()
        if drops_picture:
            card.drop_picture()
            room.keep_pictures()
        _merge(lesson, card)


def _edition(room: Room) -> tuple[Any, Text]:
    """The deck and its title, with no student's name. An edition that it builds on keeps its credit."""
    making, pack = ideas.making_of(room), ideas.pack_of(room)
    whose = (room.school_class() or room.lesson.settings).name
    earlier = making.heading(pack)

    def title(words: Words) -> str:
        return words("deck.title_of", name=cut(whose, TITLE_ROOM))

    author = Text(cut(whose, AUTHOR_ROOM), cut(whose, AUTHOR_ROOM))
    if earlier and earlier.author:
        author = class_cards.makers_in(class_cards.credit([whose], [earlier.author], AUTHOR_ROOM))
    heading = Heading(Text(title(WORDS["zh-Hant"]), title(WORDS["en"])), author, licence.chosen(room))
    return making.edition(pack, class_cards.unnamed(room.lesson, room.images, whose), heading), heading.title


def shelve(room: Room, library: Library, words: Words) -> Any:
    """Puts the deck in the library, in place of its earlier copy unless she has edited that. Returns it."""
    deck, store = room.lesson.deck, room.store
    if not deck.merged:
        raise Refused("deck.no.empty")
    pack, title = _edition(room)
    earlier = next((each for each in library.sets() if each.digest == deck.shelved), None)
    with room.changing() as lesson:
        if earlier and not library.holding(deck.game, pack):
            store.save_card_set(deck.game, earlier.name, pack, earlier.id)
        else:
            library.keep(deck.game, pack, words.of(title))
        lesson.deck.shelved = digest(pack)
        # The copy outlives the lesson, so the class notes whose pictures it holds.
        if school_class := room.school_class():
            owners = [(lesson.players[id].student, c.idea.picture) for c in deck.merged for id in c.pictured]
            noted = [(student, name) for student, name in owners if student is not None]
            pictures = tuple(dict.fromkeys((*school_class.pictures, *noted)))
            store.save_class(replace(school_class, pictures=pictures))
    return pack
