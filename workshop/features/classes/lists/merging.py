"""Merges a list into the saved class of the same name. Students are matched by name."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from workshop.features.classes.lists.reading import Listed, ListedClass
from workshop.ids import ClassId, StudentId
from workshop.model import names
from workshop.model.classes import SchoolClass, Student
from workshop.rules.refusal import Refused


class Merged(Struct, frozen=True):
    school_class: SchoolClass  # its id is 0 if it is new
    added: tuple[Student, ...]
    changed: tuple[Student, ...]
    unlisted: tuple[Student, ...]  # they stay, since only deleting a student erases their results


def namesake(classes: list[SchoolClass], name: str) -> SchoolClass | None:
    """Returns the class in use that has this name."""
    return next((each for each in classes if not each.put_away and names.alike(each.name, name)), None)


def is_another_year(saved: SchoolClass, listed: ListedClass) -> bool:
    """Whether most of the saved students are gone, and others have their numbers."""
    staying, numbers = set(_same(saved, listed).values()), {each.number for each in listed.students}
    replaced = sum(student not in staying and student.number in numbers for student in saved.students)
    return 2 * replaced > len(saved.students)


def _same(saved: SchoolClass, listed: ListedClass) -> dict[Listed, Student]:
    """Matches listed students to saved ones by name. Namesakes are told apart by their numbers."""
    by_name: dict[str, list[Student]] = {}
    for student in saved.students:
        by_name.setdefault(names.plain(student.name), []).append(student)
    counts, found = Counter(names.plain(each.name) for each in listed.students), {}
    for each in listed.students:
        namesakes = by_name.get(name := names.plain(each.name), [])
        for student in namesakes:
            if student.number == each.number or len(namesakes) == counts[name] == 1:
                found[each] = student
    return found


def merge(saved: SchoolClass | None, listed: ListedClass) -> Merged:
    """Returns the saved class updated from a list. A list without groups leaves the groups as they are."""
    saved = saved or SchoolClass(ClassId(0), listed.name)
    same, has_groups = _same(saved, listed), any(each.group for each in listed.students)
    unlisted = {student.number: student for student in set(saved.students) - set(same.values())}
    added: list[Student] = []
    kept = []
    for each in listed.students:
        if holder := unlisted.get(each.number):
            raise Refused(
                "roster.other_student", name=saved.name, n=each.number, saved=holder.name, listed=each.name
            )
        if before := same.get(each):
            kept.append(
                Student(before.id, each.number, each.name, each.group if has_groups else before.group)
            )
        else:
            added.append(
                Student(StudentId(saved.last_id + len(added) + 1), each.number, each.name, each.group)
            )
    left = tuple(unlisted[number] for number in sorted(unlisted))
    school_class = replace(saved, students=(*kept, *added, *left), last_id=saved.last_id + len(added))
    before_now = set(saved.students)
    return Merged(school_class, tuple(added), tuple(each for each in kept if each not in before_now), left)
