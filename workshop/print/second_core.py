"""Runs one call in another process, beside the caller's own work."""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import psutil

T = TypeVar("T")


@contextlib.contextmanager
def started(call: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Gives a function that waits for the result. With no other process to give one, it makes the call."""
    # A fork need not import everything again, but is safe only on Linux and with no other thread.
    forks = sys.platform == "linux" and psutil.Process().num_threads() == 1
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_answer, args=(theirs,), daemon=True)

    def result() -> Any:
        try:
            return ours.recv()
        except (EOFError, OSError):
            return call()

    with ours:
        with theirs, contextlib.suppress(OSError):
            # A daemon may have no children.
            if os.cpu_count() != 1 and not multiprocessing.current_process().daemon:
                process.start()
        try:
            # As an argument, a large call would make `start` wait for ever on a process that died early.
            with contextlib.suppress(OSError):
                ours.send(call)
            yield result
        finally:
            if process.pid:
                process.kill()
                process.join()


def _answer(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to answer
    gc.disable()  # this process is short-lived
    with contextlib.suppress(Exception):  # the caller meets it again, and reports it
        pipe.send(pipe.recv()())
