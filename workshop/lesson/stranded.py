"""Seats whose devices have lost the laptop. A cookie belongs to one address, and is not sent to the next."""

from collections.abc import Callable

from workshop.lesson import people
from workshop.lesson.model import Player
from workshop.lesson.room import Room

GIVEN_UP = ""  # in place of an address, for a device that the facilitator says has left it

IsLost = Callable[[str], bool]  # whether devices can no longer come in at this address


def note(room: Room, device: str, address: str | None) -> None:
    """The join that follows saves it. With no address, the device can never be stranded."""
    lesson = room.lesson
    kept = {own: at for own, at in lesson.joined_at.items() if own != device and room.players_on(own)}
    lesson.joined_at = kept if address is None else kept | {device: address}


def is_stranded(room: Room, player: Player, is_lost: IsLost) -> bool:
    """Being offline is not enough: so is every phone whose screen has locked."""
    address = room.lesson.joined_at.get(player.device or "")
    return player.status == "here" and address is not None and is_lost(address)


def count(room: Room, is_lost: IsLost) -> int:
    return sum(is_stranded(room, player, is_lost) for player in room.lesson.players.values())


def _is_new(room: Room, device: str) -> bool:
    """A device gets one try, or it could look at one hand after another."""
    return all(own.claims is not None and own.status != "removed" for own in room.players_on(device))


def offered(room: Room, device: str, is_lost: IsLost) -> list[Player]:
    """Those whom this device may say that it is, by table."""
    if not _is_new(room, device):
        return []
    found = [player for player in room.lesson.players.values() if is_stranded(room, player, is_lost)]
    return sorted(found, key=lambda player: player.table or 0)


def grant(room: Room, asker: Player, is_lost: IsLost) -> Player:
    """The player whom a request is for, now on the asker's device; or the asker, who must wait."""
    claimed, device = room.lesson.players.get(asker.claims or 0), asker.device
    if not (claimed and device and asker.status == "asking" and _is_new(room, device)):
        return asker
    if not is_stranded(room, claimed, is_lost):
        return asker
    # Those who shared a device come back together.
    together = [own for own in room.players_on(claimed.device or "") if own.status == "here"]
    with room.changing():
        for player in together:
            shared = player.shares
            people.move_to(room, player, device).shares |= shared
    return claimed


def give_up(room: Room, address: str, is_lost: IsLost) -> int:
    """Strands the offline devices that joined at any other address. Returns how many players they hold."""
    with room.changing() as lesson:
        for device, joined_at in lesson.joined_at.items():
            if joined_at != address and device not in room.online:
                lesson.joined_at[device] = GIVEN_UP
        held = count(room, is_lost)
        asking = [player for player in lesson.players.values() if player.status == "asking"]
        for asker in asking:
            if sum(other.claims == asker.claims for other in asking) == 1:  # between two, she decides
                grant(room, asker, is_lost)
    return held
