"""The facilitator's run sheet: a lesson's stages, and what to say and do in each."""

from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.job import Printed, Progress
from workshop.print.options import Options


class RunSheet(Struct, frozen=True):
    """A preset's has no name and no code."""

    name: str
    code: str | None
    minutes: dict[str, int]  # by stage, in order
    games: tuple[str, ...]
    modes: tuple[str, ...]
    table_size: int
    seats_automatically: bool
    at_zero: str | None  # none when the clock does not end games

    @property
    def starts(self) -> dict[str, int]:
        return dict(zip(self.minutes, accumulate(self.minutes.values(), initial=0), strict=False))


def print_run_sheet(sheet: RunSheet, options: Options, path: Path, progress: Progress) -> Printed:
    renderer = handout_renderer(options)
    texts = [
        renderer.face("run-sheet", "handouts/run_sheet.html:run_sheet", sheet, language=language)
        for language in options.languages
    ]
    return write_handout(document("handout.run_sheet.name", texts), renderer, path, progress)
