"""Spreadsheets as a teacher would make them."""

import csv
import io
import zipfile
from functools import cache
from html import escape
from pathlib import Path

import openpyxl
import pytest

from workshop.catalog import BOXES
from workshop.language import WORDS
from workshop.packs.files import read_file, write_workbook
from workshop.rules.refusal import Refused

FIXTURES = Path(__file__).parent.parent / "fixtures"
VILLAGE = BOXES["village"].standard_pack()
EXPEDITION = BOXES["expedition"].standard_pack()


def project_rows():
    header = ["id", "name_zh", "name_en", "category", "initiator_points", "best_points", "needs"]
    return [header] + [
        [
            *(project.id, project.name.zh, project.name.en, project.category),
            *(str(project.initiator_points), str(project.best_points)),
            "; ".join(f"{need.job} {need.tracks}/{need.goal}" for need in project.needs),
        ]
        for project in VILLAGE.projects
    ]


def mission_rows():
    return [["number", "name_zh", "name_en", "tasks", "marks", "rules"]] + [
        [str(m.number), m.name.zh, m.name.en, str(m.tasks), " ".join(m.marks), " ".join(m.rules)]
        for m in EXPEDITION.missions
    ]


def with_cells(rows, number=2, /, **cells):
    """`number` counts rows as a spreadsheet does."""
    for column, value in cells.items():
        rows[number - 1][rows[0].index(column)] = value
    return rows


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def _marked_up(rows, row, cell):
    return "\n".join(row.format("".join(cell.format(escape(str(text))) for text in each)) for each in rows)


def as_html(rows):
    return f"<html><body><table>{_marked_up(rows, '<tr>{}</tr>', '<td>{}</td>')}</table></body></html>"


def as_xml_2003(**sheets):
    cell, space = (
        '<Cell><Data ss:Type="String">{}</Data></Cell>',
        "urn:schemas-microsoft-com:office:spreadsheet",
    )
    inner = "".join(
        f'<Worksheet ss:Name="{name}"><Table>{_marked_up(rows, "<Row>{}</Row>", cell)}</Table></Worksheet>'
        for name, rows in sheets.items()
    )
    return f'<?xml version="1.0"?>\n<Workbook xmlns="{space}" xmlns:ss="{space}">{inner}</Workbook>'


def as_ods(**sheets):
    row, cell = (
        "<table:table-row>{}</table:table-row>",
        "<table:table-cell><text:p>{}</text:p></table:table-cell>",
    )
    inner = "".join(
        f'<table:table table:name="{name}">{_marked_up(rows, row, cell)}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{inner}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {' '.join(spaces)}>{body}</office:document-content>"
        )
    return file.getvalue()


def as_workbook(**sheets):
    return saved(workbook_of(**sheets))


def workbook_of(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


@cache
def exported_bytes(game, language="en"):
    return write_workbook(BOXES[game], BOXES[game].standard_pack(), language)


def exported(game, language="en"):
    return openpyxl.load_workbook(io.BytesIO(exported_bytes(game, language)))


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def read_pack(data, file_name):
    reading = read_file(BOXES, data, file_name)
    return reading.game, reading.pack


def pack_of(data):
    return read_pack(data, "cards")[1]


def noted(data):
    return [note.line(WORDS["en"]) for note in read_file(BOXES, data, "cards").notes]


def faults_of(data):
    with pytest.raises(Refused) as refused:
        read_pack(data, "cards")
    return refused.value.details["faults"]


def reasons(data):
    return [fault.reason for fault in faults_of(data)]


def placed(data):
    return [(fault.cell.row, fault.cell.column, fault.reason) for fault in faults_of(data)]
