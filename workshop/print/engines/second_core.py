"""Runs one call in another process, beside the caller's own work."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from workshop.processes import Child, Died

T = TypeVar("T")


@contextmanager
def started(call: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Gives a function that waits for the result. With no other process to give one, it makes the call."""
    if os.cpu_count() == 1:
        yield call
        return
    child = Child()
    try:
        future = child.submit(call)

        def result() -> T:
            try:
                return future.result()
            except Died:
                return call()

        yield result
    finally:
        child.stop()
