from collections import Counter

import pytest

from tests.rules.village.playing import GAME, OWN_PACK, PACK, position, refusal, site
from workshop.games.village.wording import Wording
from workshop.language import WORDS
from workshop.rules.refusal import Refused
from workshop.rules.village.cards import ACTIONS, VOCABULARY, Effect
from workshop.rules.village.moves import Recruit, Settle

EN, ZH = Wording(PACK, WORDS["en"]), Wording(PACK, WORDS["zh-Hant"])
NAMES = ["Amy", "小明", "{n}"]


def test_the_box_holds_120_cards():
    assert (len(PACK.projects), len(PACK.resource_deck), len(PACK.event_deck)) == (30, 72, 18)
    assert Counter(project.category for project in PACK.projects) == {"data": 10, "gov": 10, "source": 10}


@pytest.mark.parametrize("wording", [EN, ZH])
def test_every_card_and_effect_has_a_text_of_its_own(wording):
    texts = {wording.text(card) for card in PACK.card if card not in PACK.job}
    assert len(texts - {""}) == 60
    effects = [Effect(kind, 2, job="writer") for kind in VOCABULARY if kind != "ban"]
    effects += [Effect("ban", action=action) for action in ACTIONS]
    assert len({wording.effect(effect) for effect in effects}) == len(effects)


def test_a_cards_text_follows_its_effect():
    assert EN.text("year_one").startswith("Start up to 2 Open Government projects ")
    assert Wording(OWN_PACK, WORDS["en"]).text("year_one").startswith("Start up to 4 projects ")
    assert ZH.text("ketchup") == "本輪：貢獻專案時多分配 1 點。"


def test_a_refusal_names_cards_and_players():
    state = position(site("mask_map", engineer=[(1, 1)]), resources=["lawyer"])
    refused = refusal(state, Recruit(0, "mask_map", "lawyer", "lawyer"))
    assert EN.refusal(refused, NAMES) == "Mask Map needs no Lawyer."
    assert ZH.refusal(refused, NAMES) == "「口罩地圖」不需要法務。"
    assert EN.refusal(refusal(state, Settle(1)), NAMES) == "It is Amy's turn."
    assert EN.refusal(Refused("record.bad_move", cause="why"), NAMES).endswith("why")


def test_a_closing_says_who_scored_what_and_why():
    state = position(site("mask_map", official=[(0, 4)], engineer=[(2, 6), (2, 2)]))
    assert [EN.fact(fact, NAMES) for fact in GAME.play(state, Settle(0)).happened] == [
        "Mask Map closed! Amy +8 (tokens 4, initiator 4); {n} +10 (tokens 8, best contributor 2)",
        "Open Data grew to level 1. Players refill 1 more project card than usual.",
    ]
