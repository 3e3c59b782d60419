"""What the exports need of a lesson at one moment, as plain data that another process can take."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from workshop.box import Boxes
from workshop.ids import PlayerId
from workshop.lesson.outcomes.standings import full_results
from workshop.lesson.room import Room
from workshop.model.lesson import Lineup
from workshop.model.match import Match
from workshop.results import LessonResults
from workshop.rules.game import Deal
from workshop.rules.record import write_record


class Snapshot(Struct, frozen=True):
    boxes: Boxes
    results: LessonResults
    records: dict[str, bytes]  # by file name
    waiting: int  # games on phones whose records would still give hands away
    school_class: str | None = None
    numbers: dict[PlayerId, int] = {}  # on the class list


class _Played(Struct, frozen=True):
    name: str
    lineup: Lineup
    match: Match
    over: bool
    deal: tuple[str, int, int]  # the game, the level and the try: what tables that are dealt alike share


def record_name(code: str, table: int, game: str, number: int) -> str:
    """Returns a record's file name. `number` counts the table's games of this kind, from 1."""
    return f"{code}-table-{table:02}-{game}-{number:02}.json"


def snapshot(room: Room) -> Snapshot:
    played = list(_played(room))
    unfinished = [game for game in played if not game.over]
    seeds = {game.match.setup.seed for game in unfinished}
    deals = {game.deal for game in unfinished if _dealt_alike(room, game)}
    on_phones = [game for game in played if game.match.mode == "phones"]
    records = {
        game.name: _record(room, game.lineup)
        for game in on_phones
        if game.match.setup.seed not in seeds and game.deal not in deals
    }
    return Snapshot(room.boxes, full_results(room), records, len(on_phones) - len(records), *_class(room))


def _class(room: Room) -> tuple[str | None, dict[PlayerId, int]]:
    id = room.lesson.settings.school_class
    if id is None or (school_class := room.store.school_class(id)) is None:
        return None, {}
    numbers = {student.id: student.number for student in school_class.students}
    return school_class.name, {p: numbers[id] for p, id in room.history.students.items() if id in numbers}


def _played(room: Room) -> Iterator[_Played]:
    for table in room.lesson.tables.values():
        games: Counter[str] = Counter()
        tries: Counter[int] = Counter()
        for lineup, result in zip(table.lineups, room.results(table), strict=True):
            match = room.matches[lineup.match]
            games[match.game] += 1
            tries[lineup.level] += 1
            name = record_name(room.code, table.number, match.game, games[match.game])
            yield _Played(name, lineup, match, result.over, (match.game, lineup.level, tries[lineup.level]))


def _dealt_alike(room: Room, game: _Played) -> bool:
    """Whether the lesson's options give tables the same cards, even where their seeds differ."""
    match, (_, level, _) = game.match, game.deal
    one, other = (
        match.rules.set_up(Deal(match.setup.seats, "", shared_seed, level), room.options(match.game))
        for shared_seed in ("one", "other")
    )
    return one != other


def _record(room: Room, lineup: Lineup) -> bytes:
    match, pack = room.matches[lineup.match], room.pack_of(lineup)
    own_pack = None if pack == room.boxes[match.game].standard_pack() else pack
    return write_record(match.game, match.setup, match.moves, own_pack)
