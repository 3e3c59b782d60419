"""Tables, and who sits where."""

from collections.abc import Iterator
from itertools import count

from workshop.box import Mode, find
from workshop.ids import TableNumber
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Table
from workshop.rules.refusal import Refused

MOST_TABLES = 100


def numbers() -> Iterator[TableNumber]:
    return map(TableNumber, count(1))


def add(room: Room, number: TableNumber | None = None) -> Table:
    with room.changing() as lesson:
        if number is None:
            number = next(each for each in numbers() if each not in lesson.tables)
        if not 1 <= number <= MOST_TABLES:
            raise Refused("tables.too_many", n=MOST_TABLES)
        table = Table(number, lesson.settings.game, lesson.settings.mode)
        lesson.tables = dict(sorted({**lesson.tables, number: table}.items()))
    return table


def numbered(room: Room, number: TableNumber) -> Table:
    """Returns the table with this number, adding it if need be, since tents are printed before class."""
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
    """Counts how many more may come to a table.

    Once a game is on, as many again may watch or share a seat.
    """
    most = room.rules_at(table).seats[-1]
    return (2 * most if room.live(table) else most) - len(room.members(table))


def free_seats(room: Room, table: Table) -> list[int]:
    """Returns the seats of the game under way that no person sits in."""
    match = room.live(table)
    seats = range(match.seats if match else 0)
    return [seat for seat in seats if all(player.bot for player in room.seated(table, seat))]


def move(room: Room, player: Player, table: Table | None) -> None:
    """Moves a player to a table, or to none.

    Back at a game under way, they get their old seat if it is free.
    """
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
        player.notices.moved_from, player.notices.came_late = None, False
        player.notices.left_over = player.notices.dealt_again = False
        if table and (seat := seat_held(room, table, player)) in free_seats(room, table):
            sit(room, player, seat)


def party(room: Room, player: Player) -> list[Player]:
    """Returns the player, and all others who are on the same device."""
    on_it = room.players_on(player.device) if player.device else []
    return [player, *(each for each in on_it if each is not player and each.status == "here")]


def parties(room: Room, table: Table) -> list[list[Player]]:
    by_device: dict[object, list[Player]] = {}
    for player in room.members(table):
        by_device.setdefault(player.device or player.id, []).append(player)
    return list(by_device.values())


def send(room: Room, player: Player, table: Table) -> None:
    """Moves a player with their device. They did not ask for it, so it and the console tell them."""
    with room.changing():
        for each in party(room, player) if table.mode == "phones" else [player]:
            came_from = each.notices.moved_from or each.table
            move(room, each, table)
            if each.device and came_from != table.number:
                each.notices.moved_from = came_from


def seat_held(room: Room, table: Table, player: Player) -> int | None:
    """Returns the seat that a player held in the table's latest game, whose hand they have seen."""
    return room.history.seats_held(table.lineups[-1].match).get(player.id) if table.lineups else None


def _check_no_other_hand(room: Room, table: Table, player: Player, seat: int) -> None:
    if seat_held(room, table, player) not in (None, seat):
        raise Refused("tables.seen_a_hand")


def sit(room: Room, player: Player, seat: int | None) -> None:
    """Takes a seat in the game under way, or shares it with whoever is there. None gets up to watch."""
    table = room.table_of(player)
    match = room.live(table)
    if match is None or seat not in (None, *range(match.seats)):
        raise Refused("tables.no_such_seat")
    with room.changing(table):
        if seat is not None and not player.bot:
            for bot in [other for other in room.seated(table, seat) if other.bot]:
                bot.status, bot.table, bot.seat = "left", None, None
        player.seat = seat


def take_free_seat(room: Room, player: Player, seat: int) -> None:
    table = room.table_of(player)
    if seat not in free_seats(room, table):
        raise Refused("tables.seat_taken")
    _check_no_other_hand(room, table, player, seat)
    sit(room, player, seat)


def share_seat(room: Room, host: Player, guest: Player) -> None:
    """Shares the host's seat with a guest.

    Only a seat's own player can offer it, since the guest will see their hand.
    """
    if host.seat is None or guest.table != host.table or guest.seat is not None:
        raise Refused("tables.cannot_share")
    _check_no_other_hand(room, room.table_of(host), guest, host.seat)
    sit(room, guest, host.seat)


def find_place(room: Room, party: list[Player]) -> None:
    """Seats a party together, filling one table after another."""
    lesson = room.lesson
    fitting = [
        table
        for table in lesson.tables.values()
        if table.mode == lesson.settings.mode and places(room, table) >= len(party)
    ]
    playing = [table for table in fitting if room.latest(table) and room.members(table)]
    with room.changing():
        if playing:
            table = min(playing, key=lambda table: (not free_seats(room, table), len(room.members(table))))
        else:
            most = max(0, lesson.settings.table_size - len(party))
            table = next((each for each in fitting if len(room.members(each)) <= most), None) or add(room)
        send(room, party[0], table)


def clear_away(room: Room) -> None:
    """Removes the tables that filled by themselves and are empty again."""
    with room.changing() as lesson:
        for table in list(lesson.tables.values())[1:]:
            usual = (table.game, table.mode, table.crew) == (lesson.settings.game, "phones", None)
            if lesson.settings.seats_automatically and usual and not (table.lineups or room.members(table)):
                remove(room, table)
