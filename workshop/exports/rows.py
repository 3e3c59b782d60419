"""A row for each player in each game, and results.csv. docs/reference/exports.md gives the columns."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from workshop.exports.snapshot import Snapshot, record_name
from workshop.ids import TableNumber
from workshop.model.history import ERASED
from workshop.results import Entrant, GameResults

Outcome = Literal["won", "lost", "abandoned", "unfinished"]
_FORMULA_STARTS = ("=", "+", "-", "@")


class ResultRow(NamedTuple):
    table: TableNumber
    game: str
    mode: str
    player: str
    score: int
    outcome: Outcome
    game_number: int
    seat: int
    bot: int
    crew: str | None
    mission: int | None
    cause: str | None
    record: str | None
    school_class: str | None
    date: str
    number: int | None
    place: int | None


COLUMNS = tuple("class" if field == "school_class" else field for field in ResultRow._fields)


def rows(snapshot: Snapshot) -> Iterator[ResultRow]:
    results = snapshot.results
    for table in results.tables:
        for game in table.games:
            record = record_name(results.code, table.number, game.game, game.number)
            for entrant in _everyone(game):
                outcome = _outcome(game, entrant.seat)
                yield ResultRow(
                    table=table.number,
                    game=game.game,
                    mode=game.mode,
                    player=entrant.name,
                    score=game.result.scores[entrant.seat],
                    outcome=outcome,
                    game_number=game.number,
                    seat=entrant.seat,
                    bot=int(game.has_bot(entrant.seat)),
                    crew=table.crew,
                    mission=game.level or None,
                    cause=game.result.cause if outcome == "lost" else None,
                    record=record if record in snapshot.records else None,
                    school_class=snapshot.school_class,
                    date=results.day,
                    number=snapshot.numbers.get(entrant.player),
                    place=table.place if table.together else None,
                )


def _everyone(game: GameResults) -> list[Entrant]:
    """Returns a game's players by seat. A removed player's seat keeps the name that the screens give it."""
    taken = {entrant.seat for entrant in game.entrants}
    nameless = [
        Entrant(ERASED, name, seat, False) for seat, name in enumerate(game.names) if seat not in taken
    ]
    return sorted([*game.entrants, *nameless], key=lambda entrant: entrant.seat)


def _outcome(game: GameResults, seat: int) -> Outcome:
    if not game.result.over:
        return "unfinished"
    if game.result.cause == "abandoned":
        return "abandoned"
    return "won" if seat in game.result.winners else "lost"


def results_csv(snapshot: Snapshot) -> bytes:
    return as_csv([COLUMNS, *rows(snapshot)])


def as_csv(lines: Iterable[Iterable[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, line) for line in lines)
    return file.getvalue().encode("utf-8-sig")  # without the BOM, Excel misreads Chinese


def _as_text(value: object) -> object:
    """Prefixes an apostrophe to text that a spreadsheet would run as a formula, full-width signs included."""
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
