"""A device that several players pass between them."""

from workshop.lesson import stopwatch
from workshop.lesson.model import Player
from workshop.lesson.room import Room
from workshop.web.pages import Pages
from workshop.web.regions import Regions, region


def companions(room: Room, player: Player) -> list[Player]:
    """The others on this player's device, in the order in which it goes round."""
    others = (
        own for own in room.players_on(player.device or "") if own.status == "here" and own is not player
    )
    return sorted(others, key=lambda own: (own.id < player.id, own.id))


def must_cover(room: Room, player: Player, held: int | None) -> bool:
    """A shared device shows a hand only in the game for which its holder has said who they are."""
    if player.seat is None or not (player.shares or companions(room, player)):
        return False
    match = room.live(room.table_of(player))
    return match is not None and match.mode == "phones" and held != match.id


def _is_awaited(room: Room, player: Player) -> bool:
    if player.seat is None or player.automatic:
        return False
    return player.seat in stopwatch.awaited(room, room.table_of(player))


def prompt(room: Room, player: Player, pages: Pages) -> Regions:
    """Says to pass the device on, when the table is waiting for a companion and not for its holder."""
    waiting = (own for own in companions(room, player) if _is_awaited(room, own))
    other = None if _is_awaited(room, player) else next(waiting, None)
    draw = pages.macros("phone", "parts").pass_on
    return {"pass-on": region(draw, f"/play/{room.code}/{other.id}", other.name) if other else ""}
