"""Changes the data file under a running server: for a restored one, or for one that she saved."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from workshop.features.backups.backup_schedule import LONGEST_COPY, BackupSchedule
from workshop.lesson.lessons import Lessons
from workshop.lesson.room import Change
from workshop.rules.refusal import Refused
from workshop.storage import damage, deletions, disk
from workshop.storage.copies import replacing, restoring, saved_files
from workshop.storage.copies.backups import Copy
from workshop.storage.paths import FILE_NAME
from workshop.storage.waiting import in_thread
from workshop.web.workers import Workers

MOST_EARLIER_FILES = 5

T = TypeVar("T")


class DataSwap:
    def __init__(
        self, lessons: Lessons, schedule: BackupSchedule, workers: Workers, console_key: str
    ) -> None:
        self._lessons, self._store, self._schedule = lessons, lessons.store, schedule
        self._workers, self._console_key = workers, console_key
        self._data = lessons.store.path.parent
        self._online: dict[str, set[str]] = {}
        self._restoration: restoring.Restored | None = None  # the latest that was drafted
        self.restored: restoring.Restored | None = None
        self.opened: saved_files.Opened | None = None
        self.afterwards: Callable[[], None] = lambda: None

    @property
    def most_megabytes(self) -> int:
        """Returns the largest saved file that may be opened, in megabytes."""
        return self._store.megabytes or saved_files.MOST_MEGABYTES

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Locks the data's copies, so that backups, deletions and a second tap wait until the block ends."""
        self._schedule.interrupt()
        with self._lessons.eraser.copies, disk.writing(self._data):
            yield

    def save(self, scratch: Path) -> Path:
        with self._alone():
            self._store.check_open()
            return self._run(saved_files.save, self._data, scratch)

    def _run(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return self._workers.run(function, self._lessons.boxes, *arguments, seconds=LONGEST_COPY)
        except Refused as refused:
            if refused.reason == damage.REASON:
                self._store.damage = refused
            raise

    def restore(self) -> None:
        """Restores damaged data from a backup. The lessons are closed meanwhile, and come back paused."""
        with self._alone():
            if self._store.damage:
                self._restore()

    def _restore(self) -> None:
        backups = self._store.backups
        with self._without_the_file():
            # If an earlier try got as far as setting the file aside, its draft is the one to use.
            if not in_thread(replacing.finish, self._data):
                try:
                    drafted = self._restoration = self._run(restoring.draft_restoration, self._data)
                    arguments = backups.draft / FILE_NAME, "damaged", drafted.codes
                    in_thread(replacing.put_in_place, self._data, *arguments)
                finally:
                    with suppress(OSError):
                        in_thread(backups.drop_draft)
        self.restored, self.opened = self._restoration, None

    def _check_no_class_is_in(self) -> None:
        for room in self._lessons.rooms.values():
            if room.online and room.lesson.status == "open":
                raise Refused("saved.lesson_under_way", name=room.lesson.settings.name, code=room.code)

    def open(self, file: Path, scratch: Path) -> None:
        """Replaces the data with a saved file.

        The present data is set aside, unless the file has all of it.
        """
        with self._alone():
            if len(self._store.backups.earlier()) >= MOST_EARLIER_FILES:
                raise Refused("saved.too_many", n=MOST_EARLIER_FILES)
            self._open(file, scratch)

    def go_back(self, name: str, scratch: Path) -> None:
        """Opens a file that was set aside, and sets aside the present one."""
        with self._alone():
            earlier = self._earlier(name)
            self._open(earlier.path / FILE_NAME, scratch, saved_files.MOST_MEGABYTES)
            with suppress(OSError):  # it stays on the list, and she can delete it there
                in_thread(self._store.backups.drop, earlier)

    def delete_earlier(self, name: str) -> None:
        with self._alone():
            in_thread(self._store.backups.drop, self._earlier(name))
            self.opened = None

    def delete_damaged(self) -> None:
        with self._alone():
            in_thread(self._store.backups.drop_damaged)

    def _earlier(self, name: str) -> Copy:
        for copy in self._store.backups.earlier():
            if copy.path.name == name:
                return copy
        raise Refused("saved.gone")

    def _open(self, file: Path, scratch: Path, megabytes: int | None = None) -> None:
        store = self._store
        self._check_no_class_is_in()
        codes = self._run(saved_files.read, file, scratch, megabytes or self.most_megabytes)
        if store.damage:  # so that what is set aside can be gone back to
            self._restore()
        self._check_no_class_is_in()
        if deletions.unfinished(store):  # its notes would be set aside with it
            raise Refused("saved.still_erasing")
        new_codes = self._lessons.claim_or_change(codes)
        with self._without_the_file():
            opened = self._run(saved_files.make_ready, self._data, scratch, new_codes)
            in_thread(
                replacing.put_in_place, self._data, scratch / FILE_NAME, "earlier", opened.earlier_codes
            )
        self._lessons.file_id = secrets.token_hex(8)
        store.remember("file", self._lessons.file_id)
        if opened.has_everything:
            with suppress(OSError):
                in_thread(store.backups.drop, store.backups.earlier()[0])
        self.restored, self.opened = None, opened

    @contextmanager
    def _without_the_file(self) -> Iterator[None]:
        """Closes the data file while the block replaces it, then reopens it.

        On failure the old one is reopened.
        """
        store, lessons, was_open = self._store, self._lessons, not self._store.standing_by
        self._online |= {code: room.online for code, room in lessons.rooms.items()}
        store.stand_by()
        for code in list(lessons.rooms):
            lessons.unload(code)
        self._tell()
        try:
            yield
        except BaseException:
            if was_open:
                found = store.damage
                with suppress(Refused):  # the first fault is the one to tell of
                    self._reopen()
                store.damage = found or store.damage
            raise
        else:
            self._reopen()
            store.keep_secret("console", self._console_key)
            self.afterwards()
            lessons.eraser.start_again()
            self._schedule.start_again()
        finally:
            self._bring_the_class_back()

    def _reopen(self) -> None:
        try:
            self._store.open()
        except Refused as refused:
            self._store.stand_by()
            # The console then offers to restore, which tries again.
            self._store.damage = self._store.damage or damage.found("broken", refused.details.get("cause"))
            raise

    def _bring_the_class_back(self) -> None:
        """Marks devices as online again after a swap. Their streams stayed open, so nothing else would."""
        for code, devices in self._online.items():
            with suppress(Refused):
                if devices:
                    self._lessons.room(code).online |= devices
        self._tell()
        if not self._store.standing_by:
            self._online.clear()

    def _tell(self) -> None:
        for code in self._online:
            self._lessons.listener(Change(code))
