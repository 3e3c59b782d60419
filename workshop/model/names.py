"""The names that players have: as the room sees them, and in full.

`Player.name` is what the room may see, so a screen shows a student's full name only by asking for it here.
"""

import re
import unicodedata
from collections import Counter

from workshop.language import WORDS
from workshop.model.lesson import Lesson, Player
from workshop.model.mentions import MASK
from workshop.model.typed import LONGEST_NAME
from workshop.rules.refusal import Refused


def masked(name: str) -> str:
    """Hides the middle of a name: 王○明, 王○, 歐○○娜, A○y C○n."""

    def word(found: re.Match[str]) -> str:
        letters = found[0]
        if len(letters) <= 2:
            return letters[:-1] + MASK
        wide = unicodedata.east_asian_width(letters[1]) == "W"
        return letters[0] + MASK * (min(len(letters) - 2, 2) if wide else 1) + letters[-1]

    return re.sub(r"[^\s,.·．‧・•]+", word, name)


def full(player: Player) -> str:
    """Returns a player's full name, for the console, exports and certificates."""
    return player.enrolment.full_name if player.enrolment else player.name


def on_the_list(player: Player) -> str:
    """Names a player as the teacher knows them: a student by number and full name."""
    return f"{player.number}. {full(player)}" if player.number else player.name


def _chosen(lesson: Lesson, player: Player) -> str:
    if not player.allowed or lesson.settings.shown_names == "masked":
        return masked(full(player))
    if lesson.settings.shown_names == "full":
        return full(player)
    nickname = player.enrolment and player.enrolment.nickname
    return nickname or WORDS[lesson.settings.language]("attendance.number", n=player.number)


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def settle(lesson: Lesson) -> None:
    """Gives each student the name that the teacher lets the room see, with their number if two are alike."""
    students = [player for player in lesson.players.values() if player.student is not None]
    chosen = {player.id: _cut(_chosen(lesson, player), LONGEST_NAME) for player in students}
    counts = Counter(name for name, _ in {(plain(chosen[p.id]), p.student) for p in students if p.allowed})
    for player in students:
        name, number = chosen[player.id], f" {player.number}"
        player.name = _cut(name, LONGEST_NAME - len(number)) + number if counts[plain(name)] > 1 else name


def take_typed(lesson: Lesson, player: Player, name: str) -> None:
    """Gives a player the name or nickname that they typed on joining, unless the teacher has given one."""
    if not name or (player.naming.former_names and player.student is not None):
        return
    if player.student is None and not (player.status == "removed" or player.device is None):
        return
    if player.enrolment is None:
        is_new, player.name = player.status != "here", name
    else:
        is_new, player.enrolment.nickname = player.enrolment.nickname != name, name
    if is_new and lesson.settings.is_at_school:
        player.naming.typed_at = lesson.new_id()


def check_not_taken_away(lesson: Lesson, name: str) -> None:
    players = lesson.players.values()
    taken_away = any(alike(name, former) for player in players for former in player.naming.former_names)
    if name and taken_away and not any(player.naming.typed_in and player.name == name for player in players):
        raise Refused("people.name_taken_away")


def unread(lesson: Lesson) -> list[Player]:
    """Returns the players whose typed names stay off the projector until the teacher has read them."""
    return [player for player in lesson.players.values() if is_unread(lesson, player)]


def is_unread(lesson: Lesson, player: Player) -> bool:
    is_shown = player.student is None or lesson.settings.shown_names == "nickname"
    return bool(player.naming.typed_at) and player.allowed and is_shown


def keep_distinct(lesson: Lesson, player: Player) -> None:
    others = (other for other in lesson.players.values() if other.status == "here" and other is not player)
    if (
        player.student is None
        and not player.naming.typed_in
        and any(alike(o.name, player.name) for o in others)
    ):
        player.name = distinct(lesson, player.name)


def alike(one: str, other: str) -> bool:
    """Whether a class would take them for the same name."""
    return plain(one) == plain(other)


def plain(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) != "Cf")


def distinct(lesson: Lesson, name: str) -> str:
    """Returns the name with the first number that tells it from everyone else's."""
    taken = {plain(player.name) for player in lesson.players.values()}
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))]} {n}" for n in range(2, len(taken) + 3))
    return next(each for each in numbered if plain(each) not in taken)
