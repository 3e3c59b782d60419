"""A lesson in memory, kept equal to what is on disk."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from workshop.box import Boxes, Mode
from workshop.box.making import Made
from workshop.ids import MatchId, TableNumber
from workshop.lesson import class_cards
from workshop.lesson.player_index import PlayerIndex
from workshop.lesson.players.breaks import uptime
from workshop.lesson.rollback import Checkpoint
from workshop.model.classes import SchoolClass
from workshop.model.clock import WARNING, last_round_is_due
from workshop.model.history import Entry, History, Seated
from workshop.model.lesson import Crew, Lesson, Lineup, Player, Table
from workshop.model.match import Match
from workshop.model.questionnaire import Answer
from workshop.packs.images import file_name
from workshop.rules.game import AnyGame, Result
from workshop.rules.refusal import Refused
from workshop.storage.store import Store


class Change(msgspec.Struct, frozen=True):
    code: str
    table: int | None = None  # None when anything in the lesson may have changed
    only_a_move: bool = False  # the game goes on, with the same players
    device: str | None = None  # of the players' screens, only this device's have changed


Listener = Callable[[Change], None]

SAVE_EVERY = 2  # seconds of the clock: the most that a crash can hand back to the class
STAMP_EVERY = 60  # seconds, for `Lesson.last_used` while nothing else is saved


class Stopwatch(msgspec.Struct):
    """Times the decision that a table is waiting for, in seconds of play. A restart begins it afresh."""

    key: str
    since: float
    turn: str  # a turn can hold several decisions
    turn_since: float
    window_open: bool = False
    asking: frozenset[int] = frozenset()  # the seats that want the open window, or else the next
    asked_at: dict[int, float] = {}  # by seat, when its time in this window began
    read_at: dict[int, float] = {}  # by seat, when this game's briefing was put away
    half_done: float | None = None  # where seats play at once: when the timer began


class _WithMade(NamedTuple):
    """A game's chosen cards, the class's own, and the pack that they make together."""

    chosen: Any
    made: tuple[Made, ...]
    taken_out: tuple[Made, ...]
    pack: Any


class Room:
    """One open lesson.

    It changes through `commit` for a step, `keep_answer`, `run_clock`, and `changing` for all else. What is
    not part of the lesson, and is never stored, may change freely: `online` and `stopwatches`.
    """

    def __init__(self, store: Store, boxes: Boxes, lesson: Lesson, listener: Listener) -> None:
        self.store, self.boxes, self.lesson, self.code = store, boxes, lesson, lesson.code
        self._index: PlayerIndex | None = PlayerIndex(lesson.players.values())  # none during a change
        self._history: tuple[list[Entry], int, History] | None = None
        self._with_made: _WithMade | None = None
        self._made_for: PlayerIndex | None = None  # every change makes a new index
        self.read_cards()
        self._matches = {match.id: match for match in store.matches(lesson.code, self.rules)}
        self._listener = listener
        self.online: set[str] = set()  # the devices that have a page open
        self.stopwatches: dict[TableNumber, Stopwatch] = {}
        self.changed_at = self.used_at = uptime()
        self._unsaved = 0.0  # seconds on the clock that are not yet on disk

    def read_cards(self) -> None:
        """From the disk, where erasing may have taken a student's pictures out of them."""
        stored = self.store.packs(self.code, {name: box.pack_type for name, box in self.boxes.items()})
        self._packs = {name: stored.get(name) or box.standard_pack() for name, box in self.boxes.items()}
        self._pictures, self._made_for = self.store.card_pictures(self.code), None
        self._rules: dict[tuple[str, Mode | None, Any], AnyGame] = {}

    @property
    def history(self) -> History:
        entries, read = self.lesson.history, self._history
        if read is None or read[0] is not entries or read[1] != len(entries):
            read = self._history = entries, len(entries), History(entries)
        return read[2]

    @property
    def chosen_packs(self) -> Mapping[str, Any]:
        """As the teacher chose them, and as they are stored."""
        return self._packs

    @property
    def packs(self) -> Mapping[str, Any]:
        """With the cards that the class has made. No card that a game was dealt from ever leaves them."""
        own = self._added_to()
        return self._packs | {self.lesson.deck.game: own.pack} if own else self._packs

    @property
    def made(self) -> tuple[Made, ...]:
        """The class's merged cards, oldest first."""
        return own.made if (own := self._added_to()) else ()

    def _added_to(self) -> _WithMade | None:
        game = self.lesson.deck.game
        if not game or (making := self.boxes[game].making) is None:
            return None
        if self._index is None or self._made_for is not self._index:
            chosen, made = self._packs[game], class_cards.merged(self.lesson, self.history, self.images)
            out = class_cards.taken_out(self.lesson)
            # The same pack for as long as it is equal, since screens are drawn again for another.
            if self._with_made is None or self._with_made[:3] != (chosen, made, out):
                pack = making().add(chosen, made + out) if made or out else chosen
                self._with_made = _WithMade(chosen, made, out, pack)
            self._made_for = self._index
        return self._with_made

    def pack_of(self, lineup: Lineup) -> Any:
        """The cards that a game was dealt from, for its record. They name no student."""
        game = self.matches[lineup.match].game
        if not lineup.made or (making := self.boxes[game].making) is None:
            return self._packs[game]
        made = class_cards.unnamed(self.lesson, self.images, self.lesson.settings.name)
        made += class_cards.taken_out(self.lesson)
        return making().add(self._packs[game], [each for each in made if each.id in lineup.made])

    @property
    def images(self) -> Mapping[str, bytes]:
        """All that a card of the class's may show, merged or not, by file name."""
        game = self.lesson.deck.game
        return {**self.boxes[game].images(self._packs[game]), **self._pictures} if game else {}

    def keep_pictures(self, new: bytes = b"") -> None:
        """Within a change: stores a `new` image, and drops those that no card has any longer."""
        if new:
            self.store.add_card_picture(self.code, file_name(new), new)
        self.store.keep_card_pictures(self.code, self.lesson.deck.pictures)
        self._pictures = self.store.card_pictures(self.code)

    @property
    def matches(self) -> Mapping[MatchId, Match]:
        return self._matches

    def commit(self, table: Table, match: Match, submission: str | None = None) -> None:
        """Saves a match's newest step to the disk, then to memory, and then tells the table's screens."""
        with self.store.saving():
            if match.id not in self._matches:
                self.store.add_match(self.code, match)
            self.store.add_step(self.code, match, submission)
        self._matches[match.id] = match
        self.changed_at = self.used_at = uptime()
        self.tell(table, only_a_move=not match.result.over)

    def keep_answer(self, player: Player, answer: Answer) -> None:
        """Saves an answer under a new id, replacing any earlier one, and tells the screens that show it."""
        answer = replace(answer, id=self.lesson.last_id + 1)
        with self.store.saving():
            self.store.add_answer(self.code, player.id, answer)
        self.lesson.take_answer(player.id, answer)
        self.changed_at = self.used_at = uptime()
        self._listener(Change(self.code, player.table or 0, device=player.device))

    @contextmanager
    def changing(self, only: Table | None = None) -> Iterator[Lesson]:
        """Saves what the block does, its steps too, and tells the screens; or leaves everything as it was."""
        if self._index is None:
            yield self.lesson
            return
        checkpoint, matches, packs = Checkpoint(self.lesson), dict(self._matches), dict(self._packs)
        stopwatches = {number: copy(watch) for number, watch in self.stopwatches.items()}
        pictures, self._index = self._pictures, None
        had_ended = self.lesson.status == "ended"
        try:
            with self.store.saving():
                if not had_ended:  # her work on a past lesson keeps no device in it
                    self.lesson.last_used = time.time()
                yield self.lesson
                self._index = PlayerIndex(self.lesson.players.values())
                self.note_seats(*self.lesson.tables.values())
                self.store.save_lesson(self.lesson)
        except BaseException:
            checkpoint.restore()
            self._matches, self._packs, self.stopwatches = matches, packs, stopwatches
            self._pictures = pictures
            self._index = PlayerIndex(self.lesson.players.values())
            raise
        self._unsaved = 0
        if not (had_ended and self.lesson.status == "ended"):
            self.changed_at = self.used_at = uptime()
        self.tell(only)

    def note_seats(self, *tables: Table) -> None:
        """Writes down who holds these tables' seats, where that has changed. Every change ends with this."""
        noted = []
        for table in tables:
            if match := self.live(table):
                seats = [self.seated(table, seat) for seat in range(match.seats)]
                in_person = tuple(tuple(p.id for p in each if not (p.automatic or p.away)) for each in seats)
                others = tuple(tuple(p.id for p in each if p.automatic or p.away) for each in seats)
                before = self.history.seatings.get(match.id)
                if not before or (before[-1].in_person, before[-1].others) != (in_person, others):
                    if len(match.steps) > 1 and match.steps[-1].at == self.lesson.clock.played:
                        # A step that is played again keeps only its time, which must show that it came first.
                        self.lesson.clock.used["play"] += 1e-6
                    since = self.lesson.clock.played, match.last_number + 1
                    noted.append(Seated(match.id, since, in_person, others))
        self.lesson.history += noted

    def run_clock(self, seconds: float, in_use: bool) -> None:
        """Adds time to the present stage, and saves it every few seconds. `in_use` puts off a break."""
        lesson, clock = self.lesson, self.lesson.clock
        clock.used[clock.stage] += seconds
        self._unsaved += seconds
        if in_use:
            self.used_at = uptime()
        stamping = in_use and abs(time.time() - lesson.last_used) > STAMP_EVERY
        if stamping:
            lesson.last_used = time.time()
        if self._unsaved >= SAVE_EVERY or stamping:
            with self.store.saving():
                self.store.save_lesson(lesson)
            self._unsaved = 0

    def save_soon(self) -> None:
        """Rebuilds the index of players, and has the lesson saved when its clock next runs."""
        self._index, self._unsaved = PlayerIndex(self.lesson.players.values()), SAVE_EVERY

    def stop_clock(self) -> None:
        """Pauses without the disk, which may be full. A lesson that comes from the disk is paused anyway."""
        self.lesson.clock.paused = True
        self.tell()

    def showing(self, lesson: Lesson) -> "Room":
        """Returns the room with an altered copy of the lesson: to draw from, never to change."""
        room = copy(self)
        room.lesson, room._index = lesson, PlayerIndex(lesson.players.values())
        return room

    def tell(self, only: Table | None = None, only_a_move: bool = False) -> None:
        self._listener(Change(self.code, only.number if only else None, only_a_move))

    def members(self, table: Table) -> list[Player]:
        if self._index:
            return self._index.at_table.get(table.number, [])
        return [player for player in self.lesson.players.values() if player.table == table.number]

    def players_on(self, device: str) -> list[Player]:
        if self._index:
            return self._index.on_device.get(device, [])
        return [player for player in self.lesson.players.values() if player.device == device]

    def tables_with_bots(self) -> set[TableNumber | None]:
        return (self._index or PlayerIndex(self.lesson.players.values())).tables_with_bots

    def table_of(self, player: Player) -> Table:
        if player.table is None:
            raise Refused("people.no_table")
        return self.lesson.tables[player.table]

    def seated(self, table: Table, seat: int) -> list[Player]:
        return [player for player in self.members(table) if player.seat == seat]

    def deserted(self, table: Table) -> bool:
        return all(player.seat is None for player in self.members(table))

    def rules(self, game: str, mode: Mode | None = None) -> AnyGame:
        """Returns a game's rules for this mode, or for its usual way to play."""
        key = game, mode, (pack := self.packs[game])
        if key not in self._rules:
            self._rules[key] = self.boxes[game].rules_for(pack, mode)
        return self._rules[key]

    def rules_at(self, table: Table) -> AnyGame:
        return self.rules(table.game, table.mode)

    def options(self, game: str) -> Any:
        return self.lesson.settings.options_for(game, self.rules(game))

    def timer(self, match: Match, name: str | None) -> int:
        """Returns a timer's seconds, or 0 when it is off."""
        return 0 if name is None else self.lesson.settings.timers_for(match.game, match.rules)[name]

    def use_pack(self, game: str, pack: Any) -> None:
        if any(match.game == game for match in self.matches.values()):
            raise Refused("lesson.pack_in_play")
        with self.changing():
            self.store.save_pack(self.code, game, pack)
            self._packs[game] = pack

    def school_class(self) -> SchoolClass | None:
        id = self.lesson.settings.school_class
        return None if id is None else self.store.school_class(id)

    def crew(self, table: Table) -> Crew | None:
        if table.crew is None:
            return None
        rehearsal = self.lesson.rehearsal
        return (rehearsal and rehearsal.crews.get(table.crew)) or self.store.crew(table.crew)

    def latest(self, table: Table) -> Match | None:
        """Returns the table's last game, unless it has since changed to another kind."""
        match = self.matches[table.lineups[-1].match] if table.lineups else None
        return match if match and (match.game, match.mode) == (table.game, table.mode) else None

    def live(self, table: Table) -> Match | None:
        match = self.latest(table)
        return match if match and not match.result.over and not table.lineups[-1].abandoned else None

    def last_played(self, table: Table) -> Lineup | None:
        """Returns the latest game that was played to its end."""
        return next((each for each in reversed(table.lineups) if self.matches[each.match].result.over), None)

    def results(self, table: Table) -> Iterator[Result]:
        for lineup in table.lineups:
            result = self.matches[lineup.match].result
            yield (
                Result(True, result.scores, cause="abandoned", team=result.team)
                if lineup.abandoned
                else result
            )

    @property
    def too_late(self) -> bool:
        """Whether it is too late for any new game to begin."""
        lesson, clock = self.lesson, self.lesson.clock
        by_the_clock = lesson.settings.ending != "goal" and clock.play_left <= WARNING
        return by_the_clock or lesson.last_round or clock.reached("ceremony")

    @property
    def time_is_up(self) -> bool:
        return self.lesson.settings.ending != "goal" and self.lesson.clock.play_left <= 0

    @property
    def stops_soon(self) -> bool:
        """Whether games are in their last stretch, and will be cut short when the clock reaches zero."""
        settings, clock = self.lesson.settings, self.lesson.clock
        is_near = clock.stage == "play" and clock.play_left <= WARNING
        return is_near and settings.ending != "goal" and settings.at_zero == "stop"

    @property
    def games_are_over(self) -> bool:
        return not any(self.live(table) or table.dealing for table in self.lesson.tables.values())

    @property
    def play_is_over(self) -> bool:
        """Whether no game is under way, and no crew has time for another mission."""
        tables = [table for table in self.lesson.tables.values() if table.lineups or table.dealing]
        if not tables:  # the class plays on paper, and nobody keeps score
            return self.time_is_up or self.lesson.last_round
        return self.games_are_over and (self.too_late or not any(self.rules_at(t).levels for t in tables))

    def last_round_is_due(self, table: Table) -> bool:
        """Whether a table's last round is due, by the room's call or by its own pace."""
        if (late := self.too_late) or self.lesson.settings.ending == "goal":
            return late
        match, watch, clock = self.live(table), self.stopwatches.get(table.number), self.lesson.clock
        if not (match and match.pace and watch):
            return False
        before_turn, in_turn = watch.turn_since - match.steps[0].at, clock.played - watch.turn_since
        return last_round_is_due(clock.play_left, match.pace, match.seats, before_turn, in_turn)
