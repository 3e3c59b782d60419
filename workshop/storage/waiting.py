"""Slow work in a server of one thread, without holding up its lessons."""

from collections.abc import Callable
from typing import TypeVar

import gevent

PAUSE = 0.005  # seconds

T = TypeVar("T")


def pause() -> None:
    """Lets the requests that are waiting run."""
    gevent.sleep(PAUSE)


def in_thread(function: Callable[..., T], *arguments: object) -> T:
    """Runs work on files in a thread while the server goes on.

    It must not use the server's own connection.
    """

    def outcome() -> tuple[list[T], Exception | None]:
        try:
            return [function(*arguments)], None
        except Exception as error:  # gevent would print it
            return [], error

    running = gevent.get_hub().threadpool.spawn(outcome)
    try:
        answers: list[T]
        answers, error = running.get()
    finally:
        running.wait()  # a thread cannot be killed, and the next piece of work must not overlap it
    if error:
        raise error
    return answers[0]
