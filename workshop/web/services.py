"""What one running server holds."""

import os
import time
from typing import cast

from flask import current_app
from msgspec import Struct

from workshop.box import Boxes
from workshop.language import LANGUAGES
from workshop.lesson.lessons import Lessons
from workshop.lesson.room import Change
from workshop.lesson.store import Store
from workshop.web.addresses import Network, own_addresses
from workshop.web.keeper import Keeper
from workshop.web.limits import Limits
from workshop.web.live import Live
from workshop.web.pages import Pages
from workshop.web.scenes import Scenes
from workshop.web.workers import CAN_WAIT, Workers

LONGEST_TICK = 2  # seconds. After a longer gap the laptop was asleep, and the class was not playing.
LONGEST_IDLE = 20  # seconds: enough to leaf through a preview


class Visit(Struct, frozen=True):
    """A device that got through to the connection check."""

    address: str
    own: bool


class Services:
    def __init__(self, store: Store, boxes: Boxes, network: Network) -> None:
        self.boxes, self.network = boxes, network
        self.pages = {language: Pages(boxes, language) for language in LANGUAGES}
        self.lessons = Lessons(store, boxes, self._changed)
        self.scenes = Scenes()
        self.live = Live(self._present)
        self.limits = Limits()
        self.console_key = store.secret("console")
        self.visits: list[Visit] = []
        # Apart, so that no hint or bot waits behind a review, and nothing of a student's behind a print job.
        self.bot_workers = Workers(min(3, max(1, (os.cpu_count() or 2) - 1)))
        self.review_workers = Workers(2)
        self.background_workers = Workers(2, CAN_WAIT, LONGEST_IDLE)
        self.keeper = Keeper(self.lessons, self.console_key)
        self._ticked = time.monotonic()

    def _changed(self, change: Change) -> None:
        self.scenes.forget(change)
        self.live.wake(change)
        if (
            change.table is None
            and (room := self.lessons.rooms.get(change.code))
            and (room.lesson.status != "open" or room.lesson.clock.reached("ceremony"))
        ):
            self.keeper.hurry()  # the results are in, and the laptop is about to be shut

    def _present(self, code: str, device: str, online: bool) -> None:
        if room := self.lessons.rooms.get(code):
            (room.online.add if online else room.online.discard)(device)
            for player in room.players_on(device):
                self._changed(Change(code, player.table or 0))

    def tick(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        for code, room in list(self.lessons.rooms.items()):
            self.lessons.timekeepers[code].tick(min(self._ticked - before, LONGEST_TICK))
            if room.lesson.status != "open" and not self.live.watched(code):
                self.lessons.unload(code)
                self.scenes.forget(Change(code))

    def look_at_the_network(self) -> None:
        if self.network.refresh(own_addresses()):
            self.live.wake_overviews()

    def close(self) -> None:
        self.keeper.interrupt()
        self.bot_workers.stop()
        self.review_workers.stop()
        self.background_workers.stop()


def services() -> Services:
    return cast(Services, current_app.extensions["workshop"])
