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
    """Gives a function that waits for the result. With no other process to give one, it makes the call."""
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
    """The process may be killed at any moment, so its temporary files go where its caller clears up."""
    tempfile.tempdir = scratch
    return call()


def _result(future: Future[T], call: Callable[[], T]) -> T:
    try:
        return future.result()
    except Died:
        return call()
