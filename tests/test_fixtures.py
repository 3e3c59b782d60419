"""What earlier versions stored must always open. These files never change: add new ones beside them."""

import json
import lzma
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from tests.clients import Facilitator
from tests.server import running
from workshop.cli import main
from workshop.lesson.outcomes import standings
from workshop.storage.paths import FILE_NAME

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(
        lzma.decompress((FIXTURES / "lesson-1.sqlite.xz").read_bytes())
    )
    return tmp_path / "data"


def test_a_stored_lesson_opens_whole_and_plays_on(data):
    expected = json.loads((FIXTURES / "lesson-1.json").read_bytes())
    with running(data) as server:
        room, facilitator = server.room(expected["code"]), Facilitator(server)
        games = [game for table in standings.lesson_results(room).tables for game in table.games]
        found = [[g.game, g.mode, g.names, g.result.over, g.result.scores, len(g.moments)] for g in games]
        assert json.loads(msgspec.json.encode(found)) == expected["games"]
        assert [[crew.name, crew.unlocked] for crew in server_crews(server)] == expected["crews"]

        facilitator.page = f"/console/lesson/{room.code}"
        facilitator.do("pause", paused=False)
        for table in room.lesson.tables.values():
            if (match := room.live(table)) and match.mode == "phones":
                facilitator.do(f"tables/{table.number}", decision=match.decision, move='{"do":"timeout"}')
        for stage in ("play", "ceremony", "debrief"):
            facilitator.do("stage", stage=stage)
            for page in (facilitator.page, f"/projector/{room.code}", f"{facilitator.page}/exports"):
                assert facilitator.get(page).status_code == 200


def server_crews(server):
    with server.stored() as lessons:
        return lessons.store.crews()


def test_a_stored_record_with_its_own_pack_replays_to_its_scores():
    result = CliRunner().invoke(main, ["replay", "--json", str(FIXTURES / "record-1.json")])
    line = json.loads(result.output)
    expected = json.loads((FIXTURES / "lesson-1.json").read_bytes())["games"][0]
    assert (line["refused"], line["state"]["over"], line["state"]["scores"]) == (None, True, expected[4])
