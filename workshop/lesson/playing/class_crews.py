"""Which of a class's crews a table is, going by its members."""

from msgspec.structs import replace

from workshop.ids import StudentId
from workshop.lesson.players import groups
from workshop.lesson.room import Room
from workshop.model.classes import ClassCrew
from workshop.model.lesson import Crew, Table


def _share(students: set[StudentId], crew: ClassCrew) -> int:
    """Counts the students in the crew, or 0 unless they are most of the table and half of the crew."""
    common = len(students.intersection(crew.members))
    return common if 2 * common > len(students) and 2 * common >= len(crew.members) else 0


def expected(room: Room, table: Table) -> Crew | None:
    """Finds the class's crew for a table that has none yet.

    Of a crew split in two, the lower table gets it.
    """
    if (school_class := room.school_class()) is None:
        return None
    students, everywhere = groups.at(room, table), room.lesson.tables.values()
    taken = {other.crew for other in everywhere}
    known = (each for each in school_class.crews if each.crew not in taken and _share(students, each))
    for each in sorted(known, key=lambda each: -_share(students, each)):
        crew = room.store.crew(each.crew)
        rivals = (t for t in everywhere if t.number < table.number and (t.game, t.crew) == (table.game, None))
        split = 2 * _share(students, each) == len(each.members)
        if (
            crew
            and crew.game == table.game
            and not (split and any(_share(groups.at(room, t), each) for t in rivals))
        ):
            return crew
    return None


def note_members(room: Room, table: Table) -> None:
    """Saves a table's students as its crew's members.

    One lesson's shuffle takes no crew from those who had it.
    """
    school_class, members = room.school_class(), tuple(sorted(groups.at(room, table)))
    if school_class is None or table.crew is None or not members:
        return
    others = tuple(each for each in school_class.crews if each.crew != table.crew)
    if room.lesson.settings.groups != "shuffled" or len(others) == len(school_class.crews):
        room.store.save_class(replace(school_class, crews=(ClassCrew(table.crew, members), *others)))


def on_offer(room: Room, newest: int) -> list[Crew]:
    """Lists the crews to choose from. A class gets its own, and then those of no class."""
    if (school_class := room.school_class()) is None:
        return room.store.crews(newest)
    own = [crew for each in school_class.crews if (crew := room.store.crew(each.crew))]
    return own + room.store.crews_of_no_class(newest)
