import csv
import datetime
import io
import unicodedata
import zipfile

import pytest
from openpyxl.styles import PatternFill

from tests.packs.spreadsheets import (
    FIXTURES,
    VILLAGE,
    as_csv,
    as_workbook,
    exported,
    faults_of,
    mission_rows,
    noted,
    pack_of,
    placed,
    project_rows,
    reasons,
    saved,
    with_cells,
)
from workshop.packs.grids import MAX_BYTES
from workshop.rules.text import Text

SHEET = "xl/worksheets/sheet1.xml"
ODS, XLS = ((FIXTURES / f"spoilt-libreoffice.{suffix}").read_bytes() for suffix in ("ods", "xls"))


def rezipped(workbook, member, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
@pytest.mark.parametrize("separator", ",;\t|，")
def test_any_encoding_and_separator_gives_the_same_cards(encoding, separator):
    assert pack_of(as_csv(project_rows(), encoding, delimiter=separator)) == VILLAGE


@pytest.mark.parametrize(
    "dialect", [{"lineterminator": "\r"}, {"lineterminator": "\n"}, {"quoting": csv.QUOTE_ALL}]
)
def test_line_ends_and_quotes_change_nothing(dialect):
    assert pack_of(as_csv(project_rows(), **dialect)) == VILLAGE


def test_invisible_differences_in_a_name_change_nothing():
    typed = unicodedata.normalize("NFD", " Café\u00a0\u200bmap\n2 ")
    assert pack_of(as_csv(with_cells(project_rows(), name_en=typed))).projects[0].name.en == "Café map 2"


def test_a_quote_left_open_does_not_swallow_the_cards_below():
    (fault,) = faults_of(as_csv(project_rows()).replace(b"OPass,OPass", b'OPass,"OPass'))
    assert (fault.reason, fault.details["row"]) == ("pack.row.quotes", 29)


def test_numbers_may_be_stored_as_numbers():
    rows = with_cells(project_rows(), id=7, name_en=1999, initiator_points=8.0, best_points=0.1 * 3 * 10)
    project = pack_of(as_workbook(a=rows)).projects[0]
    assert (project.id, project.name.en, project.initiator_points, project.best_points) == ("7", "1999", 8, 3)


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        (datetime.datetime(2026, 1, 2), "pack.cell.date"),
        (datetime.time(1, 2), "pack.cell.date"),
        ("#NAME?", "pack.cell.error"),
        ("=A1", "pack.cell.formula"),
    ],
)
@pytest.mark.parametrize("column", ["name_en", "tasks", "marks"])
def test_a_cell_that_the_spreadsheet_spoilt_is_one_fault(value, reason, column):
    assert placed(as_workbook(a=with_cells(mission_rows()[:4], **{column: value}))) == [(2, column, reason)]


def test_a_sheet_that_understates_its_size_is_read_whole():
    workbook = as_workbook(a=project_rows())
    assert (
        pack_of(rezipped(workbook, SHEET, lambda xml: xml.replace(b'ref="A1:G31"', b'ref="A1"'))) == VILLAGE
    )


def ods():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    return file.getvalue()


def sheet_changed(change):
    return rezipped(as_workbook(a=project_rows()), SHEET, change)


def ods_changed(change):
    return rezipped(ODS, "content.xml", change)


def repeated(xml):
    xml = xml.replace(b"<table:table-row ", b'<table:table-row table:number-rows-repeated="999999999" ', 1)
    return xml.replace(
        b"<table:table-cell ", b'<table:table-cell table:number-columns-repeated="999999999" ', 1
    )


def utf16(name):
    return name.encode("utf-16-le")


def looping_xls():
    """The third of its short sectors leads back to the first."""
    table = 512 * (1 + int.from_bytes(XLS[60:64], "little"))
    return XLS[: table + 8] + bytes(4) + XLS[table + 12 :]


def merged_in_xml(*spans):
    cells = "".join(f'<mergeCell ref="{span}"/>' for span in spans)
    end = f"</sheetData><mergeCells>{cells}</mergeCells>".encode()
    return sheet_changed(lambda xml: xml.replace(b"</sheetData>", end))


