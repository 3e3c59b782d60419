from statistics import mean
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from workshop.bots.simulation import Simulation
from workshop.catalog import BOXES
from workshop.cli import main
from workshop.games.village.pack import standard_pack
from workshop.packs.files import write_workbook
from workshop.packs.records import read_record
from workshop.rules.record import MAX_SEED_BYTES
from workshop.rules.text import Text

PACK = standard_pack()


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)], catch_exceptions=False)


def workbook(folder, pack):
    (folder / "own.xlsx").write_bytes(write_workbook(BOXES["village"], pack, "en"))
    return folder / "own.xlsx"


def results(folder):
    records = [read_record(BOXES, file) for file in sorted(folder.iterdir())]
    return [record.game.result(record.replay().state) for record in records]


def test_the_summary_and_chart_of_a_teachers_pack_agree_with_its_records(tmp_path):
    renamed = replace(PACK.projects[0], name=Text("<校刊> & co", "<Paper> & co"))
    file = workbook(tmp_path, replace(PACK, projects=(renamed, *PACK.projects[1:])))
    records, chart = tmp_path / "new" / "records", tmp_path / "chart.svg"
    told = simulate(
        "village", "--seats", 3, "--games", 3, "--pack", file, "--records", records, "--chart", chart
    )
    played = results(records)
    assert told.exit_code == 0 and [result.over for result in played] == [True] * 3
    score = f"{mean(result.scores[1] for result in played):.1f}"
    assert f"Player 2: {score} points" in told.stdout
    assert {score, "<Paper> & co"} <= set(ElementTree.parse(chart).getroot().itertext())
    pack = read_record(BOXES, records / "village-2.json").pack
    assert renamed in pack.projects
    assert (
        Simulation(BOXES["village"], pack, True, 3, 1, "simulate").play(2).record
        == (records / "village-2.json").read_bytes()
    )


def test_a_missions_win_rate_is_that_of_its_records(tmp_path):
    told = simulate(
        "expedition",
        "--mission",
        2,
        "--seats",
        5,
        "--games",
        2,
        "--seed",
        "\udcff",
        "--records",
        tmp_path,
        "--lang",
        "zh-Hant",
    )
    rate = mean(bool(result.winners) for result in results(tmp_path))
    assert "第 2 關" in told.stdout and f"過關率 {rate:.1%}" in told.stdout


def test_a_pack_whose_games_cannot_end_is_refused(tmp_path):
    sharks = replace(PACK, events=(replace(PACK.event["shark"], count=3),))
    told = simulate("village", "--seats", 3, "--games", 1000, "--pack", workbook(tmp_path, sharks))
    assert told.exit_code == 1 and "do not end" in told.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("village --seats 7", "3 to 6"),
        ("village --seats -1", "3 to 6"),
        ("village --mission 1", "no missions"),
        ("village --games 0", "--games"),
        ("village --chart chart.png", ".svg"),
        ("village --pack missing.xlsx", "missing.xlsx"),
        ("expedition --mission 41", "1 to 40"),
        ("expedition --mission 0", "1 to 40"),
        ("expedition --seats 6", "3 to 5"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, said):
    told = simulate(*arguments.split())
    assert (told.exit_code, told.stdout) == (1, "") and said in told.stderr


def test_a_folder_that_cannot_be_written_is_refused_before_any_game(tmp_path):
    (tmp_path / "file").touch()
    told = simulate("village", "--records", tmp_path / "file")
    assert told.exit_code == 1 and told.stderr.startswith("Cannot write")


def test_a_seed_that_no_record_may_hold_is_refused():
    told = simulate("village", "--seed", "x" * MAX_SEED_BYTES)
    assert (told.exit_code, "150,000 bytes" in told.stderr) == (1, True)
