"""What the teacher does with a card: merge it, edit it, send it back or take it out. And saving the deck."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from workshop.box.making import Heading, Idea, Made
from workshop.features.cards.library import Library
from workshop.features.class_deck import ideas, licence
from workshop.language import WORDS, Words
from workshop.lesson import class_cards
from workshop.lesson.room import Room
from workshop.model.deck import ClassCard, Reason
from workshop.model.lesson import Lesson
from workshop.model.mentions import Mentions
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.short_names import cut
from workshop.storage.card_sets import digest

TITLE_ROOM, AUTHOR_ROOM = 14, 22  # em, for the class's name in each


def on_her_desk(room: Room, id: int) -> ClassCard:
    """Finds a card that the teacher may act on: one that waits for her, or is in the deck."""
    for card in (*class_cards.waiting(room.lesson, room.history), *room.lesson.deck.merged):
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


def listed_names(room: Room) -> Mentions:
    """Returns the names on the class's list, which no card should hold."""
    school_class = room.school_class()
    return Mentions(each.name for each in (school_class.students if school_class else ()))


def _close_the_review(card: ClassCard) -> None:
    """Drops a review that was begun and never finished."""
    if card.review and card.review.state == "reading":
        card.review = None


def merge(room: Room, id: int, version: int) -> None:
    if (card := _as_she_saw_it(room, id, version)).state != "merged":
        with room.changing() as lesson:
            _merge(lesson, card)


def merge_all(room: Room, versions: Collection[int]) -> None:
    """Merges the waiting cards that her page showed, but for those that are flagged or have changed since."""
    names = listed_names(room)
    with room.changing() as lesson:
        for card in class_cards.waiting(lesson, room.history):
            is_flagged = card.reported or names.found_in(card.idea.name, card.idea.about)
            if card.version in versions and not is_flagged:
                _merge(lesson, card)


def _merge(lesson: Lesson, card: ClassCard) -> None:
    _close_the_review(card)
    card.state, card.merged, card.reported = "merged", card.merged or lesson.new_id(), False


def send_back(room: Room, id: int, version: int, reason: Reason) -> None:
    """Returns a card to its author as a draft, to be reviewed afresh. Its reviewer keeps the credit."""
    if is_in_play(room, card := _as_she_saw_it(room, id, version)):
        raise Refused("deck.no.in_play")
    with room.changing() as lesson:
        _close_the_review(card)
        lesson.deck.earlier_reviews += [card.review] if card.review else []
        card.review, card.passed, card.reported = None, (), False
        card.state, card.returned, card.merged = "draft", reason, 0
        if not card.authors:  # they were erased
            del lesson.deck.cards[id]
            room.keep_pictures()


def take_out(room: Room, id: int, version: int) -> None:
    """Takes a card that is in play out of the deck. No new game deals it, and others show it blank."""
    if (card := _as_she_saw_it(room, id, version)).state != "merged":
        raise Refused("deck.no.changed")
    with room.changing():
        card.state = "out"


def put_back(room: Room, id: int) -> None:
    for card in room.lesson.deck.taken_out:
        if card.id == id:
            with room.changing():
                card.state = "merged"


def drop_picture(room: Room, id: int, version: int) -> None:
    """Takes a card's picture off. A drawing or a photo also goes from every remix that shows it."""
    card = _as_she_saw_it(room, id, version)
    picture = card.idea.picture
    with room.changing() as lesson:
        for each in lesson.deck.cards.values():
            if each is card or (each.idea.picture == picture and picture in room.images):
                each.drop_picture()
        room.keep_pictures()


def edit(room: Room, id: int, version: int, idea: Idea) -> None:
    """Saves the teacher's changes to a card, and merges it."""
    card = _as_she_saw_it(room, id, version)
    idea = ideas.with_picture_of(idea, card.idea)
    if is_in_play(room, card) and replace(card.idea, name=idea.name, about=idea.about) != idea:
        raise Refused("deck.no.in_play")
    with room.changing() as lesson:
        card.idea, card.version = idea, lesson.new_id()
        _merge(lesson, card)


def _edition(room: Room) -> tuple[Any, Text]:
    """Builds the deck and its title, credited to the class. An edition that it builds on keeps its credit."""
    making, pack = ideas.making_of(room), ideas.pack_of(room)
    whose = (room.school_class() or room.lesson.settings).name
    earlier = making.heading(pack)

    def title(words: Words) -> str:
        return words("deck.title_of", name=cut(whose, TITLE_ROOM))

    author = Text(cut(whose, AUTHOR_ROOM), cut(whose, AUTHOR_ROOM))
    if earlier and earlier.author:
        author = class_cards.makers_in(class_cards.credit([whose], [earlier.author], AUTHOR_ROOM))
    heading = Heading(Text(title(WORDS["zh-Hant"]), title(WORDS["en"])), author, licence.chosen(room))
    cards = [_without_full_names(room, card) for card in class_cards.unnamed(room.lesson, room.images, whose)]
    return making.edition(pack, cards, heading), heading.title


def _without_full_names(room: Room, card: Made) -> Made:
    """Masks students' full names in a card that may be shared. A given name may be an ordinary word."""
    students = school_class.students if (school_class := room.school_class()) else ()
    erased = Mentions((each.name for each in students), only_full=True).erased
    return replace(card, idea=replace(card.idea, name=erased(card.idea.name), about=erased(card.idea.about)))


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
        # The copy outlives the lesson, so the class notes whose pictures and names it holds.
        if school_class := room.school_class():
            owners = [(lesson.players[id].student, c.idea.picture) for c in deck.merged for id in c.pictured]
            noted = [(student, name) for student, name in owners if student is not None]
            pictures = tuple(dict.fromkeys((*school_class.pictures, *noted)))
            texts = [text for card in deck.merged for text in (card.idea.name, card.idea.about)]
            named = (each.id for each in school_class.students if Mentions([each.name]).found_in(*texts))
            mentioned = tuple(dict.fromkeys((*school_class.mentioned, *named)))
            store.save_class(replace(school_class, pictures=pictures, mentioned=mentioned))
    return pack