def test_colours_and_merged_cells_far_from_the_cards_change_nothing():
    workbook = exported("village")
    for sheet in workbook:
        sheet["A1000000"].fill = sheet["XFD1048576"].fill = PatternFill("solid", fgColor="FFFF00")
    assert (pack_of(data := saved(workbook)), noted(data)) == (VILLAGE, [])
    assert pack_of(merged_in_xml("A40:XFD1048576")) == VILLAGE


@pytest.mark.parametrize("suffix", ["ods", "xls"])
def test_other_formats_give_merged_cells_formulas_and_notes(suffix):
    """LibreOffice saved these, with colour in the sheets' far corners."""
    data = (FIXTURES / f"merged-libreoffice.{suffix}").read_bytes()
    pack = pack_of(data)
    first, second, third, *rest = pack.projects
    assert first.name == Text("校園 無障礙 地圖", "校園 無障礙 地圖")
    assert (first.initiator_points, second.initiator_points) == (8, 8)  # one cell, typed as =2*4
    assert first.category == second.category == third.category == "gov"
    assert (tuple(rest), pack.jobs, pack.events) == (VILLAGE.projects[3:], VILLAGE.jobs, VILLAGE.events)
    for note, named in zip(
        noted(data), ("Row 6 is hidden", "組別", "“草稿”: This hidden", "comments"), strict=True
    ):
        assert named in note


@pytest.mark.parametrize("data", [ODS, XLS], ids=["ods", "xls"])
def test_other_formats_tell_an_error_or_a_date_from_an_empty_cell(data):
    assert placed(data) == [(2, "name_en", "pack.cell.error"), (3, "marks", "pack.cell.date")]


REFUSED_FILES = {
    "empty": (lambda: b"", "pack.no_cards"),
    "prose": (lambda: b"Dear class,\nbring scissors.", "pack.no_cards"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "pack.encoding"),
    "xls cut short": (lambda: XLS[:8], "pack.damaged"),
    "xls with no workbook": (lambda: XLS.replace(utf16("Workbook"), utf16("Document")), "pack.other_format"),
    "xls that loops": (looping_xls, "pack.damaged"),
    "another zip": (ods, "pack.zip.workbooks"),
    "ods with a password": (
        lambda: rezipped(ODS, "META-INF/manifest.xml", lambda xml: xml + b"<encryption-data/>"),
        "pack.other_format",
    ),
    "ods large unpacked": (lambda: ods_changed(lambda xml: xml.ljust(MAX_BYTES)), "pack.too_large_unpacked"),
    "ods of repeats": (lambda: ods_changed(repeated), "pack.too_many_rows"),
    "ods entities": (
        lambda: ods_changed(lambda xml: xml.replace(b"?>", b'?><!DOCTYPE a [<!ENTITY b "c">]>', 1)),
        "pack.damaged",
    ),
    "row past the last": (
        lambda: sheet_changed(lambda xml: xml.replace(b'<row r="31"', b'<row r="99999999999"')),
        "pack.damaged",
    ),
    "merged twice": (lambda: merged_in_xml("A2:A3", "A3:A4"), "pack.merged_twice"),
    "cut short": (lambda: as_workbook(a=project_rows())[:2000], "pack.damaged"),
    "bad xml": (lambda: sheet_changed(lambda xml: xml[:-50]), "pack.damaged"),
    "entities": (lambda: sheet_changed(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "pack.damaged"),
    "large": (lambda: as_csv(project_rows()).ljust(MAX_BYTES + 1), "pack.too_large"),
    "large unpacked": (lambda: sheet_changed(lambda xml: xml.ljust(MAX_BYTES)), "pack.too_large_unpacked"),
    "many rows": (lambda: as_csv(project_rows() * 100), "pack.too_many_rows"),
    "many sheets": (lambda: as_workbook(**{f"s{n}": [] for n in range(51)}), "pack.too_many_sheets"),
}


@pytest.mark.parametrize("name", REFUSED_FILES)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name):
    make, reason = REFUSED_FILES[name]
    assert reasons(make()) == [reason]
