"""What the facilitator does and says at a step. The console and the printed plans all read this.

A step's own words come after its kind's, which are the translations `step.<kind>.<part>`. A part's name may
end in a way to play, in `before` or `after` (play), or in both: `do_before_paper`.
"""

from typing import NamedTuple

from workshop.language import Words, translations
from workshop.model.plan import Plan
from workshop.model.settings import Settings


class Prompt(NamedTuple):
    title: str
    go: str  # on the button that leads to the step
    do: list[str]
    say: list[str]


def ways(settings: Settings) -> tuple[str, ...]:
    """Returns how a lesson is played, the most particular first."""
    if settings.mode == "paper":
        return ("paper",)
    return ("call", "devices") if settings.on_a_call else ("devices",)


def of(plan: Plan, place: int, game: str, ways: tuple[str, ...], words: Words) -> Prompt:
    step, when = plan.steps[place], "before" if place < plan.play_place else "after"
    endings = [*(f"_{when}_{way}" for way in ways), *(f"_{way}" for way in ways), f"_{when}", ""]

    def usual(part: str, *otherwise: str) -> str:
        keys = (*(f"step.{step.kind}.{part}{ending}" for ending in endings), *otherwise)
        return next((words(key) for key in keys if key in translations()), "")

    title = words.of(step.title) if step.title else usual("name")
    own = words.of(step.do).splitlines() if step.do else []
    say = words.of(step.say) if step.say else usual("say", f"{game}.run_sheet.{plan.stages[place]}")
    go = "" if step.title else usual("go")
    return Prompt(
        title, go or words("plan.go", title=title), [*usual("do").splitlines(), *own], say.splitlines()
    )
