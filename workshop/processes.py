"""Runs calls in another process, and kills a process together with all that it has started.

Neither Pebble nor `ProcessPoolExecutor` does this job. Their busy workers outlive a parent that is killed,
they leave a worker's browser running, and their locks are semaphores, which leak when the owner is killed.
"""

import atexit
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

import psutil

T = TypeVar("T")


class Died(Exception):
    """Raised when the process ended before it answered."""


class Child:
    """A process that runs one call at a time. It ends with its parent, however that ends."""

    def __init__(self, priority: int | None = None) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self._spawned = spawn.Process(target=_serve, args=(theirs, priority))
        with theirs:
            self._spawned.start()
        try:
            self._process: psutil.Process | None = psutil.Process(self._spawned.pid)
        except psutil.NoSuchProcess:
            self._process = None
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._relay, daemon=True).start()
        atexit.register(self.stop)  # or multiprocessing would wait for it

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """Starts a call, which must pickle. Its future raises what it raised, or `Died`."""
        future: Future[T] = Future()
        self._calls.put((partial(function, *arguments), future))
        return future

    def stop(self) -> None:
        """Kills the process, and all that it has started. It takes no more calls."""
        atexit.unregister(self.stop)
        if process := self._process:
            self._process = None
            _kill_group(process)
        self._calls.put(None)

    def _relay(self) -> None:
        with self._pipe:
            while self._relay_one():
                pass
        self._spawned.join()

    def _relay_one(self) -> bool:
        if (waiting := self._calls.get()) is None:
            return False
        call, future = waiting
        try:
            result, error = pickle.loads(self._exchange(pickle.dumps(call)))
        except Exception as failure:
            result, error = None, failure
        if error is None:
            future.set_result(result)
        else:
            future.set_exception(error)
        return True

    def _exchange(self, call: bytes) -> bytes:
        try:
            self._pipe.send_bytes(call)
            return self._pipe.recv_bytes()
        except (EOFError, OSError) as error:
            raise Died from error


def kill_trees(roots: Iterable[psutil.Process]) -> None:
    """Kills processes and their descendants, and waits: on Windows their files stay locked until then."""
    family = []
    for root in roots:
        with suppress(psutil.Error):
            family += [*root.children(recursive=True), root]
    for process in family:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(family, timeout=1)


def _kill_group(child: psutil.Process) -> None:
    """Kills a child's process group, which also holds what it started before a crash.

    On Windows, its tree.
    """
    if sys.platform == "win32":
        kill_trees([child])
    elif child.is_running() or not psutil.pid_exists(child.pid):  # else its number is a stranger's by now
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
        with suppress(psutil.Error):
            child.kill()  # it has no group while it starts


def _serve(pipe: Any, priority: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    if sys.platform != "win32":
        os.setpgid(0, 0)
    if priority is not None:
        with suppress(psutil.Error):
            psutil.Process().nice(priority)
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    _kill_group(psutil.Process())


def _answer(call: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(call)(), None))
    except Exception as error:
        error.add_note(f"In another process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def _leave_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_group(psutil.Process())
