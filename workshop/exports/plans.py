"""A lesson's settings and questions, as its run sheet and its worksheet need them."""

from workshop.features.questions.worksheet import Item, Worksheet
from workshop.lesson.room import Room
from workshop.model import questions
from workshop.model.clock import STAGES
from workshop.model.lesson import Lesson
from workshop.model.questionnaire import LETTERS, SCALE
from workshop.model.settings import Settings
from workshop.print.handouts.run_sheet import Plan
from workshop.rules.refusal import Refused


def plan(settings: Settings, room: Room | None = None) -> Plan:
    """A lesson's tables may play other games, or in other ways, than its settings begin with."""
    tables = list(room.lesson.tables.values()) if room else []
    return Plan(
        name=room.lesson.spellings.get(settings.name, settings.name) if room else settings.name,
        code=room.code if room else None,
        minutes={stage: settings.minutes.get(stage, 0) for stage in STAGES},
        games=tuple(dict.fromkeys(table.game for table in tables)) or (settings.game,),
        modes=tuple(dict.fromkeys(table.mode for table in tables)) or (settings.mode,),
        table_size=settings.table_size,
        seats_automatically=settings.seats_automatically,
        at_zero=None if settings.ending == "goal" else settings.at_zero,
    )


def worksheet(lesson: Lesson) -> Worksheet:
    items = tuple(Item(q.kind, q.prompt, q.choices, q.right, q.note) for q in questions.of(lesson))
    if not items:
        raise Refused("questions.none")
    name = lesson.settings.name
    return Worksheet(lesson.spellings.get(name, name), items, LETTERS, SCALE)
