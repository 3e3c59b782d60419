import json

from click.testing import CliRunner

from tests.packs.spreadsheets import FIXTURES, as_csv, project_rows, with_cells
from workshop.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["pack", *map(str, arguments)], catch_exceptions=False)


def test_the_same_cards_give_the_same_output_however_they_were_saved(tmp_path):
    header, *rows = project_rows()
    (tmp_path / "big5.csv").write_bytes(as_csv([header, *rows], "cp950"))
    (tmp_path / "sorted.txt").write_bytes(as_csv([header, *sorted(rows)], "utf-16", delimiter="\t"))
    assert run("export", "village", "-o", tmp_path / "cards.xlsx", "--lang", "zh-Hant").exit_code == 0
    for options in ([], ["--json"]):
        (output,) = {run("check", *options, file).stdout for file in tmp_path.iterdir()}
    assert json.loads(output)["counts"] == {"projects": 30, "jobs": 60, "forces": 12, "events": 18}


def test_check_names_the_teacher_s_own_cards():
    result = run("check", FIXTURES / "school-libreoffice.xlsx")
    assert result.exit_code == 0
    assert "- 14 force cards (1 new or changed)\n    Pizza Night\n" in result.stdout


def test_a_bad_pack_exits_1_with_its_faults(tmp_path):
    file = tmp_path / "cards.csv"
    file.write_bytes(as_csv(with_cells(project_rows(), 4, needs="engineer 1/7")))
    text, data = run("check", "--lang", "zh-Hant", file), run("check", "--json", file)
    assert text.exit_code == data.exit_code == 1
    assert "工作表「專案卡」，第 4 列" in text.stdout
    problem = "The goal of 7 for “Engineer” can't be reached: 1 track reaches 6 at most."
    assert json.loads(data.stdout) == {
        "ok": False,
        "faults": [
            {"sheet": "Projects", "row": 4, "column": "needs", "value": "engineer 1/7", "problem": problem}
        ],
    }


def test_what_is_ignored_is_named_apart_from_the_cards(tmp_path):
    (tmp_path / "clean.csv").write_bytes(as_csv(project_rows()))
    (tmp_path / "signed.csv").write_bytes(as_csv([*project_rows(), ["by class 3"]]))
    clean, signed = (run("check", "--json", tmp_path / name) for name in ("clean.csv", "signed.csv"))
    assert (signed.exit_code, signed.stdout, clean.stderr) == (0, clean.stdout, "")
    assert "row 32, value “by class 3”: Not used" in signed.stderr


def test_cards_that_cannot_be_printed_are_not_ready(tmp_path):
    file = tmp_path / "cards.csv"
    file.write_bytes(as_csv(with_cells(project_rows(), 4, name_zh="長" * 60)))
    result = run("check", file)
    assert result.exit_code == 1
    assert "row 4, column “name_zh”" in result.stdout and "60 characters, and about 39 fit" in result.stdout


def test_a_missing_file_is_a_fault_too(tmp_path):
    result = run("check", "--json", tmp_path / "none.csv")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["faults"][0]["problem"].startswith("Cannot read")


def test_export_never_replaces_a_file_unasked(tmp_path):
    file = tmp_path / "mine.xlsx"
    file.write_bytes(b"an evening's work")
    assert "--force" in run("export", "expedition", "-o", file).stderr
    assert file.read_bytes() == b"an evening's work"
    assert run("export", "expedition", "-o", file, "--force").exit_code == run("check", file).exit_code == 0


def test_export_says_why_it_cannot_write(tmp_path):
    assert "must end in .xlsx" in run("export", "village", "-o", tmp_path / "cards.csv").stderr
    assert "Cannot write" in run("export", "expedition", "-o", tmp_path / "no" / "cards.xlsx").stderr


def test_an_edition_is_written_checked_and_printed(tmp_path):
    file, kit = tmp_path / "edition.zip", tmp_path / "kit.html"
    assert run("export", "village", "--pack", "school", "-o", file).exit_code == 0
    assert run("check", "--json", file).stdout == run("check", "--json", "school").stdout
    said = run("check", "--lang", "en", file).stdout
    assert "- 14 project cards (14 new or changed)" in said and '"Our Better School" is by Workshop' in said
    printing = ["print", "village", "--pack", str(file), "--parts", "cover", "--lang", "en", "-o", str(kit)]
    assert CliRunner().invoke(main, printing).exit_code == 0
    assert "By Workshop · CC BY 4.0" in kit.read_text("utf-8")
