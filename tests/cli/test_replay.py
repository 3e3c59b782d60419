import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from workshop.cli import main
from workshop.rules.record import MAX_SEED_BYTES

EXAMPLES = Path(__file__).parents[1] / "examples"
VILLAGE = {"format": 1, "game": "village", "seats": 3, "seed": "", "moves": []}
LONG = "x" * 1_500_000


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
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "records.md").read_text(encoding="utf-8")
    (tmp_path / "demo.json").write_text(manual.split("```json")[1].split("```")[0], encoding="utf-8")
    line = json.loads(replay("--json", tmp_path / "demo.json").stdout)
    assert (line["applied"], line["state"]["board"][0]["tracks"]) == (4, {"engineer": [[0, 2]]})


@pytest.mark.parametrize("command", ["replay", "solve"])
@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"seed": LONG}, "150,000 bytes"),
        ({"seed": "種" * (MAX_SEED_BYTES // 3 + 1), "game": "expedition", "mission": 1}, "150,000 bytes"),
        ({"game": LONG}, "game is too long: it may have 1,000 characters"),
        ({"top": {"events": [LONG]}}, "top.events[0] is too long"),
        ({"without": ["osm"] * 1001}, "1,000 items"),
        ({"game": "expedition", "mission": 1, "hands": [["B1"] * 200_000]}, "hands[0] is too long"),
        ({"moves": [{"do": "timeout"}] * 30_001}, "30,000 items"),
        ({"moves": [{"do": LONG}]}, "moves[0].do is too long"),
        ({"moves": [{LONG: 1}]}, "moves[0] is too long"),
        ({"moves": [json.loads("[" * 500 + "]" * 500)]}, "20 levels"),
        ({"pack": {"projects": [{"needs": [{"tracks": 10**4299}]}]}}, "tracks is too long: it may have 100"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_outsize_field_is_refused_in_a_line_that_states_the_limit(tmp_path, command, fields, said):
    (tmp_path / "game.json").write_text(json.dumps(VILLAGE | fields), encoding="utf-8")
    result = CliRunner().invoke(main, [command, str(tmp_path / "game.json")], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert said in result.stderr and len(result.stderr) < 500


def test_the_largest_setup_that_workshop_could_write_opens_and_so_does_a_long_note(tmp_path):
    longest_argument = "x" * (128 * 1024 - 1)
    fields = {"seed": f"{longest_argument}/100000", "end_after": 10**4299, "note": LONG}
    (tmp_path / "game.json").write_text(json.dumps(VILLAGE | fields), encoding="utf-8")
    assert replay(tmp_path / "game.json").exit_code == 0
