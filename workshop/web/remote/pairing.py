"""How a phone becomes a lesson's remote: she asks for a QR code, one phone takes it, and she confirms.

The laptop is mirrored, so a student may scan first. The phone that took the code shows a number, and can do
nothing until she has typed that on the laptop.
"""

import hmac
import secrets
import time
import unicodedata
from typing import Literal

from workshop.lesson.players import people
from workshop.lesson.room import Room
from workshop.model.lesson import Remote
from workshop.rules.refusal import Refused
from workshop.web import cookies
from workshop.web.services import Services

SHOWN_FOR = 60  # seconds

State = Literal["none", "offered", "taken", "connected"]


def _current(server: Services, room: Room) -> Remote | None:
    """Returns the lesson's remote if it is still valid. A new secret link or opening a saved file ends it."""
    remote = room.lesson.remote
    if remote is None or remote.console != server.console_id:
        return None
    return remote if remote.phone or abs(time.time() - remote.offered) < SHOWN_FOR else None


def state(server: Services, room: Room) -> State:
    if (remote := _current(server, room)) is None:
        return "none"
    return "connected" if remote.confirmed else "taken" if remote.phone else "offered"


def token(server: Services, room: Room) -> str | None:
    """Returns what the QR code holds, while it is on offer.

    It cannot be worked out without the console's key.
    """
    if (remote := _current(server, room)) is None or remote.phone:
        return None
    return hmac.new(server.console_key.encode(), f"remote {remote.nonce}".encode(), "sha256").hexdigest()[:24]


def held_by(server: Services, room: Room, cookie: str) -> Remote | None:
    """Returns the remote, if the phone with this cookie is the one that took it."""
    remote = _current(server, room)
    return remote if remote and remote.phone == cookies.digest(cookie) else None


def offer(server: Services, room: Room) -> None:
    """Offers a new QR code, unless there is already a code or a phone."""
    people.check_open(room)
    if _current(server, room) is None:
        with room.changing() as lesson:
            lesson.remote = Remote(server.console_id, secrets.token_hex(16), time.time())


def check_offer(server: Services, room: Room, given: str) -> None:
    if (expected := token(server, room)) is None or not hmac.compare_digest(
        expected.encode(), given.encode()
    ):
        raise Refused("remote.too_late")


def take(server: Services, room: Room, given: str, cookie: str) -> None:
    check_offer(server, room, given)
    with room.changing() as lesson:
        assert lesson.remote
        lesson.remote.phone, lesson.remote.number = (
            cookies.digest(cookie),
            str(1000 + secrets.randbelow(9000)),
        )


def confirm(server: Services, room: Room, number: str) -> None:
    if (remote := _current(server, room)) is None or not remote.phone:
        raise Refused("remote.not_taken")
    if unicodedata.normalize("NFKC", number).strip() != remote.number:  # an input method types wide digits
        raise Refused("remote.wrong_number")
    with room.changing():
        remote.confirmed = True


def cut_off(room: Room) -> None:
    with room.changing() as lesson:
        lesson.remote = None
