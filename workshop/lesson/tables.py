"""Tables, and who sits where."""

from workshop.box import Mode, find
from workshop.lesson.model import Player, Table
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused

MOST_TABLES = 100


def add(room: Room, number: int | None = None) -> Table:
    with room.changing() as lesson:
        if number is None:
            number = min(set(range(1, len(lesson.tables) + 2)) - set(lesson.tables))
        if not 1 <= number <= MOST_TABLES:
            raise Refused("tables.too_many", n=MOST_TABLES)
        table = Table(number, lesson.settings.game, lesson.settings.mode)
        lesson.tables = dict(sorted({**lesson.tables, number: table}.items()))
    return table


def numbered(room: Room, number: int) -> Table:
    """A table's tent is printed before class, so it may name a table that is not there yet."""
    return room.lesson.tables.get(number) or add(room, number)


def remove(room: Room, table: Table) -> None:
    if table.lineups or room.members(table):
        raise Refused("tables.in_use", n=table.number)
    with room.changing() as lesson:
        del lesson.tables[table.number]


def wrong_size(table: Table, players: int, seats: range) -> Refused:
    return Refused("tables.wrong_size", n=table.number, players=players, fewest=seats[0], most=seats[-1])


def check_bots(room: Room, game: str, mode: Mode) -> None:
    if mode == "paper":
        raise Refused("people.no_paper_bots")
    if room.boxes[game].bots is None:
        raise Refused("people.no_bots")


def set_game(room: Room, table: Table, game: str, mode: Mode) -> None:
    mode = find(room.boxes, game).playable(mode)
    if (game, mode) == (table.game, table.mode):
        return
    if room.live(table) or table.dealing:
        raise Refused("tables.playing", n=table.number)
    if any(player.automatic for player in room.members(table)):
        check_bots(room, game, mode)
    seats = room.rules(game, mode).seats
    if (players := len(room.members(table))) > seats[-1]:
        raise wrong_size(table, players, seats)
    with room.changing():
        table.crew = table.crew if game == table.game else None
        table.game, table.mode, table.ready, table.begins = game, mode, {}, None
        for player in room.members(table):
            player.seat = None


def places(room: Room, table: Table) -> int:
    """How many more may come. Once a game is on, as many again may watch or share a seat."""
    most = room.rules_at(table).seats[-1]
    return (2 * most if room.live(table) else most) - len(room.members(table))


def free_seats(room: Room, table: Table) -> list[int]:
    """The seats of the game under way that no person sits in."""
    match = room.live(table)
    seats = range(match.seats if match else 0)
    return [seat for seat in seats if all(player.bot for player in room.seated(table, seat))]


def move(room: Room, player: Player, table: Table | None) -> None:
    """A player who comes back to a game under way gets their old seat, if it is free."""
    if table and player.table == table.number:
        return
    if table and player.status != "here":
        raise Refused("lesson.no_such_player")
    if table and player.bot:
        check_bots(room, table.game, table.mode)
    if table and places(room, table) <= 0:
        raise Refused("tables.full", n=table.number)
    with room.changing():
        player.table, player.seat, player.stand_in = table.number if table else None, None, False
        player.moved_from = None
        if table and (seat := _seen_seat(table, player)) in free_seats(room, table):
            sit(room, player, seat)


def send(room: Room, player: Player, table: Table) -> None:
    """A move that the player did not ask for, so their device and the console tell them."""
    with room.changing():
        came_from = player.moved_from or player.table
        move(room, player, table)
        if player.device and came_from != table.number:
            player.moved_from = came_from


def _seen_seat(table: Table, player: Player) -> int | None:
    return table.lineups[-1].seen.get(player.id) if table.lineups else None


def _check_no_other_hand(table: Table, player: Player, seat: int) -> None:
    if _seen_seat(table, player) not in (None, seat):
        raise Refused("tables.seen_a_hand")


