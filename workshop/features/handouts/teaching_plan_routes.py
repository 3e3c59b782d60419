"""The teaching plans, which can be printed before there is any lesson."""

from dataclasses import dataclass
from functools import partial

from flask import Blueprint
from werkzeug import Response

from workshop.language import WORDS
from workshop.print.handouts.teaching_plans import TeachingPlan, print_teaching_plan, teaching_plans
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.console import job_routes
from workshop.web.contexts import Context

routes = Blueprint("teaching_plans", __name__, url_prefix="/plans")


@dataclass(frozen=True, kw_only=True)
class TeachingPlansPage(Context):
    plans: dict[str, TeachingPlan]
    options: Options


@routes.get("")
def page() -> Response:
    language = replies.language()
    title = WORDS[language]("unit.plans")
    return replies.page(
        "console/plans.html",
        TeachingPlansPage(plans=teaching_plans(), options=Options(lang=language)),
        title=title,
    )


@routes.post("")
def make() -> Response:
    if (name := visitor.field("plan")) not in teaching_plans():
        raise Refused("guard.not_found")
    return job_routes.start(partial(print_teaching_plan, name), job_routes.form_options(), f"plan-{name}")
