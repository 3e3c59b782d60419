import pytest

from tests.packs.spreadsheets import (
    VILLAGE,
    as_csv,
    as_workbook,
    faults_of,
    pack_of,
    placed,
    project_rows,
    reasons,
    with_cells,
)
from workshop.packs.rows import whole_number
from workshop.rules.text import Text

CHINESE = ["代號", "名稱（中文）", "英文名稱", "類別", "發起者積分", "最佳貢獻者積分", "需求"]
BOTH = [
    "id",
    "中文名稱",
    "name_en",
    "類別",
    "發起者積分 Initiator points",
    "最佳貢獻者分數 best_points",
    "needs",
]
SPELT_OUT = [
    "ID",
    "Chinese Name",
    " Name (EN) ",
    "類別 Category",
    "Initiator Points",
    "BEST-POINTS",
    "Ｎｅｅｄｓ",
]
REARRANGED = {
    "chinese header": lambda rows: [CHINESE, *rows[1:]],
    "header spelt out": lambda rows: [SPELT_OUT, *rows[1:]],
    "header in both languages": lambda rows: [BOTH, *rows[1:]],
    "title": lambda rows: [["Our projects; by name, category and id"], [], ["id", "3"], *rows],
    "empty rows": lambda rows: [line for row in rows for line in (row, [], [""] * 7, [" "])],
    "columns reversed": lambda rows: [row[::-1] for row in rows],
    "margin": lambda rows: [["", *row, ""] for row in rows],
    "notes column": lambda rows: [[*rows[0], "notes"], *([*row, "ok"] for row in rows[1:])],
    "header repeated": lambda rows: [*rows[:9], rows[0], *rows[9:]],
    "upper case": lambda rows: [[row[0].upper(), *row[1:3], *map(str.upper, row[3:])] for row in rows],
}


@pytest.mark.parametrize("save", [as_csv, lambda rows: as_workbook(Sheet1=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize("change", REARRANGED)
def test_rearranging_a_sheet_changes_nothing(change, save):
    assert pack_of(save(REARRANGED[change](project_rows()))) == VILLAGE


@pytest.mark.parametrize("typed", ["12", "１２", "12.0", "12,00", "+12", "'12", "1.2E+01"])
def test_a_whole_number_may_be_written_in_many_ways(typed):
    assert whole_number(typed) == 12


@pytest.mark.parametrize("typed", ["", "1.5", "1,000", "1.000", "nan", "inf", "1_0", "about 8", "9" * 5000])
def test_anything_else_is_no_whole_number(typed):
    assert whole_number(typed) is None


@pytest.mark.parametrize("heading", ["name_zh", "name_en", "名稱"])
def test_one_name_serves_both_languages(heading):
    rows = with_cells([[row[0], *row[2:]] for row in project_rows()], 1, name_en=heading)
    assert pack_of(as_csv(rows)).project["bus"].name == Text("Find My Bus", "Find My Bus")


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    rows = [["Title"], [], *with_cells(with_cells(project_rows(), name_en="two\nlines"), 3, best_points="x")]
    for data in (as_csv(rows), as_workbook(a=rows)):
        (fault,) = faults_of(data)
        assert (fault.cell.row, fault.cell.column, fault.cell.value) == (5, "best_points", "x")


def test_a_missing_column_is_one_fault_and_the_rest_is_still_checked():
    rows = [row[:-1] for row in with_cells(project_rows(), 4, category="art")]
    assert placed(as_csv(rows)) == [
        (1, None, "pack.header.no_column"),
        (4, "category", "pack.village.unknown_category"),
    ]


def test_a_misspelt_column_is_not_silently_dropped():
    assert reasons(as_csv(with_cells(project_rows(), 1, name_en="name_eng"))) == ["pack.header.misspelt"]


def test_a_column_may_not_come_twice():
    assert reasons(as_csv([[*row, row[3]] for row in project_rows()])) == ["pack.header.column_twice"]


def test_needs_that_spill_out_of_their_cell_are_not_silently_dropped():
    data = as_csv(project_rows()).replace(b"advocate 2/8; engineer 4/15", b"advocate 2/8, engineer 4/15")
    assert placed(data) == [(27, None, "pack.row.overflow")]


def test_needs_that_go_on_in_the_next_row_are_one_fault():
    assert placed(as_csv([*project_rows(), [""] * 6 + ["writer 1/3"]])) == [(32, None, "pack.row.stray")]


def test_a_sheet_of_notes_is_left_alone():
    notes = [["No.", "Name", "Description"], [1, "An idea", "for next year"]]
    assert pack_of(as_workbook(Ideas=notes, Cards=project_rows())) == VILLAGE


def test_two_sheets_of_the_same_cards_are_ambiguous():
    assert reasons(as_workbook(New=project_rows(), Old=project_rows())) == ["pack.header.twice"]


def test_a_sheet_of_cards_that_lost_its_header_is_not_taken_for_notes():
    assert reasons(as_workbook(Projects=project_rows()[1:])) == ["pack.header.missing"]


@pytest.mark.parametrize(
    ("name", "reason"), [("x" * 1001, "pack.cell.too_long"), ("a\x1bb", "pack.cell.unprintable")]
)
def test_a_name_that_cannot_be_printed_is_one_fault(name, reason):
    assert placed(as_csv(with_cells(project_rows(), name_zh="", name_en=name))) == [(2, "name_en", reason)]
