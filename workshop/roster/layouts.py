"""The two ways to lay out a class list: under headings, or as bare numbers and names."""

import re
from collections.abc import Callable

from workshop.lesson.classes import HIGHEST_NUMBER, MOST_STUDENTS
from workshop.lesson.typed import whole_number
from workshop.packs.faults import Cell, Fault
from workshop.packs.grids import HEADER_WITHIN, MAX_COLUMNS, Grid, Spoilt, letters
from workshop.roster import cells, headings
from workshop.roster.headings import Block
from workshop.roster.sheet import Filled, Sheet
from workshop.rules.refusal import Refused


def read(grid: Grid) -> Sheet:
    sheet = Sheet(grid)
    rows = {number: row for number in grid.rows if (row := sheet.filled(number))}
    sheet.has_headings = any(map(_is_heading, rows.values()))
    for number in () if sheet.has_headings else list(rows)[:HEADER_WITHIN]:
        texts = _heading_cells(rows[number])
        kinds = [kind for text in texts if (kind := headings.kind_of(text))]
        numbers_alone = len(rows[number]) > 1 and any(kind == "number" for kind, _ in kinds)
        if (("name", 0) in kinds or numbers_alone) and not any(map(_is_number, texts)):
            sheet.faults.append(
                sheet.at(number, "roster.no_name_column" if numbers_alone else "roster.no_number_column")
            )
            return sheet
    take: Callable[[int, Filled], None] = (_Headed if sheet.has_headings else _Bare)(sheet).take
    for number, row in rows.items():
        try:
            take(number, row)
        except Refused as refused:
            sheet.faults.append(Fault(refused.reason, refused.details, cell=Cell(grid.name, number)))
            if refused.reason == "roster.unclear_columns":
                break
    if grid.too_wide:
        last = letters(MAX_COLUMNS - 1)
        sheet.notes.append(Fault("pack.note.too_wide", {"last": last}, cell=Cell(grid.name)))
    return sheet


def _is_number(text: str) -> bool:
    return whole_number(text) is not None


def _heading_cells(row: Filled) -> list[str]:
    if len(row) == 1:
        return re.split(r"[\s、]+", next(iter(row.values())))[:MAX_COLUMNS]
    return [row.get(place, "") for place in range(max(row) + 1)]


def _is_heading(row: Filled) -> bool:
    try:
        return bool(headings.blocks(_heading_cells(row)))
    except Refused:
        return True


def _unclear(line: str) -> Refused:
    return Refused("roster.unclear_line", line=line[:60])


