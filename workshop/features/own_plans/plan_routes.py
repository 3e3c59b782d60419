"""Copying a plan, editing it, printing it and deleting it."""

import re
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from flask import Blueprint, redirect, request
from msgspec.structs import replace
from werkzeug import Response

from workshop.box import Mode, find
from workshop.exports.run_sheets import run_sheet
from workshop.features.own_plans import editing, keeping, showing, slides, steps
from workshop.features.questions import sheet_form
from workshop.language import WORDS, Words
from workshop.lesson import preparing
from workshop.model import prompts, shipped, typed
from workshop.model.own_plan import MOST_SLIDES, TYPED, OwnPlan
from workshop.model.plan import LONGEST_STEP, Step
from workshop.model.questionnaire import Question
from workshop.model.settings import USUAL_PRESET, preset
from workshop.print.handouts.run_sheet import print_run_sheet
from workshop.print.handouts.teaching_plans import print_own_plan
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.storage.deletions import Deletion
from workshop.storage.store import Store
from workshop.web import replies, visitor
from workshop.web.console import access, job_routes
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

LARGEST_FORM = 6_000_000  # bytes, beside its slides

routes = Blueprint("own_plans", __name__, url_prefix="/my-plans")


def _store() -> Store:
    return services().lessons.store


def _to_copy(words: Words) -> OwnPlan:
    """Returns a draft of a `lesson`'s plan, any `plan` by key, or a plain lesson of a `game` and `length`."""
    if code := visitor.field("lesson"):
        lesson = preparing.stored(_store(), code)
        own = keeping.draft(
            lesson.plan, lesson.settings.name, lesson.settings.game, lesson.questionnaire.questions
        )
        return replace(own, goals=kept.goals) if (kept := _store().own_plan(lesson.plan.own)) else own
    if kept := _store().own_plan(key := visitor.field("plan")):
        return kept
    if key and (offer := shipped.find(key)).game and offer.title:
        own = keeping.draft(offer.plan, words("own_plan.copy_of", name=offer.title), offer.game)
        # Its steps cite its unit's goals by number.
        goals = (words(f"unit.{name}.goals") for name, unit in shipped.units().items() if key in unit.plans)
        return replace(own, goals=next(goals, ""))
    game, length = find(services().boxes, visitor.field("game")).name, visitor.field("length", int)
    if length not in shipped.plain_by_length():
        raise Refused("plan.no_such")
    name = words("own_plan.copy_of", name=words(f"{game}.name"))
    return keeping.draft(shipped.plain_by_length()[length].at(length), name, game)


@routes.post("")
def copy() -> Response:
    own = keeping.keep_new(_store(), _to_copy(WORDS[replies.language()]), {})
    return redirect(urls.own_plan(own.id), 303)


class Row(NamedTuple):
    """A step, as the editor shows it."""

    step: Step
    usual: prompts.Prompt  # what it says where it has no words of its own
    is_fixed: bool
    can_go: dict[str, bool]  # up, and down
    picks: dict[str, bool]
    asked: list[Question]


@dataclass(frozen=True, kw_only=True)
class EditorPage(Context):
    own: OwnPlan
    rows: list[Row]
    typed_slides: dict[str, tuple[str, str]]  # by name
    can_add: list[str]
    unasked_numbers: list[int]
    most: dict[str, int]


def _row(own: OwnPlan, place: int, words: Words) -> Row:
    step, on_offer = own.plan.steps[place], editing.picks_on_offer(own, place)
    wordless = steps.put(own, Step(step.kind, step.minutes, id=step.id)).plan
    ways = ("devices",) if services().boxes[own.game].playable() == "phones" else ("paper",)
    return Row(
        step,
        prompts.of(wordless, place, own.game, ways, words),
        step.kind in steps.FIXED,
        {way: steps.destination(own, place, by) is not None for way, by in (("up", -1), ("down", 1))},
        {each: each in editing.picked(step, on_offer) for each in on_offer},
        own.asked_at(place) if step.kind == "questions" else [],
    )


