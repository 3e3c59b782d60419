"""Runs one call in another process, beside the caller's own work."""

import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from workshop.processes import Child, Died

T = TypeVar("T")


@contextmanager
def started(call: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Starts a call, and yields a function that waits for its result, or makes it here if no process can."""
    if os.cpu_count() == 1:
        yield call
        return
    with tempfile.TemporaryDirectory(prefix="workshop-", ignore_cleanup_errors=True) as scratch:
        child = Child()
        try:
            yield partial(_result, child.submit(_call_in, scratch, call), call)
        finally:
            child.stop()


def _call_in(scratch: str, call: Callable[[], T]) -> T:
    """Makes a call with its temporary files in `scratch`, which the caller clears even if this is killed."""
    tempfile.tempdir = scratch
    return call()


def _result(future: Future[T], call: Callable[[], T]) -> T:
    try:
        return future.result()
    except Died:
        return call()
