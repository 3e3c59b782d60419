"""Print jobs: each runs in a worker, and its file is kept for a while."""

import atexit
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import gevent

from workshop.print import background
from workshop.print.drawing import Progress
from workshop.print.handouts.handout import Job
from workshop.print.job import Printed
from workshop.print.options import Format, Options
from workshop.rules.refusal import Refused
from workshop.storage import disk
from workshop.storage.waiting import in_thread
from workshop.web.drawing_ahead import DrawingAhead, KitOrder
from workshop.web.workers import Workers

LONGEST_JOB = 300  # seconds
KEPT_FOR = 3600
MOST_KEPT = 6
TRY_AGAIN = 30  # seconds
_SUFFIXES: dict[Format, str] = {"pdf": ".pdf", "html": ".html", "png": ".zip"}
log = logging.getLogger(__name__)


@dataclass
class PrintOrder:
    folder: Path
    format: Format  # as it was asked for
    kit: KitOrder | None
    percent: int = 0
    outcome: Printed | Refused | None = None
    running: gevent.Greenlet | None = None
    previews: dict[int, bytes] = field(default_factory=dict)  # by page, so that leafing back draws nothing

    @property
    def progress_file(self) -> Path:
        return self.folder / "progress"


class PrintJobs:
    """Runs print jobs and keeps their files. It empties its folder at first: a server can be killed."""

    def __init__(self, folder: Path, workers: Workers) -> None:
        self.folder, self._workers = folder, workers
        self.ahead = DrawingAhead(workers, self.scratch)
        self._orders: dict[str, PrintOrder] = {}
        _remove(folder)
        atexit.register(_remove, folder)

    def start(self, job: Job, options: Options, name: str, kit: KitOrder | None = None) -> str:
        oldest = next((id for id, order in self._orders.items() if order.outcome), None)
        if (is_full := len(self._orders) >= MOST_KEPT) and oldest is None:
            raise Refused("shop.busy")
        id = secrets.token_hex(8)
        order = self._orders[id] = PrintOrder(self._new_folder(id), options.format, kit)
        path = order.folder / f"{name}{_SUFFIXES[order.format]}"
        order.running = gevent.spawn(self._run, id, order, partial(job, options, path))
        if is_full and oldest:
            self._discard(oldest)
        return id

    def order(self, id: str) -> PrintOrder:
        if id not in self._orders:
            raise Refused("shop.gone")
        return self._orders[id]

    def percent_done(self, order: PrintOrder) -> int:
        ahead = self.ahead.percent_done(order.kit) * 4 // 5  # drawing's share of a job
        order.percent = max(order.percent, ahead, background.percent_done(order.progress_file))
        return order.percent

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        folder = self._new_folder(secrets.token_hex(8))
        try:
            yield folder
        finally:
            self._remove_soon(folder)

    def _new_folder(self, name: str) -> Path:
        with disk.writing(self.folder):
            (self.folder / name).mkdir(parents=True)
        return self.folder / name

    def _run(self, id: str, order: PrintOrder, job: Callable[[Progress], Printed]) -> None:
        try:
            self.ahead.make_way(order.kit)
            order.outcome = self._workers.run(background.work, job, order.progress_file, seconds=LONGEST_JOB)
        except Refused as refused:
            order.outcome = refused
        except Exception:
            # Or the page would wait for ever.
            log.exception("A print job failed")
            order.outcome = Refused("worker.failed")
        gevent.spawn_later(KEPT_FOR, self._discard, id)

    def _discard(self, id: str) -> None:
        if order := self._orders.pop(id, None):
            if order.running:
                order.running.kill()
            self._remove_soon(order.folder)

    def discard_all(self) -> None:
        """Discards every job, even a running one, since any may hold a student who is being deleted."""
        self.ahead.give_up()
        for id in reversed(list(self._orders)):  # or stopping one would start the next
            self._discard(id)

    def _remove_soon(self, folder: Path) -> None:
        """Deletes a folder now, and tries again later if a file in it stays locked."""
        if not in_thread(_remove, folder):
            gevent.spawn_later(TRY_AGAIN, self._remove_soon, folder)


def _remove(folder: Path) -> bool:
    with suppress(OSError):
        disk.remove(folder)
    return not folder.exists()
