"""results.xlsx and gradebook.xlsx. Only a worker or a command imports this, since openpyxl is large."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import east_asian_width

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from workshop.exports.rows import COLUMNS, Row, rows
from workshop.exports.snapshot import Snapshot
from workshop.features.gradebook import gradebook_rows
from workshop.features.gradebook.gradebook import Gradebook
from workshop.language import Words
from workshop.results import LessonResults

Value = str | int | None

_TABLE_COLUMNS = ("table", "game", "players", "games", "winners", "crew", "place", "missions_won")
# What XML cannot hold, and the underscore of what Excel would read as a character's number.
_UNSTORABLE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDEST, _WIDEST_WRAPPED = 50, 14


def write(snapshot: Snapshot, words: Words) -> bytes:
    workbook = Workbook()
    workbook.properties.creator = words("common.product")
    players = workbook.worksheets[0]
    players.title = words("exports.sheet.players")
    _fill(players, [_headings(COLUMNS, words), *(_worded(row, words) for row in rows(snapshot))])
    tables = workbook.create_sheet(words("exports.sheet.tables"))
    _fill(tables, [_headings(_TABLE_COLUMNS, words), *_tables(snapshot.results, words)])
    return _saved(workbook)


def write_gradebook(book: Gradebook, words: Words) -> bytes:
    workbook = Workbook()
    workbook.properties.creator = words("common.product")
    marks = workbook.worksheets[0]
    marks.title = words("gradebook.title")
    _fill(marks, gradebook_rows.by_student(book, words, "\n"), tall_heading=True)
    marks.freeze_panes = "D2"  # the class, the number and the name
    _fill(workbook.create_sheet(words("gradebook.answers")), gradebook_rows.by_answer(book, words))
    return _saved(workbook)


def _headings(columns: Sequence[str], words: Words) -> list[Value]:
    return [words(f"exports.column.{column}") for column in columns]


def _saved(workbook: Workbook) -> bytes:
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


def _fill(sheet: Worksheet, lines: Iterable[Sequence[Value]], tall_heading: bool = False) -> None:
    """The first line is the heading. A tall one wraps, and so does not widen its column."""
    for line in lines:
        sheet.append([_escaped(value) if isinstance(value, str) else value for value in line])
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="2E3470")
        cell.alignment = Alignment(wrap_text=tall_heading, vertical="top")
    for place, cells in enumerate(sheet.columns, 1):
        for cell in cells:
            if isinstance(cell.value, str):
                # Or `=1+1` would be stored as a formula, or become one when its cell is edited.
                cell.data_type, cell.number_format = "s", "@"
        heading, *widths = (_width(str(cell.value or "")) for cell in cells)
        widest = max([min(heading, _WIDEST_WRAPPED) if tall_heading else heading, *widths])
        sheet.column_dimensions[get_column_letter(place)].width = min(widest + 4, _WIDEST)
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions


def _escaped(text: str) -> str:
    return _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
