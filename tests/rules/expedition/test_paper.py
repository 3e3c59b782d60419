import msgspec
import pytest

from tests.rules.expedition.crew import GAME
from workshop.games.expedition import BOX
from workshop.rules.expedition.facts import MissionLost, MissionWon
from workshop.rules.expedition.paper import Lost, Won
from workshop.rules.game import Deal, Result, Timeout
from workshop.rules.record import replay
from workshop.rules.refusal import Refused

PAPER = BOX.rules["paper"](GAME.pack)


def table(mission, *entries, seats=3):
    return replay(PAPER, PAPER.set_up(Deal(seats, "", "", mission), PAPER.types.options()), entries)


def test_a_paper_table_sees_its_briefing_and_waits_for_no_seat():
    state = table(3).state
    assert PAPER.view(state, None).mission == GAME.pack.mission(3)
    assert PAPER.awaited(state).seats == ()
    assert PAPER.result(state) == Result(False, (0, 0, 0))


@pytest.mark.parametrize(
    ("entry", "ending", "result"),
    [
        ({"do": "won"}, MissionWon(3), Result(True, (1, 1, 1), (0, 1, 2))),
        ({"do": "lost"}, MissionLost(3, None), Result(True, (0, 0, 0))),
        (
            {"do": "lost", "cause": "out_of_order"},
            MissionLost(3, "out_of_order"),
            Result(True, (0, 0, 0), cause="out_of_order"),
        ),
    ],
)
def test_an_entry_ends_the_mission_as_on_phones(entry, ending, result):
    played = table(3, entry, {"do": "won"})
    assert (played.happened[-1], PAPER.result(played.state)) == (ending, result)
    assert played.refused.reason == "expedition.refused.over"
    assert (PAPER.awaited(played.state), PAPER.view(played.state, 0).moves) == (None, ())
    assert msgspec.json.decode(msgspec.json.encode(played.state), type=PAPER.types.state) == played.state


def test_only_the_causes_that_a_mission_can_have_are_offered_or_taken():
    assert PAPER.view(table(1).state, None).moves == (Won(), Lost("task_taken"), Lost("out_of_cards"), Lost())
    assert {Lost("sidelined_won"), Lost("out_of_order")} < set(PAPER.view(table(26).state, None).moves)
    assert table(1, {"do": "lost", "cause": "sidelined_won"}).refused.reason.endswith("no_such_cause")


def test_a_table_of_six_and_a_phone_move_are_refused():
    with pytest.raises(Refused, match=r"setup\.seats"):
        table(1, seats=6)
    with pytest.raises(Refused, match="no_such_move"):
        PAPER.play(table(1).state, Timeout())
