"""Joining, leaving and coming back."""

import secrets

from workshop.language import WORDS
from workshop.lesson import devices, groups, names, player_list, questions, tables, typed
from workshop.lesson.model import Player, Table
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused

MOST_ON_ONE_PHONE = 6  # one tablet can serve a whole table


def check_open(room: Room) -> None:
    if room.lesson.status != "open":
        raise Refused("lesson.ended" if room.lesson.status == "ended" else "lesson.aside")


def check_no_class(room: Room) -> None:
    if room.lesson.settings.school_class is not None:
        raise Refused("attendance.type_a_number")


def _own(room: Room, device: str) -> list[Player]:
    return [player for player in room.players_on(device) if player.claims is None]


def _known(room: Room, name: str, device: str, another: bool) -> Player | None:
    """A device that has joined is the same player again, unless it asks to add `another`."""
    for player in sorted(_own(room, device), key=lambda player: not player.present):
        if names.alike(player.name, name) or not (another or player.status == "left"):
            return player
    return None


def _needs_approval(room: Room, name: str, device: str, known: Player | None) -> bool:
    """Clearing cookies is no way back in, and leaving is no way to shed the name that the teacher gave."""
    own = _own(room, device)
    if any(not one.allowed or (one.renamed and one.status == "left" and not known) for one in own):
        return True
    outside = (player for player in room.lesson.players.values() if player.device and not player.allowed)
    return not known and any(names.alike(other.name, name) and other.claims is None for other in outside)


def _typed_in(room: Room, name: str, wanted: int | None) -> Player | None:
    """The one paper player whom the facilitator entered by this very name."""
    paper = (t for t in room.lesson.tables.values() if t.mode == "paper" and wanted in (None, t.number))
    found = [player for table in paper for player in room.members(table) if player.name == name]
    return found[0] if len(found) == 1 and found[0].device is None else None


def namesakes(room: Room, name: str, device: str, table: int | None, another: bool) -> list[Player]:
    """Those whom a newcomer of this name may be. They are asked before they become somebody else."""
    if _known(room, name, device, another) or _typed_in(room, name, table):
        return []
    scored = room.lesson.holders()
    return [
        player
        for player in room.lesson.players.values()
        if (player.status == "here" or (player.status == "left" and player.id in scored))
        and not player.bot
        and names.alike(player.name, name)
    ]


def join(room: Room, name: str, device: str, table: int | None = None, another: bool = False) -> Player:
    check_open(room)
    check_no_class(room)
    name = typed.line(name)
    known = _known(room, name, device, another)
    if known and known.present:
        return known
    with room.changing() as lesson:
        _drop_claim(room, device)
        asking = _needs_approval(room, name, device, known)
        if not asking and (typed_in := _typed_in(room, name, table)):
            return _give_device(room, typed_in, device)
        if lesson.locked and not known:
            raise Refused("people.locked")
        beside = next((own.table for own in room.players_on(device) if own.table), None)
        player = _give_device(room, known or player_list.add(room, name), device)
        if asking:
            player.name, player.status = name, "asking"
        else:
            _admit(room, player, table or beside)
    return player


def _give_device(room: Room, player: Player, device: str) -> Player:
    others = [own for own in _own(room, device) if own is not player]
    if sum(own.present for own in others) >= MOST_ON_ONE_PHONE:
        raise Refused("people.phone_full", n=MOST_ON_ONE_PHONE)
    devices.note_attendance(room.lesson)
    if player.device != device:
        player.device, player.shares = device, False
    if any(own.status == "here" for own in others):
        for own in (player, *others):
            own.shares = True
    return player


def claim(room: Room, namesake: Player, device: str) -> Player:
    """A device says that it is this player's. If another has had the seat, the facilitator decides."""
    check_open(room)
    if namesake.bot or not namesake.allowed:
        raise Refused("lesson.no_such_player")
    own = _own(room, device)
    with room.changing():
        if namesake in own or (namesake.device is None and all(player.allowed for player in own)):
            return move_to(room, namesake, device)
        earlier = next((player for player in room.players_on(device) if player.claims is not None), None)
        asker = earlier or player_list.add(room, namesake.name)
        asker.name, asker.status, asker.claims = namesake.name, "asking", namesake.id
        names.settle(room.lesson)
        return _give_device(room, asker, device)


def ask_to_come_back(room: Room, player: Player, device: str) -> None:
    with room.changing():
        _drop_claim(room, device)
        _give_device(room, player, device).status = "asking"


def _drop_claim(room: Room, device: str) -> None:
    for asker in room.players_on(device):
        if asker.claims is not None:
            asker.status = "left"


def move_to(room: Room, player: Player, device: str, table: int | None = None) -> Player:
    _give_device(room, player, device)
    player.recovery_code, player.stand_in = None, False
    _drop_claim(room, device)
    if player.status != "here":
        _admit(room, player, table)
    return player


