"""The one place that decides what name a seat shows, on every screen and in every export."""

import unicodedata

from workshop.language import WORDS
from workshop.lesson.model import Lesson, Lineup, Player
from workshop.lesson.typed import LONGEST_NAME


def credited(lesson: Lesson, lineup: Lineup, seat: int) -> list[Player]:
    """Whose score a seat's is. A removed player has none, and nor has one who waits to be let in."""
    holders = [player for id in lineup.holders[seat] if (player := lesson.players[id]).allowed]
    return [player for player in holders if not player.bot] or holders


def of_seat(lesson: Lesson, lineup: Lineup, seat: int) -> str:
    names = " + ".join(player.name for player in credited(lesson, lineup, seat))
    return names or WORDS[lesson.settings.language]("common.seat", n=seat + 1)


def of_seats(lesson: Lesson, lineup: Lineup) -> tuple[str, ...]:
    return tuple(of_seat(lesson, lineup, seat) for seat in range(len(lineup.holders)))


def alike(one: str, other: str) -> bool:
    """Whether a class would take them for the same name."""
    return _plain(one) == _plain(other)


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) != "Cf")


def distinct(lesson: Lesson, name: str) -> str:
    """The name with the first number that tells it from everyone else's."""
    taken = {_plain(player.name) for player in lesson.players.values()}
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))]} {n}" for n in range(2, len(taken) + 3))
    return next(each for each in numbered if _plain(each) not in taken)
