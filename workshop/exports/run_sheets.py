"""A lesson's settings, as its run sheet needs them."""

from workshop.box import renaming_of
from workshop.language import STANDARD_NAMES
from workshop.lesson.room import Room
from workshop.model import prompts
from workshop.model.settings import Settings
from workshop.print.handouts.run_sheet import RunSheet


def run_sheet(settings: Settings, room: Room | None = None) -> RunSheet:
    """Builds a run sheet from a lesson's settings, and from what its tables really play if it has any."""
    tables = list(room.lesson.tables.values()) if room else []
    kinds = [(table.game, table.mode) for table in tables] or [(settings.game, settings.mode)]
    return RunSheet(
        name=room.lesson.spellings.get(settings.name, settings.name) if room else settings.name,
        code=room.code if room else None,
        plan=settings.plan,
        ways=prompts.ways(settings),
        games=tuple(dict.fromkeys(game for game, _ in kinds)),
        on_paper=tuple(dict.fromkeys(game for game, mode in kinds if mode == "paper")),
        on_devices=any(mode == "phones" for _, mode in kinds),
        table_size=settings.table_size,
        seats_automatically=settings.seats_automatically,
        at_zero=None if settings.ending == "goal" else settings.at_zero,
        renaming=renaming_of(room.boxes, room.packs) if room else STANDARD_NAMES,
    )
