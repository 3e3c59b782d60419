"""Long work runs in other processes: two seconds of it in the server would stall every phone."""

import contextlib
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from typing import Any, TypeVar, cast

import gevent
import psutil
from gevent.event import AsyncResult, Event
from gevent.lock import Semaphore

from workshop.rules.refusal import Refused
from workshop.storage import disk

ANSWERS_KEPT = 100
# The server goes first, then what a student is waiting for, then everything else.
if sys.platform == "win32":
    FOR_STUDENTS, CAN_WAIT = psutil.BELOW_NORMAL_PRIORITY_CLASS, psutil.IDLE_PRIORITY_CLASS
else:
    FOR_STUDENTS, CAN_WAIT = 1, 10

T = TypeVar("T")
log = logging.getLogger(__name__)


def _prepare_worker(priority: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgid(0, 0)  # what it starts can then be found even after its own death
    with contextlib.suppress(psutil.Error):
        psutil.Process().nice(priority)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _end(psutil.Process())


def _end(worker: psutil.Process) -> None:
    """Kills a worker and all that it has started."""
    if sys.platform == "win32":
        with contextlib.suppress(psutil.Error):
            for process in (*worker.children(recursive=True), worker):
                with contextlib.suppress(psutil.Error):
                    process.kill()
            worker.wait(1)  # its files stay locked until it is gone
    elif worker.is_running() or not psutil.pid_exists(worker.pid):  # else its number is a stranger's by now
        with contextlib.suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)


def _work(function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    with disk.named_when_full():
        return function(*arguments)


def _answer(pool: ProcessPoolExecutor, deadline: float, function: Callable[..., T], *arguments: object) -> T:
    loop, done = gevent.get_hub().loop, Event()
    future = pool.submit(_work, function, arguments)
    future.add_done_callback(lambda _: loop.run_callback_threadsafe(done.set))
    done.wait(max(0, deadline - time.monotonic()))
    return future.result(timeout=0)


class _Worker:
    """One process, started when first needed. Alone in its pool, so its crash harms no other job."""

    def __init__(self, priority: int, longest_idle: float | None) -> None:
        self._priority = priority
        self._longest_idle = longest_idle
        self._pool: ProcessPoolExecutor | None = None
        self._process: psutil.Process | None = None
        self._retiring: gevent.Greenlet | None = None

    def run(self, function: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
        deadline = time.monotonic() + seconds
        if self._retiring is not None:
            self._retiring.kill(block=False)
        try:
            return _answer(self._ready(deadline), deadline, function, *arguments)
        except (BrokenExecutor, CancelledError, TimeoutError, psutil.NoSuchProcess) as error:
            log.warning("A worker failed in %s: %r", function.__name__, error)
            self.stop()
            raise Refused("worker.failed") from error
        except gevent.GreenletExit:
            self.stop()
            raise
        finally:
            if self._longest_idle is not None:
                self._retiring = gevent.spawn_later(self._longest_idle, self.stop)

    def _ready(self, deadline: float) -> ProcessPoolExecutor:
        """Asks for a sign of life first, so that a death while idle is not taken for the job's failure."""
        if self._pool is not None:
            with contextlib.suppress(BrokenExecutor):
                _answer(pool := self._pool, deadline, os.getpid)
                return pool
            self.stop()
        spawn = multiprocessing.get_context("spawn")
        pool = self._pool = ProcessPoolExecutor(1, spawn, _prepare_worker, (self._priority,))
        self._process = psutil.Process(_answer(pool, deadline, os.getpid))
        return pool

    def stop(self) -> None:
        if self._process is not None:
            _end(self._process)
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self._process = None


class Workers:
    def __init__(self, count: int, priority: int = FOR_STUDENTS, longest_idle: float | None = None) -> None:
        """A worker that has been idle for `longest_idle` seconds ends, which gives its memory back."""
        self._all = [_Worker(priority, longest_idle) for _ in range(count)]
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
