import os
import subprocess
import sys

import pypdfium2
import pytest
from click.testing import CliRunner
from pytest import approx

from tests.print.reading import pieces, size_of, text_of
from workshop.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["print", *map(str, arguments)])


@pytest.fixture(params=["raise ImportError", "print('advice'); raise OSError('cannot load library pango')"])
def without_pango(request, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("broken")
    (folder / "weasyprint.py").write_text(request.param, encoding="utf-8")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("WORKSHOP_BROWSER", "none")
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)


def test_the_options_reach_the_pdf(tmp_path):
    path = tmp_path / "套件.PDF"
    options = (
        "--parts Aids,tokens --tables 2 --lang zh-Hant --paper Letter --backs long-edge --greyscale --bleed"
    )
    result = run("village", "-o", path, *options.split())
    assert result.stdout == f"Wrote {path}: 8 pages. Print it at 100% (actual size).\n"
    pdf = pypdfium2.PdfDocument(path.read_bytes())
    assert size_of(pdf[0]) == approx((215.9, 279.4), abs=0.01)
    assert "玩家提示卡" in text_of(pdf[2])


def test_only_a_game_with_a_compact_kit_has_the_flag(tmp_path):
    result = run("village", "-o", tmp_path / "kit.pdf", "--compact", "--parts", "tokens,aids")
    assert ": 1 page." in result.stdout
    assert "--compact" not in run("expedition", "--help").stdout


def test_a_teachers_own_projects_are_printed(tmp_path):
    rows = [f"own{n},校園{n}號,School {n},gov,4,2,engineer 2/5; writer 1/3" for n in range(14)]
    pack = tmp_path / "own.csv"
    pack.write_text(
        "\n".join(["id,name_zh,name_en,category,initiator_points,best_points,needs", *rows]), "utf-8"
    )
    assert run("village", "-o", tmp_path / "kit.pdf", "--pack", pack, "--parts", "projects").exit_code == 0
    pdf = pypdfium2.PdfDocument((tmp_path / "kit.pdf").read_bytes())
    cards = [card.text for page in pdf for card in pieces(page, (63, 88))]
    assert [card.split("Open")[0] for card in cards] == [f"School{n}" for n in range(14)]


def test_another_process_makes_the_same_bytes_and_leaves_no_temporary_files(tmp_path):
    arguments = ["village", "--parts", "projects", "--lang", "en", "-o"]
    (tmp_path / "temp").mkdir()
    environment = {**os.environ, "PYTHONHASHSEED": "7", "TMPDIR": str(tmp_path / "temp")}
    run(*arguments, tmp_path / "here.pdf")
    command = [sys.executable, "-m", "workshop", "print", *arguments, tmp_path / "there.pdf"]
    subprocess.run(command, check=True, capture_output=True, env=environment)
    assert not list((tmp_path / "temp").iterdir())
    assert (tmp_path / "here.pdf").read_bytes() == (tmp_path / "there.pdf").read_bytes()


def test_without_pango_it_writes_a_page_and_says_how_to_get_pdfs(tmp_path, without_pango):
    result = run("village", "-o", tmp_path / "kit.pdf", "--parts", "events")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"Wrote {tmp_path / 'kit.html'}.")
    assert "brew install pango" in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["kit.html"]
    assert "A Shark Bit the Cable!" in (tmp_path / "kit.html").read_text(encoding="utf-8")


def test_that_page_replaces_an_earlier_kit_but_no_other_file(tmp_path, without_pango):
    (tmp_path / "kit.html").write_text("my notes", encoding="utf-8")
    for _ in range(2):
        run("village", "-o", tmp_path / "kit.pdf", "--parts", "tokens")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kit-2.html", "kit.html"]
    assert (tmp_path / "kit.html").read_text(encoding="utf-8") == "my notes"


def test_png_sheets_say_that_they_need_pango(tmp_path, without_pango):
    result = run("village", "-o", tmp_path / "kit.zip")
    assert result.exit_code == 1
    assert "need Pango" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o kit.docx", "must end in .pdf / .html / .zip"),
        ("-o kit.pdf --tables 0", "from 1 to 50"),
        ("-o kit.pdf --bleed 9", "from 0 to 5 mm"),
        ("-o kit.pdf --parts dice", "Choose from: cover, projects"),
        ("-o kit.pdf --pack missing.xlsx", "Cannot read missing.xlsx"),
    ],
)
def test_bad_input_gets_a_message_and_no_file(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = run("village", *arguments.split())
    assert result.exit_code == 1
    assert message in result.stderr
    assert not list(tmp_path.iterdir())
