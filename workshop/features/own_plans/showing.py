"""Her slides as a step of a lesson: on the projector, which a call's devices show too."""

from functools import partial

from flask import Blueprint, Response, abort

from workshop.features.own_plans import slides
from workshop.lesson.room import Room
from workshop.model.own_plan import OWN_SLIDES, PICTURE
from workshop.packs.images import MEDIA_TYPE
from workshop.web.live.pages import Pages
from workshop.web.projector import projector_page
from workshop.web.services import Services, services
from workshop.web.steps.kind import Slide, StepKind
from workshop.web.urls import urls

routes = Blueprint("own_slides", __name__)


class OwnSlides(StepKind):
    def __init__(self, server: Services) -> None:
        self._store = server.lessons.store

    def slides(self, room: Room, pages: Pages) -> list[Slide]:
        names = room.lesson.step.show
        return [partial(self._draw, room.code, pages, name, n) for n, name in enumerate(names, 1)]

    def _draw(self, code: str, pages: Pages, name: str, number: int) -> str:
        macros = pages.macros("own_plans", "slide")
        if name.endswith(PICTURE):
            drawn: str = macros.picture(urls.lesson_slide(code, name), number)
        else:
            drawn = macros.typed(*slides.words_of(self._store.slide(name) or b""))
        return drawn


def picture(name: str, among: list[str]) -> Response:
    content = services().lessons.store.slide(name) if name in among and name.endswith(PICTURE) else None
    if content is None:
        abort(404)
    return Response(content, mimetype=MEDIA_TYPE, headers={"Cache-Control": "private, max-age=7200"})


@routes.get("/projector/<code>/slides/<name>")
def of_a_lesson(code: str, name: str) -> Response:
    """Serves one of a lesson's slides.

    Its address has the join code, by which a hosted server finds the teacher.
    """
    steps = projector_page.open_room(code)[0].lesson.plan.steps
    return picture(name, [each for step in steps if step.kind == OWN_SLIDES for each in step.show])
