"""Finding what is being deleted in a file that was set aside when a saved one was opened.

That file may have begun apart from this one. The same id may then be someone else's, and the same student
may have another id.
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from workshop.ids import ClassId, StudentId
from workshop.model import names
from workshop.model.classes import SchoolClass
from workshop.rules.refusal import Refused
from workshop.storage import damage, tables
from workshop.storage.copies.backups import Backups
from workshop.storage.deletions import Deletion
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store


def described(store: Store, deletion: Deletion) -> object:
    """Describes what is to be deleted, in a form that `find` can look for."""
    table = tables.named(deletion.table)
    if table is tables.CLASSES:
        return store.school_class(ClassId(int(deletion.key)))
    return store.one(f"SELECT {table.same} FROM {table.name} WHERE {table.key} = ?", deletion.key)


def find(data: Path, deletion: Deletion, wanted: object) -> list[tuple[str, Deletion]]:
    """Returns the same deletion in each earlier file's own ids, with the name of its folder."""
    found = []
    for copy in Backups(data).earlier():
        try:
            with closing(Store.of_copy(copy.path / FILE_NAME)) as earlier:
                found += [(copy.path.name, each) for each in _in(earlier, deletion, wanted)]
        except Refused as refused:
            if refused.reason != damage.REASON:
                raise
            found.append((copy.path.name, deletion))  # erasing will meet the damage too, and remove it
    return found


def _in(earlier: Store, deletion: Deletion, wanted: object) -> Iterator[Deletion]:
    if isinstance(wanted, SchoolClass):
        for theirs in earlier.classes():
            if theirs.id == wanted.id or names.alike(theirs.name, wanted.name):
                yield from _in_class(theirs, wanted, deletion.student)
    else:
        table = tables.named(deletion.table)
        for (key,) in earlier.rows(f"SELECT {table.key} FROM {table.name} WHERE {table.same} = ?", wanted):
            yield Deletion(table.name, key)


def _in_class(theirs: SchoolClass, ours: SchoolClass, student: StudentId | None) -> Iterator[Deletion]:
    """Yields the same deletion in an earlier file's class, which counts as ours if most of its names are."""
    here, there = ({names.plain(each.name) for each in one.students} for one in (ours, theirs))
    same_class = 2 * len(here & there) > max(len(here), len(there))
    if same_class and student is None:
        yield Deletion(tables.CLASSES.name, theirs.id)
        return
    for gone in (each for each in ours.students if student in (None, each.id)):
        namesakes = [each for each in theirs.students if names.alike(each.name, gone.name)]
        numbered = [each for each in namesakes if each.number == gone.number]
        # The name may have been corrected since.
        renamed = [each for each in theirs.students if (each.id, each.number) == (gone.id, gone.number)]
        for each in numbered or namesakes or (renamed if same_class else []):
            yield Deletion(tables.CLASSES.name, theirs.id, each.id)
