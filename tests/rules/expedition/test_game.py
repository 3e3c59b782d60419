import msgspec
import pytest

from tests.rules.expedition.crew import GAME, Crew, hands_with, mission_game
from workshop.language import WORDS
from workshop.rules.expedition import facts
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.game import Options
from workshop.rules.expedition.missions import Pack
from workshop.rules.expedition.moves import Answer, Assign, HandOver, Pick, Play, Sideline, Signal
from workshop.rules.expedition.state import Shown
from workshop.rules.game import Deal, Result, Timeout, Window
from workshop.rules.refusal import Refused

FIVE = ("R4", "", "", "", "")
BLUES = ("R4 B1 B5 B9", "B2 B6", "B3 B7", "B4 B8")


def play(crew, cards):
    for card in cards.split():
        crew.do(Play(crew.state.turn, card))
    return crew


def reason(crew, move):
    return crew.refusal(move).reason.removeprefix("expedition.")


def test_the_mission_succeeds_the_moment_its_last_task_is_done():
    crew = play(Crew("B2", hands=BLUES).skip_to_play(), "B9 B2 B3 B4")
    assert crew.happened[1:] == (facts.TrickWon(0, 1), facts.TaskDone(0, "B2"), facts.MissionWon(1))
    assert crew.happened[-1].headline
    assert crew.game.result(crew.state) == Result(True, (1, 1, 1, 1), (0, 1, 2, 3))
    assert reason(crew, Timeout()) == "refused.over"


def test_a_loss_names_the_slip_and_shows_every_hand():
    crew = play(Crew("B2", hands=BLUES).skip_to_play(), "B1 B2 B3")
    assert [member.hand for member in crew.view().public.crew] == [None] * 4
    public = play(crew, "B4").view().public
    assert public.ending == facts.MissionLost(1, "task_taken", facts.TaskTaken("B2", owner=0, winner=3))
    assert tuple(member.hand for member in public.crew) == crew.state.hands
    assert crew.game.result(crew.state) == Result(True, (0, 0, 0, 0), cause="task_taken")


def test_a_sidelined_winner_is_blamed_before_a_taken_task():
    crew = Crew("B2", rules="sideline", hands=BLUES).do(Sideline(0, 3)).skip_to_play()
    assert play(crew, "B1 B2 B3 B4").state.ending.cause == "sidelined_won"


def test_only_this_trick_and_the_last_are_shown():
    public = play(Crew("P9", hands=BLUES).skip_to_play(), "B9 B2 B3 B4 B5 B6 B7 B8").view().public
    assert (public.previous.cards, public.previous.winner) == (("B5", "B6", "B7", "B8"), 3)
    assert [public.previous.card_of(seat, 4) for seat in range(4)] == ["B5", "B6", "B7", "B8"]
    assert public.trick.card_of(3, 4) is None
    assert "B2" not in repr(public)


def test_a_card_must_follow_suit():
    crew = play(Crew(hands=("R4 B1", "B2 R1", "", "")).skip_to_play(), "B1")
    refused = crew.refusal(Play(1, "R1"))
    assert (refused.reason, refused.details) == ("expedition.refused.follow_suit", {"suit": "B"})
    assert reason(crew, Play(1, "R4")) == "refused.not_in_hand"
    assert reason(crew, Play(2, "B3")) == "waiting.play"


def test_a_signal_keeps_its_word_until_its_card_is_played():
    crew = Crew("P9", hands=BLUES).skip_to_play().do(Signal(1, "B6"))
    assert play(crew, "B9 B2 B3 B4").view().public.crew[1].signal == Shown("B6", "highest")
    member = play(crew, "B5 B6").view().public.crew[1]
    assert (member.signal, member.signalled) == (None, True)


def test_static_tells_the_kind_only_to_the_signaller():
    crew = Crew(rules="static", hands=BLUES).skip_to_play().do(Signal(0, "B9"))
    assert crew.happened == (facts.Signalled(0, "B9", None),)
    assert crew.view(0).signal == Shown("B9", "highest")
    assert "highest" not in repr(crew.view(1))


