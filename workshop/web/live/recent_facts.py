"""What a table's screens may know of its game's past. It is all public."""

from itertools import chain
from operator import attrgetter, itemgetter

from workshop.box.scene import Headline, Traced
from workshop.lesson.room import Room
from workshop.model.match import Match
from workshop.rules.game import Entry, Fact, Stop


def recent(match: Match) -> tuple[Fact, ...]:
    """Returns all of a game's facts, since a player's last turn may be any number of steps back."""
    # Every move asks for this, so it has no loop in Python.
    return tuple(chain.from_iterable(map(attrgetter("happened"), match.steps)))


def headlines(match: Match) -> tuple[Headline, ...]:
    """Returns a game's headlines.

    An id holds no step's number, since a step that is played again after an undo is no news.
    """
    return tuple(
        [
            Headline(f"{match.id}-{n}-{round(10 * at)}", at, fact)
            for n, (at, fact) in enumerate(match.headlines)
        ]
    )


def news(room: Room, game: str) -> tuple[Fact, ...]:
    """Returns the headlines of every table's every game of this kind, oldest first."""
    found = chain.from_iterable(match.headlines for match in room.matches.values() if match.game == game)
    return tuple(fact for _, fact in sorted(found, key=itemgetter(0)))


def trace(match: Match) -> tuple[Traced, ...]:
    steps = sorted((*match.steps, *match.undone), key=lambda step: step.number)
    return tuple(
        Traced(s.move, s.happened, s in match.undone) for s in steps if isinstance(s.move, Entry | Stop)
    )
