from click.testing import CliRunner

from tests.exports.lessons import hall_in, named_lesson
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