class _Headed:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.blocks: list[Block] = []
        self.typed_columns = 0  # how many headings there are, where spaces part them
        self.classes: dict[Block, str] = {}  # the latest, since a list may give it only once

    def take(self, number: int, row: Filled) -> None:
        if blocks := headings.blocks(found := _heading_cells(row)):
            self.blocks, self.typed_columns = blocks, len(found) if len(row) == 1 else 0
        elif not self.blocks:
            self._above(number, row)
        elif len(row) == 1:
            self._one_cell(number, row)
        else:
            self._cells(number, row)

    def _above(self, number: int, row: Filled) -> None:
        first, *rest = texts = list(row.values())
        if self.sheet.take_title(row) or any(map(cells.is_title, texts)):
            return
        if _is_number(first) and rest and cells.may_be_name(rest[0]):
            self.sheet.faults.append(self.sheet.at(number, "roster.above_headings", " ".join(texts)))

    def _one_cell(self, number: int, row: Filled) -> None:
        [(place, line)] = row.items()
        words = cells.words(line)
        numbered = any(map(_is_number, words if self.typed_columns else words[:1]))
        if (value := whole_number(line)) is not None:
            # A class's name, such as 802, is no seat's number.
            if not (value > MOST_STUDENTS and self.sheet.take_title(row)):
                self._cells(number, row)
        elif cells.is_summary(line):
            self._summary(row)
        elif numbered and len(words) > 1 and not cells.is_title(line):
            self._cells(number, self._in_columns(line, words))
        elif not self.sheet.take_title(row):
            in_place = self.typed_columns or any(place in block.name for block in self.blocks)
            named = bool(in_place) or (cells.is_chinese(line) and len(line) <= 4)
            self.sheet.take_text(
                number, line, may_be_student=named and (number, place) not in self.sheet.grid.spans
            )

    def _summary(self, row: Filled) -> None:
        """The next class's title may begin with its teacher."""
        if any(re.search(r"班級|(?i:class\b)", text) for text in row.values()):
            self.sheet.take_title(row)

    def _in_columns(self, line: str, words: list[str]) -> Filled:
        """A line that was typed with spaces. An English name may have run on into the next column."""
        block = self.blocks[0]
        runs_on = len(words) < self.typed_columns and " " in words[-1] and not cells.is_chinese(words[-1])
        if not max(block.number, *block.name) < len(words) <= (self.typed_columns or 2) or runs_on:
            raise _unclear(line)
        return dict(enumerate(words))

    def _cells(self, number: int, row: Filled) -> None:
        numbered = [block for block in self.blocks if _is_number(row.get(block.number, ""))]
        named = any(cells.may_be_name(row.get(block.name[0], "")) for block in numbered)
        if not named and cells.is_summary(next(iter(row.values()))):
            self._summary(row)
        elif (
            numbered
            or any(block.school_class in row for block in self.blocks)
            or not self.sheet.take_title(row)
        ):
            for block in self.blocks:
                self._student(number, row, block)

    def _student(self, number: int, row: Filled, block: Block) -> None:
        def cell(place: int | None) -> str:
            return "" if place is None else row.get(place, "")

        sheet, written, name = self.sheet, cell(block.number), cells.whole_name(list(map(cell, block.name)))
        if cells.is_summary(written) or cells.is_summary(name):
            return
        for place in (block.number, *block.name, block.school_class, block.group):
            if isinstance(text := cell(place), Spoilt) or cells.is_error(text):
                reason = text.reason if isinstance(text, Spoilt) else "pack.cell.error"
                sheet.faults.append(sheet.at(number, reason, text, place))
                return
        if cell(block.school_class):
            year, given = cells.label(cell(block.year)), cells.label(cell(block.school_class))
            self.classes[block] = "" if cells.is_gap(given) else cells.with_year(year, given)
        if _is_number(written):
            group = sheet.group if block.group is None else cell(block.group)
            title = sheet.title_over(max(block.number, *block.name))
            sheet.take_student(number, written, name, group, self.classes.get(block, ""), title)
        elif not cells.is_gap(name):
            reason = "roster.bad_number" if written else "roster.no_number"
            sheet.faults.append(sheet.at(number, reason, written or name, most=HIGHEST_NUMBER))
        elif written:
            sheet.take_text(number, written, may_be_student=False)


class _Bare:
    """A row is numbers and names in turn. One student's may also have a class first and a group last."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def take(self, number: int, row: Filled) -> None:
        sheet, texts = self.sheet, list(row.values())
        if spoilt := [text for text in texts if isinstance(text, Spoilt)]:
            if len(texts) > 1 and sheet.students:
                sheet.faults.append(sheet.at(number, spoilt[0].reason, spoilt[0]))
            return
        line, in_cells = " ".join(texts), len(texts) > 1 and any(map(_is_number, texts))
        words = texts if in_cells else [word for text in texts for word in cells.words(text)]
        words = [word for word in words if not cells.is_sex(word)]
        kinds = "".join(map(_kind, words))
        if kinds.startswith("NNT") and cells.class_in(words[0]):
            kinds = "C" + kinds[1:]
        if cells.is_summary(line) or not words:
            return
        if re.fullmatch("(N[T-])+|(N[T-]){2,}N|C?N[T-]G?|TNG?", kinds):
            self._students(number, words, kinds)
        elif sheet.take_title({0: line}) or cells.is_title(line):
            return
        elif kinds == "N":
            sheet.take_student(number, words[0], "", "", "", "")
        elif "NT" in kinds or ("N" in kinds and sheet.students):
            raise _unclear(line)
        else:
            sheet.take_text(number, line, may_be_student=bool(sheet.students))

    def _students(self, number: int, words: list[str], kinds: str) -> None:
        sheet, school_class = self.sheet, ""
        group = words[-1] if kinds[-1] == "G" else sheet.group
        if kinds[0] == "C":
            school_class, *words = words
        elif kinds[0] == "T":
            words = [words[1], words[0]]
        for written, name in zip(words[::2], words[1::2], strict=False):
            sheet.take_student(
                number, written, cells.whole_name([name]), group, school_class, sheet.title_over(0)
            )


def _kind(word: str) -> str:
    """A Number, a Group, a Class, a gap, a Text that may be a name, or anything else."""
    if _is_number(word):
        return "N"
    if cells.is_group(word):
        return "G"
    if cells.class_in(word) == word:
        return "C"
    if cells.is_gap(word):
        return "-"
    is_title = cells.is_title(word) and len(word) > 3
    return "T" if "?" in word or (cells.may_be_name(word) and not is_title) else "x"
