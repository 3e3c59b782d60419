"""The first page's lessons, by class."""

from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from workshop.model.classes import SchoolClass
from workshop.storage.lessons import Listing


class Group(NamedTuple):
    school_class: SchoolClass | None
    lessons: list[Listing]  # newest first
    unfinished: Listing | None = None
    to_copy: Listing | None = None  # what another class has had next


def next_step(lesson: Listing) -> str:
    """A lesson that was left open at its debrief has been taught."""
    if lesson.status == "ended" or (lesson.status, lesson.stage) == ("open", "debrief"):
        return "results"
    return "start" if lesson.stage in ("join", "teach") else "continue"


def _unfinished(had: list[Listing]) -> Listing | None:
    """The one under way, or else the first of those that were prepared ahead."""
    ahead = list(takewhile(lambda lesson: next_step(lesson) == "start", had))
    under_way = [lesson for lesson in had[len(ahead) :][:1] if next_step(lesson) == "continue"]
    return next(iter(under_way or ahead[-1:]), None)


def _to_copy(had: list[Listing], course: dict[str, Listing]) -> Listing | None:
    """A class with no lesson yet is offered the course's latest."""
    names, done = list(course), {lesson.name for lesson in had}
    later = names[names.index(had[0].name) :] if had else names[-1:]
    return next((course[name] for name in later if name not in done), None)


def by_class(lessons: list[Listing], classes: list[SchoolClass]) -> list[Group]:
    """Every class, and then the lessons that have none."""
    known, own = {each.id for each in classes}, defaultdict(list)
    for lesson in lessons:
        own[lesson.school_class if lesson.school_class in known else None].append(lesson)
    # Names in the order in which they were first used, each with its newest lesson.
    course = {lesson.name: lesson for lesson in reversed(lessons) if lesson.school_class in known}
    groups = [
        Group(each, own[each.id], _unfinished(own[each.id]), _to_copy(own[each.id], course))
        for each in classes
    ]
    return [*groups, Group(None, own[None])] if own[None] else groups
