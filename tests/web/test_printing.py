"""The print shop, the exports and the rulebooks, over HTTP."""

import io
import re
import subprocess
import sys
import time
from contextlib import closing
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.clients import Client, Facilitator, Phone
from tests.exports.lessons import hall_in, mixed_lesson
from tests.exports.reading import csv_rows, pdf_pages
from tests.packs.spreadsheets import as_csv, project_rows, read_pack, with_cells
from tests.server import running
from workshop.web.print_jobs import MOST_KEPT

OWN = as_csv(with_cells(project_rows(), name_en="Our <Pond>"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for all these tests, since its worker is slow to start."""
    data = tmp_path_factory.mktemp("printing") / "data"
    with hall_in(data) as lessons:
        code = mixed_lesson(lessons, name='=1+1 "七"').code
    (data / "workshop-print-jobs" / "left by a crash").mkdir(parents=True)
    with running(data) as server:
        server.played = code
        yield server


@pytest.fixture
def teacher(server):
    with closing(Facilitator(server)) as teacher:
        yield teacher
        teacher.post("/console/cards/village/standard")


def finished(teacher, url, **fields):
    """The job's address, and its last answer."""
    ordered = teacher.post(url, data={"lang": "en", **fields})
    assert ordered.status_code == 202, ordered.text
    while (answer := teacher.get(ordered.text)).is_success and "html" not in answer.json():
        time.sleep(0.05)
    return ordered.text, answer


def made(teacher, url, **fields):
    job, answer = finished(teacher, url, **fields)
    assert answer.is_success, answer.text
    return teacher.get(f"{job}/file").content


def upload(teacher, data, query=""):
    return teacher.post(f"/console/cards{query}", files={"file": ("ours.csv", data)})


def test_the_count_of_sheets_is_what_is_printed(teacher):
    fields = {"parts": ["tasks", "tokens"], "tables": 2, "backs": "long-edge"}
    counted = teacher.post("/console/print/expedition/sheets", data=fields).json()
    assert (counted["total"], counted["parts"]["cards"]) == ("About 4 sheets of paper", "10 sheets")
    assert len(pdf_pages(made(teacher, "/console/print/expedition", **fields))) == 2 * 4


def test_only_a_game_with_a_compact_kit_offers_one(teacher):
    assert 'name="compact"' in teacher.get("/console/print?game=village").text
    assert 'name="compact"' not in teacher.get("/console/print?game=expedition").text
    fields = {"parts": ["tree", "score"], "compact": "1"}
    counted = teacher.post("/console/print/village/sheets", data=fields).json()
    assert counted["sizes"] == {"full": "About 2 sheets of paper", "compact": "About 1 sheet of paper"}
    assert len(pdf_pages(made(teacher, "/console/print/village", **fields))) == 1
    refused = teacher.post("/console/print/expedition/sheets", data={"parts": "cards", "compact": "1"})
    assert "no compact kit" in refused.text


def test_png_sheets_have_a_preview_too(teacher):
    job, _ = finished(teacher, "/console/print/village", parts="tokens", format="png")
    assert "README.txt" in ZipFile(io.BytesIO(teacher.get(f"{job}/file").content)).namelist()
    assert Image.open(io.BytesIO(teacher.get(f"{job}/pages/1").content)).width <= 900
    assert teacher.get(f"{job}/pages/999").status_code == 400


@pytest.mark.parametrize(
    ("url", "fields", "message"),
    [
        ("village", {}, "Tick at least one part"),
        ("village", {"parts": "cover", "tables": "many"}, "from 1 to 50"),
        ("village/sheets", {"parts": "dice"}, "no part called"),
        ("chess", {"parts": "cover"}, "no such game"),
        ("village?lesson=1", {"parts": "cover"}, "No lesson has that code"),
    ],
)
def test_a_bad_order_is_refused_at_once(teacher, url, fields, message):
    answer = teacher.post(f"/console/print/{url}", data=fields)
    assert answer.is_client_error and message in answer.text


def test_old_files_are_cleared_away(server, teacher):
    jobs = [finished(teacher, "/console/print/village", parts="tree", format="html")[0] for _ in range(7)]
    kept = {folder.name for folder in (server.data / "workshop-print-jobs").iterdir()}
    assert kept == {job.rsplit("/", 1)[1] for job in jobs[-MOST_KEPT:]}
    assert "Make it again" in teacher.get(f"{jobs[0]}/file").text
    assert Client(server).get(f"{jobs[-1]}/file").status_code == 403


def test_a_lessons_own_cards_reach_its_kit_workbook_and_rulebook_alone(server, teacher):
    query = f"?lesson={teacher.create()}"
    shown = teacher.get(upload(teacher, OWN, query).headers["Location"]).text
    assert "30 project cards (" in shown and f'data-forecast="/console/forecast{query}"' in shown
    own = read_pack(OWN, "ours.csv")[1]
    assert server.room(teacher.code).packs["village"] == own
    assert read_pack(teacher.get(f"/console/cards/village.xlsx{query}").content, "back.xlsx")[1] == own
    for url, expected in ((query, True), ("", False)):
        page = made(teacher, f"/console/print/village{url}", parts="projects", format="html")
        assert (b"Our &lt;Pond&gt;" in page) == expected
    assert "Our &lt;Pond&gt;" in Client(server).get(f"/rules/{teacher.code}/village").text

    teacher.post(f"/console/cards/village/standard{query}")
    assert "Pond" not in Client(server).get(f"/rules/{teacher.code}/village").text


def test_the_poster_has_the_wifi_that_she_gave(server, teacher):
    teacher.post("/console/wifi", data={"name": "Room703", "password": "password703"})
    poster = made(teacher, f"/console/lesson/{server.played}/exports/handouts", handout="poster")
    teacher.post("/console/wifi/forget")
    assert "password703" in pdf_pages(poster)[0]


def test_cards_without_a_lesson_print_and_can_be_given_to_one(server, teacher):
    assert "Upload their file again" in teacher.post("/console/cards/expedition/play").text
    upload(teacher, OWN)
    assert b"Pond" in made(teacher, "/console/print/village", parts="projects", format="html")
    assert re.search(r'<option value="\d+" selected>ours', teacher.get("/console/new").text)
    assert teacher.post("/console/print/forecast/village").text.startswith("In a 45-minute lesson: About")
    for lesson in ("", teacher.create()):
        location = teacher.post("/console/cards/village/play", data={"lesson": lesson}).headers["Location"]
        code = re.search(r"\d{6}", location)[0]
        assert code == (lesson or code)
        assert server.room(code).packs["village"].projects[0].name.en == "Our <Pond>"


def test_a_second_upload_keeps_the_first_or_names_what_it_replaces(server, teacher):
    query = f"?lesson={teacher.create()}"
    upload(teacher, OWN, query)
    upload(teacher, b"name,force effect\nPizza,Swap resource cards", query)
    both = server.room(teacher.code).packs["village"]
    assert (both.projects[0].name.en, list(both.force)) == ("Our <Pond>", ["pizza"])
    shown = teacher.get(upload(teacher, as_csv(project_rows()), query).headers["Location"]).text
    assert "no longer in use: Our &lt;Pond&gt;." in shown
    teacher.post(f"/console/cards/village/earlier{query}")
    assert server.room(teacher.code).packs["village"] == both
    assert "no longer kept" in teacher.post(f"/console/cards/expedition/earlier{query}").text


def test_the_cards_that_a_lessons_settings_leave_out_are_named(server, teacher):
    code = teacher.create(**{"options.village.starter_projects": "true"})
    upload(teacher, OWN, f"?lesson={code}")  # an 8-point project
    shown = teacher.get(f"/console/print?lesson={code}").text
    assert "18 cards are not dealt" in shown and "Your own: Our &lt;Pond&gt;<" in shown
    assert "Standard cards: vTaiwan" in shown and f'href="/console/lesson/{code}/settings"' in shown
    for query in ("", *(f"?lesson={teacher.create(game=game)}" for game in ("village", "expedition"))):
        assert "not dealt" not in teacher.get(f"/console/print{query}").text


def test_a_bad_upload_changes_nothing(server, teacher):
    before = server.room(server.played).packs
    assert "already played" in upload(teacher, OWN, f"?lesson={server.played}").text
    assert "over 5 MB" in upload(teacher, b"x" * 5_500_000).text
    assert "Choose a file" in teacher.post("/console/cards").text
    assert server.room(server.played).packs == before
    assert "your own cards</small>" not in teacher.get("/console/print").text


def test_the_console_and_the_command_export_the_projectors_figures(server, teacher, tmp_path):
    url = f"/console/lesson/{server.played}/exports"
    answer = teacher.get(f"{url}/all.zip")
    assert answer.headers["Content-Disposition"] == f"attachment; filename=lesson-{server.played}.zip"
    archive = ZipFile(io.BytesIO(answer.content))
    command = "export", "--data", server.data, "--lesson", server.played, "-o", tmp_path
    subprocess.run([sys.executable, "-m", "workshop", *command], check=True, capture_output=True)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert written == set(archive.namelist()) and len(written) == 6
    for name in written - {"results.xlsx"}:  # which holds the time
        assert (tmp_path / name).read_bytes() == archive.read(name)
    for name in ("results.csv", "report.pdf"):
        assert teacher.get(f"{url}/{name}").content == archive.read(name)
    assert "xl/workbook.xml" in ZipFile(io.BytesIO(teacher.get(f"{url}/results.xlsx").content)).namelist()
    records = ZipFile(io.BytesIO(teacher.get(f"{url}/records.zip").content)).namelist()
    assert set(records) == {name for name in written if name.startswith("records/")}

    scores = [row["score"] for row in csv_rows(archive.read("results.csv")) if row["game"] == "village"]
    projector = Client(server).get(f"/projector/{server.played}").text
    assert re.findall(r'data-score="\d+">(\d+)</b>', projector) == scores
    assert re.findall(r"(\d+) points?</td>", teacher.get(url).text) == scores


def test_handouts_are_made_from_the_lesson(teacher):
    url = f"/console/lesson/{teacher.create(table_size=3)}/exports"
    assert 'name="tables" value="10"' in teacher.get(url).text
    for handout, pages in (("tents", 3), ("poster", 1), ("run_sheet", 2)):
        texts = pdf_pages(made(teacher, f"{url}/handouts", handout=handout, tables=3))
        assert len(texts) == pages and teacher.code in texts[0]
    assert "until a game has ended" in finished(teacher, f"{url}/handouts", handout="certificates")[1].text
    assert "waits until its game ends" in teacher.get(f"{url}/records.zip").text


def test_the_rulebook_speaks_the_lessons_language_and_leads_back_to_the_seat(server, teacher):
    code = teacher.create(language="zh-Hant")
    phone = Phone(server).join(code, "Ann")
    first, second = phone.page, phone.join(code, "Bo", another="1").page
    for seat in (first, second):
        page = phone.get(f"/rules/{code}/expedition?player={seat.rsplit('/', 1)[1]}").text
        assert f'href="{seat}"' in page and "怎麼打一墩" in page
    phone.post("/language", data={"language": "en"})
    assert "Playing a trick" in phone.get(f"/rules/{code}/expedition").text
    assert [phone.get(url).status_code for url in (f"/rules/{code}/chess", "/rules/1/village")] == [404, 404]


def test_the_server_itself_loads_no_heavy_library():
    script = "import sys, workshop.app.server; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
    assert "flask" in loaded.split()
    assert not {"weasyprint", "openpyxl", "fontTools", "pypdfium2"} & set(loaded.split())


def test_a_kit_is_drawn_while_she_looks_at_the_print_page(tmp_path, empty_cache):
    with running(tmp_path / "data") as server:
        Facilitator(server).get("/console/print?game=village")
        deadline = time.monotonic() + 60
        while not (drawn := [file for file in empty_cache.glob("own/*") if "." not in file.name]):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert len(pdf_pages(made(Facilitator(server), "/console/print/village", parts="tokens"))) >= 1
        assert list(empty_cache.glob("own/*")) == drawn  # the order drew nothing more
