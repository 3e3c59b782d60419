"""Writing a pack as a workbook that explains itself."""

import io
from collections.abc import Sequence
from math import ceil
from typing import Any
from unicodedata import east_asian_width

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from workshop.box.columns import Column, SheetFormat
from workshop.box.workbook import Reference, Values, WorkbookFormat
from workshop.language import WORDS, Words
from workshop.packs.checks import MAX_CARDS

NIGHT, SUN, SUN_TINT, LINE = "1B1F4B", "FFC83D", "FFF1C7", "D8D4C8"  # as in theme.css
TEXT = "@"  # the format in which `1 2`, `4/9` and `=1+1` stay as they are typed
WRAPPED = Alignment(vertical="center", horizontal="left", wrap_text=True)
CENTRED = Alignment(vertical="center", horizontal="center", wrap_text=True)
RULED = Border(bottom=Side("thin", color=LINE))
LINE_HEIGHT = 16
STEPS = ("pack.guide.edit", "pack.guide.languages", "pack.guide.sheets", "pack.guide.save", "pack.guide.use")


def write(game: str, form: WorkbookFormat[Any], pack: object, words: Words) -> bytes:
    workbook = Workbook()
    workbook.properties.creator = words("common.product")
    _guide(workbook.worksheets[0], game, form, words)
    lists = _Lists(workbook.create_sheet(words("pack.guide.lists")), pack, words)
    cards = form.write(pack, words)
    for layout in form.layouts:
        _cards(workbook.create_sheet(words(layout.title), -1), layout, cards[layout.part], lists, words)
    if form.reference:
        reference = form.reference(words)
        _reference(workbook.create_sheet(reference.title, -1), reference)
    for sheet in workbook.worksheets:
        sheet.page_setup.orientation = "landscape"
        sheet.page_setup.fitToHeight = 0
        sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _set_widths(sheet: Worksheet, widths: Sequence[int]) -> None:
    for place, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(place)].width = width


def _put(sheet: Worksheet, row: int, values: Sequence[str | int | None]) -> list[Any]:
    """Fills a row, tall enough for its wrapped text: not every program works that out on opening."""
    cells = [sheet.cell(row, place, value) for place, value in enumerate(values, 1)]
    lines = 1
    for cell in cells:
        cell.alignment, cell.border = WRAPPED, RULED
        if isinstance(cell.value, str):
            cell.data_type = "s"  # or openpyxl would store `=1+1` as a formula and `#N/A` as an error
            length = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in cell.value)
            lines = max(lines, ceil(1.1 * length / sheet.column_dimensions[cell.column_letter].width))
    sheet.row_dimensions[row].height = LINE_HEIGHT * lines + 6
    return cells


def _paint(cells: Sequence[Any], fill: str, ink: str, size: int = 11) -> None:
    for cell in cells:
        cell.fill = PatternFill("solid", fgColor=fill)
        cell.font = Font(name="Calibri", size=size, bold=True, color=ink)


def _guide(sheet: Worksheet, game: str, form: WorkbookFormat[Any], words: Words) -> None:
    sheet.title = words("pack.guide.sheet")
    sheet.sheet_view.showGridLines = False
    _set_widths(sheet, (24, 110))
    _paint(_put(sheet, 1, [None, words("pack.guide.title", game=words(f"{game}.name"))]), NIGHT, SUN, 16)
    sheet.row_dimensions[1].height = 36
    _put(sheet, 2, [words("pack.guide.game"), f"{WORDS[words.language](f'{game}.name')} ({game})"])
    for n, step in enumerate(STEPS, 1):
        _put(sheet, n + 2, [words("pack.guide.step", n=n), words(step, game=game)])
    for layout in form.layouts:
        _paint(_put(sheet, sheet.max_row + 2, [words(layout.title), words(layout.help)]), SUN_TINT, NIGHT)
        for column in layout.columns:
            if column.help:
                _put(sheet, sheet.max_row + 1, [words(column.title), words(column.help)])
            if column.choices and column.explained:
                for id, name in column.choices.names.items():
                    explained = f"{words.of(name)} · {words(column.explained.format(id))}"
                    _put(sheet, sheet.max_row + 1, [None, explained])
    _put(sheet, sheet.max_row + 2, [words("pack.guide.credit"), " ".join(map(words, form.credit))])


class _Lists:
    """The drop-downs' choices, on a hidden sheet: a list inside a rule may hold only 255 characters."""

    def __init__(self, sheet: Worksheet, pack: object, words: Words) -> None:
        self.sheet, self.pack, self.words, self.used = sheet, pack, words, 0
        sheet.sheet_state = "hidden"

    def rule(self, column: Column) -> DataValidation:
        if column.numbers:
            least, most = column.numbers[0], column.numbers[-1]
            error = self.words("pack.cell.range", least=least, most=most)
            return DataValidation(type="whole", formula1=str(least), formula2=str(most), error=error)
        if (choices := column.choices_in(self.pack)) is None:
            return DataValidation()
        first = self.used + 1
        for name in choices.names.values():
            self.used += 1
            self.sheet.cell(self.used, 1, self.words.of(name)).data_type = "s"
        source = f"{quote_sheetname(self.sheet.title)}!$A${first}:$A${self.used}"
        # Only a warning, since the other language's word is right too.
        error = self.words("pack.guide.choose")
        return DataValidation(type="list", formula1=source, error=error, errorStyle="warning")


def _cards(
    sheet: Worksheet, layout: SheetFormat, cards: Sequence[Values], lists: _Lists, words: Words
) -> None:
    columns = [column for column in layout.columns if column.help]
    sheet.sheet_properties.tabColor = SUN
    sheet.freeze_panes = "C2"
    _set_widths(sheet, [column.width for column in columns])
    header = _put(sheet, 1, [words(column.title) for column in columns])
    _paint(header, NIGHT, "FFFFFF")
    rows = [
        _put(sheet, row, [None if card.get(c.name) == "" else card.get(c.name) for c in columns])
        for row, card in enumerate(cards, 2)
    ]
    for column, cells in zip(columns, zip(header, *rows, strict=True), strict=True):
        letter = cells[0].column_letter
        # The whole column is styled too, for the rows that the teacher adds.
        for styled in (sheet.column_dimensions[letter], *cells):
            styled.number_format = "General" if column.numbers else TEXT
            styled.alignment = CENTRED if column.numbers else WRAPPED
        rule = lists.rule(column)
        rule.prompt = words(column.help or "")[:255]  # Excel calls a file with a longer one damaged
        rule.allow_blank = rule.showInputMessage = rule.showErrorMessage = True
        rule.add(f"{letter}2:{letter}{MAX_CARDS + 1}")
        sheet.add_data_validation(rule)


def _reference(sheet: Worksheet, reference: Reference) -> None:
    sheet.freeze_panes = "A2"
    _set_widths(sheet, reference.widths)
    rows = [_put(sheet, row, values) for row, values in enumerate(reference.rows, 1)]
    _paint(rows[0], NIGHT, "FFFFFF")
