"""Finding, copying and saving a teacher's plans."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from workshop.features.own_plans import steps
from workshop.ids import QuestionId
from workshop.model import questions, typed
from workshop.model.own_plan import OwnPlan
from workshop.model.plan import LONGEST_STEP, Plan
from workshop.model.questionnaire import MOST_QUESTIONS, Question
from workshop.rules.refusal import Refused
from workshop.storage.store import Store

MOST_PLANS = 50


def find(store: Store, id: str) -> OwnPlan:
    if (own := store.own_plan(id)) is None:
        raise Refused("plan.no_such")
    return own


def with_questions(own: OwnPlan, listed: Sequence[Question]) -> OwnPlan:
    """Returns the plan with these questions, giving an id to each that has none."""
    if len(listed) > MOST_QUESTIONS:
        raise Refused("questions.refused.too_many", n=MOST_QUESTIONS)
    last = max([own.last_id, *(each.id for each in (*own.all_questions, *listed))])
    ids = count(last + 1)
    numbered = tuple(each if each.id else replace(each, id=QuestionId(next(ids))) for each in listed)
    return replace(own, questions=numbered, last_id=next(ids))


def draft(plan: Plan, name: str, game: str, listed: Sequence[Question] | None = None) -> OwnPlan:
    """Copies any plan as an unsaved own plan. Steps of no minutes, which old lessons may have, get one."""
    timed = (replace(step, minutes=max(1, step.minutes)) for step in plan.steps)
    own = OwnPlan(name, game, replace(plan, steps=tuple(timed)), min(plan.minutes, LONGEST_STEP))
    return own if listed is None or tuple(listed) == questions.standard(game) else with_questions(own, listed)


def keep_new(store: Store, own: OwnPlan, slides: Mapping[str, bytes]) -> OwnPlan:
    """Saves a plan as a new one. A name that is taken gets a number."""
    store.check_room()
    if len(taken := [each.name for each in store.own_plans()]) >= MOST_PLANS:
        raise Refused("own_plan.refused.too_many_plans", n=MOST_PLANS)
    endings = ("" if n == 1 else f" {n}" for n in count(1))
    names = (own.name[: typed.LONGEST_TITLE - len(ending)].strip() + ending for ending in endings)
    numbered = tuple(replace(step, id=id) for id, step in enumerate(own.plan.steps, 1))
    new = replace(
        own,
        name=next(name for name in names if name not in taken),
        plan=replace(own.plan, steps=numbered, own=f"own-{secrets.token_hex(8)}"),
        last_id=max(own.last_id, len(numbered)),
    )
    save(store, new, slides)
    return new


def save(store: Store, own: OwnPlan, slides: Mapping[str, bytes]) -> None:
    steps.check(own)
    if any(each.name == own.name and each.id != own.id for each in store.own_plans()):
        raise Refused("own_plan.refused.name_taken", name=own.name)
    store.save_own_plan(replace(own, plan=replace(own.plan, revision=own.plan.revision + 1)), slides)
