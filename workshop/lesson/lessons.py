"""All the lessons in one data folder."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from functools import cached_property

from workshop.box import Boxes
from workshop.ids import CrewId
from workshop.lesson import timekeeper
from workshop.lesson.players import breaks, groups, tables
from workshop.lesson.room import Change, Listener, Room
from workshop.lesson.stages import checked
from workshop.lesson.timekeeper import Timekeeper
from workshop.model.clock import STAGES, Clock
from workshop.model.lesson import Lesson
from workshop.model.questionnaire import Question
from workshop.model.settings import Settings
from workshop.rules.refusal import Refused
from workshop.storage.deletions import Deleter, Deletion
from workshop.storage.erasing import Eraser
from workshop.storage.store import Store
from workshop.storage.waiting import pause

# Anyone can guess at a hosted server: docs/hosting/server.md works out the odds.
CODE_DIGITS, HOSTED_CODE_DIGITS = 6, 10
TABLES_TO_CHOOSE_FROM = 8


class Lessons:
    def __init__(self, store: Store, boxes: Boxes, listener: Listener = lambda change: None) -> None:
        self.store, self.boxes = store, boxes
        self.listener = listener
        self.rooms: dict[str, Room] = {}  # those that are in memory
        self.timekeepers: dict[str, Timekeeper] = {}
        self.eraser = Eraser(store, Deleter(store, self.changing, self._forget, pause))
        self.claim_code: Callable[[str], bool] = lambda code: True  # false if another teacher has it
        self.is_hosted: Callable[[], bool] = lambda: False
        self._used_at: dict[str, float] = {}  # of lessons that have left memory

    @cached_property
    def file_id(self) -> str:
        """Names the data file. It changes when another is opened, whose ids mean other things."""
        with suppress(Refused):
            return self.store.recall("file", str) or ""
        return ""

    def room(self, code: str) -> Room:
        """Returns a lesson's room, loading it if need be.

        It loads paused, so no time runs before the class is back.
        """
        if code not in self.rooms:
            with self.store.reading(code):
                self._keep(self._load(code))
        return self.rooms[code]

    def _keep(self, room: Room) -> None:
        self.rooms[room.code], self.timekeepers[room.code] = room, Timekeeper(room)

    def unload(self, code: str) -> None:
        if room := self.rooms.pop(code, None):
            self._used_at[code] = room.used_at
        self.timekeepers.pop(code, None)

    def _load(self, code: str) -> Room:
        lesson = self.store.lesson(code)
        if lesson is None:
            raise Refused("lesson.no_such_code")
        lesson.clock.paused = True
        room = Room(self.store, self.boxes, lesson, self.listener)
        played = {lineup.match for table in lesson.tables.values() for lineup in table.lineups}
        if lesson.code != code or not played <= room.matches.keys():
            raise LookupError("its games are missing")
        timekeeper.catch_up(room)
        # Only the laptop's clock knows how long the server was stopped.
        room.used_at = self._used_at.get(code) or breaks.uptime() - abs(time.time() - lesson.last_used)
        if breaks.is_long(lesson, room.used_at):
            self._after_a_break(room)
        return room

    def _after_a_break(self, room: Room) -> None:
        """Applies a long break to a lesson.

        It is saved at the next tick, since mere readers load lessons too.
        """
        breaks.after_a_long_one(room.lesson, room.games_are_over)
        room.save_soon()

    def create(
        self,
        settings: Settings,
        packs: Mapping[str, object] | None = None,
        questions: Sequence[Question] | None = None,
    ) -> Room:
        self.store.check_room()
        clock, plan = Clock(dict.fromkeys(STAGES, 0.0)), settings.plan
        clock.allowed |= {"join": 60.0 * plan.steps[0].minutes, "play": 60.0 * plan.play_minutes}
        created = datetime.now().isoformat(timespec="minutes")
        lesson = Lesson(self._free_code(), created, secrets.token_hex(16), settings, clock)
        room = Room(self.store, self.boxes, lesson, self.listener)
        with room.changing():
            lesson.settings = checked(room, settings)
            self.store.save_lesson(lesson)
            for game, pack in room.chosen_packs.items():
                room.use_pack(game, (packs or {}).get(game, pack))
            if packs:
                checked(room, settings)  # these cards may be too few for its options
            lesson.questionnaire.questions = None if questions is None else list(questions)
            for _ in range(1 if lesson.settings.seats_automatically else TABLES_TO_CHOOSE_FROM):
                tables.add(room)
            groups.arrange(room)
        self._keep(room)
        return room

    def changing(self, code: str) -> AbstractContextManager[Lesson]:
        """Changes a lesson without loading its games, if nobody has it open."""
        return self.rooms[code].changing() if code in self.rooms else self.store.changing(code)

    def erase(self, deletion: Deletion) -> None:
        self.eraser.erase(deletion)
        for room in self.rooms.values():  # their screens may name a class or a crew
            room.read_cards()
            room.tell()

    def delete(self, code: str) -> None:
        self.erase(Deletion("lessons", code))

    def delete_crew(self, id: CrewId) -> None:
        self.erase(Deletion("crews", id))

    def _forget(self, code: str) -> None:
        self.unload(code)
        self.listener(Change(code))

    def claim_or_change(self, codes: Iterable[str]) -> dict[str, str]:
        """Claims a saved file's codes. Gives a new one for each that another teacher has, or that is none."""
        codes = set(codes)
        usable = {code for code in codes if code.isascii() and code.isdigit() and self.claim_code(code)}
        changed: dict[str, str] = {}
        for old in codes - usable:
            while (code := self._free_code()) in codes or code in changed.values():
                pass
            changed[old] = code
        return changed

    def _free_code(self) -> str:
        lowest = 10 ** ((HOSTED_CODE_DIGITS if self.is_hosted() else CODE_DIGITS) - 1)
        taken = self.store.codes()
        while True:
            code = str(lowest + secrets.randbelow(9 * lowest))
            if code not in taken and self.claim_code(code):
                return code
