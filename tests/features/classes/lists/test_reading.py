"""Class lists as schools save them and teachers type them."""

import datetime
import json

import pytest
from click.testing import CliRunner

from tests.features.classes.lists.lists import classes, faults, left_out, plain, read, workbook
from tests.manual import FIXTURES
from workshop.cli import main
from workshop.features.classes.lists.reading import Corrections, open_file
from workshop.language import WORDS
from workshop.rules.refusal import Refused

THREE = [(1, "王小明", None), (2, "陳怡君", None), (4, "李安", None)]
GROUPED = [(1, "王小明", "1"), (2, "陳怡君", "2"), (4, "李安", None)]
ENGLISH = [(1, "Amy Chen", None), (2, "Ben O'Neil-Lin", None)]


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
        "1,王小明\n座號,姓名\n2,陳怡君\n4,李安",
        "1 王小明, 2 陳怡君, 4 李安",
        "座號 姓名\n1 王小明 2 陳怡君\n4 李安",
        "1,王小明,4,李安\n2,陳怡君",
        "1,王,小明\n2,陳,怡君\n4,李,安",
        "1130001,1,王小明,88\n1130002,2,陳怡君,91\n1130004,4,李安,75",
        "113 學年度 第 1 學期\n2026年9月1日\n1 王小明 男\n2 陳怡君 女\n4 李安 男\n男生 2 女生 1\n3 人",
        "座號,姓名,座號,姓名\n1,王小明,2,陳怡君\n姓名,性別,座號\n李安,男,4",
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
        "Seat No. Student name\n1 Amy Chen\n2 Ben O'Neil-Lin",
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
        "80101,王小明\n80102,李安\n80201,陳怡君",
        "序號,班級座號,姓名\n1,80101,王小明\n2,801-2,李安\n3,80201,陳怡君",
        "801 王老師\n1 王小明\n2 李安\n802 導師：林美玲\n1 陳怡君",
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
    data = workbook(merged=["A1:C1"], hidden=["去年"], **sheets)
    roster = read(data)
    assert plain(roster) == {"801": THREE[:1], "802": THREE[:1]}
    assert [(each.sheet, each.row, each.reason) for each in roster.on_other_sheets] == [
        ("說明", 1, "sheet"),
        *(("去年", row, "hidden_sheet") for row in (1, 2, 3, 4)),
    ]
    assert list(plain(read(data, Corrections(sheets={0: False, 3: True})))) == ["802", "八年一班"]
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
        "Na",
        "陳休學",
        "以撒克 阿復",
        "林\ufa4f安",
    ]
    text = "座號,姓名\n" + "\n".join(f"{n},{name}" for n, name in enumerate(names, 1))
    assert [name for _, name, _ in classes(text)[""]] == names


