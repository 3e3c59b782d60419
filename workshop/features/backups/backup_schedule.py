"""Schedules backups while the server runs, and retries unfinished deletions."""

import logging
import time
from contextlib import suppress

import gevent

from workshop.lesson.lessons import Lessons
from workshop.model.lesson import Lesson
from workshop.rules.refusal import Refused
from workshop.storage import damage, deletions, disk, tables
from workshop.storage.copies import copying
from workshop.storage.paths import FILE_NAME
from workshop.storage.waiting import in_thread
from workshop.web.workers import Workers

FIRST_AFTER, EVERY = 10, 180  # seconds
RESTS_FOR = 50  # times as long as a backup took
# Seconds. On Windows, the time that a backup took includes any for which the laptop slept.
LONGEST_REST = 900
LONGEST_COPY = 1800
ERASE_AGAIN = 30

log = logging.getLogger(__name__)


class BackupSchedule:
    def __init__(self, lessons: Lessons, worker: Workers) -> None:
        # All the teachers of a server share the worker, so one backup is made at a time.
        self._lessons, self._store, self._worker = lessons, lessons.store, worker
        self._due = time.monotonic() + FIRST_AFTER
        self._erasing_due = time.monotonic() + ERASE_AGAIN
        self._copied: int | None = None  # how many changes the latest backup holds
        self._copying: gevent.Greenlet | None = None
        self._hurried: dict[str, tuple[str, str]] = {}  # by lesson, its status and stage at the time
        self.trouble: Refused | None = None  # why the latest backup was not made
        lessons.eraser.listeners.append(self.interrupt)

    def hurry(self) -> None:
        self._due = 0

    def follow(self, lesson: Lesson) -> None:
        """Hurries a backup once in each stage from the ceremony on, since the laptop will soon be shut."""
        point = lesson.status, lesson.clock.stage
        if lesson.status == "open" and not lesson.clock.reached("ceremony"):
            self._hurried.pop(lesson.code, None)
        elif self._hurried.get(lesson.code) != point:
            self._hurried[lesson.code] = point
            self.hurry()

    def start_again(self) -> None:
        """Forgets the last backup and hurries the next, after the data file was replaced."""
        self._copied = self.trouble = None
        self.hurry()

    def tick(self) -> None:
        store, eraser, now = self._store, self._lessons.eraser, time.monotonic()
        if self._copying or store.standing_by or eraser.copies.locked():
            return
        with suppress(Refused):  # the damage is on the console
            if now >= self._erasing_due:
                self._erasing_due = now + ERASE_AGAIN
                if deletions.unfinished(store):
                    eraser.finish_soon()
            is_due = now >= self._due and store.changes() != self._copied
            if is_due and (store.backups.good() or not tables.is_empty(store)):
                self._copying = gevent.spawn(self._back_up)

    def interrupt(self) -> None:
        """Stops a backup that is under way."""
        if self._copying:
            self._due = time.monotonic() + FIRST_AFTER
            self._copying.kill()

    def _back_up(self) -> None:
        store, backups, seconds = self._store, self._store.backups, 0.0
        with self._lessons.eraser.copies:
            changes, began = store.changes(), time.monotonic()
            self._due = began + EVERY
            try:
                with disk.writing(backups.folder):
                    arguments = self._lessons.boxes, backups.data
                    seconds = self._worker.run(copying.draft_backup, *arguments, seconds=LONGEST_COPY)
                    in_thread(backups.add, backups.draft / FILE_NAME)
            except Refused as refused:
                log.warning("No backup was made: %s %s", refused.reason, refused.details.get("cause", ""))
                self.trouble = refused
                if refused.reason == damage.REASON:
                    store.damage = refused
            else:
                self._copied, self.trouble, store.damage = changes, None, None
            finally:
                with suppress(OSError):
                    in_thread(backups.drop_draft)
        if self._due:
            self._due = max(self._due, began + min(RESTS_FOR * seconds, LONGEST_REST))
