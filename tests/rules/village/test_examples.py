import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from workshop.cli import main

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("village-*.expected.json"))


def as_set(moves):
    return sorted(json.dumps(move, sort_keys=True) for move in moves)


def test_the_examples_are_found():
    assert len(EXAMPLES) == 44


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.name.split(".")[0])
def test_example_gives_its_line(file):
    expected = json.loads(file.read_bytes())
    result = CliRunner().invoke(
        main, ["replay", "--json", str(file.with_name(file.name.replace(".expected", "")))]
    )
    line = json.loads(result.stdout)
    assert (line["applied"], line["state"]) == (expected["applied"], expected["state"])
    assert as_set(line["options"]) == as_set(expected["options"])
    assert result.exit_code == (line["refused"] is not None) == (expected["refused"] is not None)
