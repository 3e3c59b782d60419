"""Long work runs in other processes: two seconds of it in the server would stall every phone."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from typing import Any, TypeVar, cast

import gevent
import psutil
from gevent.event import AsyncResult
from gevent.lock import Semaphore

from workshop.rules.refusal import Refused

ANSWERS_KEPT = 100

T = TypeVar("T")
log = logging.getLogger(__name__)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class _Worker:
    """One process, started when first needed. Alone in its pool, so its crash harms no other job."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None

    def run(self, function: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
        deadline = time.monotonic() + seconds
        try:
            if self._pool is None:
                self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
                self._pid = self._wait(self._pool, os.getpid, (), deadline)
            return self._wait(self._pool, function, arguments, deadline)
        except (BrokenExecutor, CancelledError, TimeoutError) as error:
            log.warning("A worker failed in %s: %r", function.__name__, error)
            self.stop()
            raise Refused("worker.failed") from error

    @staticmethod
    def _wait(
        pool: ProcessPoolExecutor, function: Callable[..., T], arguments: tuple[object, ...], deadline: float
    ) -> T:
        future = pool.submit(function, *arguments)
        while not future.done() and time.monotonic() < deadline:
            gevent.sleep(0.02)
        return future.result(timeout=0)

    def stop(self) -> None:
        if self._pid is not None:
            with contextlib.suppress(psutil.Error):
                psutil.Process(self._pid).kill()
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self._pid = None


class Workers:
    def __init__(self, count: int) -> None:
        self._all = [_Worker() for _ in range(count)]
        self._idle = list(self._all)
        self._turns = Semaphore(count)
        self._answers: dict[str, Any] = {}

    def run(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """Waits for the answer while the server goes on. The function and its arguments must pickle."""
        with self._turns:
            worker = self._idle.pop()
            try:
                return worker.run(function, arguments, seconds)
            finally:
                self._idle.append(worker)

    def once(self, key: str, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """As `run`, but all who ask with one key share one answer, however often they tap."""
        if key in self._answers:
            return cast(T, self._answers[key].get())
        answer = self._answers[key] = AsyncResult()
        if len(self._answers) > ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        try:
            answer.set(self.run(function, *arguments, seconds=seconds))
        except Exception as error:
            self._answers.pop(key, None)
            answer.set_exception(error)
        return cast(T, answer.get())

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()
