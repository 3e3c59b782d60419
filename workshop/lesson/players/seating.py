"""Finding players a table. Those on one device stay together, and so does a class's group."""

from workshop.ids import TableNumber
from workshop.lesson.players import groups, people, tables
from workshop.lesson.playing import dealing
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Table
from workshop.rules.refusal import Refused

BOTS_FOR_A_LATECOMER = 3  # later ones take their seats
JUST_BEGUN = 60  # seconds of play, within which a table is dealt again for a latecomer


def place(room: Room, player: Player, wanted: TableNumber | None = None) -> None:
    """Seats one who has just come in. They are left to choose where the lesson seats nobody."""
    lesson = room.lesson
    playing = (table for table in lesson.tables.values() if room.live(table) and tables.places(room, table))
    beside = next((each.table for each in tables.party(room, player) if each.table), None)
    if former := next(
        (table for table in playing if tables.seat_held(room, table, player) is not None), None
    ):
        tables.move(room, player, former)
    elif beside:
        _join_the_device(room, player, lesson.tables[beside])
    elif wanted and tables.places(room, table := tables.numbered(room, wanted)) > 0:
        _arrive(room, player, table)
    elif lesson.settings.seats_automatically and _play_is_on(room):
        _seat_late(room, player)
    elif lesson.group_tables and player.student is None and not lesson.clock.reached("play"):
        tables.move(room, player, _table_for_a_guest(room))
    elif not groups.seat(room, [player]) and lesson.settings.seats_automatically:
        tables.find_place(room, [player])


def _table_for_a_guest(room: Room) -> Table:
    """Returns the table with most room once its group has come, so that a guest takes no student's place."""
    lesson = room.lesson
    awaited = lesson.group_tables.keys() - {each.student for each in lesson.players.values() if each.table}

    def spare(table: Table) -> int:
        return tables.places(room, table) - sum(lesson.group_tables[id] == table.number for id in awaited)

    roomiest = max(lesson.tables.values(), key=spare, default=None)
    return roomiest if roomiest and spare(roomiest) > 0 else tables.add(room)


def _play_is_on(room: Room) -> bool:
    tables_on_devices = (table for table in room.lesson.tables.values() if table.mode == "phones")
    return room.lesson.clock.stage == "play" and any(t.lineups or t.dealing for t in tables_on_devices)


def _join_the_device(room: Room, player: Player, table: Table) -> None:
    party, most = tables.party(room, player), room.rules_at(table).seats[-1]
    if table.mode == "phones" and len(party) > most:
        raise Refused("people.phone_full", n=most)
    if tables.places(room, table) > 0:
        _arrive(room, player, table)
        seats = [each.seat for each in party if each.table == table.number and each.seat is not None]
        if player.seat is None and seats and table.mode == "phones" and room.live(table):
            tables.sit(room, player, (tables.free_seats(room, table) or seats)[0])
    elif room.live(table):
        raise Refused("tables.no_room_beside", n=table.number)
    elif room.lesson.settings.seats_automatically:
        tables.find_place(room, party)


def _arrive(room: Room, player: Player, table: Table) -> None:
    """Moves a latecomer to a table, taking a bot's seat.

    One that a person left is only offered: they may be back.
    """
    tables.move(room, player, table)
    if player.seat is None and (match := room.live(table)):
        held, players = room.history.seats_held(match.id), room.lesson.players
        had_a_person = {seat for id, seat in held.items() if not (id in players and players[id].bot)}
        if seats := [seat for seat in tables.free_seats(room, table) if seat not in had_a_person]:
            tables.sit(room, player, seats[0])
            player.notices.came_late = True


def _people(room: Room, table: Table) -> int:
    return sum(not each.bot for each in room.members(table))


def _seat_late(room: Room, player: Player) -> None:
    """Finds a latecomer a free seat, the next mission, a new deal, a table with bots, or one to watch."""
    lesson = room.lesson
    own = lesson.group_table(player)
    in_use = [t for t in lesson.tables.values() if t.mode == "phones" and room.members(t)]
    near = sorted(
        (table for table in in_use if tables.places(room, table) > 0),
        key=lambda table: (table.number != own, not tables.free_seats(room, table), _people(room, table)),
    )

    def plays_soon(table: Table) -> bool:
        rules = room.rules_at(table)
        waits_little = bool(rules.levels) and not room.too_late
        return bool(tables.free_seats(room, table)) or (
            waits_little and _people(room, table) < rules.seats[-1]
        )

    if table := next(filter(plays_soon, near), None):
        _arrive(room, player, table)
    elif fresh := {table.number: moves for table in near if (moves := _moves_to_lose(room, table))}:
        _deal_again(
            room, player, lesson.tables[min(fresh, key=lambda number: (number != own, fresh[number]))]
        )
    else:
        if may_play_with_bots(room):
            play_with_bots(room, player)
        else:
            tables.move(room, player, near[0] if near else tables.add(room))
        player.notices.left_over = True


def _moves_to_lose(room: Room, table: Table) -> int | None:
    """Counts the steps of a game that may be dealt again: just begun, unscored, with a seat to add."""
    rules, members, match = room.rules_at(table), room.members(table), room.live(table)
    if match is None or rules.levels or any(match.result.scores):
        return None
    just_begun = room.lesson.clock.played < JUST_BEGUN and len(table.lineups) == 1 and not room.too_late
    has_room = len(members) < rules.seats[-1] and all(each.device or each.automatic for each in members)
    return len(match.steps) if just_begun and has_room else None


def _deal_again(room: Room, player: Player, table: Table) -> None:
    """The game that is given up leaves no result."""
    with room.changing():
        table.lineups.pop()
        for each in room.members(table):
            each.seat, each.notices.dealt_again = None, True
        tables.move(room, player, table)
        dealing.begin(room, table)


def may_play_with_bots(room: Room) -> bool:
    lesson = room.lesson
    has_bots = lesson.settings.mode == "phones" and room.boxes[lesson.settings.game].bots is not None
    in_time = lesson.clock.stage == "play" and not room.too_late
    return has_bots and in_time and len(lesson.tables) < tables.MOST_TABLES


def play_with_bots(room: Room, player: Player) -> None:
    """Starts a new table for one who has no seat, and for any others who watch on their device."""
    if player.seat is not None:
        return
    if not may_play_with_bots(room):
        raise Refused("play.too_late")
    with room.changing():
        table = tables.add(room)
        watchers = [each for each in tables.party(room, player) if each.seat is None]
        for each in watchers:
            tables.move(room, each, table)
            each.notices.came_late = True
        for _ in range(BOTS_FOR_A_LATECOMER + 1 - len(watchers)):
            people.add_bot(room, table)
        dealing.begin(room, table)


def is_offered_tables(room: Room, player: Player) -> bool:
    return player.table is None or not room.lesson.settings.seats_automatically


def choose_table(room: Room, player: Player, number: TableNumber) -> None:
    with room.changing():
        table = tables.numbered(room, number)
        party = tables.party(room, player) if table.mode == "phones" else [player]
        for each in (each for each in party if each.table != number):
            if each.table and each.seat is not None and room.live(room.table_of(each)):
                raise Refused("people.ask_to_move")
            _arrive(room, each, table)