def sit(room: Room, player: Player, seat: int | None) -> None:
    """Takes a seat in the game under way, or shares it with whoever is there. None gets up to watch."""
    table = room.table_of(player)
    match = room.live(table)
    if match is None or seat not in (None, *range(match.seats)):
        raise Refused("tables.no_such_seat")
    with room.changing(table):
        if seat is not None:
            _credit(room, table, player, seat)
        player.seat = seat


def _credit(room: Room, table: Table, player: Player, seat: int) -> None:
    holders = table.lineups[-1].holders
    if not player.bot:
        for bot in [other for other in room.seated(table, seat) if other.bot]:
            bot.status, bot.table, bot.seat = "left", None, None
    # Whoever takes over a seat takes over its score, so nobody is honoured for another's play.
    holders[seat] = [other.id for other in room.seated(table, seat)]
    for ids in holders:
        if player.id in ids:
            ids.remove(player.id)
    holders[seat].append(player.id)
    table.lineups[-1].seen[player.id] = seat


def take_free_seat(room: Room, player: Player, seat: int) -> None:
    table = room.table_of(player)
    if seat not in free_seats(room, table):
        raise Refused("tables.seat_taken")
    _check_no_other_hand(table, player, seat)
    sit(room, player, seat)


def share_seat(room: Room, host: Player, guest: Player) -> None:
    """Only a seat's own player can offer it, since the guest will see their hand."""
    if host.seat is None or guest.table != host.table or guest.seat is not None:
        raise Refused("tables.cannot_share")
    _check_no_other_hand(room.table_of(host), guest, host.seat)
    sit(room, guest, host.seat)


def find_place(room: Room, player: Player) -> None:
    """Before play, fills one table after another. A latecomer goes where they will play soonest."""
    lesson = room.lesson
    open_tables = [
        t for t in lesson.tables.values() if t.mode == lesson.settings.mode and places(room, t) > 0
    ]
    playing = [table for table in open_tables if room.latest(table) and room.members(table)]

    def wait(table: Table) -> tuple[bool, bool, int]:
        people = sum(not other.bot for other in room.members(table))
        return not free_seats(room, table), people >= room.rules_at(table).seats[-1], people

    with room.changing():
        if playing:
            table = min(playing, key=wait)
        else:
            unfilled = (t for t in open_tables if len(room.members(t)) < lesson.settings.table_size)
            table = next(unfilled, None) or add(room)
        move(room, player, table)


def even_out(room: Room) -> None:
    """Seats everyone, and mends tables that are too small, moving as few players as it can."""
    with room.changing() as lesson:
        for player in lesson.players.values():
            if player.status == "here" and player.table is None:
                find_place(room, player)
        waiting = [table for table in lesson.tables.values() if not room.live(table)]
        for table in reversed(waiting):
            others = [t for t in waiting if t is not table and t.mode == table.mode and room.members(t)]
            _mend(room, table, others)


def too_small(room: Room) -> list[int]:
    """The tables that starting would have to mend."""
    tables = room.lesson.tables.values()
    return [t.number for t in tables if 0 < len(room.members(t)) < room.rules_at(t).seats[0]]


def clear_away(room: Room) -> None:
    """Removes the tables that filled by themselves and are empty again."""
    with room.changing() as lesson:
        for table in list(lesson.tables.values())[1:]:
            usual = (table.game, table.mode, table.crew) == (lesson.settings.game, "phones", None)
            if lesson.settings.seats_automatically and usual and not (table.lineups or room.members(table)):
                remove(room, table)


def _mend(room: Room, table: Table, others: list[Table]) -> None:
    def spare(other: Table) -> int:
        return len(room.members(other)) - room.rules_at(other).seats[0]

    missing = -spare(table)
    if missing <= 0 or not room.members(table):
        return
    if sum(max(0, spare(other)) for other in others) >= missing:
        for _ in range(missing):
            send(room, room.members(max(reversed(others), key=spare))[-1], table)
    elif sum(places(room, other) for other in others) >= len(room.members(table)):
        for player in room.members(table):
            send(room, player, min((t for t in others if places(room, t) > 0), key=spare))
