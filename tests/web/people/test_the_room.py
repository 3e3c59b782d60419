"""What the projector shows of the names that students type."""

import re

import pytest

from tests.web.in_class import done, reason
from workshop.language import WORDS
from workshop.lesson.players import avatars

RUDE = "Poophead"


def on_the_projector(laptop):
    """In the teacher's own browser too, where only a closed menu may hold it."""
    hers = re.sub(
        r"(?s)<details class=\"menu\b.*</details>", "", laptop.teacher.read(f"/projector/{laptop.code}")
    )
    assert (RUDE in hers) == (RUDE in laptop.projector())
    return RUDE in hers


def names_seen(laptop):
    return re.search(r'name="names_seen" value="(\d+)"', laptop.shows())[1]


@pytest.fixture(params=["a name", "a nickname"])
def rude(request, laptop):
    """Joins, or asks to, under that name."""
    if request.param == "a name":
        laptop.lesson().seat("Amy", "Bo", "Cy")
        return lambda: laptop.device().join(RUDE)
    laptop.add_class(5)
    laptop.lesson(shown_names="nickname").seat(1, 2, 3)
    return lambda: laptop.device().join(4, nickname=RUDE)


def test_a_typed_name_waits_until_she_has_gone_on_from_the_list(laptop, rude):
    rude()
    assert RUDE in laptop.shows()
    assert not on_the_projector(laptop)
    assert laptop.projector().count('src="/avatars/') == 4
    laptop.press_yellow()
    laptop.do("stage", stage="play", names_seen=0)
    assert on_the_projector(laptop)


def test_one_that_came_after_the_list_was_drawn_waits_on(laptop, rude):
    seen = names_seen(laptop)
    rude()
    laptop.do("stage", stage="play", names_seen=seen)
    assert not on_the_projector(laptop)
    laptop.do("stage", stage="ceremony", names_seen=seen)
    for slide in range(3):
        laptop.do("slide", slide=slide)
        assert not on_the_projector(laptop)
    laptop.do("stage", stage="debrief", names_seen=seen)
    for slide in range(8):
        laptop.do("slide", slide=slide)
        assert not on_the_projector(laptop)


def hers(laptop):
    return laptop.teacher.read(f"/projector/{laptop.code}")


def test_on_the_projector_the_button_that_goes_on_lies_inside_the_list(laptop, rude):
    rude()
    folded = re.search(r'(?s)<details class="menu names-first".*</details>', hers(laptop))[0]
    assert RUDE in folded and 'id="next-step"' in folded and re.search(r"Check \d names?<", folded)
    assert not on_the_projector(laptop)
    laptop.press_yellow(on=f"/projector/{laptop.code}")
    laptop.do("stage", stage="play", names_seen=0)
    assert on_the_projector(laptop)


def test_a_latecomer_is_told_her_character_and_is_listed_only_as_the_ceremony_begins(laptop):
    laptop.lesson().seat("Amy", "Bo", "Cy")
    laptop.do("stage", stage="play")
    late = laptop.seat(RUDE)[RUDE]
    alias = re.search("On the projector you are “(.+?)”", late.shows())[1]
    assert alias == WORDS["en"](f"avatar.{avatars.of(late.player)}")
    assert "names-first" not in hers(laptop)
    laptop.do("stage", stage="ceremony", names_seen=0)
    assert "Check 1 name<" in hers(laptop)
    assert laptop.press_yellow(on=f"/projector/{laptop.code}") == "Show these names"
    assert laptop.room.lesson.clock.stage == "ceremony" and "names-first" not in hers(laptop)
    assert "On the projector you are" not in late.shows()


def test_letting_everyone_in_at_a_roll_call_passes_no_name(laptop, rude):
    laptop.do("stage", stage="play")
    laptop.do("roll-call")
    assert rude() is None
    assert laptop.press_yellow(on=f"/projector/{laptop.code}") == "Let 1 in and carry on"
    assert not on_the_projector(laptop)
    assert RUDE in laptop.shows()


def test_adults_names_show_at_once(laptop):
    laptop.lesson(**{"minutes.play": 120}).seat(RUDE)
    assert on_the_projector(laptop)


@pytest.mark.parametrize("typed", [RUDE, "poop head", "ＰＯＯＰＨＥＡＤ"])
def test_a_name_that_she_took_away_cannot_come_back_from_a_fresh_browser(laptop, typed):
    device = laptop.lesson().seat(RUDE)[RUDE]
    laptop.do(f"players/{device.player.id}/name", name="Pat")
    laptop.restart()
    assert reason(laptop.device().type_name(typed)) == "people.name_taken_away"
    assert reason(device.type_name(typed, another=True)) == "people.name_taken_away"


def test_nor_can_a_nickname(laptop):
    laptop.add_class(5)
    device = laptop.lesson(shown_names="nickname").device()
    laptop.do(f"players/{device.join(1, nickname=RUDE).id}/name", name="Pat")
    assert reason(laptop.device().type_number(2, nickname=RUDE)) == "people.name_taken_away"
    device.do("leave")
    done(device.type_number(1, nickname="Poopface"))
    assert device.player.name == "Pat"
