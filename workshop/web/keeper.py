"""Has the data backed up while the server runs, and restored when the teacher asks."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import gevent
from gevent.lock import Semaphore

from workshop.lesson import damage, disk, safekeeping
from workshop.lesson.lessons import Lessons
from workshop.lesson.library import Library
from workshop.lesson.room import Change
from workshop.lesson.store import FILE_NAME
from workshop.rules.refusal import Refused
from workshop.web.workers import CAN_WAIT, Workers

FIRST_AFTER, EVERY = 10, 180  # seconds
RESTS_FOR = 50  # times as long as a backup took, at least
LONGEST_COPY = 1800

log = logging.getLogger(__name__)


class Copier:
    """One backup at a time, however many teachers the server has."""

    def __init__(self) -> None:
        self.worker = Workers(1, CAN_WAIT, longest_idle=0)
        self.turn = Semaphore()


class Keeper:
    def __init__(self, lessons: Lessons, console_key: str, copier: Copier | None = None) -> None:
        self._lessons, self._store, self._console_key = lessons, lessons.store, console_key
        copier = copier or Copier()
        self._worker, self._turn = copier.worker, copier.turn
        self._due = time.monotonic() + FIRST_AFTER
        self._copied: int | None = None  # how many changes the latest backup holds
        self._copying: gevent.Greenlet | None = None
        self._restoring = Semaphore()
        self._online: dict[str, set[str]] = {}
        self.trouble: Refused | None = None  # why the latest backup was not made
        self.restored: safekeeping.Restored | None = None
        self.after_restoring: Callable[[], None] = lambda: None
        lessons.before_deleting = self.interrupt

    def hurry(self) -> None:
        self._due = 0

    def tick(self) -> None:
        store = self._store
        if self._copying or store.standing_by or time.monotonic() < self._due:
            return
        if store.db.conn.total_changes != self._copied and (store.backups.good() or self._has_lessons()):
            self._copying = gevent.spawn(self._back_up_in_turn)

    def _has_lessons(self) -> bool:
        with suppress(Refused):
            return bool(
                self._store.codes()
                or self._store.classes()
                or Library(self._store, self._lessons.boxes).sets()
            )
        return False

    def interrupt(self) -> None:
        """A copy under way would keep what is about to be deleted."""
        if self._copying:
            self._due = time.monotonic() + FIRST_AFTER
            self._copying.kill()

    def _back_up_in_turn(self) -> None:
        with self._turn:
            self._back_up()

    def _back_up(self) -> None:
        store, began = self._store, time.monotonic()
        changes, self._due = store.db.conn.total_changes, began + EVERY
        try:
            with self._writing():
                self._worker.run(
                    safekeeping.draft_backup, self._lessons.boxes, store.path.parent, seconds=LONGEST_COPY
                )
                store.backups.add(store.backups.draft / FILE_NAME)
        except Refused as refused:
            log.warning("No backup was made: %s %s", refused.reason, refused.details.get("cause", ""))
            self.trouble = refused
            if refused.reason == damage.REASON:
                store.damage = refused
        else:
            self._copied, self.trouble, store.damage = changes, None, None
        if self._due:
            self._due = max(self._due, began + RESTS_FOR * (time.monotonic() - began))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with disk.named_when_full():
                yield
        except OSError as error:
            raise Refused(
                "file.unwritable", file=str(self._store.backups.folder), cause=error.strerror
            ) from error
        finally:
            self._store.backups.drop_draft()

    def restore(self) -> None:
        """The lessons are closed meanwhile, and come back paused. A second tap waits for the first."""
        with self._restoring:
            self.interrupt()
            if not (found := self._store.damage):
                return
            was_open = not self._store.standing_by
            self._online |= {code: room.online for code, room in self._lessons.rooms.items()}
            self._store.stand_by()
            for code in list(self._lessons.rooms):
                self._lessons.unload(code)
            self._tell()
            try:
                self._replace_the_file()
            except Refused:
                if was_open:
                    self._reopen(found)
                raise
            finally:
                self._bring_the_class_back()

    def _replace_the_file(self) -> None:
        store = self._store
        with self._writing():
            restored = self._worker.run(
                safekeeping.draft_restoration, self._lessons.boxes, store.path.parent, seconds=LONGEST_COPY
            )
            store.backups.set_aside(store.path, restored.codes)
            (store.backups.draft / FILE_NAME).replace(store.path)
        self._reopen(None)
        store.keep_secret("console", self._console_key)
        self.restored, self.trouble, self._copied = restored, None, None
        self.after_restoring()
        self.hurry()

    def _reopen(self, still_damaged: Refused | None) -> None:
        try:
            self._store.open()
        except Refused:
            self._store.stand_by()
            raise
        self._store.damage = still_damaged

    def _bring_the_class_back(self) -> None:
        """Their streams stayed open, so nothing else would say that these devices are online."""
        for code, devices in self._online.items():
            with suppress(Refused):
                self._lessons.room(code).online |= devices
        self._tell()
        if not self._store.standing_by:
            self._online.clear()

    def _tell(self) -> None:
        for code in self._online:
            self._lessons.listener(Change(code))
