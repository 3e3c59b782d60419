"""What the top of a lesson's console offers, and what it says comes next."""

from typing import NamedTuple

from workshop.features.questions import asking
from workshop.lesson.room import Room
from workshop.model.clock import STAGES, Stage
from workshop.web import next_step


class StageButton(NamedTuple):
    stage: Stage
    reachable: bool
    confirm: str | None  # the key of the question to ask first


def stage_buttons(room: Room) -> list[StageButton]:
    """Play divides the lesson: no stage after it until it has begun, and then none before it."""
    clock, play = room.lesson.clock, STAGES.index("play")
    begun = clock.reached("play")
    buttons = []
    for index, stage in enumerate(STAGES):
        confirm = None
        if clock.stage == "play" and stage != "play":
            confirm = "console.stop_confirm"
        elif stage == "play" and not begun:
            confirm = "console.start_confirm"
        buttons.append(StageButton(stage, index >= play if begun else index <= play, confirm))
    return buttons


def situation(room: Room) -> str:
    """Which of the `console.next` sentences the facilitator needs now."""
    lesson = room.lesson
    if lesson.status != "open":
        return lesson.status
    if lesson.admission.roll_call:
        return "roll_call"
    if lesson.clock.paused:
        return "paused"
    if next_step.settling(room):
        return "settling"
    if asking.is_due(lesson):
        return "ask"
    if lesson.clock.stage != "play":
        return lesson.clock.stage
    if room.play_is_over:
        return "over"
    if room.time_is_up:
        return "zero"
    return "late" if room.too_late and not lesson.last_round else "play"
