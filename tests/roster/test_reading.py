"""Class lists as schools save them and teachers type them."""

import datetime
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from workshop.cli import main
from workshop.language import WORDS
from workshop.roster.reading import open_file, read
from workshop.rules.refusal import Refused

FIXTURES = Path(__file__).parent.parent / "fixtures"
THREE = [(1, "王小明", None), (2, "陳怡君", None), (4, "李安", None)]
GROUPED = [(1, "王小明", "1"), (2, "陳怡君", "2"), (4, "李安", None)]
ENGLISH = [(1, "Amy Chen", None), (2, "Ben O'Neil-Lin", None)]


def workbook(merged=(), hidden=(), **sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def plain(roster):
    return {c.name: [(s.number, s.name, s.group) for s in c.students] for c in roster.classes}


def classes(data):
    return plain(read(data.encode() if isinstance(data, str) else data, "list"))


def faults(data):
    with pytest.raises(Refused) as caught:
        classes(data)
    assert all(words.refusal(caught.value) for words in WORDS.values())
    return [(fault.reason, fault.cell and fault.cell.row) for fault in caught.value.details["faults"]]


@pytest.mark.parametrize(
    "text",
    [
        "座號,姓名\n1,王小明\n2,陳怡君\n4,李安",
        "姓名\t學號\t座號\t性別\n李　安\t1130004\t04\t男\n王小明\t1130001\t01\t男\n陳怡君\t1130002\t02\t女",
        "序號;座 號;學生姓名;家長姓名;英文姓名\n1;1;王小明;王大同;Ming\n2;2;陳怡君;;\n3;4;李安;;",
        "座號 No.,姓名(Name)\n１,王小明\n2.0,陳怡君\n3,\n4號,李安\n5,轉出\n合計,3\n男生：2人\n導師：,林老師",
        "座號,姓名,,座號,姓名\n1,王小明,,4,李安\n2,陳怡君,,5,\n,,,合計,3人",
        "座號,姓名\n1,王小明\n2,陳怡君\n第 1 頁\n座號,姓名\n4,李安\n製表日期：2026/09/01",
        "座號,姓,名\n1,王,小明\n2,陳,怡君\n4,李,安",
        "1 王小明\n2 陳怡君\n\n4 李 安\n共 3 人",
        "1.王小明\n02陳怡君\n4號　李安",
        "1、王小明\n2，陳怡君\n4\t李安",
        "1 王小明 2 陳怡君\n4 李安",
        "1 王小明、2 陳怡君、4 李安",
        "1,王小明,男\n2,陳怡君,女\n3,\n4,李安,男",
        "王小明 1\n陳怡君 2\n李安 4",
        "113學年度第1學期\n座號 姓名\n1 王小明\n2 陳怡君\n4 李　安",
    ],
)
def test_the_same_class_however_it_is_laid_out(text):
    assert classes(text) == {"": THREE}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950"])
def test_encodings(encoding):
    text = "座號,姓名,組別\r\n1,王小明,1\r\n2,陳怡君,2\r\n4,李安,\r\n"
    assert classes(text.encode(encoding)) == {"": GROUPED}


@pytest.mark.parametrize(
    "text",
    [
        "No.,Student name,Email\n1,Amy Chen,a@example.org\n2,Ben O'Neil-Lin,\nTotal,2",
        "#,Last name,First name\n1,Chen,Amy\n2,O'Neil-Lin,Ben",
        "Student list\n1. Amy Chen\n2 - Ben O'Neil-Lin\n2 students",
        "Number Name\n1 Amy Chen\n2 Ben O'Neil-Lin",
    ],
)
def test_in_english(text):
    assert classes(text) == {"": ENGLISH}


def test_a_class_or_a_group_is_one_however_it_is_spelt():
    text = "Class,No,Name,Group\n801.0,1.00E+00,Amy,Red\n８０１,2,Ben,RED.\n8.01E+02,3,Cy,2.0"
    assert classes(text) == {"801": [(1, "Amy", "Red"), (2, "Ben", "Red"), (3, "Cy", "2")]}
    assert faults("No,Name\n1,#N/A") == [("pack.cell.error", 2)]


def test_groups_in_typed_lines():
    assert classes("座號 姓名 組別\n1 王小明 1\n2 陳怡君 2\n4 李安") == {"": GROUPED}
    expected = {"": [(1, "王小明", "第1組"), (2, "陳怡君", "第二組")]}
    assert classes("1 王小明 第1組\n2 陳怡君 第二組") == expected
    assert classes("第1組\n1 王小明\n第二組\n2 陳怡君") == expected


@pytest.mark.parametrize(
    "text",
    [
        "班級,座號,姓名\n801,1,王小明\n802,1,陳怡君\n801,2,李安",
        "班級,座號,姓名\n801,1,王小明\n,2,李安\n801,小計,2\n802,1,陳怡君",
        "年級,班級,座號,姓名\n8,1,1,王小明\n8,01,2,李安\n8,2,1,陳怡君",
        "班級：801,導師：林老師\n座號,姓名\n1,王小明\n2,李安\n班級：,802\n座號,姓名\n1,陳怡君",
        "Class 801,,Class 802\nNo,Name,No,Name\n1,王小明,1,陳怡君\n2,李安",
        "801\n1 王小明\n2 李安\n802\n1 陳怡君",
        "座號,姓名\n801\n1,王小明\n2,李安\n802\n1,陳怡君",
        "801,1,王小明\n801,2,李安\n802,1,陳怡君",
    ],
)
def test_several_classes_in_one_list(text):
    assert classes(text) == {"801": [(1, "王小明", None), (2, "李安", None)], "802": [(1, "陳怡君", None)]}


def test_a_workbook_with_a_sheet_for_each_class():
    rows = [
        ["某某國中 113學年度 八年一班 名條"],
        ["座號", "姓名", "電話"],
        [1, "王小明", "0912"],
        ["合計", 1],
    ]
    sheets = {"801": rows, "802": rows, "說明": [["1. 請勿修改欄位"]], "去年": rows}
    roster = read(workbook(merged=["A1:C1"], hidden=["去年"], **sheets), "list")
    assert plain(roster) == {"801": THREE[:1], "802": THREE[:1]}
    assert [(note.reason, note.cell.sheet) for note in roster.notes] == [
        ("roster.note.sheet", "說明"),
        ("roster.note.hidden_sheet", "去年"),
    ]
    assert list(classes(workbook(工作表1=rows))) == ["八年一班"]


def test_merged_cells_hold_for_every_row():
    rows = [["組別", "座號", "姓名"], ["甲", 1, "王小明"], [None, 2, "陳怡君"], ["以上資料僅供教學使用"]]
    found = classes(workbook(merged=["A2:A3", "A4:C4"], Sheet1=rows))
    assert found == {"": [(1, "王小明", "甲"), (2, "陳怡君", "甲")]}


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_older_and_open_workbooks(kind):
    assert plain(open_file(FIXTURES / f"class-lists.{kind}")) == {"801": GROUPED, "802": ENGLISH}


def test_names_that_look_like_something_else_stay_names():
    names = [
        "=1+A",
        "<b>Zoe</b>",
        "Sum Yee",
        "Count Basie",
        "班杰明",
        "尤瑪．達陸",
        "高一凡",
        "𠀾小明",
        "Nan",
    ]
    text = "座號,姓名\n" + "\n".join(f"{n},{name}" for n, name in enumerate(names, 1))
    assert [name for _, name, _ in classes(text)[""]] == names


@pytest.mark.parametrize(
    ("text", "reason", "row"),
    [
        ("座號,姓名\n1,王小明\n\n01,陳怡君", "number_twice", 4),
        ("1 王小明\n1 王小明", "number_twice", 2),
        ("座號,姓名\n1,王小明\n,陳怡君", "no_number", 3),
        ("座號,姓名\n1,王小明\n陳怡君", "no_number", 3),
        ("1 王小明\n陳怡君\n3 李安", "no_number", 2),
        ("座號,姓名\n1.5,王小明", "bad_number", 2),
        ("座號,姓名\n0,王小明", "bad_number", 2),
        ("座號,姓名\n1130001,王小明", "bad_number", 2),
        ("座號,姓名\n1,28", "not_a_name", 2),
        ("座號,姓名\n1,王小明\n2,游錫?", "lost_character", 3),
        ("學號,姓名\n1130001,王小明", "no_number_column", 1),
        ("Number,Group\n1,Red", "no_name_column", 1),
        ("座號,姓名,姓名\n1,王小明,王大同", "unclear_columns", 1),
        ("1,王小明,2", "unclear_line", 1),
        ("1,王小明\n座號,姓名\n2,陳怡君", "above_headings", 1),
        ("班級,座號,姓名\n,1,王小明\n801,2,李安", "no_class", 2),
        ("王小明\n陳怡君", "nobody", None),
        ("", "nobody", None),
    ],
)
def test_what_is_unclear_is_refused_with_its_row(text, reason, row):
    assert faults(text) == [(f"roster.{reason}", row)]


def test_every_fault_is_told_at_once():
    rows = [["座號", "姓名"], [datetime.date(2026, 1, 2), "王小明"], [2, "#REF!"], [3, "名" * 41]]
    assert faults(workbook(Sheet1=rows)) == [
        ("pack.cell.date", 2),
        ("pack.cell.error", 3),
        ("typed.too_long", 4),
    ]


def test_limits():
    def listed(classes, students):
        rows = (f"{100 + c},{n + 1},學生{n}" for c in range(classes) for n in range(students))
        return "\n".join(["班級,座號,姓名", *rows])

    assert [len(each) for each in classes(listed(6, 400)).values()] == [400] * 6
    assert len(classes(listed(200, 1))) == 200
    assert faults(listed(1, 401)) == [("roster.too_many_students", 402)]
    assert faults(listed(201, 1)) == [("roster.too_many_classes", None)]
    assert len(classes(workbook(**{str(700 + n): [[1, "王小明"]] for n in range(60)}))) == 60


CELLS = st.sampled_from(
    ["", "1", "2", "801", "座號", "姓名", "組別", "班級", "王小明", "1 A b", "合計", "第1組", "-", "?", "男"]
)


@settings(max_examples=100)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=5), st.sampled_from(", "))
def test_any_list_is_read_or_refused_in_words(rows, separator):
    text = "\n".join(map(separator.join, rows))
    try:
        assert all(classes(text).values())
    except Refused:
        assert faults(text)


def test_the_command(tmp_path):
    (file := tmp_path / "801名單.csv").write_text("座號,姓名,電話\n1,王小明,0912\n2,,", encoding="utf-8")
    result = CliRunner().invoke(main, ["roster", "check", str(file), "--json"])
    students = [{"number": 1, "name": "王小明", "group": None}]
    assert json.loads(result.stdout) == {"ok": True, "classes": [{"name": "801", "students": students}]}
    assert "Number 2 has no name" in result.stderr
    file.write_text("1 王小明\n1 李安", encoding="utf-8")
    result = CliRunner().invoke(main, ["roster", "check", str(file), "--json"])
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["ok"], [fault["row"] for fault in answer["faults"]]) == (1, False, [2])
    assert list(tmp_path.iterdir()) == [file]
