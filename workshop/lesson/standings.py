"""The room's results so far."""

from collections import defaultdict

from msgspec.structs import replace

from workshop.lesson import names
from workshop.lesson.model import Lineup, Table
from workshop.lesson.room import Room
from workshop.results import Entrant, GameResults, LessonResults, TableResults
from workshop.rules.game import Result


def places(room: Room) -> dict[tuple[int, str], int]:
    """By table and game, from 1. Tables that tie share a place."""
    played: dict[tuple[int, str], list[tuple[int, Result]]] = defaultdict(list)
    for table in room.lesson.tables.values():
        for lineup, result in zip(table.lineups, room.results(table), strict=True):
            games = played[table.number, room.matches[lineup.match].game]
            # A crew that the bell cut short must not rank below one that did not try.
            if not lineup.abandoned:
                games.append((lineup.level, result))
    ranks = {key: room.rules(key[1]).rank(games) for key, games in played.items()}
    return {
        key: 1 + sum(other[1] == key[1] and ranks[other] > rank for other in ranks)
        for key, rank in ranks.items()
    }


def game_results(room: Room, lineup: Lineup, result: Result) -> GameResults:
    """Where nobody scored, nobody is champion, however the rules break the tie."""
    lesson, match = room.lesson, room.matches[lineup.match]
    entrants = tuple(
        Entrant(player.id, player.name, seat, player.automatic)
        for seat in range(len(lineup.holders))
        for player in names.credited(lesson, lineup, seat)
    )
    result = result if any(result.scores) else replace(result, winners=())
    seats = names.of_seats(lesson, lineup)
    talk = len(lineup.posts), sum(len(post.helpers) for post in lineup.posts)
    return GameResults(match.game, match.mode, lineup.level, entrants, seats, result, match.moments, *talk)


def table_games(room: Room, table: Table) -> list[GameResults]:
    return [
        game_results(room, lineup, result)
        for lineup, result in zip(table.lineups, room.results(table), strict=True)
    ]


def table_results(room: Room, table: Table, places: dict[tuple[int, str], int]) -> list[TableResults]:
    """One for each kind of game that the table played."""
    games = table_games(room, table)
    crews = {game.game: lineup.crew for game, lineup in zip(games, table.lineups, strict=True)}
    return [
        TableResults(
            table.number,
            name,
            crew,
            places.get((table.number, name), 0),
            tuple(_placed(g, places.get((table.number, name), 0)) for g in games if g.game == name),
        )
        for name, crew in crews.items()
    ]


def _placed(game: GameResults, place: int) -> GameResults:
    """A team wins by doing best of the tables."""
    beaten = game.result.team and place != 1
    return replace(game, result=replace(game.result, winners=())) if beaten else game


def all_tables(room: Room) -> tuple[TableResults, ...]:
    ranked = places(room)
    return tuple(
        results for table in room.lesson.tables.values() for results in table_results(room, table, ranked)
    )


def lesson_results(room: Room) -> LessonResults:
    lesson, settings = room.lesson, room.lesson.settings
    return LessonResults(
        lesson.code,
        settings.name,
        settings.language,
        lesson.created,
        lesson.clock.played,
        dict(room.packs),
        all_tables(room),
        lesson.played_on,
        dict(lesson.spellings),
    )


def in_full(room: Room, results: TableResults) -> TableResults:
    """With students' full names, which are not for shared screens."""
    lesson = room.lesson
    lineups = [
        each
        for each in lesson.tables[results.number].lineups
        if room.matches[each.match].game == results.game
    ]
    games = tuple(
        replace(
            game,
            entrants=tuple(replace(e, name=names.full(lesson.players[e.player])) for e in game.entrants),
            names=names.of_seats(lesson, lineup, in_full=True),
        )
        for game, lineup in zip(results.games, lineups, strict=True)
    )
    return replace(results, games=games)


def full_results(room: Room) -> LessonResults:
    """For exports and certificates."""
    results = lesson_results(room)
    return replace(results, tables=tuple(in_full(room, table) for table in results.tables))
