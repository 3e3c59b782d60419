"""The first page's lessons, by class, with what each class has next."""

from collections import defaultdict
from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from workshop.model import shipped
from workshop.model.classes import SchoolClass
from workshop.storage.lessons import Listing


class Group(NamedTuple):
    school_class: SchoolClass | None
    lessons: list[Listing]  # newest first
    unfinished: Listing | None = None
    to_copy: Listing | None = None  # what another class has had next
    week: shipped.Offer | None = None  # its next in the course, which `to_copy` is then a lesson of


def next_step(lesson: Listing, begun: Collection[str] = ()) -> str:
    """Returns what a lesson needs next: start, continue or results.

    One left open at its debrief is taught. Those that have `begun` are running, though not yet playing.
    """
    if lesson.status == "ended" or (lesson.status, lesson.stage) == ("open", "debrief"):
        return "results"
    return "start" if lesson.stage in ("join", "teach") and lesson.code not in begun else "continue"


def _unfinished(had: list[Listing]) -> Listing | None:
    """Returns the lesson that is under way, or else the first of those that were prepared ahead."""
    ahead = list(takewhile(lambda lesson: next_step(lesson) == "start", had))
    under_way = [lesson for lesson in had[len(ahead) :][:1] if next_step(lesson) == "continue"]
    return next(iter(under_way or ahead[-1:]), None)


def _to_copy(had: list[Listing], taught: dict[str, Listing]) -> Listing | None:
    """Returns the teacher's own lesson that a class should have next. One with none yet gets the latest."""
    names, done = list(taught), {lesson.name for lesson in had}
    later = names[names.index(had[0].name) :] if had else names[-1:]
    own = (taught[name] for name in later if name not in done)
    return next((lesson for lesson in own if lesson.plan not in shipped.course()), None)


def _next_week(had: list[Listing]) -> str | None:
    weeks, done = shipped.course(), {lesson.plan for lesson in had}
    reached = max((number for number, id in enumerate(weeks, 1) if id in done), default=0)
    return next(iter(weeks[reached:]), None)


def by_class(lessons: list[Listing], classes: list[SchoolClass]) -> list[Group]:
    """Groups lessons by class, and puts those that have none last."""
    known, own = {each.id for each in classes}, defaultdict(list)
    for lesson in lessons:
        own[lesson.school_class if lesson.school_class in known else None].append(lesson)
    in_classes = [lesson for lesson in reversed(lessons) if lesson.school_class in known]
    # Names in the order in which they were first used, each with its newest lesson.
    taught = {lesson.name: lesson for lesson in in_classes}
    newest = {lesson.plan: lesson for lesson in in_classes}
    groups = []
    for each in classes:
        had = own[each.id]
        copy, week = _to_copy(had, taught), _next_week(had)
        if week and (copy is None or week != shipped.course()[0]):
            groups.append(Group(each, had, _unfinished(had), newest.get(week), shipped.find(week)))
        else:
            groups.append(Group(each, had, _unfinished(had), copy))
    return [*groups, Group(None, own[None])] if own[None] else groups


def due_for(plan: str, lessons: list[Listing], classes: list[SchoolClass]) -> SchoolClass | None:
    """Returns the first class that has this week next."""
    had = {each.id: [lesson for lesson in lessons if lesson.school_class == each.id] for each in classes}
    return next((each for each in classes if not each.put_away and _next_week(had[each.id]) == plan), None)
