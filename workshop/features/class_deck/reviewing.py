"""Reviews: a student reads another's card, and approves it, suggests a change or passes.

Either student can tell the teacher. Every suggestion is kept for her, with its sender.
"""

from msgspec.structs import replace

from workshop.box.making import Idea
from workshop.features.class_deck import ideas, proposing
from workshop.ids import PlayerId
from workshop.lesson import class_cards
from workshop.lesson.room import Room
from workshop.model.deck import ClassCard, Review
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused


def being_read(room: Room, player: Player) -> ClassCard | None:
    """Returns the card that this device is reviewing."""
    for card in class_cards.waiting(room.lesson, room.history):
        review = card.review if card.review and card.review.state == "reading" else None
        if review and player.id in review.by and review.begun > proposing.last_changed_hands(room, player):
            return card
    return None


def to_review(room: Room, player: Player) -> ClassCard | None:
    """Picks a card to review: a table-mate's, or else one from a table where nobody is there to do it."""
    own, lesson = set(proposing.party(room, player)), room.lesson
    free = [
        card
        for card in class_cards.waiting(lesson, room.history)
        if not (card.review or card.reported or own & {*card.makers, *card.passed})
    ]

    def mates(card: ClassCard) -> set[PlayerId]:
        table = lesson.find_table(lesson.players[card.authors[0]].table)
        members = room.members(table) if table else ()
        return {p.id for p in members if p.device and p.id not in card.makers + card.passed}

    def is_stranded(card: ClassCard) -> bool:
        return not any(lesson.players[id].device in room.online for id in mates(card))

    return next((card for card in free if player.id in mates(card)), None) or next(
        filter(is_stranded, free), None
    )


def begin(room: Room, player: Player) -> None:
    if being_read(room, player):
        return
    if (card := to_review(room, player)) is None:
        raise Refused("deck.no.nothing_to_review")
    with room.changing() as lesson:
        card.review = Review(proposing.party(room, player), lesson.new_id(), to=card.authors)


def _in_hand(room: Room, player: Player, id: int) -> tuple[ClassCard, Review]:
    card = being_read(room, player)
    if card is None or card.review is None or card.id != id:
        raise Refused("deck.no.changed")
    return card, card.review


def finish(room: Room, player: Player, id: int, suggestion: Idea | None) -> None:
    """Ends a review with a suggestion, or without one approves the card."""
    card, review = _in_hand(room, player, id)
    if suggestion and ideas.with_picture_of(suggestion, card.idea) == card.idea:
        raise Refused("deck.no.no_change")
    with room.changing():
        review.state, review.suggestion = "suggested" if suggestion else "approved", suggestion
        review.original = replace(card.idea, picture="") if suggestion else None


def pass_on(room: Room, player: Player, id: int, tells_the_teacher: bool) -> None:
    """Gives a card up unreviewed. One that the teacher is told about goes to no other reviewer."""
    card, review = _in_hand(room, player, id)
    with room.changing():
        card.review, card.passed, card.reported = None, card.passed + review.by, tells_the_teacher


def answer(room: Room, player: Player, id: int, takes_it: bool, tells_the_teacher: bool) -> None:
    """Takes or leaves the suggestion for a player's own card."""
    card = proposing.own_card(room, player, id, "sent")
    if card.review is None or (suggestion := card.unanswered) is None:
        raise Refused("deck.no.changed")
    with room.changing() as lesson:
        card.review.state = "reported" if tells_the_teacher else "taken" if takes_it else "left"
        if card.review.state == "taken":
            card.idea, card.version = ideas.with_picture_of(suggestion, card.idea), lesson.new_id()


def judge(room: Room, id: int, is_fair: bool) -> None:
    """Records whether the teacher lets a suggestion count as a review. If not, its author stops seeing it."""
    review = next((each for each in room.lesson.deck.reviews if each.begun == id and each.suggestion), None)
    if review is None:
        raise Refused("deck.no.changed")
    with room.changing():
        review.is_fair = is_fair
