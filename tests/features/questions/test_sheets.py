"""Questions that are pasted or uploaded from a sheet."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from tests.web.in_class import laptop_in, reason
from workshop.features.questions import sheets
from workshop.language import WORDS
from workshop.model import questions
from workshop.rules.refusal import Refused

ROWS = [
    ["題號", "題目", "選項A", "選項B", "選項C", "答案", "解析"],
    [1, "誰可以修改, 分享？", "作者", "任何人", "沒有人", "Ｂ", "四大自由"],
    [2, "有幾項自由？", 3, 4, 5, 4, ""],
    [3, "開源就是免費", "", "", "", "X", ""],
    [4, "誰幫了你？", "", "", "", "", ""],
]
READ = [
    ("choice", "誰可以修改, 分享？", ["作者", "任何人", "沒有人"], 1),
    ("choice", "有幾項自由？", ["3", "4", "5"], 1),
    ("choice", "開源就是免費", ["對", "錯"], 1),
    ("text", "誰幫了你？", [], None),
]


def read(data):
    return [
        (q.kind, q.prompt.zh, [each.zh for each in q.choices], q.right) for q in sheets.read(data).questions
    ]


def joined(rows, separator="\t", quote=""):
    return "\r\n".join(separator.join(f"{quote}{cell}{quote}" for cell in row) for row in rows)


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def test_every_way_to_send_a_sheet_reads_the_same():
    as_csv = joined(ROWS, ",", '"')
    for data in (joined(ROWS), as_csv, as_csv.encode("cp950"), workbook([["題目"], [], *ROWS])):
        assert read(data) == READ
    assert read(joined(row[:-1] for row in ROWS[1:])) == READ


def test_plain_lines_scales_and_columns_that_are_not_used():
    lines = ['"Free" means what, to you?', "Who helped?"]
    assert read("\n".join(lines)) == [("text", line, [], None) for line in lines]
    text = "Type\tQuestion - max 120\tAnswer 1\tAnswer 2\tCorrect answer(s)\tTime\n"
    text += "Scale\tFun?\tNo\tYes\t\t20\n\tOpen?\tNo\tYes\t2"
    assert read(text) == [("scale", "Fun?", ["No", "Yes"], None), ("choice", "Open?", ["No", "Yes"], 1)]
    assert "not used: Time" in sheets.read(text).summary(WORDS["en"])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("Question\tA\tB\tAnswer\nWhich?\t2\t1\t2", "Row 2: The answer “2” does not name"),
        ("Question\tA\tB\tAnswer\nWhich?\tx\ty\tA,B", "Row 2: The answer “A,B”"),
        ("Question\tA\tB\n\tx\ty", "Row 2: Type the question"),
        ("Which?\tThis\tThat\t2", "Row 1: “2” could be a choice or the answer"),
        ("1. Which?\n(A) This\n(B) That", "Row 2: This looks like a question's choices"),
        ("Why?\n" + "x" * 121, "Row 2: That is too long"),
        ("Why?\n" * 21, "20 questions at most"),
        (b"Question,A,B\nWell, which?,x,y", "Row 2: Column D is filled"),
        (b"Name,Number\nAnn,1", "No row of headings"),
        (b"Question,A,B\n", "No question was found"),
    ],
)
def test_what_is_unclear_is_refused_with_its_row(data, said):
    with pytest.raises(Refused) as refused:
        sheets.read(data)
    assert said in WORDS["en"].refusal(refused.value)


def test_a_lesson_takes_a_sheet_once_and_keeps_the_questions_that_were_asked(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop:
        lesson = laptop.lesson().room.lesson
        assert 'name="pasted"' in laptop.shows("/questions")
        for _ in range(2):
            laptop.do("questions/sheet", sheet=(BytesIO(workbook(ROWS)), "questions.xlsx"))
        assert len(questions.of(lesson)) == len(questions.standard("village")) + 4
        laptop.do("questions/sheet", pasted=joined(ROWS[:3]), instead="on")
        assert [each.prompt.zh for each in questions.of(lesson)] == [each[1] for each in READ[:2]]
        laptop.do("questions/ask")
        assert reason(laptop.ask("questions/sheet", pasted="Why?", instead="on")) == "questions.sheet.in_use"
