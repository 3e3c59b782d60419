"""A lesson as the projector may show it: with characters in place of the names that must not be seen."""

from msgspec.structs import replace

from workshop.ids import PlayerId
from workshop.language import WORDS
from workshop.lesson.players import avatars
from workshop.lesson.room import Room
from workshop.model.lesson import Player


def alias(room: Room, player: Player) -> str:
    """The name of their character, in the projector's language."""
    return WORDS[room.lesson.settings.language](f"avatar.{avatars.of(player)}")


def _without(room: Room, players: list[Player]) -> dict[PlayerId, Player]:
    return room.lesson.players | {each.id: replace(each, name=alias(room, each)) for each in players}


def until_read(room: Room, unread: list[Player]) -> Room:
    return room.showing(replace(room.lesson, players=_without(room, unread)))


def for_a_stranger(room: Room) -> Room:
    """Returns the room without names or sentences: on a hosted server, a code may have been guessed."""
    lesson = room.lesson
    answers = lesson.questionnaire.answers
    hidden = {id: [replace(a, review="hidden") for a in given] for id, given in answers.items()}
    nameless = [replace(request, name="") for request in lesson.admission.requests]
    cards = {
        card.id: replace(card, idea=replace(card.idea, name="?", about="", picture=""), after_credit=None)
        for card in lesson.deck.cards.values()
    }
    return room.showing(
        replace(
            lesson,
            deck=replace(lesson.deck, cards=cards),
            players=_without(room, [player for player in lesson.players.values() if not player.bot]),
            tables={
                number: replace(table, praise=[replace(said, approved=False) for said in table.praise])
                for number, table in lesson.tables.items()
            },
            questionnaire=replace(lesson.questionnaire, answers=hidden),
            admission=replace(lesson.admission, requests=nameless),
        )
    )
