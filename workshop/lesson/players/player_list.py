"""The list of a lesson's players: who may be added, and who makes way."""

from workshop.ids import PlayerId, StudentId
from workshop.lesson.room import Room
from workshop.model import erasure
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused

MOST_PLAYERS = 400


def add(room: Room, name: str, student: StudentId | None = None) -> Player:
    """Adds a player who has yet to be let in."""
    lesson = room.lesson
    if len(lesson.players) >= MOST_PLAYERS:
        _forget_one(room)
    if sum(player.status == "here" for player in lesson.players.values()) >= MOST_PLAYERS:
        raise Refused("people.too_many", n=MOST_PLAYERS)
    player = Player(PlayerId(lesson.new_id()), name, status="left")
    if student is not None and (school_class := room.school_class()):
        player.enrol(school_class.student(student))
    lesson.players[player.id] = player
    return player


def _forget_one(room: Room) -> None:
    """Deletes one player who withdrew, to make room.

    The removed and the renamed go last, to keep them out.
    """
    history = room.history
    spare = history.withdrawn - history.ever_seated() - history.merged.keys()
    if gone := [player for player in room.lesson.players.values() if player.id in spare]:
        first = min(gone, key=lambda player: player.status == "removed" or bool(player.naming.former_names))
        erasure.forget(room.lesson, {first.id})


def gone(room: Room) -> list[Player]:
    """Returns those who left or were removed, whom the facilitator may still rename or let back in."""
    history = room.history
    return [
        player
        for player in room.lesson.players.values()
        if not (player.status == "here" or player.bot or player.id in history.merged)
        and (player.student is None or history.players_of(player.student) in ([], [player.id]))
    ]
