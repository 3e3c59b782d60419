"""Getting into a lesson. A name or a number alone opens nothing that somebody else has made."""

import secrets

from msgspec.structs import replace

from workshop.ids import PlayerId, RequestId, TableNumber
from workshop.lesson.outcomes import credit
from workshop.lesson.players import player_list, seating
from workshop.lesson.players.people import check_open, note_arrival
from workshop.lesson.room import Room
from workshop.model import names, typed
from workshop.model.lesson import Player, Request
from workshop.rules.refusal import Refused

MOST_ON_ONE_DEVICE = 6  # one tablet can serve a whole table
RECOVERY_DIGITS = 8


def _known(room: Room, name: str, device: str, another: bool) -> Player | None:
    """Returns the player that this device has already joined as, unless it asks to add `another`."""
    by_names = (player for player in room.players_on(device) if player.student is None)
    for player in sorted(by_names, key=lambda player: player.status != "here"):
        if names.alike(player.name, name) or not (another or player.status == "left"):
            return player
    return None


def _typed_in(room: Room, name: str, wanted: TableNumber | None) -> Player | None:
    """Finds the one paper player whom the facilitator entered by this very name."""
    paper = (t for t in room.lesson.tables.values() if t.mode == "paper" and wanted in (None, t.number))
    found = [player for table in paper for player in room.members(table) if player.name == name]
    return found[0] if len(found) == 1 and found[0].device is None and found[0].student is None else None


def namesakes(room: Room, name: str, device: str, table: TableNumber | None, another: bool) -> list[Player]:
    """Returns the players whom a newcomer of this name may be, so that they can be asked first."""
    if _known(room, name, device, another) or _typed_in(room, name, table):
        return []
    counted = (player for player in room.lesson.players.values() if room.history.counts(player.id))
    by_names = (player for player in counted if not player.bot and player.student is None)
    return [player for player in by_names if names.alike(player.name, name)]


def by_name(
    room: Room, name: str, device: str, table: TableNumber | None = None, another: bool = False
) -> Player | Request:
    """Joins by name, as a guest does in a class's lesson. A student's seat opens only by its number."""
    name = typed.line(name)
    known = _known(room, name, device, another) or _typed_in(room, name, table)
    return enter(room, Request(device, player=known.id if known else None, name=name, table=table), another)


def claim(room: Room, player: Player, device: str, another: bool = False) -> Player | Request:
    """Lets a device take a player's place, or files its request to do so."""
    if player.bot or player.student is not None or not room.history.counts(player.id):
        raise Refused("lesson.no_such_player")
    return enter(room, Request(device, player=player.id), another)


def enter(room: Room, request: Request, another: bool = False) -> Player | Request:
    """Lets a device in and returns its player, or else returns its request for the teacher to decide."""
    check_open(room)
    lesson, own = room.lesson, [each for each in room.players_on(request.device) if each.status == "here"]
    if same := [each for each in own if each.id == request.player or not another]:
        return same[0]
    player = lesson.find_player(request.player)
    if lesson.admission.locked and not (lesson.admission.roll_call and player and player.status == "here"):
        raise Refused("people.locked")
    names.check_not_taken_away(lesson, request.name)
    if again := [each for each in lesson.admission.requests if replace(each, id=0) == request]:
        return again[0]  # a second tap keeps its ticket, which the teacher may be looking at
    with room.changing():
        if not another:
            withdraw_requests(room, request.device)
        return _ask(room, request) if needs_approval(room, request) else let_in(room, request)


def is_for_a_guest(room: Room, request: Request) -> bool:
    return room.lesson.settings.school_class is not None and request.student is None


def needs_approval(room: Room, request: Request) -> bool:
    lesson, own = room.lesson, room.players_on(request.device)
    player = lesson.find_player(request.player)
    if lesson.admission.roll_call or any(each.status == "removed" for each in own):
        return True
    if is_for_a_guest(room, request) and player not in own:
        return True
    if player:
        held = player.status == "here" and player.device is not None
        return player.status == "removed" or (player not in own and (held or _has_secrets(room, player)))
    # Clearing cookies is no way back in, and leaving is no way to shed the name that the teacher gave.
    removed = (each for each in lesson.players.values() if each.status == "removed")
    if request.student is not None:
        return any(each.student == request.student for each in removed)
    return any(each.naming.former_names and each.status == "left" for each in own) or any(
        names.alike(each.name, request.name) for each in removed
    )


