"""What the teacher needs when a class makes cards: names, unkind words, a long queue and second thoughts."""

import json
import re

import msgspec
import pytest

from tests.features.class_deck.making import IDEA, at_the_step, merge, propose
from tests.features.studio.editing import Editor
from tests.storage.folders import back_up
from tests.web.in_class import done, laptop_in, reason
from workshop.catalog import BOXES
from workshop.exports.snapshot import snapshot
from workshop.features.cards.library import Library
from workshop.features.cards.own_cards import CardsInUse
from workshop.model.mentions import Mentions
from workshop.rules.record import replay
from workshop.rules.village.cards import Pack
from workshop.rules.village.setup import Setup


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop:
        laptop.add_class(6, in_groups_of=3)
        yield laptop


def suggest(device, card, name):
    device.do("deck/review")
    done(device.post(f"{device.page}/deck/cards/{card.id}/review", data=IDEA | {"name": name}))


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("歐陽美玲", "歐陽美玲帶你吃午餐，謝謝美玲", "○○帶你吃午餐，謝謝○○"),
        ("王　明", "王 明的明天", "○○的明天"),
        ("Ada Lin", "ADA LIN and ada's map of Canada", "○ and ○'s map of Canada"),
        ("Wang Xiao-ming", "給xiaoming的", "給○的"),
    ],
)
def test_a_full_or_given_name_is_erased_however_it_is_typed(name, typed, left):
    assert Mentions([name]).erased(typed) == left


@pytest.mark.parametrize("deleted", ["student", "lesson and student", "class"])
def test_deleting_a_student_erases_her_name_from_the_words_of_every_copy(laptop, deleted):
    devices = at_the_step(laptop, 1, 2)  # Cleo is absent
    card = propose(devices[1], "Cleo Lin eats", about="Lunch with Cleo.")
    suggest(devices[2], card, "Cleo cooks")
    assert "It may name a student: Cleo Lin, Cleo" in laptop.shows("/deck?show")
    made = merge(laptop, card)
    laptop.do("deck/library", print="")
    Editor(laptop.teacher).set("projects-0", best_points="3")
    library = Library(laptop.store, BOXES)
    assert library.pack(library.sets()[0]).project[made.id].name.en == "○ eats"
    assert "It may name a student" not in laptop.shows("/deck")
    if deleted == "lesson and student":
        laptop.do("delete")
    guest = at_the_step(laptop, "Zoe", school_class=None, **{"cards.village": library.sets()[0].id})["Zoe"]
    merge(laptop, propose(guest, "Cleo again", remix=made.id))
    back_up(laptop.folder)
    done(laptop.teacher.post(f"/console/classes/1{'' if deleted == 'class' else '/students/3'}/delete"))

    files = [file for file in laptop.folder.rglob("*") if file.is_file() and "sqlite" in file.name]
    assert sum(b"Lunch with" in file.read_bytes() for file in files) >= 2
    assert [file.name for file in files if re.search(rb"Cleo\b", file.read_bytes())] == []
    pack = library.pack(library.sets()[0])
    assert pack.project[made.id].name.en == "○ eats" and library.holding("village", pack)
    assert "Cleo" not in guest.shows() + repr(laptop.services.feature(CardsInUse).loose)


def test_a_suggestion_is_signed_kept_for_the_teacher_and_does_not_count_once_reported(laptop):
    devices = at_the_step(laptop, 1, 2)
    suggest(devices[2], card := propose(devices[1], "Map"), "You stink")
    assert "From B○n L○n" in devices[1].shows()
    devices[1].do(f"deck/cards/{card.id}/suggestion", tell="")
    merge(laptop, card)
    assert "You stink" not in devices[1].shows() + laptop.shows() + laptop.shows("/deck")
    assert "1 suggestion was reported" in laptop.shows()
    assert all(text in laptop.shows("/deck?show") for text in ("You stink", "2. Ben Lin to 1. Ada Lin"))
    assert laptop.marks(2)["Cards reviewed"] == "0"
    for counts, marked in (("true", "1"), ("false", "0")):
        laptop.do(f"deck/suggestions/{card.review.begun}", counts=counts)
        assert laptop.marks(2)["Cards reviewed"] == marked and "was reported" not in laptop.shows()


