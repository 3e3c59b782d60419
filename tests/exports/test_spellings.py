"""The console's spellings, over HTTP, on a laptop with no fonts of its own."""

import io
import time
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.clients import Client, Facilitator
from tests.exports.lessons import hall_in, named_lesson
from tests.exports.reading import csv_rows, pdf_pages
from tests.print.laptops import laptop
from tests.server import running


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    with laptop(folder / "home"):
        with hall_in(folder / "data") as lessons:
            codes = [named_lesson(lessons, "张班", ["张伟", "<i>Ł</i>", "Amy"], "🦊").code for _ in range(2)]
        with running(folder / "data") as server:
            yield server, codes


@pytest.fixture
def teacher(school):
    """Each test has a lesson of its own."""
    server, codes = school
    with closing(Facilitator(server)) as teacher:
        teacher.code = codes.pop()
        teacher.page = f"/console/lesson/{teacher.code}/exports"
        yield teacher


def handout(teacher, name):
    job = teacher.do("handouts", handout=name, lang="en", format="html").text
    while "html" not in teacher.get(job).json():
        time.sleep(0.05)
    return teacher.get(f"{job}/file").text


def test_a_spelling_reaches_all_that_is_printed_and_no_spreadsheet(school, teacher):
    assert "Checking that every name can be printed" in teacher.get(teacher.page).text
    page = teacher.get(f"{teacher.page}/spellings").text
    assert "4 names cannot be printed as typed" in page and "<i>" not in page
    assert "Would print as “□□”." in page
    asked = [
        teacher.ask("handouts", handout=name) for name in ("certificates", "take_home", "report", "poster")
    ]
    asked += [teacher.get(f"{teacher.page}/{file}") for file in ("report.pdf", "all.zip")]
    assert [answer.headers.get("Workshop-Reason") for answer in asked] == ["spelling.first"] * 6
    for name, spelling in ("张班", "Class Zhang"), ("张伟", " 張偉 "), ("<i>Ł</i>", "<b>X"), ("🦊", "Foxes"):
        teacher.do("spellings", name=name, spelling=spelling)
    page = teacher.get(f"{teacher.page}/spellings").text
    assert "cannot be printed" not in page and "Prints as “張偉”" in page and "<b>X" not in page
    assert school[0].room(teacher.code).lesson.spellings["张伟"] == "張偉"

    assert all("Class Zhang" in handout(teacher, name) for name in ("poster", "run_sheet", "report"))
    assert "張偉, &lt;b&gt;X, Amy" in handout(teacher, "certificates")
    everything = ZipFile(io.BytesIO(teacher.get(f"{teacher.page}/all.zip").content))
    for report in everything.read("report.pdf"), teacher.get(f"{teacher.page}/report.pdf").content:
        text = "".join(pdf_pages(report))
        assert all(name in text for name in ("ClassZhang", "張偉", "<b>X", "Foxes")) and "□" not in text
    assert {row["player"] for row in csv_rows(everything.read("results.csv"))} == {"张伟", "<i>Ł</i>", "Amy"}

    teacher.do("spellings", name="张伟", spelling=" ")
    assert "1 name cannot be printed" in teacher.get(f"{teacher.page}/spellings").text
    assert "Class Zhang" in handout(teacher, "poster")  # which has no player's name


def test_a_bad_spelling_is_refused_and_the_last_one_stays(school, teacher):
    teacher.do("spellings", name="张伟", spelling="Wei")
    for name, spelling, cause in (
        ("张伟", "張伟", "no font on this computer has 伟 (U+4F1F)"),
        ("张伟", "W" * 21, "20"),
        ("张班", "W" * 61, "60"),
        ("Nobody", "N", "“Nobody” is no longer in this lesson"),
    ):
        answer = teacher.ask("spellings", name=name, spelling=spelling)
        assert answer.is_client_error and cause in answer.text
    with Client(school[0]) as student:
        assert student.post(
            f"{teacher.page}/spellings", data={"name": "张伟", "spelling": "x"}
        ).is_client_error
    assert school[0].room(teacher.code).lesson.spellings == {"张伟": "Wei"}