def _admit(room: Room, player: Player, wanted: int | None = None) -> None:
    player.status = "here"
    names.settle(room.lesson)
    playing = (
        table for table in room.lesson.tables.values() if room.live(table) and tables.places(room, table)
    )
    if former := next((table for table in playing if player.id in table.lineups[-1].seen), None):
        tables.move(room, player, former)
    elif wanted:
        tables.move(room, player, tables.numbered(room, wanted))
    elif not groups.seat(room, player) and room.lesson.settings.seats_automatically:
        tables.find_place(room, player)


def approve(room: Room, player: Player, name: str | None = None) -> None:
    """The facilitator lets a player in, under another `name` if she gives one."""
    if player.status == "here":
        return
    with room.changing() as lesson:
        if player.claims is None:
            if name is not None and name != player.name:
                rename(room, player, name)
            here = (other for other in lesson.players.values() if other.status == "here")
            if player.student is None and any(names.alike(other.name, player.name) for other in here):
                player.name = names.distinct(lesson, player.name)
            _admit(room, player)
        elif player.status == "asking" and player.device:
            if not (claimed := lesson.player(player.claims)).allowed:
                raise Refused("lesson.no_such_player")
            move_to(room, claimed, player.device)


def is_offered_tables(room: Room, player: Player) -> bool:
    return player.table is None or not room.lesson.settings.seats_automatically


def choose_table(room: Room, player: Player, number: int) -> None:
    if player.table not in (None, number) and player.seat is not None and room.live(room.table_of(player)):
        raise Refused("people.ask_to_move")
    with room.changing():
        tables.move(room, player, tables.numbered(room, number))


def add_by_name(room: Room, table: Table, typed_names: list[str]) -> list[str]:
    """Players who have no device. Returns the names that somebody at another table has too."""
    with room.changing() as lesson:
        before = [player for player in lesson.players.values() if player.status == "here"]
        twice = []
        for name in map(typed.line, typed_names):
            namesakes = [player for player in before if names.alike(player.name, name)]
            if all(player.table != table.number for player in namesakes):
                player = player_list.add(room, name)
                player.typed_in = True
                tables.move(room, player, table)
                twice += [name] if namesakes else []
    return twice


def add_bot(room: Room, table: Table) -> Player:
    """It takes an empty seat in the game under way, or else waits for the next."""
    with room.changing() as lesson:
        stock = WORDS[lesson.settings.language]("people.bot_names").split()
        lap, index = divmod(sum(player.bot for player in lesson.players.values()), len(stock))
        bot = player_list.add(room, f"{stock[index]} {lap + 1}" if lap else stock[index])
        bot.bot = True
        tables.move(room, bot, table)
        if empty := [seat for seat in tables.free_seats(room, table) if not room.seated(table, seat)]:
            tables.sit(room, bot, empty[0])
    return bot


def stand_in(room: Room, player: Player, on: bool) -> None:
    if on:
        table = room.table_of(player)
        tables.check_bots(room, table.game, table.mode)
    with room.changing():
        player.stand_in = on


def rename(room: Room, player: Player, name: str) -> None:
    """Of a student, only the nickname: the class list has their name."""
    if player.student is not None and room.lesson.settings.shown_names != "nickname":
        raise Refused("attendance.rename_on_the_list")
    with room.changing() as lesson:
        player.name, player.renamed = typed.line(name), True
        if player.student is not None:
            player.nickname = player.name
            names.settle(lesson)


def sign_off(room: Room, player: Player) -> None:
    """A device leaves. One that was keeping score under a typed name takes nobody from the table."""
    if player.typed_in and player.table and room.table_of(player).mode == "paper":
        with room.changing():
            player.device, player.hand_raised = None, False
    else:
        leave(room, player)


def leave(room: Room, player: Player) -> None:
    with room.changing():
        tables.move(room, player, None)
        player.status, player.hand_raised, player.recovery_code = "left", False, None


def remove(room: Room, *players: Player) -> None:
    """Their names and their words go with them."""
    with room.changing() as lesson:
        for player in players:
            leave(room, player)
            if not player.bot:
                player.status = "removed"
                questions.take_down(lesson, player.id)
        ids = {player.id for player in players}
        for table in lesson.tables.values():
            table.praise = [said for said in table.praise if said.player not in ids]
        for asker in lesson.players.values():
            if asker.claims in ids:
                asker.status = "removed"
        names.settle(lesson)


def note_the_move(room: Room, player: Player) -> None:
    with room.changing():
        player.moved_from = None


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
    """Moves a player to this device. The code works once, and the old device loses the seat."""
    check_open(room)
    code = typed.digits(code)
    player = next((p for p in room.lesson.players.values() if p.recovery_code == code), None)
    if player is None:
        raise Refused("people.wrong_recovery_code")
    with room.changing():
        return move_to(room, player, device)