def test_a_reviewer_can_pass_or_tell_and_flagged_or_unseen_cards_are_not_merged_with_the_rest(laptop):
    devices = at_the_step(laptop, 1, 2, 3)
    rude = propose(devices[1], "Rude")
    for n, fields in ((2, {}), (3, {"tell": ""})):
        devices[n].do("deck/review")
        devices[n].do(f"deck/cards/{rude.id}/pass", **fields)
        assert reason(devices[n].ask("deck/review")) == "deck.no.nothing_to_review"
    for name in ("Bins", "For Fay", "Pond"):
        propose(devices[2], name)
    page = laptop.shows("/deck?show")
    assert "A reviewer asks you" in page and "Merge these 2 cards" in page
    propose(devices[3], "Late")
    laptop.do("deck/merge", seen=re.search(r'name="seen" value="([\d ]+)"', page)[1] + f" {rude.version}")
    assert [each.idea.name for each in laptop.room.made] == ["Bins", "Pond"]


def test_a_card_that_is_sent_back_is_reviewed_afresh_and_its_reviewer_keeps_the_credit(laptop):
    devices = at_the_step(laptop, 1, 2)
    suggest(devices[2], card := propose(devices[1], "Map"), "Rain map")
    laptop.do(f"deck/cards/{card.id}/back", version=card.version, reason="unclear")
    done(devices[1].post(f"{devices[1].page}/deck/cards/{card.id}", data=IDEA | {"name": "Bins", "send": ""}))
    assert all(text in laptop.shows("/deck?show") for text in ("Not reviewed yet", "Rain map"))
    assert "Reviewed: 0" in laptop.projector() and laptop.marks(2)["Cards reviewed"] == "1"
    assert laptop.gradebook()[1]["Taking part 20%"] == ""  # no move, and no merged card


def test_the_yellow_button_goes_by_the_queue_once_and_a_tie_is_called_one(laptop):
    devices = at_the_step(laptop, 1, 2)
    for n, licence in ((1, "cc0"), (2, "cc-by")):
        propose(devices[n], f"Map {n}")
        devices[n].do("deck/vote", licence=licence)
    projector, desk = f"/projector/{laptop.code}", f"{laptop.console}/deck?projector"
    assert all(text in laptop.teacher.read(projector) for text in ("2 cards wait", f'href="{desk}"'))
    assert (laptop.press_yellow(projector), laptop.room.lesson.slide) == ("Check 2 cards", 0)
    assert (laptop.press_yellow(desk), laptop.room.lesson.slide) == ("Choose the licence", 1)
    assert "It is a tie" in laptop.projector() and "Check 2" not in laptop.teacher.read(projector)
    laptop.do("deck/licence", licence="cc0")
    assert "our licence is CC0" in laptop.projector()


def test_a_remix_keeps_its_whole_line_and_small_cards_are_dealt_first(laptop):
    devices, last = at_the_step(laptop, 1, 2, 3, 4, 5, 6, shown_names="full"), None
    for n, size in ((4, "large"), (5, "medium"), (6, "small"), (4, "small")):
        last = merge(laptop, propose(devices[n], f"Map {n}", remix=last.id if last else "", size=size))
    assert [each.credit.en for each in laptop.room.made[2:]] == [
        "By Fay Lin, after Eli Lin, Dev Lin",
        "By Dev Lin, after Fay Lin, Eli Lin, Dev Lin",
    ]
    laptop.do("stage", stage="play")
    sizes = {each.id: each.idea.size for each in laptop.room.made}
    dealt = laptop.room.lesson.tables[1].lineups[0].made
    assert [sizes[id] for id in dealt] == ["small", "small", "medium", "large"]


def test_a_card_in_play_can_lose_its_picture_and_be_taken_out_and_its_games_still_replay(laptop):
    devices = at_the_step(laptop, 1, 2, 3)
    made = merge(laptop, card := propose(devices[1], "Rude map", "red"))
    merge(laptop, propose(devices[2], "Remix", remix=made.id))
    laptop.do("stage", stage="play")
    laptop.do(f"deck/cards/{card.id}/no-picture", version=card.version)
    assert laptop.store.card_pictures(laptop.code) == {}
    laptop.do(f"deck/cards/{card.id}/out", version=card.version)
    assert not any(
        "Rude map" in page for page in (laptop.shows("/deck"), *(d.shows() for d in devices.values()))
    )
    for again in (True, False):
        laptop.play(devices.values(), moves=3)
        laptop.do("tables/1/stop")
        if again:
            laptop.at_table(1, begin="")
    state = laptop.match().state
    assert made.id not in (*state.projects.cards, *(id for each in state.players for id in each.projects))
    laptop.restart()
    for text, match in zip(snapshot(laptop.room).records.values(), laptop.room.matches.values(), strict=True):
        record = json.loads(text)
        rules = BOXES["village"].rules_for(msgspec.convert(record["pack"], Pack))
        assert replay(rules, msgspec.convert(record, Setup), record["moves"]).state == match.state
    laptop.do(f"deck/cards/{card.id}/in")
    assert laptop.room.made[0].idea.name == "Rude map"
