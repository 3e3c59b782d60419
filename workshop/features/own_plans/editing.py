"""Reading the editor's one form. Each button saves all that was changed, and then does its own work."""

from collections.abc import Mapping, Sequence
from functools import partial

from flask import request
from msgspec import Struct
from msgspec.structs import replace

from workshop.features.own_plans import keeping, slides, steps
from workshop.features.questions import question_editor
from workshop.language import Words
from workshop.model import typed
from workshop.model.own_plan import OWN_SLIDES, OwnPlan
from workshop.model.plan import Step
from workshop.model.questionnaire import Question
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.web import edits, visitor

MOST_LINES, LONGEST_LINE = 8, 400  # of a prompt, and of the goals
TEXTS = ("title", "do", "say", "see")


class _Typed(Struct, frozen=True):
    """A step's fields, in one language."""

    minutes: int
    title: str
    do: str
    say: str
    see: str
    picks: set[str]


def picks_on_offer(own: OwnPlan, place: int) -> tuple[str, ...]:
    """Returns what a step's checkboxes can put in its `show`."""
    kind = own.plan.steps[place].kind
    if kind == "questions" and place > own.plan.play_place:
        return steps.GROUPS
    return ("all_tables",) if kind == "ceremony" else ()


def picked(step: Step, on_offer: Sequence[str]) -> set[str]:
    return set(on_offer) if step.kind == "questions" and not step.show else set(on_offer) & set(step.show)


def _lines(text: str) -> str:
    return typed.lines(text, MOST_LINES, LONGEST_LINE)


def _sent_step(id: int, form: edits.Form) -> _Typed:
    title, do, say, see = (form.get(f"step.{id}.{part}", "").replace("\r\n", "\n") for part in TEXTS)
    minutes = visitor.field(f"step.{id}.minutes", int, form)
    return _Typed(minutes, title, do, say, see, set(form.getlist(f"step.{id}.picks")))


def _edited_step(own: OwnPlan, place: int, words: Words) -> Step:
    """Returns a step with the form's changes.

    Unchanged words keep their translation. Changed ones stand for both languages.
    """
    step, on_offer = own.plan.steps[place], picks_on_offer(own, place)
    if f"step.{step.id}.minutes" not in request.form:  # it was added in another window
        return step
    before = {part: words.of(text) if (text := getattr(step, part)) else "" for part in TEXTS}
    now = _Typed(step.minutes, picks=picked(step, on_offer), **before)
    sent = edits.merged(partial(_sent_step, step.id), now)
    for part in before:
        if (typing := getattr(sent, part)) != before[part]:
            text = typed.lines(typing, 1, typed.LONGEST_TITLE) if part == "title" else _lines(typing)
            step = replace(step, **{part: Text(text, text) if text else None})
    if on_offer and sent.picks != now.picks:
        step = replace(step, show=tuple(each for each in on_offer if each in sent.picks))
        if step.kind == "questions" and not step.show:
            raise Refused("own_plan.refused.no_picks")
    return replace(step, minutes=sent.minutes)


def with_fields(own: OwnPlan, words: Words) -> OwnPlan:
    """Returns the plan with the form's name, period and goals, and each step's minutes and words."""
    return replace(
        own.with_steps([_edited_step(own, place, words) for place in range(len(own.plan.steps))]),
        name=typed.line(edits.text("name", own.name), typed.LONGEST_TITLE, "own_plan.refused.no_name"),
        period=edits.merged(lambda form: visitor.field("period", int, form), own.period),
        goals=edits.merged(lambda form: _lines(form.get("goals", "")), own.goals),
    )


def _slides_step(own: OwnPlan, id: int) -> Step:
    step = own.plan.steps[steps.place_of(own, id)]
    if step.kind != OWN_SLIDES:
        raise Refused("own_plan.refused.step_gone")
    return step


def with_slides(own: OwnPlan, id: int, new: Sequence[slides.Slide]) -> OwnPlan:
    """Returns the plan with new slides at the end of a step."""
    step = _slides_step(own, id)
    return steps.put(own, replace(step, show=(*step.show, *(each.name for each in new))))


def _changed_slide(own: OwnPlan, key: str, new: Sequence[str], by: int = 0) -> OwnPlan:
    """Puts `new` names in a slide's place, or `by` so many from it. `key` is `<step>.<place>.<name>`."""
    for step in (each for each in own.plan.steps if each.kind == OWN_SLIDES):
        for place, name in enumerate(step.show):
            if key == f"{step.id}.{place}.{name}":
                rest, to = step.show[:place] + step.show[place + 1 :], max(0, place + by)
                return steps.put(own, replace(step, show=(*rest[:to], *new, *rest[to:])))
    raise Refused("form.changed_meanwhile")


def with_typed_slides(own: OwnPlan) -> tuple[OwnPlan, list[slides.Slide]]:
    """Returns the plan with the form's reworded and new text slides, and those slides."""
    form, drawn, made = request.form, edits.drawn(), []
    for key in (name.removeprefix("title.") for name in form if name.startswith("title.")):
        fields = f"title.{key}", f"lines.{key}"
        if all(form.get(each, "").splitlines() == drawn.get(each, "").splitlines() for each in fields):
            continue
        made.append(slide := slides.of_words(*(form.get(each, "") for each in fields)))
        is_new = key.isdecimal() and len(key) < 10
        own = with_slides(own, int(key), [slide]) if is_new else _changed_slide(own, key, [slide.name])
    return own, made


def with_questions(own: OwnPlan, read: Sequence[Question], instead: bool) -> OwnPlan:
    kept = () if instead else own.all_questions
    return keeping.with_questions(own, [*kept, *question_editor.not_among(kept, read)])


def after_the_button(own: OwnPlan, on_offer: Sequence[str]) -> OwnPlan:
    moves: Mapping[str, int] = {"up": -1, "down": 1}
    match visitor.field("do").split(" "):
        case ["add", name] if name in on_offer:
            return steps.add(own, name)
        case ["ask"]:
            return steps.ask_the_rest(own)
        case ["fit"]:
            return steps.fit(own)
        case ["step", id, what] if id.isdecimal() and len(id) < 10 and what in (*moves, "drop"):
            return steps.move(own, int(id), moves[what]) if what in moves else steps.drop(own, int(id))
        case ["slide", key, "drop"]:
            return _changed_slide(own, key, [])
        case ["slide", key, what] if what in moves:
            return _changed_slide(own, key, key.split(".", 2)[2:], moves[what])
        case ["question", id, "drop"]:
            return keeping.with_questions(own, [each for each in own.all_questions if str(each.id) != id])
    return own
