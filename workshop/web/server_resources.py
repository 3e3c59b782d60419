"""What all the teachers of one server share: templates, workers and counts, but none of their data."""

import os
from collections.abc import Callable, Sequence
from ipaddress import IPv4Network, IPv6Network
from typing import TypeVar

from gevent.lock import Semaphore

from workshop.box import Boxes
from workshop.language import LANGUAGES
from workshop.rules.refusal import Refused
from workshop.web.limits import Counts
from workshop.web.live.pages import Pages
from workshop.web.live.streams import StreamCount
from workshop.web.workers import CAN_WAIT, Workers

LONGEST_IDLE = 20  # seconds: enough to leaf through a preview

T = TypeVar("T")
Proxies = Sequence[IPv4Network | IPv6Network]


class ServerResources:
    def __init__(self, boxes: Boxes, proxies: Proxies = ()) -> None:
        self.hosted = False  # true while the server has teachers
        self.proxies = proxies  # whose word on a visitor's address is believed
        self.pages = {language: Pages(boxes, language) for language in LANGUAGES}
        self.counts = Counts()
        self.streams = StreamCount()
        # Apart, so that no hint or bot waits behind a review or practice, and no student behind a print job.
        self.bot_workers = Workers(min(3, max(1, (os.cpu_count() or 2) - 1)))
        self.review_workers = Workers(2)
        self.practice_workers = Workers(min(2, max(1, (os.cpu_count() or 2) - 1)), CAN_WAIT, LONGEST_IDLE)
        self.background_workers = Workers(2, CAN_WAIT, LONGEST_IDLE)
        self.backup_worker = Workers(1, CAN_WAIT, longest_idle=0)


class TeachersWorkers(Workers):
    """One teacher's use of a pool. Her jobs wait for each other first, so another's is never far behind."""

    def __init__(self, pool: Workers, at_once: int, most: int) -> None:
        super().__init__(0)  # no process is hers, but the answers that `once` keeps are
        self._pool, self._most = pool, most
        self._own_turns = Semaphore(at_once)
        self._jobs = 0
        self._stopped = False

    def run(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        if self._jobs >= self._most:
            raise Refused("limit.jobs", n=self._most)
        self._jobs += 1
        try:
            with self._own_turns:
                if self._stopped:
                    raise Refused("worker.failed")
                return self._pool.run(function, *arguments, seconds=seconds)
        finally:
            self._jobs -= 1

    def stop(self) -> None:
        self._stopped = True
