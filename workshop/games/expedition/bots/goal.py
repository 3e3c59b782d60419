"""What a crew must do: whose the tasks are, and in which orders they may be done."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from workshop.games.expedition.bots.masks import BITS, each
from workshop.rules.expedition.marks import Task
from workshop.rules.expedition.view import TaskView


class Goal:
    """A crew's tasks.

    `owned` holds each seat's task cards, and `marks` the marked ones'. Done tasks count too.
    """

    def __init__(self, owned: Sequence[int], marks: Mapping[int, str], sidelined: int | None) -> None:
        self.owned = tuple(owned)
        self.marks = marks
        self.sidelined = sidelined
        self.tasks = sum(owned)
        self.owner = {task: seat for seat, tasks in enumerate(owned) for task in each(tasks)}
        self._due: dict[int, int] = {}

    @classmethod
    def of(cls, tasks: Sequence[Task | TaskView], seats: int, sidelined: int | None) -> Self:
        owned, marks = [0] * seats, {}
        for task in tasks:
            if task.card is not None and task.owner is not None:
                owned[task.owner] |= BITS[task.card]
                if task.mark is not None:
                    marks[BITS[task.card]] = task.mark
        return cls(owned, marks, sidelined)

    @cached_property
    def after(self) -> dict[int, int]:
        """Returns, for each task, those that cannot be done before it."""
        return {
            task: sum(other for other in self.owner if self._precedes(task, other)) for task in self.owner
        }

    def allows(self, winner: int, trick: int, undone: int) -> bool:
        """Whether the mission survives this trick."""
        tasks = trick & undone
        if winner == self.sidelined or tasks & ~self.owned[winner]:
            return False
        return not tasks or self.in_order(tasks, undone)

    def due(self, undone: int) -> int:
        """Returns the undone tasks that may be done next."""
        if not self.marks:
            return undone
        if undone not in self._due:
            self._due[undone] = sum(task for task in each(undone) if self._may_be_next(task, undone))
        return self._due[undone]

    def in_order(self, tasks: int, undone: int) -> bool:
        """Whether one trick may do all of `tasks`."""
        due = tasks & self.due(undone)
        if not self.marks or not tasks & (tasks - 1):
            return due == tasks
        return any(self.in_order(tasks ^ task, undone ^ task) for task in each(due))

    def _may_be_next(self, task: int, undone: int) -> bool:
        mark = self.marks.get(task, "")
        place = str((self.tasks ^ undone).bit_count() + 1)
        others = [self.marks.get(other, "") for other in each(undone ^ task)]
        if place in others:
            return False
        if mark == "last":
            return not others
        if mark.startswith(">"):
            return not any(other.startswith(">") and len(other) < len(mark) for other in others)
        return mark in ("", place)

    def _precedes(self, task: int, other: int) -> bool:
        """Whether the marks put `task` before `other` in every order that they allow."""
        mark, others = self.marks.get(task, ""), self.marks.get(other, "")
        if task == other or others == "last":
            return task != other
        if mark.isdigit():
            if others.isdigit():
                return int(mark) < int(others)
            return all(str(place) in self.marks.values() for place in range(1, int(mark)))
        return mark.startswith(">") and others.startswith(">") and len(mark) < len(others)
