"""The list of a lesson's players: who may be added, and who may be forgotten."""

from workshop.lesson import questions
from workshop.lesson.model import Player
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused

MOST_PLAYERS = 400


def add(room: Room, name: str) -> Player:
    lesson = room.lesson
    if len(lesson.players) >= MOST_PLAYERS:
        _forget_one(room)
    if sum(player.present for player in lesson.players.values()) >= MOST_PLAYERS:
        raise Refused("people.too_many", n=MOST_PLAYERS)
    player = Player(lesson.new_id(), name)
    lesson.players[player.id] = player
    return player


def _forget_one(room: Room) -> None:
    """Whoever has gone with no result makes way. The removed are being kept out, so they go late."""
    lesson = room.lesson
    kept = lesson.holders() | {said.player for table in lesson.tables.values() for said in table.praise}
    gone = [player for player in lesson.players.values() if not player.present and player.id not in kept]
    if gone:
        id = min(gone, key=lambda player: (player.id in lesson.answers, player.status == "removed")).id
        del lesson.players[id]
        questions.forget(lesson, id)
        for table in lesson.tables.values():
            for lineup in table.lineups:
                lineup.seen.pop(id, None)


def gone(room: Room) -> list[Player]:
    """Those who left or were removed, whom the facilitator may still rename or let back in."""
    players = room.lesson.players.values()
    return [player for player in players if not (player.present or player.bot) and player.claims is None]
