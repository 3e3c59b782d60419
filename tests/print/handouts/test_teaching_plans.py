import re

import pytest

from tests.screens import macros
from workshop.catalog import BOXES
from workshop.language import LANGUAGES
from workshop.model.clock import STAGES
from workshop.print.handouts.teaching_plans import teaching_plans


def test_each_period_fills_its_time_in_the_consoles_order():
    for plan in teaching_plans().values():
        for period in plan.periods:
            assert sum(step.minutes for step in period.steps) == plan.length
            stages = [step.stage for step in period.steps]
            assert stages == sorted(stages, key=STAGES.index)
            assert period.game in BOXES


@pytest.mark.parametrize(("name", "codes"), [("weeks", {"資H-IV-2", "資H-IV-5"}), ("adults", set())])
def test_a_plan_is_worded_in_both_languages_and_cites_only_checked_codes(name, codes):
    for language in LANGUAGES:
        html = macros(language, "handouts", "teaching_plan").teaching_plan(name, teaching_plans()[name])
        assert set(re.findall(r".[A-Za-z]-IV-\d", html)) == codes
        assert html.count("agenda-span") == sum(
            len(period.steps) for period in teaching_plans()[name].periods
        )
