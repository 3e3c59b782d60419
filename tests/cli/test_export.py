import pytest
from click.testing import CliRunner

from tests.exports.lessons import hall_in, mixed_lesson, new_lesson
from tests.exports.reading import break_weasyprint, csv_rows, pdf_pages
from workshop.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The folder, a lesson that was played, and a later one that was not."""
    data = tmp_path_factory.mktemp("data")
    with hall_in(data) as lessons:
        played = mixed_lesson(lessons, name="=1+1 <i>")
        return data, played, new_lesson(lessons, "七年三班", "zh-Hant")


def test_it_writes_every_file_and_changes_no_data(stored, tmp_path):
    data, room, _ = stored
    before = {path: path.read_bytes() for path in data.iterdir()}
    out = tmp_path / "new" / "成果"
    result = run("export", "--data", data, "--lesson", f"{room.code[:3]} {room.code[3:]}", "-o", out)
    assert result.exit_code == 0, result.output
    assert "3 records" in result.stdout and "1 game record waits" in result.stdout
    assert {path.name for path in out.iterdir()} == {"report.pdf", "results.xlsx", "results.csv", "records"}
    assert {path: path.read_bytes() for path in data.iterdir()} == before

    rows = csv_rows((out / "results.csv").read_bytes())
    assert {row["record"] for row in rows} - {""} == {path.name for path in (out / "records").iterdir()}
    assert run("replay", *(out / "records").iterdir()).exit_code == 0
    report = "".join(pdf_pages((out / "report.pdf").read_bytes()))
    for row in rows[:3]:
        assert f"{row['player'][1:]}{row['score']}points" in report
    for text in (
        "=1+1<i>",
        '<b>"O,K"</b>',
        "小明",
        "Stillplaying",
        "Whohelpedwhom",
        "Place1amongthecrews",
    ):
        assert text in report


def test_the_latest_lesson_is_the_default_even_before_play(stored, tmp_path):
    assert run("export", "--data", stored[0], "-o", tmp_path).exit_code == 0
    assert csv_rows((tmp_path / "results.csv").read_bytes()) == []
    (page,) = pdf_pages((tmp_path / "report.pdf").read_bytes())
    assert "七年三班" in page and "還沒有遊戲結果" in page


def test_without_pango_the_report_is_a_page(stored, tmp_path, monkeypatch):
    break_weasyprint(tmp_path / "broken", monkeypatch)
    result = run("export", "--data", stored[0], "--lesson", stored[1].code, "-o", tmp_path / "out")
    assert result.exit_code == 0
    assert "report.html" in result.stdout and "brew install pango" in result.stdout
    assert not (tmp_path / "out" / "report.pdf").exists()
    assert "=1+1 &lt;i&gt;" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [["export"], ["print", "lesson"]])
def test_no_database_is_made_where_there_is_none(tmp_path, command):
    for data in (tmp_path, tmp_path / "missing"):
        result = run(*command, "--data", data, "-o", tmp_path / "out.pdf")
        assert (result.exit_code, f"There is no lesson in {data}" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_bad_input_is_named(stored, tmp_path):
    data, room, _ = stored
    wrong_code = run("export", "--data", data, "--lesson", "12", "-o", tmp_path / "out")
    assert wrong_code.exit_code == 1 and '"12"' in wrong_code.stderr and room.code in wrong_code.stderr
    (tmp_path / "workshop.sqlite").write_bytes(b"not a database" * 100)
    assert "is damaged" in run("export", "--data", tmp_path, "-o", tmp_path / "out").stderr
    assert "Cannot write" in run("export", "--data", data, "-o", tmp_path / "workshop.sqlite").stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", ["50minutes", "Play36minmin8–44", "tablesof5", "Whenthingsgowrong", "Questionstodiscuss"]),
        ("--minutes 120 --lang zh-Hant --paper letter", ["120分鐘", "70分鐘第20–90分", "討論問題"]),
        ("--minutes 90 --game expedition", ["StarExpedition", "Withonlyonesignal"]),
    ],
)
def test_a_presets_run_sheet(tmp_path, arguments, expected):
    result = run("print", "lesson", "-o", tmp_path / "sheet.pdf", *arguments.split())
    assert result.exit_code == 0, result.output
    first, second = pdf_pages((tmp_path / "sheet.pdf").read_bytes())
    assert [text for text in expected if text not in first + second] == []


def test_a_stored_lessons_run_sheet_fits_its_tables(stored, tmp_path):
    data, room, _ = stored
    arguments = "print", "lesson", "-o", tmp_path / "sheet.pdf", "--data", data, "--lesson", room.code
    assert run(*arguments).exit_code == 0
    text = "".join(pdf_pages((tmp_path / "sheet.pdf").read_bytes()))
    for expected in ("=1+1<i>", room.code, "OpenStarTerVillage,StarExpedition", "Keepscoreforpapertables"):
        assert expected in text
    assert "but not both" in run(*arguments, "--minutes", 90).stderr
