"""Erasing from the data file, its log and every copy. What was cut short is finished later.

A deletion is first noted in the data file, and the note is struck out last.
"""

import logging
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import gevent
from gevent.lock import Semaphore

from workshop.rules.refusal import Refused
from workshop.storage import damage, deletions, disk
from workshop.storage.copies import earlier_files
from workshop.storage.copies.backups import Backups, Copy
from workshop.storage.deletions import Deleter, Deletion, Note
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store
from workshop.storage.tables import LESSONS
from workshop.storage.waiting import in_thread

LONGEST_WAIT = 8  # seconds for which a request waits for the copies. A page gives up after 15.
READER_WAITS = (0, 0.05, 0.1, 0.2, 0.5, 1, 2)  # seconds, for a worker that is reading the log

log = logging.getLogger(__name__)


class Eraser:
    def __init__(self, store: Store, deleter: Deleter | None = None) -> None:
        self._store, self._deleter = store, deleter or Deleter(store)
        self._in_the_file = Semaphore()
        self._done_in_file: set[int] = set()  # the ids of notes
        self._finishing: set[gevent.Greenlet] = set()
        self.copies = Semaphore()  # held by whatever is making or changing a copy of the file
        # Each drops what it has made from the data. They are told before a deletion, and after it.
        self.listeners: list[Callable[[], None]] = []
        self.trouble: Refused | None = None  # why a deletion is not finished

    def erase(self, deletion: Deletion) -> None:
        """Deletes from the data file before it returns. Slow or locked copies follow in the background."""
        store, data, meant = self._store, self._store.path.parent, self._store.db
        self._tell()
        elsewhere: list[tuple[str, Deletion]] = []
        in_thread(disk.free_spare, data)
        try:
            if store.backups.earlier():
                wanted = earlier_files.described(store, deletion)
                elsewhere = in_thread(earlier_files.find, data, deletion, wanted)
            if store.db is not meant:  # the ids may be someone else's in another file
                raise Refused("store.being_replaced")
            store.empty_the_log()  # on a full disk, its room is needed
            with store.past_the_limit(), store.saving():
                id = deletions.note(store, deletion)
                for name, each in elsewhere:
                    deletions.note(store, each, name)
            self._from_the_file(Note(id, None, deletion))
        finally:
            self._tell()
            self.finish_soon().join(LONGEST_WAIT)

    def sweep(self) -> None:
        """Frees the room of what an edit has left unused. Backups keep it until newer ones replace them."""
        with self._in_the_file:
            self._deleter.sweep()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    def _from_the_file(self, note: Note) -> None:
        with self._in_the_file:
            if note.id not in self._done_in_file:
                try:
                    self._deleter.delete(note.deletion)
                finally:
                    self._store.empty_the_log()
                self._done_in_file.add(note.id)

    def finish_soon(self) -> gevent.Greenlet:
        self._finishing.add(finishing := gevent.spawn(self.finish))
        finishing.link(self._finishing.discard)
        return finishing

    def finish(self) -> None:
        """Carries out every deletion that is noted. One that fails stays noted, and sets `trouble`."""
        data = self._store.path.parent
        with self.copies:
            in_thread(disk.free_spare, data)
            troubles = []
            try:
                for note in deletions.unfinished(self._store):
                    try:
                        self._finish(note)
                    except Refused as refused:
                        troubles.append(refused)
            except Refused as refused:
                troubles.append(refused)
            self.trouble = next(iter(troubles), None)
            if self.trouble:
                log.warning("A deletion is not finished: %s", self.trouble.reason)
            in_thread(disk.keep_spare, data)

    def _finish(self, note: Note) -> None:
        try:
            in_thread(_from_the_copies, self._store.path.parent, note)
        finally:  # neither waits for the other to succeed
            if note.earlier_file is None:
                self._from_the_file(note)
                self._empty_the_log()
        deletions.strike_out(self._store, note.id)

    def _empty_the_log(self) -> None:
        for seconds in READER_WAITS:
            gevent.sleep(seconds)
            if self._store.empty_the_log():
                return
        raise Refused("store.being_read")

    def start_again(self) -> None:
        """Starts over after the data file was replaced, since the new one may hold notes of its own."""
        self._done_in_file.clear()
        self.finish_soon()

    def stop(self) -> None:
        gevent.killall(list(self._finishing))


def _from_the_copies(data: Path, note: Note) -> None:
    """Carries out a deletion in every copy, going on past one that is locked."""
    backups, deletion = Backups(data), note.deletion
    work: list[Callable[[], None]] = [backups.drop_leftovers]
    if note.earlier_file is None:
        holding = str(deletion.key) if deletion.table == LESSONS.name else None
        work.append(partial(backups.drop_damaged, holding))
        copies = backups.good()
    else:
        copies = [copy for copy in backups.earlier() if copy.path.name == note.earlier_file]
    trouble = None
    for step in work + [partial(_from_a_copy, backups, copy, deletion) for copy in copies]:
        try:
            with disk.writing(backups.folder):
                step()
        except Refused as refused:
            trouble = refused
    if trouble:
        raise trouble


def _from_a_copy(backups: Backups, copy: Copy, deletion: Deletion) -> None:
    """Carries out a deletion in one copy.

    A damaged copy is removed instead, as is a backup on a full disk.
    """
    is_backup = copy.path.is_file()
    file = copy.path if is_backup else copy.path / FILE_NAME
    disk.patiently(lambda: file.open("r+b").close())
    try:
        with closing(Store.of_copy(file)) as store:
            # If this is cut short and the copy is then restored, it finishes there.
            with store.saving():
                deletions.note(store, deletion)
            for note in deletions.unfinished(store):
                if note.earlier_file is None:
                    Deleter(store).delete(note.deletion)
                deletions.strike_out(store, note.id)
    except Refused as refused:
        useless = refused.reason == damage.REASON
        if not (useless or (is_backup and (disk.is_full(refused) or refused.reason == "store.newer"))):
            raise
        backups.drop(copy)
