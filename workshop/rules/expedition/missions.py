"""Missions, and what makes one playable."""

from collections.abc import Iterator

from msgspec import Struct

from workshop.rules.expedition.cards import TASK_CARDS, tricks_for
from workshop.rules.expedition.marks import LAST, MARKS, PLACES
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

SEATS = range(3, 6)
HAND_OVER_SEATS = 5
HAND_OVER_FROM = 15

# A mission writes `delay` with its trick, as `delay:3`.
RULES = ("static", "delay", "silence", "assign", "solo", "sideline")
_LONGEST_DELAY = tricks_for(SEATS[0])
_DELAYS = {f"delay:{trick}": trick for trick in range(1, _LONGEST_DELAY + 1)}


class Mission(Struct, frozen=True, cache_hash=True):
    number: int
    name: Text
    story: Text
    tasks: int
    marks: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    @property
    def task_marks(self) -> tuple[str | None, ...]:
        """Returns each task's mark, in the order drawn."""
        return self.marks + (None,) * (self.tasks - len(self.marks))


class Pack(Struct, frozen=True, cache_hash=True):
    missions: tuple[Mission, ...]

    def mission(self, number: int) -> Mission:
        for mission in self.missions:
            if mission.number == number:
                return mission
        raise Refused("expedition.setup.mission", n=number, last=len(self.missions))


def rule_name(rule: str) -> str:
    return rule.partition(":")[0]


def first_signal_trick(rules: tuple[str, ...]) -> int:
    return next((_DELAYS[rule] for rule in rules if rule in _DELAYS), 1)


def has_hand_over(number: int, rules: tuple[str, ...], seats: int) -> bool:
    picked = "assign" not in rules and "solo" not in rules
    return picked and seats == HAND_OVER_SEATS and number >= HAND_OVER_FROM


def faults(mission: Mission) -> Iterator[tuple[str, Refused]]:
    """Yields everything that makes a mission unplayable, each with the field that it is in."""
    n = mission.number
    if not 1 <= mission.tasks <= len(TASK_CARDS):
        yield "tasks", Refused("expedition.fault.tasks", n=n, value=mission.tasks, most=len(TASK_CARDS))
    yield from (("marks", fault) for fault in _mark_faults(n, mission.marks, mission.tasks))
    yield from (("rules", fault) for fault in _rule_faults(n, mission.rules))


def _mark_faults(n: int, marks: tuple[str, ...], tasks: int) -> Iterator[Refused]:
    if len(marks) > tasks > 0:
        yield Refused("expedition.fault.too_many_marks", n=n, value=len(marks), tasks=tasks)
    for mark in dict.fromkeys(marks):
        if mark not in MARKS:
            yield Refused("expedition.fault.unknown_mark", n=n, value=mark, known=MARKS)
        elif marks.count(mark) > 1:
            yield Refused("expedition.fault.repeated_mark", n=n, value=mark)
        elif mark in PLACES and int(mark) > tasks > 0:
            yield Refused("expedition.fault.no_such_place", n=n, value=mark, tasks=tasks)
    if LAST in marks and str(tasks) in marks:
        yield Refused("expedition.fault.two_last", n=n, value=tasks)


def _rule_faults(n: int, rules: tuple[str, ...]) -> Iterator[Refused]:
    names = [rule_name(rule) for rule in rules]
    for rule in dict.fromkeys(rules):
        if rule_name(rule) == "delay":
            if rule not in _DELAYS:
                yield Refused("expedition.fault.delay", n=n, value=rule, most=_LONGEST_DELAY)
        elif rule not in RULES:
            yield Refused("expedition.fault.unknown_rule", n=n, value=rule, known=RULES)
    for name in RULES:
        if names.count(name) > 1:
            yield Refused("expedition.fault.repeated_rule", n=n, value=name)
    if "assign" in rules and "solo" in rules:
        yield Refused("expedition.fault.assign_and_solo", n=n)
