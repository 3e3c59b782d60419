"""The teaching slides follow the lesson's pack and options."""

import pytest
from msgspec.structs import replace

from tests.screens import macros
from workshop.games.village.pack import standard_pack
from workshop.games.village.rulebook import teaching_facts
from workshop.model.settings import preset
from workshop.rules.village.setup import Options


def test_the_example_is_a_project_that_the_lesson_deals():
    standard = standard_pack()
    dearer = (
        replace(card, initiator_points=9) if card.id == "mask_map" else card for card in standard.projects
    )
    pack = replace(standard, projects=tuple(dearer))
    assert teaching_facts(pack, Options()).turn.site.id == "mask_map"
    assert teaching_facts(pack, Options(starter_projects=True)).turn.site.id != "mask_map"


@pytest.mark.parametrize(
    ("end_after", "changes", "said"),
    [
        (5, {}, {"5 projects", "36 minutes", "last round"}),
        (5, {"ending": "clock", "at_zero": "stop"}, {"36 minutes", "every table stops"}),
        (5, {"ending": "goal", "hide_scores": True}, {"5 projects", "ceremony"}),
        (None, {"ending": "goal"}, {"teacher", "last round"}),
    ],
)
def test_the_last_slide_says_how_this_lesson_ends(end_after, changes, said):
    settings = replace(preset("50", "7A", "en"), **{"at_zero": "finish"} | changes)
    html = macros("en", "village", "slides").teaching[-1](standard_pack(), Options(end_after), settings)
    phrases = {"5 projects", "36 minutes", "last round", "every table stops", "ceremony", "teacher"}
    assert {phrase for phrase in phrases if phrase in html} == said
