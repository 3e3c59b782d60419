"""Who made each step of a game. It need not be whoever holds the seat's score in the end."""

from bisect import bisect_right

from workshop.lesson.match import Match, Step
from workshop.lesson.model import Lineup, Spell, Table
from workshop.lesson.room import Room


def note(room: Room, table: Table, match: Match) -> None:
    """Before the match's newest step is saved. It writes only when the people have changed."""
    in_person = [player for player in room.members(table) if not player.automatic]
    people = tuple(tuple(p.id for p in in_person if p.seat == seat) for seat in range(match.seats))
    spells, step = table.lineups[-1].spells, match.steps[-1]
    if not spells or spells[-1].people != people:
        with room.changing(table):
            spells.append(Spell((step.at, step.number), people))


def people_at(lineup: Lineup, step: Step, seat: int | None) -> list[int]:
    """Those who were playing a seat in person, or with None, any seat."""
    index = bisect_right(lineup.spells, (step.at, step.number), key=lambda spell: spell.since)
    people = lineup.spells[index - 1].people if index else ()
    return [id for number, ids in enumerate(people) if seat in (None, number) for id in ids]