@routes.get("/<own>")
def editor(own: str) -> Response:
    kept, words = keeping.find(_store(), own), WORDS[replies.language()]
    box, typed_names = find(services().boxes, kept.game), (n for n in kept.slides if n.endswith(TYPED))
    page = EditorPage(
        own=kept,
        rows=[_row(kept, place, words) for place in range(len(kept.plan.steps))],
        typed_slides={name: slides.words_of(_store().slide(name) or b"") for name in typed_names},
        can_add=steps.on_offer(box),
        unasked_numbers=[kept.all_questions.index(each) + 1 for each in kept.unasked],
        most={
            "minutes": LONGEST_STEP,
            "title": typed.LONGEST_TITLE,
            "bytes": slides.MOST_BYTES,
            "megabytes": slides.MOST_MEGABYTES,
            "pages": slides.MOST_PAGES,
            "slides": MOST_SLIDES,
            "lines": slides.MOST_LINES,
        },
    )
    return replies.page("own_plans/editor.html", page, title=kept.name)


def _in_order(name: str) -> list[tuple[int, str]]:
    """Returns a sort key that puts Slide2 before Slide10, since a browser may send files in any order."""
    return [(len(part) if part.isdecimal() else 0, part) for part in re.split(r"(\d+)", name.casefold())]


def _uploaded_slides(own: OwnPlan) -> dict[int, list[slides.Slide]]:
    """Draws the uploaded files as slides, and returns them by step."""
    drawn, room_for = {}, MOST_SLIDES - len(own.slides)
    for step in own.plan.steps:
        files = [
            slides.Upload(f.filename, f.read())
            for f in request.files.getlist(f"files.{step.id}")
            if f.filename
        ]
        if sum(len(file.data) for file in files) > slides.MOST_BYTES:
            raise Refused("own_plan.file.too_large", megabytes=slides.MOST_MEGABYTES)
        if files:
            _store().check_room()
            files.sort(key=lambda file: _in_order(file.name))
            drawn[step.id] = services().background_workers.run(
                slides.of_files, files, room_for, seconds=slides.LONGEST_DRAWING
            )
    return drawn


@routes.post("/<own>")
@access.uploads(None)
def save(own: str) -> Response:
    """Saves all of the editor's form, or none of it."""
    if (request.content_length or 0) > slides.MOST_BYTES + LARGEST_FORM:
        raise Refused("own_plan.file.too_large", megabytes=slides.MOST_MEGABYTES)
    request.max_content_length, request.max_form_memory_size = slides.MOST_BYTES + LARGEST_FORM, LARGEST_FORM
    access.check_own(request.form)
    words = WORDS[replies.language()]
    uploaded, sheet = _uploaded_slides(keeping.find(_store(), own)), sheet_form.sent()
    before = keeping.find(_store(), own)  # only now, since it may have changed while a worker ran
    edited, made = editing.with_typed_slides(editing.with_fields(before, words))
    for id, drawn in uploaded.items():
        edited, made = editing.with_slides(edited, id, drawn), made + drawn
    if sheet:
        edited = editing.with_questions(edited, sheet.questions, sheet_form.is_instead())
    edited = editing.after_the_button(edited, steps.on_offer(find(services().boxes, edited.game)))
    if edited != before:
        keeping.save(_store(), edited, dict(made))
    if set(before.slides) - set(edited.slides):
        services().lessons.eraser.sweep()
    return replies.message(sheet.summary(words) if sheet else words("own_plan.saved"))


@routes.get("/<own>/slides/<name>")
def slide(own: str, name: str) -> Response:
    return showing.picture(name, keeping.find(_store(), own).slides)


@routes.post("/<own>/delete")
def delete(own: str) -> Response:
    services().lessons.erase(Deletion("plans", keeping.find(_store(), own).id))
    return redirect(urls.console(), 303)


@dataclass(frozen=True, kw_only=True)
class PrintingPage(Context):
    own: OwnPlan
    options: Options


@routes.get("/<own>/print")
def printing(own: str) -> Response:
    page = PrintingPage(own=keeping.find(_store(), own), options=Options(lang=replies.language()))
    return replies.page("own_plans/printing.html", page, title=page.own.name)


@routes.post("/<own>/print")
def make(own: str) -> Response:
    kept, options = keeping.find(_store(), own), job_routes.form_options()
    if visitor.field("handout") == "teaching_plan":
        return job_routes.start(partial(print_own_plan, kept), options, "teaching-plan")
    mode = find(services().boxes, kept.game).playable(visitor.field("mode", Mode | None))
    settings = replace(preset(USUAL_PRESET, kept.name, replies.language()), mode=mode)
    sheet = run_sheet(preparing.with_plan(settings, kept.offer, kept.plan.minutes))
    return job_routes.start(partial(print_run_sheet, sheet), options, "run-sheet")
