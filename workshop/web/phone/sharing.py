"""A device that several players pass between them."""

from workshop.box.regions import Regions, region
from workshop.lesson.playing import stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.web.live.pages import Pages
from workshop.web.urls import urls


def companions(room: Room, player: Player) -> list[Player]:
    """Returns the others on this player's device, in the order in which it goes round."""
    others = (
        own for own in room.players_on(player.device or "") if own.status == "here" and own is not player
    )
    return sorted(others, key=lambda own: (own.id < player.id, own.id))


def must_cover(room: Room, player: Player, held: int | None) -> bool:
    """Whether a shared device must hide the hand, which it does until its holder has said who they are."""
    if player.seat is None or not (player.access.shares or companions(room, player)):
        return False
    match = room.live(room.table_of(player))
    return match is not None and match.mode == "phones" and held != match.id


def _is_awaited(room: Room, player: Player) -> bool:
    if player.seat is None or player.automatic:
        return False
    return player.seat in stopwatch.awaited(room, room.table_of(player))


def prompt(room: Room, player: Player, pages: Pages) -> Regions:
    """Says to pass the device on, when the table waits for a companion and not for its holder.

    Where both are awaited, it passes itself on once the holder's share of the time is up.
    """
    other = next((own for own in companions(room, player) if _is_awaited(room, own)), None)
    if other is None:
        return {"pass-on": ""}
    parts, url = pages.macros("phone", "parts"), urls.player(room.code, other.id)
    if not _is_awaited(room, player):
        return {"pass-on": region(parts.pass_on, url, other.name)}
    until = stopwatch.own_deadline(room, room.table_of(player), player)
    return {"pass-on": region(parts.pass_at, url, until) if until else ""}
