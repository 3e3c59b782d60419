"""Long work runs in other processes: two seconds of it in the server would stall every phone."""

import contextlib
import logging
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar, cast

import gevent
import psutil
from gevent.event import AsyncResult, Event
from gevent.lock import Semaphore

from workshop.processes import Child, Died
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


def _work(function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    with disk.named_when_full():
        return function(*arguments)


def _answer(child: Child, deadline: float, function: Callable[..., T], *arguments: object) -> T:
    loop, done = gevent.get_hub().loop, Event()
    future: Future[T] = child.submit(_work, function, arguments)
    future.add_done_callback(lambda _: loop.run_callback_threadsafe(done.set))
    done.wait(max(0, deadline - time.monotonic()))
    return future.result(timeout=0)


class _Worker:
    """One process, started when first needed. Its crash harms no other job."""

    def __init__(self, priority: int, longest_idle: float | None) -> None:
        self._priority = priority
        self._longest_idle = longest_idle
        self._child: Child | None = None
        self._retiring: gevent.Greenlet | None = None

    def run(self, function: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
        deadline = time.monotonic() + seconds
        if self._retiring is not None:
            self._retiring.kill(block=False)
        try:
            return _answer(self._ready(deadline), deadline, function, *arguments)
        except (Died, TimeoutError) as error:
            log.warning("A worker failed in %s: %r", function.__name__, error)
            self.stop()
            raise Refused("worker.failed") from error
        except gevent.GreenletExit:
            self.stop()
            raise
        finally:
            if self._longest_idle is not None:
                self._retiring = gevent.spawn_later(self._longest_idle, self.stop)

    def _ready(self, deadline: float) -> Child:
        """Returns a live process, checked first so that a death while idle is not blamed on the job."""
        if child := self._child:
            with contextlib.suppress(Died):
                _answer(child, deadline, os.getpid)
                if child is self._child:
                    return child
            if child is not self._child:  # it was stopped meanwhile
                raise Died
            self.stop()
        self._child = Child(self._priority)
        return self._child

    def stop(self) -> None:
        if child := self._child:
            self._child = None
            child.stop()


class Workers:
    def __init__(self, count: int, priority: int = FOR_STUDENTS, longest_idle: float | None = None) -> None:
        """Makes a pool.

        A worker that has been idle for `longest_idle` seconds ends, which gives its memory back.
        """
        self._all = [_Worker(priority, longest_idle) for _ in range(count)]
        self._idle = list(self._all)
        self._turns = Semaphore(count)
        self._answers: dict[str, Any] = {}

    def run(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """Runs a call in a worker and waits, while the server goes on.

        The function and arguments must pickle.
        """
        with self._turns:
            worker = self._idle.pop()
            try:
                return worker.run(function, arguments, seconds)
            finally:
                self._idle.append(worker)

    def once(self, key: str, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """Runs a call as `run` does, but all who ask with one key share one answer."""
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
