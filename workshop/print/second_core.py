"""Runs one call in another process, beside the caller's own work."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def started(call: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Gives a function that waits for the result. With no other process to give one, it makes the call."""
    if os.cpu_count() == 1:
        yield call
        return
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare) as pool:
        future = pool.submit(call)

        def result() -> T:
            try:
                return future.result()
            except BrokenExecutor:
                return call()

        yield result


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and the caller does the talking
    threading.Thread(target=_leave_with_the_caller, daemon=True).start()


def _leave_with_the_caller() -> None:
    """A pool's process would wait for ever for a caller that was killed."""
    if caller := multiprocessing.parent_process():
        caller.join()
        os.kill(os.getpid(), signal.SIGTERM)
