"""Adding, dropping and moving a plan's steps. Whatever these leave passes `check`, and so can run."""

from msgspec.structs import replace

from workshop.box import AnyBox
from workshop.model.own_plan import MOST_SLIDES, OWN_SLIDES, OwnPlan
from workshop.model.plan import LONGEST_STEP, Step
from workshop.rules.refusal import Refused

MOST_STEPS = 20
FIXED = ("join", "play", "ceremony")  # every plan has one of each
_OF_THE_DECK = ("make_cards", "deck_debrief")
BEFORE_PLAY = ("tutorial", "slides", OWN_SLIDES, "questions", "break", *_OF_THE_DECK)
AFTER_PLAY = ("slides", OWN_SLIDES, "questions", "break", "take_home", *_OF_THE_DECK)
GROUPS = ("checks", "choice", "scale", "text")  # of questions, which a step after play picks from

# What she can add: the step, and whether it goes before play.
NEW = {
    "slides": (Step(OWN_SLIDES, 5), True),
    "tutorial": (Step("tutorial", 5), True),
    "rules": (Step("slides", 5), True),
    "pre_test": (Step("questions", 3), True),
    "make_cards": (Step("make_cards", 12), True),
    "deck_debrief": (Step("deck_debrief", 3), False),
    "debrief": (Step("slides", 4, ("concepts", "charts")), False),
    "questions": (Step("questions", 5), False),
    "break": (Step("break", 5), False),
    "take_home": (Step("take_home", 3), False),
}


def on_offer(box: AnyBox) -> list[str]:
    """Returns the steps in `NEW` that this game supports."""
    needs = {"tutorial": box.tutorial, "take_home": box.keepsake} | dict.fromkeys(_OF_THE_DECK, box.making)
    return [name for name in NEW if needs.get(name, True)]


def _may_stand(step: Step, before_play: bool) -> bool:
    """Whether a step may stand on this side of play. Charts need games that have been played."""
    if step.kind == "slides" and any(name.startswith(("charts", "debrief")) for name in step.show):
        return not before_play
    return step.kind in (BEFORE_PLAY if before_play else AFTER_PLAY)


def check(own: OwnPlan) -> None:
    steps = own.plan.steps
    kinds = [step.kind for step in steps]
    if len(steps) > MOST_STEPS:
        raise Refused("own_plan.refused.too_many_steps", n=MOST_STEPS)
    if len(own.slides) > MOST_SLIDES:
        raise Refused("own_plan.refused.too_many_slides", n=MOST_SLIDES)
    if not all(1 <= minutes <= LONGEST_STEP for minutes in (own.period, *(step.minutes for step in steps))):
        raise Refused("own_plan.refused.minutes", n=LONGEST_STEP)
    if any(kinds.count(kind) != 1 for kind in FIXED):
        raise Refused("own_plan.refused.order")
    play = own.plan.play_place
    placed = [_may_stand(step, place < play) for place, step in enumerate(steps) if step.kind not in FIXED]
    if (kinds.index("join"), kinds.index("ceremony")) != (0, play + 1) or not all(placed):
        raise Refused("own_plan.refused.order")


def place_of(own: OwnPlan, id: int) -> int:
    for place, step in enumerate(own.plan.steps):
        if step.id == id:
            return place
    raise Refused("own_plan.refused.step_gone")


def put(own: OwnPlan, step: Step) -> OwnPlan:
    """Returns the plan with this step in place of the one that has its id."""
    return own.with_steps([step if each.id == step.id else each for each in own.plan.steps])


def add(own: OwnPlan, name: str) -> OwnPlan:
    """Returns the plan with a new step, just before play or else last."""
    step, before_play = NEW[name]
    steps = list(own.plan.steps)
    steps.insert(own.plan.play_place if before_play else len(steps), replace(step, id=own.last_id + 1))
    return replace(own.with_steps(steps), last_id=own.last_id + 1)


def drop(own: OwnPlan, id: int) -> OwnPlan:
    steps = list(own.plan.steps)
    if steps.pop(place_of(own, id)).kind in FIXED:
        raise Refused("own_plan.refused.order")
    return own.with_steps(steps)


def destination(own: OwnPlan, place: int, by: int) -> int | None:
    """Returns where a step would go, one up or down, or None. It passes play and the ceremony together."""
    steps = own.plan.steps
    step, to = steps[place], place + by
    if step.kind in FIXED or not 0 < to < len(steps):
        return None
    if steps[to].kind not in FIXED:
        return to
    # The game's usual slides are its rules on one side of play, and its debrief on the other.
    keeps_its_meaning = step.kind != "slides" or step.show
    return to + by if keeps_its_meaning and _may_stand(step, before_play=by < 0) else None


def move(own: OwnPlan, id: int, by: int) -> OwnPlan:
    steps, place = list(own.plan.steps), place_of(own, id)
    if (to := destination(own, place, by)) is None:
        raise Refused("own_plan.refused.order")
    step = steps.pop(place)
    if step.kind == "questions" and to < own.plan.play_place < place:
        step = replace(step, show=("checks",))
    steps.insert(to, step)
    return own.with_steps(steps)


def fit(own: OwnPlan) -> OwnPlan:
    """Returns the plan with play lengthened or shortened so that the steps fill the period."""
    if (minutes := own.plan.play_minutes + own.period - own.plan.minutes) < 1:
        raise Refused("own_plan.refused.cannot_fit")
    return replace(own, plan=own.plan.with_play(minutes))


def ask_the_rest(own: OwnPlan) -> OwnPlan:
    """Has the last questions after play include those that no step asks. A new step gets play's minutes."""
    if not (groups := {each.group for each in own.unasked}):
        return own
    if later := [step for step in own.plan.steps[own.plan.play_place :] if step.kind == "questions"]:
        groups.update(later[-1].show)
        return put(own, replace(later[-1], show=tuple(each for each in GROUPS if each in groups)))
    longer = add(own, "questions")
    step = replace(longer.plan.steps[-1], show=tuple(each for each in GROUPS if each in groups))
    longer = put(longer, step)
    can_spare = own.plan.minutes <= own.period < longer.plan.minutes and own.plan.play_minutes > step.minutes
    return fit(longer) if can_spare else longer
