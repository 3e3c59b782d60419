"""A table's next game begins when its players are ready, so that one tap wipes nobody's result."""

from collections import Counter

from workshop.ids import PlayerId
from workshop.lesson.playing import crews, dealing
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Table
from workshop.rules.refusal import Refused

PATIENCE = 30  # seconds for which half a table waits for the rest, so that no one player holds it up


def voters(room: Room, table: Table) -> list[Player]:
    """Returns the people who will play the next game. One who only watches holds nobody up."""
    return [player for player in dealing.next_players(room, table) if player.device and not player.automatic]


def ask(room: Room, table: Table, player: Player, level: int | None) -> None:
    """Marks a device's players as ready, taking the seat back from any stand-in.

    A paper table begins at once.
    """
    if table.mode == "paper":
        dealing.next_game(room, table, level)
        return
    dealing.check_next_game(room, table)
    with room.changing(table):
        level = dealing.level_for(room, table, level)
        player.stand_in = False
        table.ready |= {
            own.id: level for own in room.players_on(player.device or "") if own.table == table.number
        }
        follow(room, table)


def withdraw(room: Room, table: Table, player: Player) -> None:
    with room.changing(table):
        for own in room.players_on(player.device or ""):
            table.ready.pop(own.id, None)
        follow(room, table)


def chosen_level(room: Room, table: Table) -> int:
    """Returns the level that most asked for. In a tie, the one on offer, and then the first asked for."""
    here = {player.id for player in room.members(table)}
    asked = Counter(level for id, level in table.ready.items() if id in here)
    offered = crews.offered_level(room, table)
    return max(asked, key=lambda level: (asked[level], level == offered), default=0)


def follow(room: Room, table: Table) -> None:
    """Begins the game, or the wait for the last players, when enough are ready."""
    everyone, now = voters(room, table), room.lesson.clock.played
    ready = sum(player.id in table.ready for player in everyone)
    begins = (table.begins or now + PATIENCE) if 2 * ready >= len(everyone) else None
    if not ready or room.too_late:
        _keep(room, table, {}, None)
    elif ready < len(everyone) and (begins is None or now < begins):
        _keep(room, table, table.ready, begins)
    else:
        level = chosen_level(room, table)
        try:
            dealing.check_next_game(room, table)
            dealing.level_for(room, table, level)
        except Refused:
            # Somebody has left, or the crew was reset. The next tap is told which.
            _keep(room, table, {}, None)
        else:
            dealing.next_game(room, table, level)


def _keep(room: Room, table: Table, ready: dict[PlayerId, int], begins: float | None) -> None:
    if (ready, begins) != (table.ready, table.begins):
        with room.changing(table):
            table.ready, table.begins = ready, begins
