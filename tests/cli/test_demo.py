from click.testing import CliRunner

from tests.clients import Facilitator
from tests.server import running
from workshop.cli import main


def test_the_demo_leaves_a_finished_lesson_of_both_games_at_its_debrief(tmp_path):
    result = CliRunner().invoke(main, ["demo", "--data", str(tmp_path / "data")])
    assert result.exit_code == 0, result.output
    with running(tmp_path / "data") as server:
        with server.stored() as lessons:
            (listing,) = lessons.store.lessons()
        room = server.room(listing.code)
        assert listing.code in result.output
        assert room.lesson.clock.stage == "debrief"
        assert {match.game for match in room.matches.values() if match.result.winners} == {
            "village",
            "expedition",
        }
        assert room.games_are_over
        for page in (
            f"/projector/{room.code}",
            f"/console/lesson/{room.code}",
            f"/console/lesson/{room.code}/exports",
        ):
            assert Facilitator(server).get(page).status_code == 200
