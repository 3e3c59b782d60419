"""The console outside a lesson: the list of lessons, a rehearsal and saved crews."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.ids import CrewId
from workshop.lesson import preparing, rehearsal
from workshop.model import shipped
from workshop.model.lesson import Crew
from workshop.model.own_plan import OwnPlan
from workshop.rules.refusal import Refused
from workshop.storage.lessons import Listing
from workshop.web import cookies, replies
from workshop.web.console import timetable
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("home", __name__)


@dataclass(frozen=True, kw_only=True)
class FirstPage(Context):
    teacher_name: str | None
    stays_signed_in: bool
    can_quit: bool
    lessons: list[Listing]
    groups: list[timetable.Group]
    next_step: Callable[[Listing], str]
    crews: list[Crew]
    plans: list[shipped.Offer]
    own_plans: list[OwnPlan]
    lengths: list[int]  # of the plain lessons, which she can copy too


def _has_begun(listing: Listing) -> bool:
    """Whether she has started it or someone has joined, which its stage does not tell before play."""
    if timetable.next_step(listing) == "start":
        with suppress(Refused):  # a damaged one says so when it is opened
            lesson = preparing.stored(services().lessons.store, listing.code)
            return lesson.clock.bell is not None or any(each.device for each in lesson.players.values())
    return False


@routes.get("")
def lessons() -> Response:
    store = services().lessons.store
    classes = store.classes()
    away = {each.id: each for each in classes if each.put_away}
    old_crews = {crew.crew for each in away.values() for crew in each.crews}
    listed = [lesson for lesson in store.lessons() if lesson.school_class not in away]
    groups = timetable.by_class(listed, [each for each in classes if each.id not in away])
    return replies.page(
        "console/home.html",
        FirstPage(
            teacher_name=services().teacher_name,
            stays_signed_in=cookies.is_lasting(request.cookies[cookies.CONSOLE]),
            can_quit=services().stop is not None,
            lessons=listed,
            groups=groups,
            next_step=partial(timetable.next_step, begun={each.code for each in listed if _has_begun(each)}),
            plans=[offer for offer in shipped.offers().values() if offer.game],
            own_plans=[own for own in store.own_plans() if own.game in services().boxes],
            lengths=list(shipped.plain_by_length()),
            crews=[crew for crew in store.crews() if crew.id not in old_crews],
        ),
    )


@routes.post("/crews/<int(max=1000000000):id>/delete")
def delete_crew(id: CrewId) -> Response:
    services().lessons.delete_crew(id)
    return redirect(urls.console(), 303)


@routes.post("/rehearsal")
def rehearse() -> Response:
    return redirect(urls.lesson(rehearsal.rehearse(services().lessons, replies.language()).code), 303)
