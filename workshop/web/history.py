"""What a table's screens may know of its game's past. It is all public."""

from msgspec import Struct

from workshop.lesson.match import Match
from workshop.rules.game import Entry, Fact, Move, Stop

RECENT_STEPS = 40


class Headline(Struct, frozen=True):
    id: str
    at: float
    fact: Fact


class Traced(Struct, frozen=True):
    move: Move
    happened: tuple[Fact, ...]
    undone: bool


def recent(match: Match) -> tuple[Fact, ...]:
    return tuple([fact for step in match.steps[-RECENT_STEPS:] for fact in step.happened])


def headlines(match: Match) -> tuple[Headline, ...]:
    return tuple(
        Headline(f"{match.id}-{step.number}-{index}", step.at, fact)
        for step in match.steps[-RECENT_STEPS:]
        for index, fact in enumerate(step.happened)
        if fact.headline
    )


def trace(match: Match) -> tuple[Traced, ...]:
    steps = sorted((*match.steps, *match.undone), key=lambda step: step.number)
    return tuple(
        Traced(s.move, s.happened, s in match.undone) for s in steps if isinstance(s.move, Entry | Stop)
    )
