"""Draws a kit into the cache while the teacher is still looking at the print page."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import gevent
from gevent.event import Event

from workshop.box import AnyBox
from workshop.print import background
from workshop.print.job import draw_ahead
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.storage import disk
from workshop.web.workers import Workers

LONGEST = 150  # seconds

log = logging.getLogger(__name__)


class KitOrder(NamedTuple):
    box: AnyBox
    pack: object
    options: Options
    owner: str | None

    @property
    def look(self) -> object:
        """Returns a key that is equal for kits that have nearly all their faces in common."""
        chosen = self.options
        looks = chosen.lang, chosen.compact, chosen.greyscale, chosen.bleed, chosen.format
        return self.box.name, self.pack, looks


class _UnderWay(NamedTuple):
    kit: KitOrder
    progress_file: Path
    wanted: Path
    ended: Event

    def serves(self, kit: KitOrder | None) -> bool:
        return kit is not None and kit.look == self.kit.look


class DrawingAhead:
    """Draws one kit at a time into the cache, and only the latest that the teacher has looked at."""

    def __init__(self, workers: Workers, scratch: Callable[[], AbstractContextManager[Path]]) -> None:
        self._workers, self._scratch = workers, scratch
        self._next: KitOrder | None = None
        self._now: _UnderWay | None = None
        self._running: gevent.Greenlet | None = None

    def start(self, kit: KitOrder) -> None:
        self.give_up(unless=kit)
        self._next = kit
        if not self._running:
            self._running = gevent.spawn(self._run)

    def give_up(self, unless: KitOrder | None = None) -> None:
        """Stops, unless what is being drawn will serve this kit."""
        self._next = None
        if self._now and not self._now.serves(unless):
            with suppress(OSError):
                self._now.wanted.unlink()

    def make_way(self, kit: KitOrder | None) -> None:
        """Clears the way for an ordered job: waits for the faces that it can use, or else for the worker."""
        self.give_up(unless=kit)
        if self._now:
            self._now.ended.wait(LONGEST)

    def percent_done(self, kit: KitOrder | None) -> int:
        """Returns how far the faces that this kit is waiting for have come."""
        return background.percent_done(self._now.progress_file) if self._now and self._now.serves(kit) else 0

    def _run(self) -> None:
        while kit := self._next:
            self._next = None
            try:
                self._draw(kit)
            except Refused:
                pass  # a job that she orders will say so
            except Exception:
                log.exception("Drawing a kit ahead failed")

    def _draw(self, kit: KitOrder) -> None:
        with self._scratch() as folder, disk.writing(folder):
            now = self._now = _UnderWay(kit, folder / "progress", folder / "wanted", Event())
            try:
                now.wanted.touch()
                job = partial(draw_ahead, *kit)
                self._workers.run(
                    background.work_while_wanted, job, now.progress_file, now.wanted, seconds=LONGEST
                )
            finally:
                self._now = None
                now.ended.set()
