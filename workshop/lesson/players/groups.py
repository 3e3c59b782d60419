"""A class's groups, and the table that a lesson gives each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from math import ceil
from random import Random

from workshop.ids import PlayerId, StudentId, TableNumber
from workshop.lesson.players import tables
from workshop.lesson.room import Room
from workshop.model.classes import SchoolClass, Student
from workshop.model.lesson import Player, Table

FEWEST = 3  # in a shuffled group, since no game takes fewer
_NUMERALS = "一二三四五六七八九"


def ordinal(group: str) -> int | None:
    """Reads the number in 3, Group 3, 第3組 or 第三組."""
    if digits := re.fullmatch(r"\D*(\d{1,3})\D*", group):
        return int(digits[1])
    if found := re.fullmatch(f"第?(?:([{_NUMERALS}]?)(十))?([{_NUMERALS}]?)[組桌隊]?", group):
        tens, ones = (_NUMERALS.index(each) + 1 if each else 0 for each in (found[1], found[3]))
        return (10 * (tens or 1) if found[2] else 0) + ones or None
    return None


def of(school_class: SchoolClass) -> dict[str, list[Student]]:
    """Returns a class's groups, in the order in which a teacher would call them."""
    groups = defaultdict(list)
    for student in school_class.students:
        if student.group is not None:
            groups[student.group].append(student)
    return {name: groups[name] for name in sorted(groups, key=lambda name: (ordinal(name) or 1000, name))}


def _dealt(ids: Sequence[StudentId], count: int) -> list[list[StudentId]]:
    return [list(ids[start::count]) for start in range(count)]


def shuffled(ids: Iterable[StudentId], size: int, random: Random) -> list[list[StudentId]]:
    """Draws random groups that differ by one at most.

    They pass `size` only to leave none too small to play.
    """
    order = sorted(ids)
    random.shuffle(order)
    count = min(ceil(len(order) / size), max(1, len(order) // FEWEST), tables.MOST_TABLES)
    return _dealt(order, count)


def _last_crews(room: Room, school_class: SchoolClass) -> list[list[StudentId]]:
    """Returns a class's last crews, which serve as its groups if it has none, so that each can fly on."""
    free, found = {student.id for student in school_class.students}, []
    for each in school_class.crews:
        crew = room.store.crew(each.crew)
        members = [id for id in each.members if id in free]
        if crew and crew.game == room.lesson.settings.game and 2 * len(members) > len(each.members):
            found.append(members)
            free -= set(members)
    return found


def _kept_groups(room: Room, school_class: SchoolClass) -> dict[TableNumber, list[StudentId]]:
    """Returns the class's usual groups by table. Group 3 gets table 3, where all groups have numbers."""
    groups = of(school_class)
    members = [[student.id for student in group] for group in groups.values()]
    numbers = [TableNumber(n) for name in groups if (n := ordinal(name)) and n <= tables.MOST_TABLES]
    if groups and len(set(numbers)) == len(groups):
        return dict(zip(numbers, members, strict=True))
    return dict(
        zip(
            tables.numbers(), (members or _last_crews(room, school_class))[: tables.MOST_TABLES], strict=False
        )
    )


def _students_by_table(room: Room, school_class: SchoolClass) -> dict[TableNumber, list[StudentId]]:
    settings, random = room.lesson.settings, Random(room.lesson.seed)
    everyone = [student.id for student in school_class.students]
    if settings.groups == "shuffled":
        return dict(zip(tables.numbers(), shuffled(everyone, settings.table_size, random), strict=False))
    by_table = _kept_groups(room, school_class) if settings.groups == "fixed" else {}
    if not by_table:
        return {}
    most = room.rules(settings.game, settings.mode).seats[-1]
    loose = set(everyone).difference(*by_table.values())
    more = []
    for number, members in by_table.items():
        by_table[number], *rest = _dealt(members, ceil(len(members) / most))
        more += rest
    while 0 < len(loose) < FEWEST and len(smallest := min(by_table.values(), key=len)) < most:
        smallest.append(loose.pop())
    more += shuffled(loose, settings.table_size, random)
    spare = (number for number in islice(tables.numbers(), tables.MOST_TABLES) if number not in by_table)
    return by_table | dict(zip(spare, more, strict=False))


def arrange(room: Room) -> None:
    """Gives each student a table, until play begins. Only those whose table changes are moved."""
    lesson, school_class = room.lesson, room.school_class()
    if lesson.clock.reached("play"):
        return
    by_table = _students_by_table(room, school_class) if school_class else {}
    before, after = lesson.group_tables, {id: number for number, ids in by_table.items() for id in ids}
    if after == before:
        return
    with room.changing():
        lesson.group_tables = after
        for number in by_table:
            tables.numbered(room, number)
        changed = {id for id, number in after.items() if number != before.get(id)}
        send_to_theirs(room, [player for player in lesson.players.values() if player.student in changed])
        for table in list(lesson.tables.values()):
            unused = by_table and table.number not in by_table and table.crew is None
            if unused and not (table.lineups or room.members(table)):
                tables.remove(room, table)


def send_to_theirs(room: Room, players: list[Player]) -> None:
    """Moves students to their groups' tables. A device follows its first player, and a game holds its own."""

    def is_free(player: Player) -> bool:
        return player.seat is None or not room.live(room.table_of(player))

    parties = [tables.party(room, player) for player in players if player.status == "here"]
    moving = [
        (party, party[0].notices.moved_from or party[0].table)
        for party in parties
        if party[0].id == min(each.id for each in party) and all(map(is_free, party))
        if room.lesson.group_table(party[0]) not in (None, party[0].table)
    ]
    with room.changing():
        for party, _ in moving:  # all get up first, or two full tables could not swap
            for player in party:
                tables.move(room, player, None)
        for party, came_from in moving:
            if not seat(room, party):
                tables.find_place(room, party)
            for player in party:
                player.notices.moved_from = came_from if player.device and came_from != player.table else None


def seat(room: Room, party: list[Player]) -> bool:
    """Seats a party with its first student's group, unless that is full or play has begun without it."""
    number = room.lesson.group_table(party[0])
    if number is None:
        return False
    table = room.lesson.tables.get(number)
    if room.lesson.clock.reached("play") and not (table and (room.members(table) or room.live(table))):
        return False
    if table and tables.places(room, table) < len(party):
        return False
    for player in party:
        tables.move(room, player, tables.numbered(room, number))
    return True


def by_player(room: Room) -> dict[PlayerId, object]:
    """Returns the group of each seated student who has one. A group that needs two tables is still one."""
    lesson, school_class = room.lesson, room.school_class()
    groups: dict[StudentId, object] = dict(lesson.group_tables)
    if school_class and lesson.settings.groups == "fixed":
        groups |= {each.id: each.group for each in school_class.students if each.group is not None}
    return {p.id: groups[p.student] for p in lesson.players.values() if p.table and p.student in groups}


def at(room: Room, table: Table) -> set[StudentId]:
    """Returns a table's students: its group with its absent members, or else those who sit there."""
    seated = {player.student for player in room.members(table) if player.student is not None}
    assigned = {id for id, number in room.lesson.group_tables.items() if number == table.number}
    return assigned if not seated or 2 * len(seated & assigned) > len(seated) else seated
