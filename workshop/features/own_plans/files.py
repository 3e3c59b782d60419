"""A kept plan as files that can go to another teacher: plan.json, and one for each slide."""

from collections.abc import Mapping, Sequence

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from workshop.box import Boxes, find
from workshop.features.own_plans import editing, keeping, slides, steps
from workshop.features.questions import question_editor
from workshop.model import shipped, typed
from workshop.model.own_plan import OWN_SLIDES, SLIDE_NAME, TYPED, OwnPlan
from workshop.model.plan import Plan, Step
from workshop.packs import images
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.storage.store import Store
from workshop.web.workers import Workers

PLAN_FILE = "plan.json"
FORMAT = 1
LARGEST_PLAN = 2_000_000  # bytes
MOST_SHOWN = 20  # of a game's slides or lists in one step


class _Header(Struct):
    format: int


class _File(_Header):
    plan: OwnPlan


def plan_as_files(store: Store, id: str) -> dict[str, bytes]:
    """Returns a plan's files by name. They say nothing of the teacher's lessons or classes."""
    own = keeping.find(store, id)
    stored = {name: content for name in own.slides if (content := store.slide(name))}
    own = _renamed(replace(own, plan=replace(own.plan, own="", revision=0)), {name: name for name in stored})
    plan = json.format(json.encode(_File(FORMAT, own)))
    return {PLAN_FILE: plan} | stored


def plan_from_files(
    store: Store, boxes: Boxes, files: Mapping[str, bytes], workers: Workers | None = None
) -> tuple[OwnPlan, dict[str, bytes]]:
    """Reads a stranger's plan and its slides, for `keeping.keep_new`. Other files are passed over.

    Its pictures are drawn afresh, for which a server must give its `workers`.
    """
    own = _checked(_decoded(files), boxes)
    store.check_room()
    sent = [slides.Upload(name, _slide_file(files, name)) for name in dict.fromkeys(own.slides)]
    drawn = workers.run(_redrawn, sent, seconds=slides.LONGEST_DRAWING) if workers else _redrawn(sent)
    names = {old.name: new.name for old, new in zip(sent, drawn, strict=True)}
    return _renamed(own, names), dict(drawn)


def _decoded(files: Mapping[str, bytes]) -> OwnPlan:
    if len(data := files.get(PLAN_FILE, b"")) > LARGEST_PLAN:
        raise Refused("own_plan.shared.too_large", file=PLAN_FILE, megabytes=LARGEST_PLAN // 1_000_000)
    try:
        text = data.decode("utf-8-sig")
        if json.decode(text, type=_Header).format > FORMAT:
            raise Refused("own_plan.shared.newer")
        return json.decode(text, type=_File).plan
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused("own_plan.shared.damaged", file=PLAN_FILE, cause=str(error)[:200]) from error


def _checked(own: OwnPlan, boxes: Boxes) -> OwnPlan:
    """Rebuilds a stranger's plan from its parts, refusing whatever the editor would not allow."""
    steps.check(own)
    game, origin = find(boxes, own.game).name, shipped.offers().get(own.plan.id)
    plan = Plan(
        tuple(map(_checked_step, own.plan.steps)),
        own.plan.id if origin and origin.game in (None, game) else "",
        min(max(1, own.plan.least_play), own.plan.play_minutes),
    )
    name = typed.line(own.name, typed.LONGEST_TITLE, "own_plan.refused.no_name")
    new = OwnPlan(
        name, game, plan, own.period, typed.lines(own.goals, editing.MOST_LINES, editing.LONGEST_LINE)
    )
    if own.questions is None:
        return new
    return keeping.with_questions(new, [question_editor.checked(each) for each in own.questions])


def _checked_step(step: Step) -> Step:
    def lines(
        text: Text | None, most: int = editing.MOST_LINES, longest: int = editing.LONGEST_LINE
    ) -> Text | None:
        zh, en = (typed.lines(each, most, longest) for each in ((text.zh, text.en) if text else ("", "")))
        return Text(zh or en, en or zh) if zh or en else None

    show = step.show
    if step.kind != OWN_SLIDES:
        show = tuple(name for name in dict.fromkeys(show) if name.isidentifier() and len(name) < 50)[
            :MOST_SHOWN
        ]
    title = lines(step.title, 1, typed.LONGEST_TITLE)
    return Step(step.kind, step.minutes, show, title, lines(step.do), lines(step.say), lines(step.see))


def _slide_file(files: Mapping[str, bytes], name: str) -> bytes:
    if not SLIDE_NAME.fullmatch(name) or name not in files:
        raise Refused("own_plan.shared.missing", file=name[:80])
    if len(data := files[name]) > 1_000_000:
        raise Refused("own_plan.shared.too_large", file=name, megabytes=1)
    return data


def _redrawn(sent: Sequence[slides.Upload]) -> list[slides.Slide]:
    drawn = []
    for file in sent:
        if file.name.endswith(TYPED):
            drawn.append(slides.of_words(*slides.words_of(file.data)))
        elif images.format_of(file.data):
            drawn += slides.of_files([file], 1)
        else:
            raise slides.about(file.name, Refused("pack.image.other"))
    return drawn


def _renamed(own: OwnPlan, names: Mapping[str, str]) -> OwnPlan:
    """Returns the plan with its slides renamed. A slide that has no new name is left out."""
    for step in (each for each in own.plan.steps if each.kind == OWN_SLIDES):
        renamed = replace(step, show=tuple(names[name] for name in step.show if name in names))
        own = own.with_steps([renamed if each is step else each for each in own.plan.steps])
    return own
