"""What a running server holds for one teacher."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar, cast

from flask import Flask, current_app

from workshop import short_names, templating
from workshop.box import Boxes
from workshop.language import Language
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import roll_call
from workshop.lesson.room import Change, Room
from workshop.model.lesson import Lesson
from workshop.model.teacher import Teacher
from workshop.storage.store import Store
from workshop.web import cookies
from workshop.web.addresses import Network, own_addresses
from workshop.web.limits import Limits
from workshop.web.live.scenes import Scenes
from workshop.web.live.streams import MOST_STREAMS_A_TEACHER, Live, LivePage
from workshop.web.print_jobs import PrintJobs
from workshop.web.server_resources import ServerResources, TeachersWorkers
from workshop.web.steps import basic

LONGEST_TICK = 2  # seconds. After a longer gap the laptop was asleep, and the class was not playing.
LONGEST_UNWATCHED = 2 * 3600  # seconds: longer than a lesson on paper, with every page closed
LONGEST_IDLE, MOST_IDLE = 60, 3  # for paused lessons with no page open: seconds, and how many
UNLOADS_A_CLEARING = 10  # not after each, since the lessons that go on must then draw everything again
MOST_JOBS, MOST_THOUGHTS = 12, 200  # that one teacher may have waiting


Chore = tuple[float, Callable[[], None]]  # every how many seconds, and what to do


class FeatureState:
    """What a feature keeps in memory for one teacher. `Services.feature` finds it by its class."""

    def chores(self) -> list[Chore]:
        return []

    def lesson_changed(self, lesson: Lesson) -> None:
        """Hears of each change that is not just one table's."""

    def close(self) -> None:
        """Stops any work that is under way."""


StateT = TypeVar("StateT", bound=FeatureState)


@dataclass
class Projection:
    """What has been worked out for a lesson's projectors, which they share until the lesson changes."""

    # The room without the names that must not be seen, by whether it is for a stranger.
    unnamed: dict[bool, tuple[Room, Scenes]] = field(default_factory=dict)
    # The page on players' devices, and which of the projector's own page turns it shows.
    on_a_call: dict[Language, tuple[int, LivePage]] = field(default_factory=dict)


class Services:
    def __init__(
        self,
        store: Store,
        boxes: Boxes,
        network: Network,
        resources: ServerResources | None = None,
        teacher: Teacher | None = None,
    ) -> None:
        """Sets up one teacher's services, or without a `teacher`, the server's own."""
        self.boxes, self.network = boxes, network
        self.resources = resources = resources or ServerResources(boxes)
        self.pages = resources.pages
        self.lessons = Lessons(store, boxes, self._changed)
        self.lessons.is_hosted = lambda: self.hosted
        self.scenes = Scenes()
        self._projections: dict[str, Projection] = {}  # by lesson
        self.live = Live(self._present, resources.streams, MOST_STREAMS_A_TEACHER if teacher else None)
        self.limits = Limits(resources.counts, teacher.id if teacher else "")
        self.console_key = teacher.key if teacher else store.secret("console")
        self.teacher_id = teacher.id if teacher else None
        self.teacher_name = teacher.name if teacher else None
        self.stop: Callable[[], None] | None = None  # where the console may quit the program
        self.bot_workers = resources.bot_workers
        self.review_workers = resources.review_workers
        self.practice_workers = resources.practice_workers
        self.background_workers = resources.background_workers
        if teacher:
            self.bot_workers = TeachersWorkers(resources.bot_workers, 2, MOST_THOUGHTS)
            self.review_workers = TeachersWorkers(resources.review_workers, 1, MOST_THOUGHTS)
            self.practice_workers = TeachersWorkers(resources.practice_workers, 1, MOST_THOUGHTS)
            self.background_workers = TeachersWorkers(resources.background_workers, 1, MOST_JOBS)
        # The data folder may be one of the user's own, so this name must be nobody else's.
        self.print_jobs = PrintJobs(
            store.path.resolve().with_name("workshop-print-jobs"), self.background_workers
        )
        self.lessons.eraser.listeners += [_clear_caches, self.print_jobs.discard_all]
        self.features: dict[type[FeatureState], FeatureState] = {}  # the application adds them
        self.step_kinds = dict(basic.KINDS)  # and the features' own
        self.requests: set[object] = set()  # those that are under way
        self._unloads = count(1)
        self._ticked = time.monotonic()
        self._watched: dict[str, float] = {}  # when each lesson last had a page open

    def projection(self, code: str) -> Projection:
        return self._projections.setdefault(code, Projection())

    def feature(self, kind: type[StateT]) -> StateT:
        return cast(StateT, self.features[kind])

    @property
    def hosted(self) -> bool:
        return self.resources.hosted

    @property
    def console_id(self) -> str:
        """Says whose console, and which data file, a page was drawn from. Its forms send it back."""
        return cookies.digest(self.console_key + self.lessons.file_id)

    def change_key(self, key: str) -> None:
        if key != self.console_key:
            self.console_key = key
            self.live.drop(phones_too=False)

    def _changed(self, change: Change) -> None:
        self.scenes.forget(change)
        self._projections.pop(change.code, None)
        self.live.wake(change)
        if change.table is None and (room := self.lessons.rooms.get(change.code)):
            for state in self.features.values():
                state.lesson_changed(room.lesson)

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
        self._projections.pop(code, None)
        del self._watched[code]
        if next(self._unloads) % UNLOADS_A_CLEARING == 0:
            _clear_caches()

    def _unused(self) -> list[str]:
        """Returns the lessons whose memory can be given back."""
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
        for state in self.features.values():
            state.close()
        self.lessons.eraser.stop()
        self.bot_workers.stop()
        self.review_workers.stop()
        self.practice_workers.stop()
        self.background_workers.stop()


def _clear_caches() -> None:
    """Clears the caches that hold names, and pieces of lessons that are no longer in memory."""
    templating.clear_caches()
    short_names.shortened.cache_clear()
    short_names.width.cache_clear()


class Application(Flask):
    services: Services


def services() -> Services:
    return cast(Application, current_app).services
