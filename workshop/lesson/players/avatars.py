"""The characters that players choose. templates/avatars/drawing.html draws them."""

from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused

AVATARS = (
    "cat", "wizard", "shades", "alien", "rabbit", "pirate",
    "dj", "panda", "ninja", "scholar", "monster", "chef",
)  # fmt: skip


def of(player: Player) -> str | None:
    """Returns a player's character. Until they choose, neighbours differ. A bot has none."""
    return None if player.bot else player.avatar or AVATARS[player.id % len(AVATARS)]


def of_seat(holders: list[Player]) -> str | None:
    return of(holders[0]) if holders else None


def choose(room: Room, player: Player, avatar: str) -> None:
    if avatar not in AVATARS:
        raise Refused("avatar.unknown")
    with room.changing(room.lesson.find_table(player.table)):
        player.avatar = avatar
