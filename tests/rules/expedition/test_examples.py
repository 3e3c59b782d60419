import json
from pathlib import Path

import msgspec
import pytest

from workshop.games.expedition.pack import standard_pack
from workshop.rules.expedition.game import Expedition
from workshop.rules.record import replay

EXPECTED = sorted((Path(__file__).parents[2] / "examples").glob("expedition-*.expected.json"))


def as_set(moves):
    return sorted(json.dumps(move, sort_keys=True) for move in moves)


@pytest.mark.parametrize("file", EXPECTED, ids=lambda file: file.name.partition(".")[0])
def test_example_replays_to_its_expected_position(file):
    expected = json.loads(file.read_bytes())
    record = json.loads(file.with_name(file.name.replace(".expected", "")).read_bytes())
    game = Expedition(standard_pack())

    played = replay(game, msgspec.convert(record, game.types.setup), record["moves"])

    assert len(played.moves) == expected["applied"]
    assert (played.refused is None) == (expected["refused"] is None)
    assert game.position(played.state) == expected["state"]
    assert as_set(msgspec.to_builtins(game.legal_moves(played.state))) == as_set(expected["options"])