def test_each_bad_signal_has_its_own_reason():
    crew = Crew(hands=BLUES)
    assert reason(crew, Signal(0, "B9")) == "refused.signal_early"
    crew.skip_to_play()
    assert reason(crew, Signal(0, "B5")) == "refused.signal_middle"
    assert reason(crew, Signal(0, "R4")) == "refused.signal_rocket"
    assert reason(crew.do(Signal(0, "B9")), Signal(0, "B1")) == "refused.signal_used"
    assert reason(play(crew, "B9"), Signal(1, "B2")) == "refused.signal_mid_trick"
    assert reason(Crew(rules="silence").skip_to_play(), Signal(0, "B9")) == "refused.silence"
    assert reason(Crew(rules="delay:2").skip_to_play(), Signal(0, "B9")) == "refused.delay"


def test_the_signal_window_opens_before_a_trick_for_those_yet_to_signal():
    crew = Crew("P9", rules="delay:2", hands=BLUES).skip_to_play()
    assert crew.wait.window is None
    assert play(crew, "B9 B2 B3 B4").wait.window == Window("signal_window", (0, 1, 2, 3), Play)
    assert crew.do(Signal(2, "B7")).wait.window.seats == (0, 1, 3)
    assert play(crew, "B5").wait.window is None


@pytest.mark.parametrize("rules", ["silence", "delay:3"])
def test_a_window_opens_for_a_hand_over_where_nobody_may_signal(rules):
    crew = Crew("B1 B2", rules=rules, hands=FIVE, number=17).skip_to_play()
    assert crew.wait.window == Window("signal_window", (0, 1), Play)
    assert crew.do(HandOver(1, "B2", 4)).wait.window is None
    assert Crew("B1 B2", rules=rules, number=17).skip_to_play().wait.window is None


def test_assigned_tasks_are_named_one_at_a_time_and_go_to_those_with_fewest():
    crew = Crew("G1 G2 G3", rules="assign")
    assert crew.happened[-1] == facts.TaskTurnedUp("G1")
    crew.do(Answer(1, True), Assign(0, 1))
    assert crew.happened == (facts.Assigned(1, ("G1",)), facts.TaskTurnedUp("G2"))
    assert [task.card for task in crew.view().public.tasks] == ["G1", "G2", None]
    assert crew.view().public.crew[1].answer is None
    assert reason(crew, Assign(0, 1)) == "refused.not_fewest"


def test_a_solo_stays_face_down_and_times_out_to_the_first_volunteer():
    crew = Crew("G1 G2", marks="1", rules="solo").do(Answer(1, False), Answer(3, True), Answer(2, True))
    assert [(task.card, task.mark) for task in crew.view(0).public.tasks] == [(None, "1"), (None, None)]
    assert reason(crew, Assign(0, 0)) == "refused.solo_self"
    assert crew.do(Timeout()).happened == (facts.TimedOut(0), facts.Assigned(2, ("G1", "G2")))


@pytest.mark.parametrize(
    ("rule", "owners"), [("", [0, 2, 3, 0]), ("assign", [0, 2, 3, 0]), ("solo", [2] * 4)]
)
def test_the_sidelined_player_gets_no_task_however_they_are_shared(rule, owners):
    crew = Crew("G1 G2 G3 G4", rules=f"sideline {rule}").skip_to_play()
    assert (crew.state.sidelined, [task.owner for task in crew.state.tasks]) == (1, owners)


def test_one_task_may_be_handed_over_with_its_mark_before_the_first_card():
    crew = Crew("G1 G2", marks="1", rules="sideline", hands=FIVE, number=15).do(Sideline(0, 4), Pick(0, "G1"))
    assert reason(crew, HandOver(0, "G1", 2)) == "waiting.pick"
    crew.skip_to_play()
    assert reason(crew, HandOver(0, "G1", 4)) == "refused.sidelined"
    assert reason(crew, HandOver(0, "G2", 2)) == "refused.not_your_task"
    (task,) = crew.do(HandOver(0, "G1", 2)).view().public.tasks_of(2)
    assert (task.card, task.mark) == ("G1", "1")
    assert reason(crew, HandOver(1, "G2", 2)) == "refused.hand_over_used"
    late = play(Crew("G1", hands=FIVE, number=15).skip_to_play(), "R4")
    assert reason(late, HandOver(0, "G1", 2)) == "refused.hand_over_late"


