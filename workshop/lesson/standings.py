"""The room's results so far."""

from collections import defaultdict

from workshop.lesson.model import Lineup, Player, Table
from workshop.lesson.room import Room
from workshop.results import Entrant, GameResults, LessonResults, Moment, TableResults
from workshop.rules.game import Result


def credited(room: Room, lineup: Lineup, seat: int) -> list[Player]:
    """A seat's score belongs to its people, or to its bot if it never had any."""
    holders = [room.lesson.players[id] for id in lineup.holders[seat]]
    return [player for player in holders if not player.bot] or holders


def seat_name(players: list[Player]) -> str:
    return " + ".join(player.name for player in players)


def places(room: Room) -> dict[tuple[int, str], int]:
    """By table and game, from 1. Tables that tie share a place."""
    played: dict[tuple[int, str], list[tuple[int, Result]]] = defaultdict(list)
    for table in room.lesson.tables.values():
        for lineup, result in zip(table.lineups, room.results(table), strict=True):
            played[table.number, room.matches[lineup.match].game].append((lineup.level, result))
    ranks = {key: room.rules(key[1], "phones").rank(games) for key, games in played.items()}
    return {
        key: 1 + sum(other[1] == key[1] and ranks[other] > rank for other in ranks)
        for key, rank in ranks.items()
    }


def _game_results(room: Room, lineup: Lineup, result: Result) -> GameResults:
    match = room.matches[lineup.match]
    seats = [credited(room, lineup, seat) for seat in range(match.setup.seats)]
    entrants = tuple(
        Entrant(player.id, player.name, seat, player.automatic)
        for seat, players in enumerate(seats)
        for player in players
    )
    moments = tuple(Moment(step.at, step.result.scores, step.happened) for step in match.steps)
    return GameResults(
        match.game, match.mode, lineup.level, entrants, tuple(map(seat_name, seats)), result, moments
    )


def table_games(room: Room, table: Table) -> list[GameResults]:
    return [
        _game_results(room, lineup, result)
        for lineup, result in zip(table.lineups, room.results(table), strict=True)
    ]


def lesson_results(room: Room) -> LessonResults:
    lesson = room.lesson
    tables = []
    for (number, game), place in places(room).items():
        table = lesson.tables[number]
        games = tuple(results for results in table_games(room, table) if results.game == game)
        crew = [lineup.crew for lineup in table.lineups if room.matches[lineup.match].game == game][-1]
        tables.append(TableResults(number, game, crew, place, games))
    settings = lesson.settings
    return LessonResults(
        lesson.code,
        settings.name,
        settings.language,
        lesson.created,
        lesson.clock.played,
        dict(room.packs),
        tuple(tables),
    )
