"""A lesson's plan as it is stored: its steps in order. A field added here needs a default.

A plan begins with joining, and has one step of play, with the ceremony straight after it.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from workshop.model.clock import STAGES, Stage
from workshop.rules.text import Text

LONGEST_STEP = 240  # minutes


class Step(Struct, frozen=True, omit_defaults=True):
    """One step of a plan.

    Its `kind` is registered in web/steps, and `prompts` has the words that it omits.
    """

    kind: str
    minutes: int
    show: tuple[str, ...] = ()  # which slides or questions, if not the usual ones
    title: Text | None = None
    do: Text | None = None  # a point to a line
    say: Text | None = None
    see: Text | None = None  # what to look for. It may give answers away, so it is only printed.
    id: int = 0  # in a teacher's own plan, so that its editor can name a step that has moved


class Plan(Struct, frozen=True, omit_defaults=True):
    steps: tuple[Step, ...]
    id: str = ""  # of the shipped plan that it is a copy of
    least_play: int = 10  # minutes that play keeps, however near the bell is
    own: str = ""  # the id of the teacher's own plan that it is, or is a lesson's copy of
    revision: int = 0  # how often that had been edited

    @property
    def key(self) -> str:
        """Returns the name by which a link or a form asks for this plan."""
        return self.own or self.id

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def play_place(self) -> int:
        return [step.kind for step in self.steps].index("play")

    @property
    def play_minutes(self) -> int:
        return self.steps[self.play_place].minutes

    @property
    def stages(self) -> list[Stage]:
        """Returns the room's stage during each step."""
        play = self.play_place
        before: list[Stage] = ["teach"] * (play - 1)
        after: list[Stage] = ["debrief"] * (len(self.steps) - play - 2)
        return ["join", *before, "play", "ceremony", *after]

    def locate(self, place: int) -> tuple[Stage, int]:
        """Returns a step's stage, and how many of that stage's steps come before it."""
        stage = self.stages[place]
        return stage, place - self.stages.index(stage)

    def start(self, place: int) -> int:
        """Returns the minute at which a step begins."""
        return sum(step.minutes for step in self.steps[:place])

    def with_play(self, minutes: int) -> "Plan":
        steps = (replace(step, minutes=minutes) if step.kind == "play" else step for step in self.steps)
        return replace(self, steps=tuple(steps))


def plain(minutes: Mapping[Stage, int]) -> Plan:
    """Returns a plan with one step for each stage."""
    kinds = "join", "slides", "play", "ceremony", "slides"
    return Plan(tuple(Step(kind, minutes.get(stage, 0)) for kind, stage in zip(kinds, STAGES, strict=True)))
