"""Whatever a file holds is used, refused or named."""

import pytest
from openpyxl.comments import Comment

from tests.packs.spreadsheets import (
    VILLAGE,
    as_csv,
    as_workbook,
    exported,
    exported_bytes,
    faults_of,
    noted,
    pack_of,
    placed,
    project_rows,
    reasons,
    saved,
    with_cells,
    workbook_of,
)
from tests.packs.test_grids import merged_in_xml
from workshop.catalog import BOXES
from workshop.language import LANGUAGES, WORDS
from workshop.packs.files import read_file


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOXES)
def test_an_exported_workbook_has_nothing_to_note(game, language):
    assert noted(exported_bytes(game, language)) == []


IGNORED = {
    "column": ({"H1": "Artist", "H3": "cat.png"}, "column “Artist”: Not used"),
    "no heading": ({"I5": "writer 1/3"}, "row 5, column “I”, value “writer 1/3”: This column has no heading"),
    "far right": ({"ZZ2": "x"}, "right of column BL"),
    "far down": ({"A900000": "The end"}, "row 900000, value “The end”: Not used"),
    "total": ({"A32": "合計", "E32": 180, "F32": 90}, "row 32, value “合計”: Not used"),
    "third name": ({"H1": "Name", "H2": "Pond"}, "value “Pond”: Not used"),
}


@pytest.mark.parametrize("kind", IGNORED)
def test_an_ignored_cell_is_named(kind):
    cells, named = IGNORED[kind]
    workbook = workbook_of(Cards=project_rows())
    for place, value in cells.items():
        workbook["Cards"][place] = value
    reading = read_file(BOXES, saved(workbook), "cards")
    (note,) = reading.notes
    assert reading.pack == VILLAGE and named in note.line(WORDS["en"])
    assert "Cards" in note.line(WORDS["zh-Hant"])


def test_a_card_above_the_header_is_named():
    header, first, *rest = project_rows()
    assert noted(as_csv([first, header, *rest])) == [
        "Sheet “Projects”: Row 1 (“ogp”) is above the header, and not used."
    ]


def test_other_sheets_and_comments_are_named():
    workbook = exported("village")
    workbook.create_sheet("Empty")
    workbook.create_sheet("Ideas").append(["Pond", "next year"])
    workbook["Effects"].append(["Forces", "Everyone sings"])
    workbook["Jobs"]["A2"].comment = Comment("More of these?", "Ann")
    effects, ideas, comments = noted(saved(workbook))
    assert "“Effects”: Not used" in effects and "“Ideas”: Not used" in ideas and "comments" in comments


def test_hidden_cards_are_named_and_a_hidden_copy_gives_way():
    workbook = workbook_of(Old=with_cells(project_rows(), best_points="9"), New=project_rows())
    workbook["Old"].sheet_state = "hidden"
    workbook.active = 1
    for number in (3, 4, 5, 9):
        workbook["New"].row_dimensions[number].hidden = True
    old, rows = noted(data := saved(workbook))
    assert pack_of(data) == VILLAGE
    assert "“Old”: This hidden sheet was not used" in old and "Rows 3–5, 9 are hidden" in rows
    workbook["New"].delete_rows(1, 99)
    assert "hidden, but its cards are in use" in noted(saved(workbook))[0]


def test_text_under_merged_cells_is_named():
    (note,) = noted(merged_in_xml("B2:C2"))
    assert "merged cells B2:C2, value “Taiwan Joins the OGP”: Not used" in note


def saved_in(code_page, rows):
    return as_csv(rows).decode().encode(code_page, "replace")


def test_a_code_page_that_lost_every_name_is_one_fault():
    (fault,) = faults_of(saved_in("cp1252", project_rows()))
    assert (fault.reason, fault.cell.row, fault.cell.column) == ("pack.lost.cells", 2, "name_zh")


@pytest.mark.parametrize("name", ["张伟", "游锡的地圖", "Gio̍k", "地圖🦊🦊", "Our 학교"])
def test_a_code_page_that_lost_a_few_characters_is_a_fault(name):
    data = saved_in("cp950", with_cells(project_rows(), 7, name_zh=name))
    assert placed(data) == [(7, "name_zh", "pack.lost.cells")]


def test_a_code_page_that_lost_the_header_is_named_as_the_cause():
    header = ["代號", "中文名稱", "英文名稱", "類別", "發起者分數", "最佳貢獻者分數", "人力需求"]
    assert reasons(saved_in("cp1252", [header, *project_rows()[1:]])) == ["pack.lost.header"]


def test_characters_that_may_be_lost_are_named():
    english = [[row[0], *row[2:]] for row in with_cells(project_rows(), name_en="Ice crème")]
    for data in (
        saved_in("cp950", with_cells(project_rows(), name_zh="游锡")),
        saved_in("cp1252", english),
        as_workbook(a=with_cells(project_rows(), name_zh="???")),
    ):
        (note,) = (note for note in noted(data) if "Big5 or in GBK" not in note)
        assert "row 2" in note and "Is this what you typed?" in note


@pytest.mark.parametrize("name", ["吃什麼?今天", "Really???", "？？？"])
def test_a_question_in_unicode_is_just_a_question(name):
    data = as_csv(with_cells(project_rows(), name_zh=name))
    assert (pack_of(data).projects[0].name.zh, noted(data)) == (name, [])
