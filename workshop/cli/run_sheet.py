"""What `workshop print lesson` adds to the options that any printable takes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click
from click.core import ParameterSource
from msgspec.structs import replace

from workshop.catalog import BOXES
from workshop.cli import spellings
from workshop.cli.options import data_folder
from workshop.model.settings import preset, preset_names
from workshop.print.handouts.handout import Job
from workshop.print.handouts.names import Name
from workshop.print.handouts.run_sheet import print_run_sheet
from workshop.rules.refusal import Refused


def options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--lesson", metavar="CODE", help="A stored lesson. With --data alone, the latest."),
        data_folder,
        click.option("--game", type=click.Choice(list(BOXES)), help="Another game than the preset's."),
        click.option("--minutes", type=click.Choice(preset_names()), help="A preset.  [default: 50]"),
    ):
        command = option(command)
    return command


def job(choices: dict[str, Any]) -> Job:
    # The store is slow to import, and the other kits do without it.
    from workshop.exports.run_sheets import run_sheet
    from workshop.exports.stored import stored_room

    data_given = click.get_current_context().get_parameter_source("data") != ParameterSource.DEFAULT
    if choices["lesson"] is None and not data_given:
        settings = preset(choices["minutes"] or "50", "", "en")
        box = BOXES[choices["game"] or settings.game]
        return partial(print_run_sheet, run_sheet(replace(settings, game=box.name, mode=box.playable())))
    if choices["minutes"] or choices["game"]:
        raise Refused("handout.run_sheet.preset_or_stored")
    room = stored_room(BOXES, choices["data"], choices["lesson"])
    title = Name(room.lesson.settings.name, "lesson")
    room.lesson.spellings = spellings.settled([title], room.lesson.spellings)  # in this copy alone
    return partial(print_run_sheet, run_sheet(room.lesson.settings, room))
