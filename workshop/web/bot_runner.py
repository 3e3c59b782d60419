"""Sends bots' questions and fair deals to the workers, one at a time for each table."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import gevent
from msgspec.structs import replace

from workshop.ids import TableNumber
from workshop.lesson.playing import bots, dealing, play
from workshop.lesson.room import Room
from workshop.model.lesson import Table
from workshop.rules.game import Timeout
from workshop.rules.refusal import Refused
from workshop.web.services import Services

LONGEST_THOUGHT = 15  # seconds
TRIES = 2

log = logging.getLogger(__name__)


def _is_playing(room: Room) -> bool:
    lesson = room.lesson
    return lesson.status == "open" and lesson.clock.stage == "play" and not lesson.clock.paused


class BotRunner:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._bots: dict[tuple[str, TableNumber], bots.TableBots] = defaultdict(bots.TableBots)
        self._busy: set[tuple[str, TableNumber]] = set()

    def tick(self) -> None:
        for room in filter(_is_playing, self._services.lessons.rooms.values()):
            with_bots = room.tables_with_bots()
            for number, table in room.lesson.tables.items():
                if (table.dealing or number in with_bots) and (key := (room.code, number)) not in self._busy:
                    self._busy.add(key)
                    gevent.spawn(self._attend, key)

    def _table(self, key: tuple[str, TableNumber]) -> tuple[Room, Table]:
        """Looks up a table again after each wait, since the lesson goes on meanwhile."""
        room = self._services.lessons.room(key[0])
        if not _is_playing(room):
            raise Refused("play.paused")
        return room, room.lesson.table(key[1])

    def _attend(self, key: tuple[str, TableNumber]) -> None:
        try:
            room, table = self._table(key)
            bots.carry_on(room, table)
            if table.dealing:
                self._deal(key, table.dealing)
            while asked := self._bots[key].next_question(*self._table(key)):
                self._ask(key, asked)
        except Refused:
            pass  # paused, deleted or unable to save: the next tick looks again
        finally:
            self._busy.discard(key)

    def _think(self, function: Callable[..., Any], *arguments: object) -> tuple[bool, Any]:
        """Runs a call in a worker, and returns whether it answered, and the answer.

        A fault must not stall a table.
        """
        for _ in range(TRIES):
            try:
                return True, self._services.bot_workers.run(function, *arguments, seconds=LONGEST_THOUGHT)
            except Exception as error:
                log.warning("%s failed: %r", function.__name__, error)
        return False, None

    def _ask(self, key: tuple[str, TableNumber], asked: bots.BotQuestion) -> None:
        answered, suggestion = self._think(bots.think, asked)
        room, table = self._table(key)
        self._bots[key].answer(room, table, asked, suggestion)
        match = room.live(table)
        if (
            not answered
            and match
            and match.decision == asked.decision
            and match.wait
            and asked.seat in match.wait.seats
            and not (
                match.together
                and any(not p.automatic and p.seat in match.wait.seats for p in room.members(table))
            )
        ):
            play.call(room, table, Timeout())

    def _deal(self, key: tuple[str, TableNumber], level: int) -> None:
        room, table = self._table(key)
        deal = dealing.deal_for(room, table, level)
        seed = None
        if solver := room.boxes[table.game].solver:
            _, seed = self._think(solver().fair_seed, room.packs[table.game], room.options(table.game), deal)
        room, table = self._table(key)
        dealing.finish_dealing(room, table, replace(deal, seed=seed, shared_seed=seed) if seed else deal)
