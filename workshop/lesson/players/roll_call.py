"""Approving or refusing devices that ask for a seat: one by one, or all at once at a roll call."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Literal

from workshop.ids import PlayerId, RequestId
from workshop.lesson.players import attendance, joining, people
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.lesson import Request
from workshop.rules.refusal import Refused

# Why a request needs a look of its own.
Doubt = Literal["twice", "online", "apart", "mistyped", "removed", "device", "listed", "guest"]


def _player(room: Room, request: Request) -> PlayerId | None:
    """Returns the player whose seat a request would get.

    A number may have changed hands since it was made.
    """
    return attendance.opened_by(room, request.student, request.device) if request.student else request.player


def waiting(room: Room) -> dict[RequestId, tuple[Request, Doubt | None]]:
    lesson = room.lesson
    requests = [request for request in lesson.admission.requests if not request.refused]
    if not requests:
        return {}
    wanted = {request.id: lesson.find_player(_player(room, request)) for request in requests}
    asked = Counter(request.seat for request in requests)
    removed = [player for player in lesson.players.values() if player.status == "removed"]
    in_question = {player.notices.follows for player in lesson.players.values()}
    # Those who share a device sit together, so of seats at two tables, one is somebody else's.
    tables = defaultdict(set)
    held = [(each.device, each) for each in lesson.players.values()]
    claimed = [(each.device, wanted[each.id]) for each in requests]
    for device, each in (*held, *claimed):
        if each and each.table:
            tables[device].add(each.table)

    def doubt(request: Request) -> Doubt | None:
        player = wanted[request.id]
        if asked[request.seat] > 1:
            return "twice"
        if player and player.status == "here":
            if player.device in room.online:
                return "online"
            return "apart" if len(tables[request.device]) > 1 else None
        if player and player.id in in_question:
            return "mistyped"
        barred = (
            each is player
            or (each.student == request.student if request.student else names.alike(each.name, request.name))
            for each in removed
        )
        if any(barred):
            return "removed"
        if any(each.device == request.device for each in removed):
            return "device"
        if player is None and joining.is_for_a_guest(room, request):
            students = attendance.class_of(room).students
            return "listed" if any(names.alike(each.name, request.name) for each in students) else "guest"
        return None

    return {request.id: (request, doubt(request)) for request in requests}


def approve(room: Room, id: RequestId, name: str | None = None) -> None:
    """Lets a device in, under another `name` if she gives one. Any rival for the seat is turned down."""
    if (request := next((each for each in room.lesson.admission.requests if each.id == id), None)) is None:
        return  # a second tap, or the student has gone
    with room.changing() as lesson:
        lesson.admission.requests.remove(request)
        for rival in lesson.admission.requests:
            rival.refused |= rival.seat == request.seat
        request.player = _player(room, request)
        player = joining.let_in(room, request)
        if name is not None and name != player.name:
            people.rename(room, player, name)
        if name is not None:
            player.naming.typed_at = 0  # she has read it
        names.keep_distinct(lesson, player)


def refuse(room: Room, id: RequestId) -> None:
    with room.changing() as lesson:
        for request in lesson.admission.requests:
            request.refused |= request.id == id


def approve_all(room: Room, seen: Collection[RequestId]) -> None:
    """Lets in those of the requests that she has `seen` that raise no doubt, and ends any roll call."""
    plain = [id for id, (_, doubt) in waiting(room).items() if id in seen and doubt is None]
    try:
        with room.changing():
            for id in plain:
                approve(room, id)
    except Refused:  # one that cannot be met stays on the list, and holds nobody else up
        for id in plain:
            with suppress(Refused):
                approve(room, id)
    with room.changing() as lesson:
        if lesson.admission.roll_call:
            lesson.admission.roll_call = lesson.clock.paused = False


def begin(room: Room) -> None:
    """Begins a roll call: pauses, and puts the large QR code on the projector.

    Devices keep seats they hold.
    """
    people.check_open(room)
    with room.changing() as lesson:
        lesson.admission.roll_call = lesson.clock.paused = True


def note_address(room: Room, address: str) -> None:
    if address not in room.lesson.admission.addresses:
        with room.changing() as lesson:
            lesson.admission.addresses.append(address)


def follow_the_network(room: Room, is_lost: Callable[[str], bool]) -> bool:
    """Calls the roll if devices have lost the laptop, since a cookie is not sent to its next address."""
    kept = [address for address in room.lesson.admission.addresses if not is_lost(address)]
    if kept != room.lesson.admission.addresses and room.lesson.status == "open":
        with suppress(Refused):  # on a full disk, it is tried again
            with room.changing() as lesson:
                begin(room)
                lesson.admission.addresses = kept
            return True
    return False