@pytest.mark.parametrize(
    ("text", "reason", "row"),
    [
        ("座號,姓名\n1,王小明\n\n01,陳怡君", "number_twice", 4),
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
        ("座號,姓名\n1,王小明\n二,陳怡君", "bad_number", 3),
        ("No,Name\n1,Ren嶪e", "lost_character", 2),
        ("班級,座號,姓名\n,1,王小明\n801,2,李安", "no_class", 2),
        ("王小明\n陳怡君", "no_number_column", None),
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


def test_a_name_is_never_taken_for_a_title():
    names = ["陳柏年", "林向日", "張馨月", "王學年", "年小班", "高曉雯 Ciwas Pawan", "Chen, Amy", "Anna List"]
    text = "座號 姓名\n" + "\n".join(f"{n} {name}" for n, name in enumerate(names, 1))
    assert [name for _, name, _ in classes(text)[""]] == names


def test_a_name_that_is_not_kept_as_written_is_named():
    roster = read("座號 姓名 備註\n1 李　安\n2 以撒克 阿復\n3 高曉雯 Ciwas Pawan")
    assert [name for _, name, _ in plain(roster)[""]] == ["李安", "以撒克", "高曉雯 Ciwas Pawan"]
    assert [(note.reason, note.details["names"]) for note in roster.notes] == [
        ("roster.note.padded", ["李安"]),
        ("roster.note.divided", ["以撒克"]),
    ]


LEAVERS = (
    "座號,姓名,備註\n1,王小明,轉學生\n2,林大同,9/15轉出\n3,吳宗憲（休學）,\n4,李安,\n5,,\n註冊組,何美惠,"
)


def test_those_who_have_left_and_the_footer_are_shown_as_left_out():
    roster = read(LEAVERS)
    assert (plain(roster), roster.classes[0].gaps) == ({"": [THREE[0], THREE[2]]}, [2, 3])
    assert left_out(roster) == {1: "headings", 3: "left", 4: "left", 6: "no_name", 7: "no_number"}


def test_rows_are_ticked_in_and_out_and_mended():
    key = {entry.row: entry.key for entry in read(LEAVERS).entries}
    ticks = {key[2]: False, key[4]: True, key[7]: True}
    assert [(each.reason, each.cell.row) for each in read(LEAVERS, Corrections(ticks=ticks)).faults] == [
        ("roster.no_number", 7)
    ]
    roster = read(LEAVERS, Corrections(ticks=ticks, typed={key[7]: ("９", "何美惠")}))
    assert plain(roster) == {"": [(3, "吳宗憲", None), (4, "李安", None), (9, "何美惠", None)]}
    assert [note.reason for note in roster.notes] == ["roster.note.remark"]


def test_columns_are_chosen_once_for_sheets_with_like_headings():
    rows = [["座號", "家長", "同學", "桌"], [1, "王大同", "王小明", 3]]
    data = workbook(**{"801": rows, "802": rows})
    assert faults(data) == [("roster.no_name_column", 1)]
    roster = read(data, Corrections(columns={0: {0: "number", 2: "name", 3: "group"}}))
    assert plain(roster) == {"801": [(1, "王小明", "3")], "802": [(1, "王小明", "3")]}


@pytest.mark.parametrize(
    ("text", "note"), [("1,王小明,2", "no_headings"), ("座號,姓名\n1,王小明,4,李安", "unused_columns")]
)
def test_a_column_without_a_heading_is_not_passed_over_in_silence(text, note):
    assert [each.reason for each in read(text).notes] == [f"roster.note.{note}"]


@pytest.mark.parametrize(("title", "name"), [("八年一班 成績", "八年一班"), ("成績", "第一次")])
def test_the_same_number_and_name_are_one_student(title, name):
    rows = [[title], ["座號", "姓名", "分數"], [1, "王小明", 80], [2, "陳怡君", 90]]
    roster = read(workbook(第一次=rows, 第二次=rows))
    assert plain(roster) == {name: THREE[:2]}
    assert [entry.reason for entry in roster.entries[-2:]] == ["on_another_sheet"] * 2
    assert left_out(read("1 王小明\n1 王小明")) == {2: "again"}


def test_a_schools_own_character_is_named_as_a_cause():
    with pytest.raises(Refused) as caught:
        read("座號,姓名\r\n1,王小明\r\n2,林".encode("cp950") + b"\xfa\x41\r\n")
    assert all("造字" in words.refusal(caught.value) for words in WORDS.values())


def test_a_short_list_that_two_encodings_could_read_says_so():
    roster = read("1,王伟\n2,李敏\n3,刘军\n4,陈丽\n5,杨涛\n6,赵刚".encode("gbk"))
    assert plain(roster)[""][2] == (3, "刘军", None)
    assert [note.reason for note in roster.notes] == ["pack.note.encoding"]


def test_the_command(tmp_path):
    def check(text, *options):
        (file := tmp_path / "801名單.csv").write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, ["roster", "check", str(file), "--lang", "en", *options])

    result = check("座號,姓名,電話\n2,王小明,0912\n3,,", "--json")
    answer, students = json.loads(result.stdout), [{"number": 2, "name": "王小明", "group": None}]
    assert (answer["ok"], answer["classes"]) == (True, [{"name": "801", "students": students}])
    assert [each["row"] for each in answer["left_out"]] == [1, 3]
    assert answer["gaps"] == [{"class": "801", "numbers": [1]}]
    assert "Number 3 has no name" in result.stderr and "801: Nobody has number 1." in result.stderr
    result = check("1 王小明\n1 李安", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["ok"], [fault["row"] for fault in answer["faults"]]) == (1, False, [2])
    result = check("1 王小明\n1 李安")
    assert result.exit_code == 1 and "1 王小明" in result.stdout and "given twice" in result.stdout
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    "text",
    [
        "第一組：1王小明、2陳怡君\n第二組：4李安",
        "第一組\t1 王小明\t2 陳怡君\n第二組\t4 李安",
        "第一組,1,王小明,2,陳怡君\n第二組,4,李安",
        "組別,座號,姓名,座號,姓名\n第一組,1,王小明,2,陳怡君\n第二組,4,李安",
        "第一組\t第二組\n1王小明\t4李安\n2陳怡君",
        "第二組\t第一組\n4李安\t1王小明\n\t2陳怡君",
        "第一組,,第二組,\n座號,姓名,座號,姓名\n1,王小明,4,李安\n2,陳怡君,,",
    ],
)
def test_a_list_that_is_laid_out_by_group_keeps_its_groups(text):
    assert [*classes(text).values()] == [
        [(1, "王小明", "第一組"), (2, "陳怡君", "第一組"), (4, "李安", "第二組")]
    ]
