"""What a running server holds for one teacher."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any, cast

from flask import current_app
from msgspec import Struct

from workshop import short_names, templating
from workshop.box import Boxes
from workshop.features.backups.backup_schedule import BackupSchedule
from workshop.features.backups.data_swap import DataSwap
from workshop.features.hosting.teachers import Teacher
from workshop.features.network.addresses import Network, own_addresses
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import roll_call
from workshop.lesson.room import Change
from workshop.storage.store import Store
from workshop.web import cookies
from workshop.web.commons import Commons, Share
from workshop.web.limits import Limits
from workshop.web.live.scenes import Scenes
from workshop.web.live.streams import MOST_STREAMS_A_TEACHER, Live

LONGEST_TICK = 2  # seconds. After a longer gap the laptop was asleep, and the class was not playing.
LONGEST_UNWATCHED = 2 * 3600  # seconds: longer than a lesson on paper, with every page closed
LONGEST_IDLE, MOST_IDLE = 60, 3  # for paused lessons with no page open: seconds, and how many
UNLOADS_A_CLEARING = 10  # not after each, since the lessons that go on must then draw everything again
MOST_JOBS, MOST_THOUGHTS = 12, 200  # that one teacher may have waiting


class Visit(Struct, frozen=True):
    """A device that got through to the connection check."""

    address: str
    own: bool


class Services:
    def __init__(
        self,
        store: Store,
        boxes: Boxes,
        network: Network,
        commons: Commons | None = None,
        teacher: Teacher | None = None,
    ) -> None:
        """Without a `teacher`, they are the server's own."""
        self.boxes, self.network = boxes, network
        self.commons = commons = commons or Commons(boxes)
        self.pages = commons.pages
        self.lessons = Lessons(store, boxes, self._changed)
        self.lessons.is_hosted = lambda: self.hosted
        self.scenes = Scenes()
        self.drawn: dict[str, dict[object, Any]] = {}  # by lesson: what many screens show, until it changes
        self.live = Live(self._present, commons.census, MOST_STREAMS_A_TEACHER if teacher else None)
        self.limits = Limits(commons.counts, teacher.id if teacher else "")
        self.console_key = teacher.key if teacher else store.secret("console")
        self.teacher_id = teacher.id if teacher else None
        self.teacher_name = teacher.name if teacher else None
        self.stop: Callable[[], None] | None = None  # where the console may quit the program
        self.visits: list[Visit] = []
        self.bot_workers = commons.bot_workers
        self.review_workers = commons.review_workers
        self.background_workers = commons.background_workers
        if teacher:
            self.bot_workers = Share(commons.bot_workers, 2, MOST_THOUGHTS)
            self.review_workers = Share(commons.review_workers, 1, MOST_THOUGHTS)
            self.background_workers = Share(commons.background_workers, 1, MOST_JOBS)
        self.backups = BackupSchedule(self.lessons, commons.backup_worker)
        self.data_swap = DataSwap(self.lessons, self.backups, self.background_workers, self.console_key)
        self.lessons.eraser.listeners.append(_clear_caches)
        self.requests: set[object] = set()  # those that are under way
        self._unloads = count(1)
        self._ticked = time.monotonic()
        self._watched: dict[str, float] = {}  # when each lesson last had a page open

    @property
    def hosted(self) -> bool:
        return self.commons.hosted

    @property
    def console_id(self) -> str:
        """Says whose console, and which data file, a page was drawn from. Its forms send it back."""
        return cookies.digest(self.console_key + self.data_swap.file_id)

    def change_key(self, key: str) -> None:
        if key != self.console_key:
            self.console_key = key
            self.live.drop(phones_too=False)

    def _changed(self, change: Change) -> None:
        self.scenes.forget(change)
        self.drawn.pop(change.code, None)
        self.live.wake(change)
        if change.table is None and (room := self.lessons.rooms.get(change.code)):
            self.backups.follow(room.lesson)

    def _present(self, code: str, device: str, online: bool) -> None:
        if room := self.lessons.rooms.get(code):
            (room.online.add if online else room.online.discard)(device)
            for player in room.players_on(device):
                self._changed(Change(code, player.table or 0))

    def tick(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        for code, room in list(self.lessons.rooms.items()):
            self.lessons.timekeepers[code].tick(min(self._ticked - before, LONGEST_TICK))
            if not self.network.unreachable and roll_call.follow_the_network(room, self.network.has_lost):
                self.live.drop(phones_too=True)  # or the lost ones would seem online for a minute
            if self.live.watched(code) or code not in self._watched:
                self._watched[code] = self._ticked
        # A request that is waiting may hold a lesson, and would save it over one that was loaded since.
        if not self.requests:
            for code in self._unused():
                self._unload(code)

    def _unload(self, code: str) -> None:
        self.lessons.unload(code)
        self.scenes.forget(Change(code))
        self.drawn.pop(code, None)
        del self._watched[code]
        if next(self._unloads) % UNLOADS_A_CLEARING == 0:
            _clear_caches()

    def _unused(self) -> list[str]:
        """The lessons whose memory can be given back."""
        unused, idle = [], 0
        for code in sorted(self.lessons.rooms, key=self._watched.__getitem__)[::-1]:
            if self.live.watched(code):
                continue
            lesson, unwatched = self.lessons.rooms[code].lesson, self._ticked - self._watched[code]
            if lesson.status != "open":
                unused.append(code)
            elif lesson.clock.paused:
                if (idle := idle + 1) > MOST_IDLE or unwatched > LONGEST_IDLE:
                    unused.append(code)
            # A laptop is shut after class, but a hosted server would keep every lesson's clock running.
            elif self.hosted and unwatched > LONGEST_UNWATCHED:
                unused.append(code)
        return unused

    def look_at_the_network(self) -> None:
        if self.network.refresh(own_addresses()):
            self.live.wake_overviews()

    def close(self) -> None:
        self.backups.interrupt()
        self.lessons.eraser.stop()
        self.bot_workers.stop()
        self.review_workers.stop()
        self.background_workers.stop()


def _clear_caches() -> None:
    """They hold names, and pieces of lessons that are no longer in memory."""
    templating.clear_caches()
    short_names.shortened.cache_clear()
    short_names.width.cache_clear()


def services() -> Services:
    return cast(Services, current_app.extensions["workshop"])
