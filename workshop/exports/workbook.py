"""results.xlsx. Only a worker or a command imports this, since openpyxl is large."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import east_asian_width

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from workshop.exports.rows import Row, rows
from workshop.exports.snapshot import Snapshot
from workshop.language import Words
from workshop.results import LessonResults

Value = str | int | None

_TABLE_COLUMNS = ("table", "game", "players", "games", "winners", "crew", "place", "missions_won")
# What XML cannot hold, and the underscore of what Excel would read as a character's number.
_UNSTORABLE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDEST = 50


def write(snapshot: Snapshot, words: Words) -> bytes:
    workbook = Workbook()
    workbook.properties.creator = words("common.product")
    players = workbook.worksheets[0]
    players.title = words("exports.sheet.players")
    _fill(players, Row._fields, (_worded(row, words) for row in rows(snapshot)), words)
    tables = workbook.create_sheet(words("exports.sheet.tables"))
    _fill(tables, _TABLE_COLUMNS, _tables(snapshot.results, words), words)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _worded(row: Row, words: Words) -> list[Value]:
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
        names = {entrant.player: entrant.name for game in table.games for entrant in game.entrants}
        winners = {entrant.player: entrant.name for game in table.games for entrant in game.winners}
        standing: list[Value] = (
            [None, table.crew, table.place, len(table.levels_won)]
            if table.crew
            else [words.join(winners.values()) or None]
        )
        yield [
            table.number,
            words(f"{table.game}.name"),
            words.join(names.values()),
            len(table.games),
            *standing,
        ]


def _fill(sheet: Worksheet, columns: Sequence[str], lines: Iterable[Sequence[Value]], words: Words) -> None:
    sheet.append([words(f"exports.column.{column}") for column in columns])
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="2E3470")
    for line in lines:
        sheet.append([_escaped(value) if isinstance(value, str) else value for value in line])
    for place, cells in enumerate(sheet.columns, 1):
        for cell in cells:
            if isinstance(cell.value, str):
                # Or `=1+1` would be stored as a formula, or become one when its cell is edited.
                cell.data_type, cell.number_format = "s", "@"
        widest = max(_width(str(cell.value or "")) for cell in cells)
        sheet.column_dimensions[get_column_letter(place)].width = min(widest + 4, _WIDEST)
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions


def _escaped(text: str) -> str:
    return _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
