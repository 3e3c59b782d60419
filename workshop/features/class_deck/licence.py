"""The class's vote on its deck's licence."""

from collections import Counter

from workshop.features.class_deck import ideas, proposing
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused

OPEN = ("cc0", "cc-by", "cc-by-sa", "cc-by-nc-sa")  # each keeps more rights than the one before it
USUAL = "cc-by"


def choices(room: Room) -> tuple[str, ...]:
    """Returns the licences on offer. A class that builds on a share-alike deck must keep its licence."""
    earlier = ideas.making_of(room).heading(ideas.pack_of(room))
    return (earlier.licence,) if earlier and earlier.licence.endswith("-sa") else OPEN


def tally(room: Room) -> dict[str, int]:
    votes = Counter(choice for id, choice in room.lesson.deck.votes.items() if room.history.counts(id))
    return {choice: votes[choice] for choice in choices(room)}


def chosen(room: Room) -> str:
    """Returns the teacher's choice, or else the one with most votes. A tie gives away the fewest rights."""
    votes = tally(room)
    if room.lesson.deck.licence in votes:
        return room.lesson.deck.licence
    if USUAL in votes and not any(votes.values()):
        return USUAL
    return max(reversed(votes), key=votes.__getitem__)


def tied(room: Room) -> list[str]:
    """Returns the licences that share the most votes, if there are several and the teacher has not chosen."""
    votes = tally(room)
    leading = [choice for choice, n in votes.items() if n == max(votes.values()) > 0]
    return leading if len(leading) > 1 and room.lesson.deck.licence not in votes else []


def _check(room: Room, choice: str) -> None:
    if choice not in choices(room):
        raise Refused("deck.no.licence")


def vote(room: Room, player: Player, choice: str) -> None:
    _check(room, choice)
    with room.changing(room.lesson.find_table(player.table)) as lesson:
        lesson.deck.votes |= dict.fromkeys(proposing.party(room, player), choice)


def decide(room: Room, choice: str) -> None:
    """Sets the licence, as after a show of hands. With no `choice`, the votes decide again."""
    if choice:
        _check(room, choice)
    with room.changing() as lesson:
        lesson.deck.licence = choice
