"""Teaching plans 教案: a unit of several periods, or one long session, printed from the plans that run."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from workshop.language import Words
from workshop.model import prompts, shipped
from workshop.model.grading import Weights
from workshop.model.own_plan import OwnPlan
from workshop.print.drawing import Progress
from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.job import Printed
from workshop.print.options import Options


class TeachingPlan(Struct, frozen=True):
    periods: tuple[shipped.Offer, ...]
    curriculum: bool  # whether it cites one

    @property
    def weights(self) -> dict[str, int]:
        """Returns the weights that a class's gradebook begins with."""
        return asdict(Weights())

    def prompt(self, period: shipped.Offer, place: int, words: Words) -> prompts.Prompt:
        return prompts.of(period.plan, place, period.game or "", ("devices",), words)


def teaching_plans() -> dict[str, TeachingPlan]:
    return {
        name: TeachingPlan(tuple(map(shipped.find, unit.plans)), unit.curriculum)
        for name, unit in shipped.units().items()
    }


def print_teaching_plan(name: str, options: Options, path: Path, progress: Progress) -> Printed:
    renderer, macro = handout_renderer(options), "handouts/teaching_plan.html:teaching_plan"
    texts = [
        renderer.face(name, macro, name, teaching_plans()[name], language=each) for each in options.languages
    ]
    part = document(f"handout.plan_{name}.name", texts)
    return write_handout(part, renderer, path, progress, ["print/teaching-plan.css"])


def print_own_plan(own: OwnPlan, options: Options, path: Path, progress: Progress) -> Printed:
    renderer, macro = handout_renderer(options), "handouts/teaching_plan.html:own_plan"
    unit = TeachingPlan((own.offer,), curriculum=False)
    texts = [renderer.face("own-plan", macro, own, unit, language=each) for each in options.languages]
    part = document("own_plan.teaching_plan", texts)
    return write_handout(part, renderer, path, progress, ["print/teaching-plan.css"])