@pytest.mark.parametrize(
    "crew", [{"hands": FIVE, "number": 14}, {"number": 15}, {"hands": FIVE, "number": 15, "rules": "assign"}]
)
def test_other_missions_have_no_hand_over(crew):
    assert reason(Crew(**crew).skip_to_play(), HandOver(0, "B1", 2)) == "refused.no_hand_over"


def test_same_deal_gives_every_table_the_same_cards():
    def deals(options):
        return {GAME.begin(GAME.set_up(Deal(4, seed, "room", 5), options)).state for seed in "ab"}

    assert len(deals(Options(same_deal=True))) == 1
    assert len(deals(Options())) == 2


def test_crews_rank_by_distinct_wins_then_the_highest_then_fewer_attempts():
    won, lost = Result(True, (1, 1, 1), (0, 1, 2)), Result(True, (0, 0, 0), cause="abandoned")
    best_first = [
        [(1, won), (2, lost), (2, won)],
        [(9, won), (10, Result(False, (0, 0, 0)))],
        [(9, lost), (9, won)],
        [(9, won), (9, won), (9, won)],
        [(3, won)],
        [(40, lost)],
    ]
    ranks = [GAME.rank(played) for played in best_first]
    assert ranks == sorted(set(ranks), reverse=True)


def test_a_pack_hashes_and_survives_json():
    assert {msgspec.json.decode(msgspec.json.encode(GAME.pack), type=Pack)} == {GAME.pack}


DEAL = hands_with("", "", "", "")


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"seats": 6}, "seats"),
        ({"seats": 2}, "seats"),
        ({"mission": 0}, "mission"),
        ({"mission": 41}, "mission"),
        ({"hands": DEAL[:3]}, "hand_count"),
        ({"hands": (DEAL[0], *DEAL[:3])}, "hand_cards"),
        ({"hands": ((*DEAL[0], "X1"), *DEAL[1:])}, "hand_cards"),
        ({"hands": (DEAL[0] + DEAL[1], (), *DEAL[2:])}, "hand_size"),
        ({"tasks": ("B1",)}, "tasks"),
        ({"tasks": ("B1", "B1")}, "tasks"),
        ({"tasks": ("B1", "R1")}, "tasks"),
    ],
)
def test_a_bad_setup_is_refused(fields, why):
    with pytest.raises(Refused, match=f"^expedition.setup.{why}$"):
        GAME.begin(Setup(**{"seats": 4, "seed": "", "mission": 2, **fields}))


UNPLAYABLE = [
    ((0,), "tasks"),
    ((37,), "tasks"),
    ((1, "> >>"), "too_many_marks"),
    ((3, "first"), "unknown_mark"),
    ((3, "1 1"), "repeated_mark"),
    ((3, "4"), "no_such_place"),
    ((3, "3 last"), "two_last"),
    ((3, "", "delay"), "delay"),
    ((3, "", "delay:0"), "delay"),
    ((3, "", "static:2"), "unknown_rule"),
    ((3, "", "delay:2 delay:3"), "repeated_rule"),
    ((3, "", "assign solo"), "assign_and_solo"),
]


@pytest.mark.parametrize(("mission", "why"), UNPLAYABLE)
def test_an_unplayable_mission_is_refused_in_both_languages(mission, why):
    with pytest.raises(Refused, match=f"^expedition.fault.{why}$") as caught:
        mission_game(*mission).begin(Setup(seats=4, seed="", mission=1))
    assert "ission 1" in WORDS["en"].refusal(caught.value)
    assert "第 1 關" in WORDS["zh-Hant"].refusal(caught.value)
