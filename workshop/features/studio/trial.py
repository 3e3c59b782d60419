"""Has bots play a draft's cards in a lesson like hers. It takes seconds, so it runs in a worker."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workshop.bots.bot import bots_of
from workshop.box import Boxes
from workshop.box.bots import Period, Trial
from workshop.features.lesson_form.forecast import own_pace
from workshop.model.settings import Settings
from workshop.web.contexts import Context


@dataclass(frozen=True)
class TrialReport(Context):
    trial: Trial
    period: Period
    lesson_minutes: int
    own_pace: bool


def try_cards(boxes: Boxes, data: Path, settings: Settings, pack: Any) -> TrialReport:
    box = boxes[settings.game]
    rules, study = box.rules_for(pack), bots_of(box).study
    pace, games = own_pace(boxes, data, box.name)
    period = Period(
        settings.options_for(box.name, rules),
        min(settings.table_size, rules.seats[-1]),
        settings.plan.play_minutes,
        pace,
        endless=settings.ending == "clock",
        level=1,
        timed=settings.ending != "goal",
    )
    return TrialReport(study.trial(pack, period), period, settings.plan.minutes, bool(games))
