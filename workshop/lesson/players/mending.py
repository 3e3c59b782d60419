"""Mending tables that are too small to play, without parting those who belong together."""

from itertools import combinations

from workshop.ids import PlayerId, TableNumber
from workshop.lesson.players import groups, people, tables
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Table

Moves = list[tuple[list[Player], Table]]  # parties, each with where it goes


def too_small(room: Room) -> list[TableNumber]:
    """Returns the tables that starting would have to mend."""
    return [t.number for t in room.lesson.tables.values() if room.members(t) and _spare(room, t) < 0]


def even_out(room: Room) -> None:
    """Seats everyone, and mends each table that is too small and not playing."""
    with room.changing() as lesson:
        for player in lesson.players.values():
            if player.status == "here" and player.table is None:
                tables.find_place(room, [each for each in tables.party(room, player) if each.table is None])
        waiting = [table for table in lesson.tables.values() if not room.live(table)]
        for table in reversed(waiting):
            others = [t for t in waiting if t is not table and t.mode == table.mode and room.members(t)]
            if others and room.members(table) and _spare(room, table) < 0:
                _mend(room, table, others)


def _spare(room: Room, table: Table) -> int:
    return len(room.members(table)) - room.rules_at(table).seats[0]


def _mend(room: Room, table: Table, others: list[Table]) -> None:
    """Mends one table by moving players, or with bots where moving would split a group or a device."""
    group = groups.by_player(room)
    merges = (_spread(room, table, [other]) for other in sorted(others, key=lambda t: _spare(room, t)))
    ways = [way for way in (_borrowed(room, table, others), _spread(room, table, others), *merges) if way]
    best = min(ways, key=lambda way: _parted(room, group, way), default=[])
    has_bots = table.mode == "phones" and room.boxes[table.game].bots is not None
    if has_bots and (not best or _parted(room, group, best) > 0):
        for _ in range(-_spare(room, table)):
            people.add_bot(room, table)
    else:
        for party, destination in best:
            tables.send(room, party[0], destination)


def _parted(room: Room, group: dict[PlayerId, object], moves: Moves) -> int:
    """Counts how many more pairs from one group would sit apart after these moves."""
    now = {id: room.lesson.players[id].table for id in group}
    then = now | {player.id: table.number for party, table in moves for player in party}
    touched = {group.get(player.id) for party, _ in moves for player in party}
    pairs = combinations([id for id in group if group[id] in touched], 2)
    return sum((then[a] != then[b]) - (now[a] != now[b]) for a, b in pairs if group[a] == group[b])


def _borrowed(room: Room, table: Table, others: list[Table]) -> Moves:
    """Plans moves that fill a table from the fullest ones, preferring its own group and late arrivals."""
    group = groups.by_player(room)
    spare: dict[TableNumber | None, int] = {other.number: _spare(room, other) for other in others}
    offered = [party for other in reversed(others) for party in reversed(tables.parties(room, other))]
    moves: Moves = []
    missing, places = -_spare(room, table), tables.places(room, table)
    while missing > 0:
        able = [party for party in offered if len(party) <= min(spare[party[0].table], places)]
        if not able:
            return []
        party = min(able, key=lambda p: (_parted(room, group, [(p, table)]), -spare[p[0].table], len(p)))
        offered.remove(party)
        moves.append((party, table))
        spare[party[0].table] -= len(party)
        missing, places = missing - len(party), places - len(party)
    return moves


def _spread(room: Room, table: Table, others: list[Table]) -> Moves:
    """Plans moves that send all of a table's players to wherever there is most room."""
    places, moves = {other.number: tables.places(room, other) for other in others}, []
    for party in tables.parties(room, table):
        roomiest = max(others, key=lambda other: places[other.number])
        if places[roomiest.number] < len(party):
            return []
        places[roomiest.number] -= len(party)
        moves.append((party, roomiest))
    return moves
