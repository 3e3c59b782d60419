"""A plan that a teacher has made and kept. A lesson takes a copy of its steps, and shares its slides."""

import re
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from workshop.model import questions, shipped
from workshop.model.plan import Plan, Step
from workshop.model.questionnaire import Question
from workshop.rules.text import Text

OWN_SLIDES = "own_slides"  # the kind of step whose `show` names her slides
MOST_SLIDES = 100
PICTURE, TYPED = ".webp", ".txt"  # how a slide's name ends. A typed one is a title, and then its lines.
SLIDE_NAME = re.compile(r"slide-[0-9a-f]{24}\.(?:webp|txt)")


def slide_name(content: bytes, suffix: str) -> str:
    """Names a slide after its content, so that every plan and lesson that shows it shares one copy."""
    return f"slide-{sha256(content).hexdigest()[:24]}{suffix}"


class OwnPlan(Struct, frozen=True, omit_defaults=True):
    name: str
    game: str
    plan: Plan
    period: int  # the minutes that it is meant to fill
    goals: str = ""  # a point to a line, for the printed teaching plan
    questions: tuple[Question, ...] | None = None  # its game's, until she changes them
    last_id: int = 0  # of its steps and questions

    @property
    def id(self) -> str:
        return self.plan.own

    @property
    def slides(self) -> list[str]:
        return [name for step in self.plan.steps if step.kind == OWN_SLIDES for name in step.show]

    @property
    def all_questions(self) -> tuple[Question, ...]:
        return questions.standard(self.game) if self.questions is None else self.questions

    def asked_at(self, place: int) -> list[Question]:
        """Returns the questions that a step asks. Before play, only those with a right answer are asked."""
        picked = ("checks",) if place < self.plan.play_place else self.plan.steps[place].show
        return [each for each in self.all_questions if not picked or each.group in picked]

    @property
    def unasked(self) -> list[Question]:
        """The questions that no step asks."""
        places = (place for place, step in enumerate(self.plan.steps) if step.kind == "questions")
        asked = {each.id for place in places for each in self.asked_at(place)}
        return [each for each in self.all_questions if each.id not in asked]

    @property
    def empty_steps(self) -> list[Step]:
        """Returns the steps with nothing to show or to ask. No lesson begins until there are none."""
        return [
            step
            for place, step in enumerate(self.plan.steps)
            if (step.kind == OWN_SLIDES and not step.show)
            or (step.kind == "questions" and not self.asked_at(place))
        ]

    def with_steps(self, steps: list[Step]) -> "OwnPlan":
        return replace(self, plan=replace(self.plan, steps=tuple(steps)))

    @property
    def offer(self) -> shipped.Offer:
        return offer_of(self.plan, self.name, self.game)


def offer_of(plan: Plan, name: str, game: str) -> shipped.Offer:
    """Makes an offer of a plan, with the tables and options of the plain lesson that is nearest in length."""
    by_length, origin = shipped.plain_by_length(), shipped.offers().get(plan.id)
    nearest = by_length[min(by_length, key=lambda length: abs(length - plan.minutes))]
    picture = (origin and origin.picture) or "project"
    plan = replace(plan, least_play=min(plan.least_play, plan.play_minutes))
    return shipped.Offer(plan, (plan.minutes,), nearest.settings, game, Text(name, name), picture)
