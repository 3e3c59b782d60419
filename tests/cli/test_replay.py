import json
from pathlib import Path

from click.testing import CliRunner

from workshop.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False)


def test_every_file_gets_its_line_in_order_even_a_broken_one(tmp_path):
    bad_move = tmp_path / "bad move.json"
    moves = [{"do": "timeout"}, {"do": "dance"}, {"do": "timeout"}]
    bad_move.write_bytes(
        json.dumps({"format": 1, "game": "village", "seats": 3, "seed": "", "moves": moves}).encode()
    )
    result = replay("--json", tmp_path / "missing.json", tmp_path, bad_move, EXAMPLES / "village-stop.json")
    missing, folder, stopped, whole = map(json.loads, result.stdout.splitlines())
    assert "missing.json" in missing["refused"] and (folder["state"], folder["options"]) == (None, [])
    assert (stopped["applied"], stopped["state"]["turn"]) == (1, 1) and "dance" in stopped["refused"]
    assert (whole["refused"], result.exit_code) == (None, 1)


def test_it_tells_either_game_in_either_language():
    files = EXAMPLES / "village-last-round.json", EXAMPLES / "expedition-01-success.json"
    english, chinese = replay(*files), replay("--lang", "zh-Hant", *files)
    assert "Player 3 wins with 34 points." in english.stdout and "Star Expedition" in english.stdout
    assert "玩家 3 以 34 分成為開源打雜王" in chinese.stdout
    assert english.exit_code == chinese.exit_code == 0


def test_it_tells_which_move_was_refused_and_why():
    result = replay(EXAMPLES / "village-refused-out-of-turn.json")
    assert "move 1 was refused. It is Player 1's turn." in result.stderr and result.exit_code == 1


def test_the_manuals_example_replays(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    (tmp_path / "demo.json").write_text(manual.split("```json")[1].split("```")[0], encoding="utf-8")
    line = json.loads(replay("--json", tmp_path / "demo.json").stdout)
    assert (line["applied"], line["state"]["board"][0]["tracks"]) == (4, {"engineer": [[0, 2]]})
