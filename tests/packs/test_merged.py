import pytest

from tests.packs.spreadsheets import (
    VILLAGE,
    faults_of,
    noted,
    pack_of,
    project_rows,
    reasons,
    saved,
    with_cells,
    workbook_of,
)
from workshop.language import WORDS


def merged(rows, *spans):
    workbook = workbook_of(Cards=rows)
    for span in spans:
        workbook["Cards"].merge_cells(span)
    return saved(workbook)


def test_merged_cells_reach_every_row():
    rows = [["name", "count", "force effect", "amount", "category"]]
    rows += [["Tea", 3, "Free starts", 2, "data"], ["Cake"], ["Soup", 1]]
    forces = pack_of(merged(rows, "B2:B3", "C2:C4", "D2:D4", "E2:E4")).forces
    assert [(force.count, force.effect.amount, force.effect.category) for force in forces] == [
        (3, 2, "data"),
        (3, 2, "data"),
        (1, 2, "data"),
    ]


def test_a_card_may_be_two_rows_tall():
    header, first, *rest = project_rows()
    data = merged([header, first, [], *rest], *(f"{column}2:{column}3" for column in "ABCDEFG"))
    assert (pack_of(data), noted(data)) == (VILLAGE, [])


def test_a_merged_title_or_caption_is_no_card():
    header, *rows = project_rows()
    data = merged([["Class 3"], header, *rows[:5], ["Easy ones"], *rows[5:]], "A1:G1", "A8:G8")
    assert pack_of(data) == VILLAGE
    title, caption = noted(data)
    assert "Row 1 (“Class 3”)" in title and "row 8, value “Easy ones”" in caption


def test_a_header_may_have_two_rows():
    top = ["代號", "名稱", None, "類別", "分數", None, "人力需求"]
    under = [None, "中文", "英文", None, "發起者", "最佳貢獻者"]
    data = merged([top, under, *project_rows()[1:]], "A1:A2", "B1:C1", "D1:D2", "E1:F1", "G1:G2")
    assert (pack_of(data), noted(data)) == (VILLAGE, [])


@pytest.mark.parametrize("beside", [None, "writer 1/3"])
def test_a_heading_over_two_columns_is_ambiguous_only_if_both_are_filled(beside):
    rows = project_rows()
    rows[1].append(beside)
    data = merged(rows, "G1:H1")
    assert reasons(data) == ["pack.header.merged"] if beside else pack_of(data) == VILLAGE


def test_a_fault_in_merged_cells_says_so():
    (fault,) = faults_of(merged(with_cells(project_rows(), id="pond"), "A2:A3"))
    assert "row 3, column “id”, merged cells A2:A3, value “pond”: This id is" in fault.line(WORDS["en"])
