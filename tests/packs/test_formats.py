"""What each kind of file gives as a grid."""

import datetime
import io
import tracemalloc

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.packs.spreadsheets import (
    VILLAGE,
    as_csv,
    as_html,
    as_workbook,
    as_xml_2003,
    pack_of,
    project_rows,
    read_pack,
    reasons,
    saved,
    workbook_of,
)
from workshop.packs import grids
from workshop.packs.formats import read_grids, xml
from workshop.rules.refusal import Refused


def rows_of(data):
    [grid] = read_grids(data, len)
    return {number: "|".join(cells).rstrip("|") for number, cells in grid.rows.items()}


def test_what_school_systems_call_a_workbook_gives_the_same_cards():
    assert pack_of(as_html(project_rows()).encode("cp950")) == VILLAGE
    assert pack_of(as_xml_2003(a=project_rows()).encode("utf-16")) == VILLAGE


def test_a_web_page_gives_its_titles_and_merged_cells_and_needs_no_end_tags():
    page = """<title>Unseen</title><style>td {}</style><h1>801</h1>
    <TABLE><tr><th colspan=2>A &amp; B<th>C
    <tr><td rowspan=9>x<td>one<br>two<td>&nbsp;
    <tr><td><b>th</b>ree<td>four</TABLE>
    Total<table><tr><td>five</table>"""
    assert list(rows_of(page).values()) == [
        "801",
        "A & B|A & B|C",
        "x|one two",
        "x|three|four",
        "Total",
        "five",
    ]


def test_xml_of_2003_gives_skipped_merged_and_spoilt_cells():
    rows = """<Row ss:Index="3" ss:Hidden="1">
    <Cell ss:MergeAcross="1"><Data ss:Type="Number">1.0</Data></Cell>
    <Cell ss:Index="4"><Data ss:Type="Error">#REF!</Data></Cell></Row>"""
    data = as_xml_2003(a=[]).replace("<Table>", f"<Table>{rows}").replace('"1.0"?', '"1.0" encoding="big5"?')
    [grid] = read_grids(data.encode("cp950"), len)
    assert (rows_of(data), grid.hidden_rows, grid.rows[3][3].reason) == (
        {3: "1|1||#REF!"},
        {3},
        "pack.cell.error",
    )


def test_a_workbook_gives_formatted_text_and_knows_a_date_by_its_format():
    rich = CellRichText("王", TextBlock(InlineFont(b=True), "小明"))
    book = workbook_of(a=[[rich, True, 1.5, 7, datetime.date(2026, 1, 2), 46024]])
    book["a"]["D1"].number_format, book["a"]["F1"].number_format = '00"號"', 'm"月"d"日"'
    assert rows_of(saved(book)) == {1: "王小明|TRUE|1.5|7|2026-01-02|2026-01-02"}


@pytest.mark.parametrize("text", ["<?xml version='1.0'?><list/>", "<html><frameset>", "MIME-Version: 1.0\n"])
def test_other_markup_is_not_quoted_back(text):
    assert reasons(text.encode()) == ["pack.other_format"]


def test_formatted_rows_are_not_kept_in_memory():
    row = b'<row ht="20">' + b'<c s="1"/>' * 8 + b"</row>"
    file = io.BytesIO(b"<sheet><data>" + row * 10_000 + b"</data></sheet>")
    tracemalloc.start()
    try:
        count = sum(name == "row" and len(element) == 8 for name, element in xml.elements(file, "row"))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (count, peak < 5_000_000) == (10_000, True)


def test_filled_and_merged_cells_have_a_limit(monkeypatch):
    monkeypatch.setattr(grids, "MAX_CELLS", 10)
    for data in ("a," * 11, "<table><tr><td colspan=11>a"):
        with pytest.raises(Refused, match="too_many_cells"):
            read_grids(data, len)


@pytest.mark.parametrize("header", [["Event", "Description"], ["事件", "說明"], ["Name", "Description"]])
def test_a_list_of_events_is_the_scoreboards(header):
    rows = [header, ["停電", "每桌少一回合"]]
    for data in (as_csv(rows), as_workbook(Sheet1=rows)):
        game, pack = read_pack(data, "events")
        assert (game, [(each.name.zh, each.about.zh) for each in pack.events]) == (
            "scoreboard",
            [tuple(rows[1])],
        )
