"""A lesson's settings, as its run sheet needs them."""

from workshop.lesson.room import Room
from workshop.model.clock import STAGES
from workshop.model.settings import Settings
from workshop.print.handouts.run_sheet import RunSheet


def run_sheet(settings: Settings, room: Room | None = None) -> RunSheet:
    """A lesson's tables may play other games, or in other ways, than its settings begin with."""
    tables = list(room.lesson.tables.values()) if room else []
    return RunSheet(
        name=room.lesson.spellings.get(settings.name, settings.name) if room else settings.name,
        code=room.code if room else None,
        minutes={stage: settings.minutes.get(stage, 0) for stage in STAGES},
        games=tuple(dict.fromkeys(table.game for table in tables)) or (settings.game,),
        modes=tuple(dict.fromkeys(table.mode for table in tables)) or (settings.mode,),
        table_size=settings.table_size,
        seats_automatically=settings.seats_automatically,
        at_zero=None if settings.ending == "goal" else settings.at_zero,
    )
