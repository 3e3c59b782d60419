"""Crews, whose progress through a campaign is saved from lesson to lesson."""

from msgspec.structs import replace

from workshop.ids import CrewId
from workshop.language import WORDS
from workshop.lesson.playing import class_crews
from workshop.lesson.room import Room
from workshop.model import typed
from workshop.model.lesson import Crew, Lineup, Table
from workshop.rules.refusal import Refused


def saved(room: Room, id: CrewId) -> Crew:
    """Returns a saved crew. A rehearsal is refused one, since its bots must not fly a class's missions."""
    if not room.lesson.rehearsal and (crew := room.store.crew(id)):
        return crew
    raise Refused("crews.no_such_crew")


def create(room: Room, table: Table) -> Crew:
    """Gives the table a new crew, under a name that no saved crew has."""
    names = WORDS[room.lesson.settings.language]("crews.names").split(",")
    rehearsed = room.lesson.rehearsal.crews.values() if room.lesson.rehearsal else ()
    taken = {crew.name for crew in (*room.store.crews(), *rehearsed)}
    laps = range(len(taken) + 1)
    name = next(
        n for lap in laps for base in names if (n := f"{base} {lap + 1}" if lap else base) not in taken
    )
    with room.changing() as lesson:
        if lesson.rehearsal:
            crew = Crew(CrewId(-lesson.new_id()), table.game, name, 1)  # no saved crew's id is negative
            lesson.rehearsal.crews[crew.id] = crew
        else:
            crew = room.store.add_crew(table.game, name)
        _take(room, table, crew)
    return crew


def _take(room: Room, table: Table, crew: Crew) -> None:
    with room.changing():
        table.crew = crew.id
        class_crews.note_members(room, table)


def expected(room: Room, table: Table) -> Crew | None:
    """Returns the table's crew, or else the one that its students flew with before."""
    return room.crew(table) or class_crews.expected(room, table)


def _save(room: Room, crew: Crew) -> None:
    if (rehearsal := room.lesson.rehearsal) and crew.id in rehearsal.crews:
        rehearsal.crews[crew.id] = crew
    else:
        room.store.save_crew(crew)


def get_or_create(room: Room, table: Table) -> Crew:
    if not room.rules_at(table).levels:
        raise Refused("crews.no_such_crew")
    if (crew := expected(room, table)) is None:
        return create(room, table)
    if crew.id != table.crew:
        _take(room, table, crew)
    return crew


def give(room: Room, table: Table, crew: Crew | None) -> None:
    if crew and crew.id == table.crew:
        return
    if room.live(table) or table.dealing:
        raise Refused("tables.playing", n=table.number)
    if not room.rules_at(table).levels or (crew and crew.game != table.game):
        raise Refused("crews.no_such_crew")
    flown = any(lineup.level and not lineup.abandoned for lineup in table.lineups)
    if flown and room.lesson.settings.school_class is None:
        raise Refused("crews.already_flown", n=table.number)
    if crew is None:
        create(room, table)
        return
    for other in room.lesson.tables.values():
        if other.crew == crew.id:
            raise Refused("crews.at_another_table", crew=crew.name, n=other.number)
    _take(room, table, crew)


def rename(room: Room, crew: Crew, name: str) -> None:
    name = typed.line(name)
    with room.changing() as lesson:
        _save(room, replace(crew, name=name))
        for table in lesson.tables.values():
            for lineup in table.lineups:
                if table.crew == crew.id and lineup.crew == crew.name:
                    lineup.crew = name


def unlock(room: Room, crew: Crew, level: int) -> None:
    """Unlocks a crew's missions up to this level. It never lowers progress: `reset` does that."""
    levels = room.rules(crew.game).levels
    if not 1 <= level <= levels:
        raise Refused("crews.no_such_level", n=levels)
    with room.changing():
        _save(room, replace(crew, unlocked=max(crew.unlocked, level)))


def win(room: Room, crew: Crew, level: int) -> None:
    unlock(
        room,
        replace(crew, won=tuple(sorted({*crew.won, level}))),
        min(level + 1, room.rules(crew.game).levels),
    )


def undo_win(room: Room, crew: Crew, lineup: Lineup) -> None:
    """Puts back the progress from before a game, unless the facilitator has unlocked more since."""
    by_this_win = crew.unlocked == lineup.level + 1 > lineup.unlocked > 0
    won = tuple(level for level in crew.won if level != lineup.level or lineup.won_before)
    with room.changing():
        _save(room, replace(crew, unlocked=lineup.unlocked if by_this_win else crew.unlocked, won=won))


def reset(room: Room, crew: Crew) -> None:
    with room.changing():
        _save(room, replace(crew, unlocked=1, won=()))


def offered_level(room: Room, table: Table) -> int:
    """Returns the next mission after a success, or the same after a failure.

    0 for a game with no campaign.
    """
    levels = room.rules_at(table).levels
    crew = expected(room, table) if levels else None
    level = crew.unlocked if crew else 1
    match = room.latest(table)
    if crew and match and table.lineups[-1].crew == crew.name:
        level = min(level, table.lineups[-1].level + bool(match.result.winners))
    return min(level, levels)
