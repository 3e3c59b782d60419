import re

import pytest

from tests.screens import macros
from workshop.catalog import BOXES
from workshop.language import LANGUAGES
from workshop.model import shipped
from workshop.print.handouts.teaching_plans import teaching_plans


def test_each_shipped_plan_fills_its_time_around_one_game():
    for offer in shipped.offers().values():
        kinds = [step.kind for step in offer.plan.steps]
        assert [offer.at(length).minutes for length in offer.lengths] == list(offer.lengths)
        assert offer.plan.minutes == offer.lengths[0]
        assert [kinds.count(kind) for kind in ("join", "play", "ceremony")] == [1, 1, 1]
        assert (kinds[0], kinds[offer.plan.play_place + 1]) == ("join", "ceremony")
        assert offer.game in (None, *BOXES)


@pytest.mark.parametrize(("name", "codes"), [("weeks", {"資H-IV-2", "資H-IV-5"}), ("adults", set())])
def test_a_plan_is_worded_in_both_languages_and_cites_only_checked_codes(name, codes):
    for language in LANGUAGES:
        html = macros(language, "handouts", "teaching_plan").teaching_plan(name, teaching_plans()[name])
        assert set(re.findall(r".[A-Za-z]-IV-\d", html)) == codes
        assert re.findall(r"(\d+)%", html) == (["40", "40", "20"] if name == "weeks" else [])
        assert html.count("agenda-span") == sum(
            len(period.plan.steps) for period in teaching_plans()[name].periods
        )
