import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.exports.lessons import hall_in, named_lesson
from tests.exports.reading import pdf_pages
from workshop.cli import main
from workshop.lesson import spellings


def test_commands_warn_of_a_name_that_no_font_has_until_it_has_a_spelling(tmp_path):
    def warned(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--data", str(tmp_path / "data")])
        assert result.exit_code == 0, result.output
        return result.stderr

    run_sheet = "print", "lesson", "-o", tmp_path / "sheet.html"
    with hall_in(tmp_path / "data") as lessons:
        room = named_lesson(lessons, "7\ue000", ["王\ue001明", "Ben", "Cy"], "Crew")
        assert "prints as “7□”" in warned(*run_sheet)
        spellings.spell(room, "7\ue000", "Class 7A")
    assert "Warning" not in warned(*run_sheet)
    assert "Class 7A" in (tmp_path / "sheet.html").read_text(encoding="utf-8")
    warning, advice = warned("export", "-o", tmp_path / "out").splitlines()
    assert "prints as “王□明”" in warning and "Player at table 1" in warning and "console" in advice


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_at_a_terminal_a_command_asks_until_the_spelling_prints(tmp_path):
    with hall_in(tmp_path / "data") as lessons:
        named_lesson(lessons, "7A", ["王\ue001明", "Ben", "Cy"], "Crew")
    keyboard, terminal = os.openpty()
    os.write(keyboard, "王\ue002明\n王小明\n".encode())
    command = [
        sys.executable,
        "-m",
        "workshop",
        "export",
        "--data",
        tmp_path / "data",
        "-o",
        tmp_path / "out",
    ]
    environment = os.environ | {"PYTHONUTF8": "1"}
    subprocess.run(command, stdin=terminal, stderr=terminal, env=environment, check=True, timeout=120)
    assert os.read(keyboard, 9999).decode().count("Spelling to print for") == 2
    for end in (keyboard, terminal):
        os.close(end)
    text = "".join(pdf_pages((tmp_path / "out" / "report.pdf").read_bytes()))
    assert "王小明" in text and "□" not in text
