"""Teaching plans 教案: a unit of several periods, or one long session."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.job import Printed, Progress
from workshop.print.options import Options
from workshop.templating import CONTENT


class Step(Struct, frozen=True):
    name: str
    stage: str
    minutes: int


class Period(Struct, frozen=True):
    name: str
    game: str
    steps: tuple[Step, ...]

    @property
    def play(self) -> int:
        return sum(step.minutes for step in self.steps if step.stage == "play")

    def start(self, step: Step) -> int:
        return sum(earlier.minutes for earlier in self.steps[: self.steps.index(step)])


class TeachingPlan(Struct, frozen=True):
    length: int  # of each period, in minutes
    periods: tuple[Period, ...]
    curriculum: bool = False  # whether it cites one


@cache
def teaching_plans() -> dict[str, TeachingPlan]:
    text = (CONTENT / "unit.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, TeachingPlan])


def print_teaching_plan(name: str, options: Options, path: Path, progress: Progress) -> Printed:
    renderer, macro = handout_renderer(options), "handouts/teaching_plan.html:teaching_plan"
    texts = [
        renderer.face(name, macro, name, teaching_plans()[name], language=each) for each in options.languages
    ]
    part = document(f"handout.plan_{name}.name", texts)
    return write_handout(part, renderer, path, progress, ["print/teaching-plan.css"])
