"""The facilitator's run sheet: a lesson's plan, with what to say and do at each step."""

from pathlib import Path

from msgspec import Struct

from workshop.language import STANDARD_NAMES, Renaming, Words
from workshop.model import prompts
from workshop.model.plan import Plan
from workshop.print.drawing import Progress
from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.job import Printed
from workshop.print.options import Options


class RunSheet(Struct, frozen=True):
    """What a run sheet shows. A preset's has no name and no code."""

    name: str
    code: str | None
    plan: Plan
    ways: tuple[str, ...]
    games: tuple[str, ...]
    on_paper: tuple[str, ...]  # those of the games that any table plays so
    on_devices: bool
    table_size: int
    seats_automatically: bool
    at_zero: str | None  # none when the clock does not end games
    renaming: Renaming = STANDARD_NAMES

    def prompt(self, place: int, words: Words) -> prompts.Prompt:
        """Returns a step's prompt, with what to say about each game."""
        each = [prompts.of(self.plan, place, game, self.ways, words) for game in self.games]
        return each[0]._replace(say=list(dict.fromkeys(line for prompt in each for line in prompt.say)))


def print_run_sheet(sheet: RunSheet, options: Options, path: Path, progress: Progress) -> Printed:
    renderer = handout_renderer(options, sheet.renaming)
    texts = [
        renderer.face("run-sheet", "handouts/run_sheet.html:run_sheet", sheet, language=language)
        for language in options.languages
    ]
    return write_handout(document("handout.run_sheet.name", texts), renderer, path, progress)
