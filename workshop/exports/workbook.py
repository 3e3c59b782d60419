"""Writes results.xlsx. Only a worker or a command imports this, since openpyxl is large."""

from collections.abc import Iterator, Sequence

from openpyxl import Workbook

from workshop.exports.rows import COLUMNS, ResultRow, rows
from workshop.exports.snapshot import Snapshot
from workshop.exports.spreadsheet import Value, fill, saved
from workshop.language import Words
from workshop.results import LessonResults

_TABLE_COLUMNS = ("table", "game", "players", "games", "winners", "crew", "place", "missions_won")


def write(snapshot: Snapshot, words: Words) -> bytes:
    workbook = Workbook()
    workbook.properties.creator = words("common.product")
    players = workbook.worksheets[0]
    players.title = words("exports.sheet.players")
    fill(players, [_headings(COLUMNS, words), *(_worded(row, words) for row in rows(snapshot))])
    tables = workbook.create_sheet(words("exports.sheet.tables"))
    fill(tables, [_headings(_TABLE_COLUMNS, words), *_tables(snapshot.results, words)])
    return saved(workbook)


def _headings(columns: Sequence[str], words: Words) -> list[Value]:
    return [words(f"exports.column.{column}") for column in columns]


def _worded(row: ResultRow, words: Words) -> list[Value]:
    worded: dict[str, Value] = {
        "game": words(f"{row.game}.name"),
        "mode": words(f"console.mode.{row.mode}"),
        "outcome": words(f"results.outcome.{row.outcome}"),
        "seat": row.seat + 1,
        "bot": words("exports.yes") if row.bot else None,
        "cause": row.cause and words(f"{row.game}.cause.{row.cause}"),
    }
    return [worded.get(column, value) for column, value in row._asdict().items()]


def _tables(results: LessonResults, words: Words) -> Iterator[list[Value]]:
    for table in results.tables:
        winners = {entrant.player: entrant.name for game in table.games for entrant in game.winners}
        standing: list[Value] = [words.join(winners.values()) or None]
        if table.together:
            standing = [None, table.crew, table.place, len(table.levels_won) if table.crew else None]
        yield [
            table.number,
            words(f"{table.game}.name"),
            words.join(each.name for each in table.members),
            len(table.games),
            *standing,
        ]
