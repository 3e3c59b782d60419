"""Whoever needs the teacher now. The console, her projector page and the remote all show this one list."""

from dataclasses import dataclass
from typing import NamedTuple

from workshop.ids import TableNumber
from workshop.lesson.playing import stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Table
from workshop.web.door import askers
from workshop.web.door.askers import Asker

# Seconds of play without a move at a table, before it counts as stuck.
LONGEST_TURN, LONGEST_TURN_OFFLINE = 90, 30


class StuckTurn(NamedTuple):
    table: TableNumber
    awaited: list[Player]
    offline: bool  # none of them has a page open
    since: float
    decision: str


@dataclass(frozen=True)
class Calls:
    hands: list[Player]
    stuck: list[StuckTurn]
    askers: list[Asker]

    def __len__(self) -> int:
        return len(self.hands) + len(self.stuck) + len(self.askers)

    @property
    def tables(self) -> set[TableNumber | None]:
        """Returns the tables that the teacher should walk to."""
        return {player.table for player in self.hands} | {turn.table for turn in self.stuck}


def _stuck(room: Room, table: Table) -> StuckTurn | None:
    """Returns a turn that has taken too long.

    Timed from the last move, since a table's own stopwatch stands still while all of it is offline.
    """
    match = room.live(table)
    if match is None or match.mode != "phones":
        return None
    seats = stopwatch.awaited(room, table)
    awaited = [player for player in room.members(table) if player.seat in seats and not player.automatic]
    offline, since = not any(player.device in room.online for player in awaited), match.steps[-1].at
    if not awaited or room.lesson.clock.played - since < (LONGEST_TURN_OFFLINE if offline else LONGEST_TURN):
        return None
    return StuckTurn(table.number, awaited, offline, since, match.decision)


def of(room: Room) -> Calls:
    """Collects raised hands, stuck turns and requests to join. At a roll call no table counts as stuck."""
    lesson = room.lesson
    if lesson.status != "open":
        return Calls([], [], [])
    hands = [each for each in lesson.players.values() if each.status == "here" and each.notices.hand_raised]
    playing = lesson.clock.stage == "play" and not lesson.admission.roll_call
    return Calls(
        sorted(hands, key=lambda player: player.table or 0),
        [turn for table in lesson.tables.values() if playing and (turn := _stuck(room, table))],
        askers.for_console(room),
    )
