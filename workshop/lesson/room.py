"""A lesson in memory, kept equal to what is on disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from workshop.lesson.clock import WARNING, last_round_is_due
from workshop.lesson.match import Match
from workshop.lesson.model import Crew, Lesson, Lineup, Player, Table
from workshop.lesson.store import Store
from workshop.packs.box import Mode
from workshop.packs.shelf import BOXES
from workshop.rules.game import AnyGame, Result
from workshop.rules.refusal import Refused


class Change(msgspec.Struct, frozen=True):
    code: str
    table: int | None = None  # None when anything in the lesson may have changed
    only_a_move: bool = False  # the game goes on, with the same players


Listener = Callable[[Change], None]


class Room:
    def __init__(self, store: Store, lesson: Lesson, listener: Listener) -> None:
        self.store = store
        self.lesson = lesson
        self.code = lesson.code
        stored = store.packs(lesson.code, {name: box.pack_type for name, box in BOXES.items()})
        self.packs: dict[str, Any] = {
            name: stored.get(name) or box.standard_pack() for name, box in BOXES.items()
        }
        self._rules: dict[tuple[str, Mode, Any], AnyGame] = {}
        self.matches = {match.id: match for match in store.matches(lesson.code, self.rules)}
        self.online: set[str] = set()  # devices
        self.unsaved = 0.0  # seconds on the clock that are not yet on disk
        self.unchecked = 0.0  # seconds of play since the tables' timers were checked
        self.trouble: Refused | None = None  # why the room paused itself
        self.play_was_over = True
        self._listener = listener
        self._changing = False
        self._index: dict[int | str | None, list[Player]] | None = None
        self._with_bots: set[int | None] | None = None

    @contextmanager
    def changing(self, only: Table | None = None) -> Iterator[Lesson]:
        """Saves what the block does and tells the screens, or leaves everything as it was.

        A block that fails replaces `lesson`, so tables and players are looked up anew afterwards.
        """
        if self._changing:
            yield self.lesson
            return
        before = msgspec.json.encode(self.lesson), dict(self.matches), dict(self.packs)
        self._changing = True
        try:
            with self.store.saving():
                yield self.lesson
                self.store.save_lesson(self.lesson)
        except BaseException:
            self.lesson = msgspec.json.decode(before[0], type=Lesson)
            self.matches, self.packs = before[1:]
            raise
        finally:
            self._changing = False
            self._index = self._with_bots = None
        self.unsaved, self.trouble = 0, None
        self.tell(only)

    def tell(self, only: Table | None = None, only_a_move: bool = False) -> None:
        self._listener(Change(self.code, only.number if only else None, only_a_move))

    def _players(self, table_or_device: int | str) -> list[Player]:
        """Indexed between changes, so that a move costs no more in a full hall."""
        players = self.lesson.players.values()
        if self._changing:
            return [player for player in players if table_or_device in (player.table, player.device)]
        if self._index is None:
            self._index = {}
            for player in players:
                for key in (player.table, player.device):
                    self._index.setdefault(key, []).append(player)
        return self._index.get(table_or_device, [])

    def members(self, table: Table) -> list[Player]:
        return self._players(table.number)

    def on(self, device: str) -> list[Player]:
        return self._players(device)

    def tables_with_bots(self) -> set[int | None]:
        """As of the last change. A stand-in counts."""
        if self._with_bots is None:
            self._with_bots = {player.table for player in self.lesson.players.values() if player.automatic}
        return self._with_bots

    def table_of(self, player: Player) -> Table:
        if player.table is None:
            raise Refused("people.no_table")
        return self.lesson.tables[player.table]

    def seated(self, table: Table, seat: int) -> list[Player]:
        return [player for player in self.members(table) if player.seat == seat]

    def deserted(self, table: Table) -> bool:
        return all(player.seat is None for player in self.members(table))

    def rules(self, game: str, mode: Mode) -> AnyGame:
        key = game, mode, self.packs[game]
        if key not in self._rules:
            self._rules[key] = BOXES[game].rules[mode](self.packs[game])
        return self._rules[key]

    def rules_at(self, table: Table) -> AnyGame:
        return self.rules(table.game, table.mode)

    def options(self, game: str) -> Any:
        return self.lesson.settings.options_for(game, self.rules(game, "phones"))

    def timer(self, match: Match, name: str | None) -> int:
        """Its seconds, or 0 when it is off."""
        return 0 if name is None else self.lesson.settings.timers_for(match.game, match.rules)[name]

    def use_pack(self, game: str, pack: Any) -> None:
        if any(match.game == game for match in self.matches.values()):
            raise Refused("lesson.pack_in_play")
        with self.changing():
            self.store.save_pack(self.code, game, pack)
            self.packs[game] = pack

    def crew(self, table: Table) -> Crew | None:
        return (
            None if table.crew is None else self.lesson.crews.get(table.crew) or self.store.crew(table.crew)
        )

    def latest(self, table: Table) -> Match | None:
        """The table's last game, unless it has since changed to another kind."""
        match = self.matches[table.lineups[-1].match] if table.lineups else None
        return match if match and (match.game, match.mode) == (table.game, table.mode) else None

    def live(self, table: Table) -> Match | None:
        match = self.latest(table)
        return match if match and not match.result.over and not table.lineups[-1].abandoned else None

    def last_played(self, table: Table) -> Lineup | None:
        """The latest game that was played to its end."""
        return next((each for each in reversed(table.lineups) if self.matches[each.match].result.over), None)

    def results(self, table: Table) -> Iterator[Result]:
        for lineup in table.lineups:
            result = self.matches[lineup.match].result
            yield Result(True, result.scores, cause="abandoned") if lineup.abandoned else result

    @property
    def too_late(self) -> bool:
        """The last round holds for the whole room, so no new game begins."""
        lesson, clock = self.lesson, self.lesson.clock
        by_the_clock = lesson.settings.ending != "goal" and clock.play_left <= WARNING
        return by_the_clock or lesson.last_round or clock.reached("ceremony")

    @property
    def time_is_up(self) -> bool:
        return self.lesson.settings.ending != "goal" and self.lesson.clock.play_left <= 0

    @property
    def play_is_over(self) -> bool:
        """No game is under way, and no crew has time for another mission."""
        tables = [table for table in self.lesson.tables.values() if table.lineups or table.dealing]
        if any(self.live(table) or table.dealing for table in tables):
            return False
        return self.too_late or not any(self.rules_at(table).levels for table in tables)

    def last_round_is_due(self, table: Table) -> bool:
        """By the room's call, or by this table's own pace."""
        if (late := self.too_late) or self.lesson.settings.ending == "goal":
            return late
        match, watch, clock = self.live(table), table.stopwatch, self.lesson.clock
        if not (match and match.pace and watch):
            return False
        before_turn, in_turn = watch.turn_since - match.steps[0].at, clock.played - watch.turn_since
        return last_round_is_due(clock.play_left, match.pace, match.seats, before_turn, in_turn)
