"""The class's own cards as a pack takes them, each with its line of credit.

The lines are worked out from the players as they are now, so no stored pack holds a name.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from msgspec.structs import replace

from workshop.box.making import Made
from workshop.ids import PlayerId
from workshop.language import WORDS, Words
from workshop.model import names
from workshop.model.deck import ClassCard
from workshop.model.history import History
from workshop.model.lesson import Lesson
from workshop.rules.text import Text
from workshop.short_names import cut, width

CREDIT_ROOM = 27  # em, at the foot of a card


def id_in_pack(lesson: Lesson, card: ClassCard) -> str:
    """Returns a card's id in a pack.

    No other lesson's card has it, so one class can build on another's deck.
    """
    return f"made-{sha256(lesson.seed.encode()).hexdigest()[:6]}-{card.id}"


def counted(history: History, ids: Iterable[PlayerId]) -> list[PlayerId]:
    """Returns who these players turned out to be, without those who were removed or never there."""
    return list(filter(history.counts, dict.fromkeys(history.merged.get(id, id) for id in ids)))


def waiting(lesson: Lesson, history: History) -> list[ClassCard]:
    """Returns the teacher's queue, oldest first. A player who was removed takes their card with them."""
    sent = (card for card in lesson.deck.cards.values() if card.state == "sent")
    return sorted((card for card in sent if counted(history, card.authors)), key=lambda card: card.sent)


def credit(makers: Sequence[str | Text], after: Sequence[str | Text], room: float = CREDIT_ROOM) -> Text:
    """Words a line of credit. It names as many as fit, and at least one maker and one whom they remixed."""

    def listed(words: Words, all: Sequence[str | Text], most: int, each_room: float) -> str:
        shown = [cut(words.of(n) if isinstance(n, Text) else n, each_room) for n in all[:most]]
        return words("deck.credit.more", names=shown, n=len(all) - most) if all[most:] else words.join(shown)

    def line(words: Words) -> str:
        tries = [(most, room) for most in range(max(len(makers), len(after), 1), 0, -1)]
        for most, each_room in (*tries, *((1, room * share) for share in (0.5, 0.35, 0.25, 0.12))):
            own = listed(words, makers, most, each_room) or words("deck.credit.someone")
            earlier = listed(words, after, most, each_room)
            said = words("deck.credit.remix" if earlier else "deck.credit.by", makers=own, after=earlier)
            if width(said) <= room:
                break
        return cut(said, room)

    return Text(line(WORDS["zh-Hant"]), line(WORDS["en"]))


def named(lesson: Lesson, history: History, card: ClassCard, image: bytes) -> Made:
    """Returns a card with its makers as shared screens name them, less any name that is still unread."""
    unread = {player.id for player in names.unread(lesson)}

    def shown(ids: Iterable[PlayerId]) -> list[str | Text]:
        return [lesson.players[id].name for id in counted(history, ids) if id not in unread]

    after = [] if set(card.after) <= set(card.makers) else shown(card.after)
    line = credit(shown(card.makers), [*after, card.after_credit] if card.after_credit else after)
    return Made(id_in_pack(lesson, card), card.idea, line, image)


def merged(lesson: Lesson, history: History, images: Mapping[str, bytes]) -> tuple[Made, ...]:
    return tuple(named(lesson, history, c, images.get(c.idea.picture, b"")) for c in lesson.deck.merged)


def taken_out(lesson: Lesson) -> tuple[Made, ...]:
    """Returns the cards that were taken out. Games rest on their numbers, so only those are left."""
    return tuple(
        Made(id_in_pack(lesson, card), replace(card.idea, name="—", about="", picture=""))
        for card in lesson.deck.taken_out
    )


def unnamed(lesson: Lesson, images: Mapping[str, bytes], whose: str) -> list[Made]:
    """Returns the merged cards for whatever leaves the lesson, credited to the class."""
    return [
        Made(
            id_in_pack(lesson, card),
            card.idea,
            credit([whose], [card.after_credit] if card.after_credit else []),
            images.get(card.idea.picture, b""),
        )
        for card in lesson.deck.merged
    ]


def makers_in(line: Text) -> Text:
    """Returns a line of credit without its "By", to stand inside another."""

    def bare(words: Words) -> str:
        before, _, after = words("deck.credit.by", makers="\0").partition("\0")
        return words.of(line).removeprefix(before).removesuffix(after)

    return Text(bare(WORDS["zh-Hant"]), bare(WORDS["en"]))
