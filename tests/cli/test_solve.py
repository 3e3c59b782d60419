import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from workshop.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
EARLY = EXAMPLES / "expedition-21-early.json"


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def changed(tmp_path, change):
    record = json.loads(EARLY.read_bytes())
    path = tmp_path / "changed.json"
    path.write_text(json.dumps({**record, "moves": change(record["moves"])}), encoding="utf-8")
    return path


def test_a_winning_line_replays_to_success(tmp_path):
    result = run("solve", "--json", EARLY)
    (answer,) = lines(result)
    assert (result.exit_code, answer["verdict"]) == (0, "winnable")
    (replayed,) = lines(run("replay", "--json", changed(tmp_path, lambda moves: moves + answer["line"])))
    assert (replayed["refused"], replayed["state"]["result"]) == (None, "success")


def test_a_line_for_each_file_in_order():
    files = [EXAMPLES / "expedition-01-success.json", EXAMPLES / "expedition-04-task_taken.json", EARLY]
    result = run("solve", "--json", "--seconds", 0, *files)
    assert result.exit_code == 0
    assert lines(result) == [{"verdict": verdict, "line": []} for verdict in ("winnable", "lost", "unknown")]


@pytest.mark.parametrize(
    ("language", "verdict", "end"), [("en", "can still win", "Mission 21"), ("zh-Hant", "還能過", "21")]
)
def test_tells_the_line_in_words(language, verdict, end):
    told = run("solve", "--lang", language, EARLY).stdout.splitlines()
    assert verdict in told[0]
    assert end.lower() in told[-1].lower()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda folder: EXAMPLES / "village-stop.json", "Only Star Expedition"),
        (lambda folder: changed(folder, lambda moves: moves[:4]), "2 tasks have no owner"),
        (lambda folder: changed(folder, lambda moves: moves[:1] * 2), "Move 2 was refused"),
        (lambda folder: Path(__file__), "not a game record"),
        (lambda folder: folder / "missing.json", "Cannot read"),
    ],
)
def test_a_bad_file_gets_a_message_and_the_next_is_still_solved(tmp_path, make, message):
    result = run("solve", "--json", make(tmp_path), EARLY)
    bad, good = lines(result)
    assert (result.exit_code, bad["verdict"], good["verdict"]) == (1, "unknown", "winnable")
    assert message in bad["error"]
    assert message in result.stderr


@pytest.mark.parametrize("seconds", ["-1", "nan", "inf", "soon"])
def test_refuses_a_time_that_is_not_one(seconds):
    result = run("solve", "--seconds", seconds, EARLY)
    assert result.exit_code == 2
    assert "--seconds" in result.stderr
