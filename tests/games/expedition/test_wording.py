from typing import get_args

import pytest

from workshop.games.expedition import BOX
from workshop.language import WORDS
from workshop.rules.expedition import facts
from workshop.rules.expedition.missions import faults
from workshop.rules.refusal import Refused

PACK = BOX.standard_pack()
EN, ZH = (BOX.wording(PACK, WORDS[language]) for language in ("en", "zh-Hant"))
NAMES = ["Amy", "{Ben}", "Cai"]

LOSSES = {
    facts.SidelinedWon(2): ("Cai was sidelined, and won a trick.", "Cai 已經失能，卻贏了一墩。"),
    facts.TaskTaken("G7", 0, 1): (
        "{Ben} won the green 7, but that was Amy's task.",
        "綠色 7 應該由 Amy 贏得，卻被 {Ben} 贏走了。",
    ),
    facts.WrongPlace("G7", 1, "2"): (
        "Out of order: the green 7 was first, and had to be second.",
        "順序錯了：綠色 7 必須第二個完成，卻成了第一個。",
    ),
    facts.WrongPlace("G7", 11, "last"): (
        "Out of order: the green 7 was number 11, and had to be last.",
        "順序錯了：綠色 7 必須最後一個完成，卻成了第 11 個。",
    ),
    facts.PlaceTaken("B2", 1, "G7"): (
        "Out of order: the blue 2 was first, and the green 7 had to be first.",
        "順序錯了：第一個完成的必須是綠色 7，卻被藍色 2 搶先了。",
    ),
    facts.TooSoon("Y1", "P9"): (
        "Out of order: the yellow 1 came before the purple 9, and had to come after it.",
        "順序錯了：黃色 1 必須排在紫色 9 之後，卻先完成了。",
    ),
    facts.OutOfCards(("G7",)): (
        "The last trick is over, and nobody played the green 7.",
        "最後一墩打完了，綠色 7 還留在手上。",
    ),
}


@pytest.mark.parametrize(("slip", "said"), LOSSES.items())
def test_a_loss_says_exactly_why(slip, said):
    lost = facts.MissionLost(3, "out_of_order", slip)
    assert (EN.loss(lost, NAMES), ZH.loss(lost, NAMES)) == said


def test_a_paper_loss_says_as_much_as_the_table_did():
    assert EN.fact(facts.MissionLost(3, "out_of_cards"), NAMES) == "Mission 3 is lost. The cards ran out."
    assert EN.fact(facts.MissionLost(3, None), NAMES) == "Mission 3 is lost. No reason was given."


def test_only_a_success_is_announced():
    assert [fact for fact in get_args(facts.AnyFact) if fact.headline] == [facts.MissionWon]
    assert EN.fact(facts.MissionWon(3), NAMES) == "Mission 3 accomplished: Earth Orbit!"


@pytest.mark.parametrize(
    ("mission", "seats", "titles"),
    [
        (1, 4, []),
        (1, 3, ["One card is never played"]),
        (16, 5, ["Exact order", "Last of all", "Hand-over"]),
        (33, 4, ["One after another", "Delay until trick 3"]),
        (32, 5, ["Solo", "Static"]),
    ],
)
def test_a_briefing_has_what_is_special_for_this_crew(mission, seats, titles):
    assert [note.title for note in EN.briefing(PACK.mission(mission), seats)] == titles


def test_a_briefing_fills_in_its_missions_numbers():
    assert EN.briefing(PACK.mission(24), 4)[1].text == "Nobody may signal before trick 4."
    assert "(first, second)" in EN.briefing(PACK.mission(3), 4)[0].text


def test_a_refusal_names_seats_and_cards_only_when_it_is_the_games_own():
    picked = Refused("expedition.refused.already_picked", card="P3", owner=2)
    assert EN.refusal(picked, NAMES) == "Cai has already picked the purple 3."
    assert EN.refusal(Refused("common.seat", n=9, seat=9), NAMES) == "Player 9"


def test_the_campaign_is_forty_playable_missions_each_with_its_own_story():
    assert [mission.number for mission in PACK.missions] == list(range(1, 41))
    assert not [fault for mission in PACK.missions for fault in faults(mission)]
    assert len({mission.story.en for mission in PACK.missions}) == 40
    assert len({mission.story.zh for mission in PACK.missions}) == 40


def test_each_mark_can_be_explained_alone():
    assert [EN.mark(mark) for mark in ("3", "last", ">", ">>")] == [
        "Must be done third.",
        "Must be done last.",
        "Must be done before the tasks with more arrows.",
        "Must be done after the tasks with fewer arrows.",
    ]
