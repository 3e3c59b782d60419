"""Reading questions from a sheet, a question to a row. A server leaves this to a worker."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workshop.features.questions import question_editor
from workshop.features.questions.question_editor import TypedQuestion
from workshop.ids import QuestionId
from workshop.language import WORDS, Words, in_both, translations
from workshop.model.questionnaire import LETTERS, MOST_CHOICES, MOST_QUESTIONS, Kind, Question
from workshop.packs.formats import read_grids
from workshop.packs.grids import MAX_MEGABYTES, Grid, Limits, Spoilt, letters
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

LIMITS = Limits(rows=500, sheets=20, unpacked_megabytes=MAX_MEGABYTES)
# What a heading may say, without its spaces, its marks and anything in brackets after it.
_HEADINGS = {
    "prompt": "questions?|questiontext|prompt|題目|問題|題幹|試題|題目內容|题目|问题",
    "right": "(right|correct)?answers?|right|correct|key|answerkey|正確答案|答案|正解|解答|正确答案",
    "note": "notes?|explanation|why|說明|備註|解析|詳解",
    "kind": "type|kind|questiontype|題型|類型",
    "number": "no|number|題號|編號|序號",
}
_CHOICE_HEADING = re.compile(r"(?:choice|option|answer|選項|选项|答案)([a-z1-9一二三四五六])|([a-f])")
_SCALE = ("scale", "ascale", "量表", "量尺")
_TRUE, _FALSE = ("o", "○", "◯", "true", "對", "是"), ("x", "×", "╳", "false", "錯", "否")
_CHOICES_IN_A_LINE = re.compile(r"^\(?[A-Ea-e][).、]\s*\S|\(A\).+\(B\)")
# The formats' own refusals speak of cards.
_REWORDED = {
    "pack.no_cards": "questions.sheet.no_header",
    "pack.too_large": "questions.sheet.too_large",
    "pack.too_large_unpacked": "questions.sheet.too_large",
    "pack.too_many_rows": "questions.sheet.too_long",
    "pack.too_many_sheets": "questions.sheet.too_long",
}

Role = str | int | None  # of a column: one of `_HEADINGS`, or a choice's place


class Sheet(NamedTuple):
    questions: list[Question]
    unused: list[str]  # the headings of filled columns that were not read

    def summary(self, words: Words) -> str:
        checks = sum(each.checks for each in self.questions)
        read = words("questions.sheet.read", n=len(self.questions), checks=checks)
        return f"{read}\n{words('questions.sheet.unused', columns=self.unused)}" if self.unused else read


def read(data: bytes | str) -> Sheet:
    """Reads questions from a file or pasted text.

    A file needs a row of headings. Without one, a pasted row is a question, its choices and a letter.
    """
    sheet = Sheet([], [])
    try:
        grids = [_pasted(data)] if isinstance(data, str) else read_grids(data, _count_headings, LIMITS)
    except Refused as refused:
        reason = _REWORDED.get(refused.reason)
        raise (Refused(reason, megabytes=MAX_MEGABYTES, n=MOST_QUESTIONS) if reason else refused) from None
    headed = [(grid, top) for grid in grids if not grid.hidden and (top := _header(grid))]
    if not headed and isinstance(data, bytes):
        raise Refused("questions.sheet.no_header")
    for grid, top in headed or [(grids[0], 0)]:
        sheet.questions.extend(_questions(grid, top, sheet.unused))
    if not sheet.questions:
        raise Refused("questions.sheet.empty")
    if len(sheet.questions) > MOST_QUESTIONS:
        raise Refused("questions.sheet.too_long", n=MOST_QUESTIONS)
    return sheet


def _pasted(text: str) -> Grid:
    """Splits pasted text at tabs, as a spreadsheet copies it, unless its headings show that it is CSV."""
    if "\t" not in text and _count_headings(re.split("[,;，]", text.strip().partition("\n")[0])) > 1:
        return read_grids(text, _count_headings, LIMITS)[0]
    try:
        rows = list(csv.reader(io.StringIO(text, newline=None), delimiter="\t", strict=True))
    except csv.Error:  # its quotation marks are then a question's own
        rows = [line.split("\t") for line in text.splitlines()]
    grid = Grid(limits=LIMITS)
    for number, row in enumerate(rows, 1):
        grid.add(number, row)
    return grid


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().strip(" \"'().、:")


def _role(heading: str) -> Role:
    """Returns what a heading's column holds. It ignores the limit that Kahoot's sheets add after a dash."""
    name = re.sub(r"[\W_]", "", re.sub(r"(?<=\w)\s*(\(..+| - .*)", "", _plain(heading)))
    if found := _CHOICE_HEADING.fullmatch(name):
        mark = found[1] or found[2]
        return max(each.find(mark) for each in ("abcdefghijklmnopqrstuvwxyz", "123456789", "一二三四五六"))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, name)), None)


def _count_headings(cells: Sequence[str]) -> int:
    roles = set(map(_role, cells)) - {None}
    return len(roles) if "prompt" in roles else 0


def _header(grid: Grid) -> int:
    """Returns the number of the row with most headings, or 0. A title above it may say "Questions"."""
    counts = {number: _count_headings(cells) for number, cells in grid.rows.items()}
    return max((number for number in counts if counts[number]), key=counts.__getitem__, default=0)


def _questions(grid: Grid, top: int, unused: list[str]) -> Iterator[Question]:
    header = [grid.typed(top, place) for place in range(len(grid.rows[top]))] if top else []
    roles = list(map(_role, header))
    for number, shown in grid.rows.items():
        if number <= top or (top and shown == grid.rows[top]):
            continue
        # Cells that are merged downwards share their text. Those merged across hold it once.
        cells = [cell if grid.source(number, at)[1] == at else "" for at, cell in enumerate(shown)]
        try:
            if any(isinstance(cell, Spoilt) for cell in cells) or (
                grid.code_page and "??" in " ".join(cells)
            ):
                raise Refused("questions.sheet.spoilt")
            fields = _by_heading(cells, header, roles, unused) if top else _by_place(cells)
            if fields.keys() - {"number", "kind"}:
                yield _question(fields)
        except Refused as refused:
            key = "questions.sheet.in_sheet" if grid.name else "questions.sheet.in_row"
            raise Refused(key, sheet=grid.name, row=number, cause=in_both(refused)) from refused


def _by_heading(cells: list[str], header: list[str], roles: list[Role], unused: list[str]) -> dict[Role, str]:
    fields: dict[Role, str] = {}
    for place, (cell, heading, role) in enumerate(zip(cells, header, roles, strict=True)):
        if not cell or (not heading and place < roles.index("prompt")):  # such as the questions' numbers
            continue
        if not heading:
            raise Refused("questions.sheet.no_heading", column=letters(place))
        if role in fields:
            raise Refused("questions.sheet.twice", column=heading)
        if role is not None:
            fields[role] = cell
        elif heading not in unused:
            unused.append(heading[:40])
    return fields


def _by_place(cells: list[str]) -> dict[Role, str]:
    filled = [cell for cell in cells if cell]
    prompt, *rest = filled[1:] if filled[1:] and _plain(filled[0]).isdecimal() else filled
    fields: dict[Role, str] = {"prompt": prompt}
    if rest:
        last, marks = _plain(rest[-1]), [_plain(each) for each in rest[:-1]]
        is_a_letter = last in list(LETTERS.lower()) and not all(len(mark) == 1 for mark in marks)
        if not marks or is_a_letter or last in marks:
            fields["right"] = rest.pop()
        elif len(last) == 1 and last in "12345abcde":  # one more choice, or which is right?
            raise Refused("questions.sheet.needs_headings", value=rest[-1])
    return fields | dict(enumerate(rest))


def _question(fields: dict[Role, str]) -> Question:
    prompt, answer, note = (fields.get(role, "") for role in ("prompt", "right", "note"))
    places = [role for role in fields if isinstance(role, int)]
    choices = [fields.get(place, "") for place in range(max(places, default=-1) + 1)]
    if len(choices) > MOST_CHOICES:
        raise Refused("questions.refused.choices", n=MOST_CHOICES)
    if not choices and _CHOICES_IN_A_LINE.search(unicodedata.normalize("NFKC", prompt)):
        raise Refused("questions.sheet.choices_in_a_line")
    kind: Kind = "choice" if choices else "text"
    if _plain(fields.get("kind", "")).replace(" ", "") in _SCALE:
        kind = "scale"
    usual: tuple[Text, ...] = ()
    if kind == "text" and _plain(answer) in _TRUE + _FALSE:
        kind, usual = (
            "choice",
            (translations()["questions.sheet.true"], translations()["questions.sheet.false"]),
        )
        choices, answer = [each.en for each in usual], usual[_plain(answer) in _FALSE].en
    if kind == "text":  # a model answer goes on the answer key
        draft = TypedQuestion(prompt, note=f"{answer} {note}")
    else:
        draft = TypedQuestion(prompt, choices, _right(answer, choices) if answer else None, note)
    return question_editor.written(Question(QuestionId(0), kind, Text("", ""), usual), draft, WORDS["en"])


def _right(answer: str, choices: list[str]) -> int:
    """Finds the right choice by its letter, its number or its words. Refuses if those disagree."""
    plain = _plain(answer)
    named = {place for place in range(len(choices)) if plain in (LETTERS[place].lower(), str(place + 1))}
    worded = {place for place, choice in enumerate(choices) if _plain(choice) == plain}
    if len(found := named if named and not plain.isdecimal() else named | worded) != 1:
        raise Refused("questions.sheet.which_answer", value=answer[:40])
    return found.pop()
