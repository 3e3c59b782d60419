"""A lesson as a hosted server shows it to someone who has only its join code, and may have guessed it."""

from msgspec.structs import replace

from workshop.lesson import names
from workshop.lesson.model import Lesson, Player
from workshop.lesson.room import Room


def _masked(lesson: Lesson, player: Player) -> Player:
    """A class's masked names and nicknames are already fit to be seen."""
    if player.bot or (player.student is not None and lesson.settings.shown_names != "full"):
        return player
    return replace(player, name=names.masked(player.name))


def masked(room: Room) -> Room:
    lesson = room.lesson
    players = {id: _masked(lesson, player) for id, player in lesson.players.items()}
    return room.showing(replace(lesson, players=players))