def _has_secrets(room: Room, player: Player) -> bool:
    on_devices = (match for match in room.matches.values() if match.mode == "phones")
    has_a_card = any(player.id in card.authors for card in room.lesson.deck.cards.values())
    return bool(has_a_card or room.lesson.questionnaire.answers.get(player.id)) or any(
        player.id in room.history.seats_held(match.id) for match in on_devices
    )


def _ask(room: Room, request: Request) -> Request:
    lesson = room.lesson
    own = [each for each in lesson.admission.requests if each.device == request.device and not each.refused]
    if earlier := next((each for each in own if each.seat == request.seat), None):
        return earlier
    _check_room_on(room, request.device, len(own))
    lesson.admission.requests = [
        each for each in lesson.admission.requests if each in own or each.device != request.device
    ]
    if len(lesson.admission.requests) >= player_list.MOST_PLAYERS:
        lesson.admission.requests = [each for each in lesson.admission.requests if not each.refused]
    if len(lesson.admission.requests) >= player_list.MOST_PLAYERS:
        raise Refused("people.too_many", n=player_list.MOST_PLAYERS)
    request.id = RequestId(lesson.new_id())
    lesson.admission.requests.append(request)
    return request


def withdraw_requests(room: Room, device: str) -> None:
    with room.changing() as lesson:
        lesson.admission.requests = [each for each in lesson.admission.requests if each.device != device]


def _check_room_on(room: Room, device: str, waiting: int = 0) -> None:
    if waiting + sum(each.status == "here" for each in room.players_on(device)) >= MOST_ON_ONE_DEVICE:
        raise Refused("people.phone_full", n=MOST_ON_ONE_DEVICE)


def let_in(room: Room, request: Request) -> Player:
    with room.changing() as lesson:
        if request.player is not None:
            player = lesson.player(request.player)
        else:
            player = player_list.add(room, request.name, request.student)
            player.notices.follows = _last_to_leave(room, request.device) if request.student else None
        names.take_typed(lesson, player, request.name)
        give_device(room, player, request.device, request.table)
    return player


def _last_to_leave(room: Room, device: str) -> PlayerId | None:
    """Finds who last played on this device and left. They may be the newcomer, under a wrong number."""
    left = (each for each in reversed(room.players_on(device)) if each.status == "left")
    return next((each.id for each in left if credit.has_played(room, each)), None)


def give_device(room: Room, player: Player, device: str, table: TableNumber | None = None) -> None:
    with room.changing() as lesson:
        if player.device != device or player.status != "here":
            _check_room_on(room, device)
            player.device, player.access.shares, player.access.answers_from = device, False, lesson.last_id
        if others := [own for own in room.players_on(device) if own is not player and own.status == "here"]:
            for own in (player, *others):
                own.access.shares = True
        player.access.recovery_code, player.stand_in = None, False
        lesson.admission.requests = [
            each for each in lesson.admission.requests if (each.device, each.player) != (device, player.id)
        ]
        admit(room, player, table)


def admit(room: Room, player: Player, table: TableNumber | None = None) -> None:
    """Lets a player in or back, and finds them a place if they have none."""
    with room.changing():
        was_here = player.status == "here"
        note_arrival(room, player)
        if not was_here:
            seating.place(room, player, table)


def issue_recovery_code(room: Room, player: Player) -> None:
    taken = {other.access.recovery_code for other in room.lesson.players.values()}
    while (code := f"{secrets.randbelow(10**RECOVERY_DIGITS):0{RECOVERY_DIGITS}}") in taken:
        pass
    with room.changing():
        player.access.recovery_code = code


def recover(room: Room, code: str, device: str) -> Player:
    """Moves a player to this device. The code works once, and the old device loses the seat."""
    check_open(room)
    code = typed.digits(code)
    player = next((p for p in room.lesson.players.values() if p.access.recovery_code == code), None)
    if player is None:
        raise Refused("people.wrong_recovery_code")
    give_device(room, player, device)
    return player
