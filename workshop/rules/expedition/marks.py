"""Tasks, and the order that their marks demand."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from workshop.rules.expedition.facts import Disorder, PlaceTaken, TooSoon, WrongPlace

PLACES = ("1", "2", "3", "4", "5")
LAST = "last"
ARROWS = (">", ">>", ">>>", ">>>>")
MARKS = (*PLACES, LAST, *ARROWS)


class Task(Struct, frozen=True):
    card: str
    mark: str | None = None
    owner: int | None = None
    done: bool = False


def order_tasks(tasks: Sequence[Task], won: Collection[str]) -> tuple[str, ...] | Disorder:
    """Returns the tasks among a trick's cards in an order that obeys every mark, or why there is none.

    One pass is enough: a place is either kept for one task, or as good for any that may come next.
    """
    left = sorted((task for task in tasks if not task.done), key=lambda task: _urgency(task.mark))
    order: list[str] = []
    while candidates := [task for task in left if task.card in won]:
        place = len(tasks) - len(left) + 1
        kept_for = next((task for task in left if task.mark == str(place)), None)
        task = kept_for if kept_for is not None and kept_for in candidates else candidates[0]
        if disorder := _disorder(task, place, kept_for, left):
            return disorder
        left.remove(task)
        order.append(task.card)
    return tuple(order)


def _urgency(mark: str | None) -> int:
    return (None, *ARROWS, *PLACES, LAST).index(mark)


def _disorder(task: Task, place: int, kept_for: Task | None, left: Sequence[Task]) -> Disorder | None:
    if task is kept_for or len(left) == 1:
        return None
    if task.mark is not None and task.mark not in ARROWS:
        return WrongPlace(task.card, place, task.mark)
    if kept_for is not None:
        return PlaceTaken(task.card, place, kept_for.card)
    if task.mark is None:
        return None
    fewest_arrows = next(other for other in left if other.mark in ARROWS)
    return None if task is fewest_arrows else TooSoon(task.card, fewest_arrows.card)
