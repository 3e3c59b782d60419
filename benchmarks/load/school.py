"""A hosted server: each teacher has a class at play, and all of them come from one address."""

import asyncio
import contextlib
import copy

import psutil

from workshop.features.hosting.teachers import Teachers

from .lessons import SEATS, Lesson
from .process import memory

CLASS = 30
MOVES_A_SECOND = SEATS / 12  # at a table: everyone plays at once, and each moves every 12 seconds


def add_teachers(data, count):
    return [Teachers(data).add(f"Teacher {number}") for number in range(1, count + 1)]


@contextlib.asynccontextmanager
async def classes_for(server, teachers, games):
    lessons = []
    try:
        for teacher in teachers:
            hers = copy.copy(server)
            hers.data, hers.console_link = (
                Teachers(server.data).folder(teacher),
                f"/console/key/{teacher.key}",
            )
            lessons.append(Lesson(hers, one_address=True))
            await lessons[-1].begin(range(CLASS // SEATS), games)
        yield lessons
    finally:
        for lesson in lessons:
            lesson.close()


def _with_workers(process):
    total = 0
    for each in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):  # a worker may end at any moment
            total += memory(each)
    return total


async def most_memory(process, seconds):
    """Of the server and its workers together, looked at once a second."""
    most = 0
    for _ in range(seconds):
        used, _ = await asyncio.gather(asyncio.to_thread(_with_workers, process), asyncio.sleep(1))
        most = max(most, used)
    return most
