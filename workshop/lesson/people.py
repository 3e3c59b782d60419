"""Joining, leaving and coming back."""

import secrets

from workshop.language import WORDS
from workshop.lesson import tables, typed
from workshop.lesson.model import Player, Table
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused

MOST_PLAYERS = 400
MOST_ON_ONE_PHONE = 3


def check_open(room: Room) -> None:
    if room.lesson.status != "open":
        raise Refused("lesson.ended" if room.lesson.status == "ended" else "lesson.aside")


def _add(room: Room, name: str, device: str | None = None) -> Player:
    lesson = room.lesson
    if len(lesson.players) >= MOST_PLAYERS:
        raise Refused("people.too_many", n=MOST_PLAYERS)
    player = Player(lesson.new_id(), name, device)
    lesson.players[player.id] = player
    return player


def join(room: Room, name: str, device: str, table: int | None = None, another: bool = False) -> Player:
    """A phone that has joined is the same player again, unless it asks to add `another`."""
    check_open(room)
    name = typed.line(name)
    own = [player for player in room.on(device) if player.status != "left" or player.name == name]
    known = next((player for player in own if not another or player.name == name), None)
    if known and known.status in ("here", "asking"):
        return known
    with room.changing() as lesson:
        # Clearing cookies, or adding a second name to the phone, is no way back in.
        outside = [p for p in lesson.players.values() if p.status in ("removed", "asking")]
        barred = any(other.device == device or other.name == name for other in outside)
        if not barred and (typed_in := _typed_in(room, name, table)):
            typed_in.device = device
            return typed_in
        if lesson.locked and not known:
            raise Refused("people.locked")
        if not known and len(own) >= MOST_ON_ONE_PHONE:
            raise Refused("people.phone_full", n=MOST_ON_ONE_PHONE)
        player = known or _add(room, name, device)
        player.name = name
        if barred:
            player.status = "asking"
        else:
            _admit(room, player, table or (own[0].table if own else None))
    return player


def _typed_in(room: Room, name: str, wanted: int | None) -> Player | None:
    """A paper player whom the facilitator entered by name. They have no secrets to take over."""
    paper = (t for t in room.lesson.tables.values() if t.mode == "paper" and wanted in (None, t.number))
    players = (player for table in paper for player in room.members(table))
    return next((player for player in players if player.name == name and player.device is None), None)


def _admit(room: Room, player: Player, wanted: int | None = None) -> None:
    player.status = "here"
    playing = (
        table for table in room.lesson.tables.values() if room.live(table) and tables.places(room, table)
    )
    if former := next((table for table in playing if player.id in table.lineups[-1].seen), None):
        tables.move(room, player, former)
    elif wanted:
        tables.move(room, player, tables.numbered(room, wanted))
    elif room.lesson.settings.seats_automatically:
        tables.find_place(room, player)


def approve(room: Room, player: Player) -> None:
    if player.status != "here":
        with room.changing():
            _admit(room, player)


def is_offered_tables(room: Room, player: Player) -> bool:
    return player.table is None or not room.lesson.settings.seats_automatically


def choose_table(room: Room, player: Player, number: int) -> None:
    if player.table not in (None, number) and player.seat is not None and room.live(room.table_of(player)):
        raise Refused("people.ask_to_move")
    with room.changing():
        tables.move(room, player, tables.numbered(room, number))


def add_by_name(room: Room, table: Table, names: list[str]) -> None:
    """Players who have no phone."""
    with room.changing():
        for name in names:
            tables.move(room, _add(room, typed.line(name)), table)


def add_bot(room: Room, table: Table) -> Player:
    """It takes an empty seat in the game under way, or else waits for the next."""
    with room.changing() as lesson:
        names = WORDS[lesson.settings.language]("people.bot_names").split()
        lap, index = divmod(sum(player.bot for player in lesson.players.values()), len(names))
        bot = _add(room, f"{names[index]} {lap + 1}" if lap else names[index])
        bot.bot = True
        tables.move(room, bot, table)
        if empty := [seat for seat in tables.free_seats(room, table) if not room.seated(table, seat)]:
            tables.sit(room, bot, empty[0])
    return bot


def stand_in(room: Room, player: Player, on: bool) -> None:
    if on and room.table_of(player).mode == "paper":
        raise Refused("people.no_paper_bots")
    with room.changing():
        player.stand_in = on


def rename(room: Room, player: Player, name: str) -> None:
    with room.changing():
        player.name = typed.line(name)


def leave(room: Room, player: Player) -> None:
    with room.changing():
        tables.move(room, player, None)
        player.status, player.hand_raised, player.recovery_code = "left", False, None


def remove(room: Room, player: Player) -> None:
    with room.changing():
        leave(room, player)
        if player.device:
            player.status = "removed"


def raise_hand(room: Room, player: Player, raised: bool) -> None:
    with room.changing():
        player.hand_raised = raised


def lock(room: Room, locked: bool) -> None:
    with room.changing() as lesson:
        lesson.locked = locked


def issue_recovery_code(room: Room, player: Player) -> None:
    taken = {other.recovery_code for other in room.lesson.players.values()}
    while (code := f"{secrets.randbelow(10**6):06}") in taken:
        pass
    with room.changing():
        player.recovery_code = code


def recover(room: Room, code: str, device: str) -> Player:
    """Moves a player to this phone. The code works once, and the old phone loses the seat."""
    check_open(room)
    code = typed.digits(code)
    player = next((p for p in room.lesson.players.values() if p.recovery_code == code), None)
    if player is None:
        raise Refused("people.wrong_recovery_code")
    with room.changing():
        player.device, player.recovery_code, player.stand_in = device, None, False
        approve(room, player)
    return player
