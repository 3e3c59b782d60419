"""One learner's private room: the tutorial, or a game against bots."""

import logging
import secrets
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from workshop.box import Boxes
from workshop.features.tutorial.walkthrough import Walkthrough
from workshop.ids import PlayerId
from workshop.language import Language
from workshop.lesson.players import people, player_list, tables
from workshop.lesson.playing import bots, dealing, play, stopwatch
from workshop.lesson.room import Listener, Room
from workshop.model.clock import STAGES, Clock
from workshop.model.lesson import Lesson, Player, Rehearsal, Table
from workshop.model.match import Match
from workshop.model.settings import Settings
from workshop.rules.game import Timeout
from workshop.rules.refusal import Refused
from workshop.storage.scratch import ScratchStore
from workshop.web.bot_runner import LONGEST_THOUGHT
from workshop.web.workers import Workers

DEVICE = "learner"
PAUSE = 0.7  # seconds before each of the others' moves in the record

Kind = Literal["tutorial", "practice"]

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Learner:
    """Whom a private room is for. Without a lesson, it is a teacher who is trying a game."""

    key: str  # serves as the room's code, and can be no lesson's
    game: str
    name: str
    language: Language
    avatar: str | None = None
    options: dict[str, object] | None = None  # the lesson's, for a game against bots
    pack: object = None  # the lesson's
    lesson: str | None = None
    player: PlayerId | None = None


class Surroundings(Struct, frozen=True):
    store: ScratchStore
    boxes: Boxes
    listener: Listener


class Practice:
    """One learner's private game. It has no clock that could end a turn or the game."""

    def __init__(self, around: Surroundings, learner: Learner, kind: Kind, has_finished: bool) -> None:
        self.learner, self._had_finished = learner, has_finished
        self.unwatched = 0.0  # seconds
        self.is_thinking = self.is_closed = False
        self._bots = bots.TableBots()
        box = around.boxes[learner.game]
        assert box.tutorial
        pack = box.standard_pack()
        if learner.pack and box.tutorial_cards:
            pack = box.tutorial_cards(learner.pack) if kind == "tutorial" else learner.pack
        tutorial, rules = box.tutorial(), box.rules_for(pack, "phones")
        self.walkthrough = Walkthrough(tutorial, rules) if kind == "tutorial" else None
        settings = Settings(
            name="",
            language=learner.language,
            ending="goal",
            game=box.name,
            hints=not self.walkthrough,
            options={box.name: learner.options or {}},
            timers={box.name: {name: 0 for name in rules.timers if name not in tutorial.timers}},
        )
        clock = Clock(dict.fromkeys(STAGES, 0.0), stage="play")
        # A browser remembers what it has shown by a game's id, so no two rooms may count from the same one.
        lesson = Lesson(learner.key, "", secrets.token_hex(16), settings, clock, rehearsal=Rehearsal())
        lesson.last_id = secrets.randbelow(10**9)
        self.room = Room(around.store, around.boxes, lesson, around.listener)
        self.room.online.add(DEVICE)
        with self.room.changing():
            around.store.save_lesson(lesson)
            self.room.use_pack(box.name, pack)
            self.table: Table = tables.add(self.room)
            self.player = self._seat(tutorial.record["seats"])
            level = dealing.level_for(self.room, self.table, None)
            deal = dealing.deal_for(self.room, self.table, tutorial.level if self.walkthrough else level)
            setup = self.walkthrough.setup if self.walkthrough else None
            dealing.open_game(self.room, self.table, deal, setup=setup)

    def _seat(self, seats: int) -> Player:
        player = player_list.add(self.room, self.learner.name)
        player.status, player.device, player.avatar = "here", DEVICE, self.learner.avatar
        if self._had_finished:
            player.tutorials[self.learner.game] = "finished"
        tables.move(self.room, player, self.table)
        for _ in range(seats - 1):
            people.add_bot(self.room, self.table)
        return player

    @property
    def match(self) -> Match:
        return self.room.matches[self.table.lineups[-1].match]

    @property
    def has_finished(self) -> bool:
        """Whether the learner has been through the tutorial, now or before."""
        return self._had_finished or bool(self.walkthrough and self.walkthrough.is_played_out(self.match))

    @property
    def steps(self) -> int:
        return sum(match.last_number for match in self.room.matches.values())

    def pass_time(self, seconds: float) -> bots.BotQuestion | None:
        """Makes the record's next move if it is due, or returns a question for a bot to think about."""
        room, table, clock = self.room, self.table, self.room.lesson.clock
        room.run_clock(seconds, in_use=False)
        if stopwatch.follow(room, table):
            room.tell(table)
        if not self.walkthrough:
            return None if self.is_thinking else self._bots.next_question(room, table)
        is_due = clock.played - self.match.steps[-1].at >= PAUSE
        move = self.walkthrough.others_move(self.match) if is_due else None
        if move and not play.is_held(room, table, move):
            play.make(room, table, move)
        return None

    def think(self, workers: Workers, asked: bots.BotQuestion) -> None:
        """Has a worker choose a bot's move, and plays it. If the worker fails, the bot's turn times out."""
        try:
            suggestion = workers.run(bots.think, asked, seconds=LONGEST_THOUGHT)
            if not self.is_closed:
                self._bots.answer(self.room, self.table, asked, suggestion)
        except Refused as refused:
            wait = self.match.wait
            if not self.is_closed and self.match.decision == asked.decision and wait:
                log.warning("A practice bot failed: %r", refused)
                if self.player.seat not in wait.seats:
                    play.call(self.room, self.table, Timeout())
        finally:
            self.is_thinking = False
