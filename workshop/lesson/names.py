"""The one place that decides what name a seat shows, on every screen and in every export.

`Player.name` is what the room may see, so a screen shows a student's full name only by asking for it here.
"""

import re
import unicodedata
from collections import Counter

from workshop.language import WORDS
from workshop.lesson.model import Lesson, Lineup, Player
from workshop.lesson.typed import LONGEST_NAME

MASK = "○"


def masked(name: str) -> str:
    """王○明, 王○, 歐○○娜, A○y C○n."""

    def word(found: re.Match[str]) -> str:
        letters = found[0]
        if len(letters) <= 2:
            return letters[:-1] + MASK
        wide = unicodedata.east_asian_width(letters[1]) == "W"
        return letters[0] + MASK * (min(len(letters) - 2, 2) if wide else 1) + letters[-1]

    return re.sub(r"[^\s,.·．‧・•]+", word, name)


def full(player: Player) -> str:
    """For the console, exports and certificates."""
    return player.full_name or player.name


def on_the_list(player: Player) -> str:
    """As the teacher knows them: a student by number and full name."""
    return f"{player.number}. {full(player)}" if player.number else player.name


def _chosen(lesson: Lesson, player: Player) -> str:
    if not player.allowed or lesson.settings.shown_names == "masked":
        return masked(full(player))
    if lesson.settings.shown_names == "full":
        return full(player)
    return player.nickname or WORDS[lesson.settings.language]("attendance.number", n=player.number)


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def settle(lesson: Lesson) -> None:
    """Gives each student the name that the teacher lets the room see, with their number if two are alike."""
    students = [player for player in lesson.players.values() if player.student is not None]
    chosen = {player.id: _cut(_chosen(lesson, player), LONGEST_NAME) for player in students}
    counts = Counter(plain(chosen[player.id]) for player in students if player.allowed)
    for player in students:
        name, number = chosen[player.id], f" {player.number}"
        player.name = _cut(name, LONGEST_NAME - len(number)) + number if counts[plain(name)] > 1 else name
    for asker in lesson.players.values():
        if (claimed := lesson.players.get(asker.claims or 0)) and claimed.student is not None:
            asker.name = _cut(masked(full(claimed)), LONGEST_NAME)


def credited(lesson: Lesson, lineup: Lineup, seat: int) -> list[Player]:
    """Whose score a seat's is. A removed player has none, and nor has one who waits to be let in."""
    holders = [player for id in lineup.holders[seat] if (player := lesson.players[id]).allowed]
    return [player for player in holders if not player.bot] or holders


def of_seat(lesson: Lesson, lineup: Lineup, seat: int, in_full: bool = False) -> str:
    names = " + ".join(full(player) if in_full else player.name for player in credited(lesson, lineup, seat))
    return names or WORDS[lesson.settings.language]("common.seat", n=seat + 1)


def of_seats(lesson: Lesson, lineup: Lineup, in_full: bool = False) -> tuple[str, ...]:
    return tuple(of_seat(lesson, lineup, seat, in_full) for seat in range(len(lineup.holders)))


def alike(one: str, other: str) -> bool:
    """Whether a class would take them for the same name."""
    return plain(one) == plain(other)


def plain(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) != "Cf")


def distinct(lesson: Lesson, name: str) -> str:
    """The name with the first number that tells it from everyone else's."""
    taken = {plain(player.name) for player in lesson.players.values()}
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))]} {n}" for n in range(2, len(taken) + 3))
    return next(each for each in numbered if plain(each) not in taken)
