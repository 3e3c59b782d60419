"""Whoever needs the teacher now. The console, her projector page and the remote all show this one list."""

from dataclasses import dataclass
from typing import NamedTuple

from workshop.ids import TableNumber
from workshop.lesson import class_cards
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
    latecomers: list[Player]  # who have nobody to play with
    cards: int = 0  # of the class's own, which wait to be merged
    reported: int = 0  # suggestions for those cards

    def __len__(self) -> int:
        people = len(self.hands) + len(self.stuck) + len(self.askers) + len(self.latecomers)
        return people + self.cards + self.reported

    @property
    def tables(self) -> set[TableNumber | None]:
        """Returns the tables that the teacher should walk to."""
        return {player.table for player in (*self.hands, *self.latecomers)} | {
            turn.table for turn in self.stuck
        }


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


def _is_left_over(room: Room, player: Player) -> bool:
    """Until they have a seat at a table with another person."""
    if not (player.notices.left_over and player.table):
        return False
    return player.seat is None or all(
        each.bot or each is player for each in room.members(room.table_of(player))
    )


def of(room: Room) -> Calls:
    """Collects raised hands, stuck turns, requests to join and cards. At a roll call no table is stuck."""
    lesson = room.lesson
    if lesson.status != "open":
        return Calls([], [], [], [])
    hands = [each for each in lesson.players.values() if each.status == "here" and each.notices.hand_raised]
    playing = lesson.clock.stage == "play" and not lesson.admission.roll_call
    return Calls(
        sorted(hands, key=lambda player: player.table or 0),
        [turn for table in lesson.tables.values() if playing and (turn := _stuck(room, table))],
        askers.for_console(room),
        [player for player in lesson.players.values() if playing and _is_left_over(room, player)],
        0 if lesson.clock.reached("ceremony") else len(class_cards.waiting(lesson, room.history)),
        sum(review.needs_the_teacher for review in lesson.deck.reviews),
    )
