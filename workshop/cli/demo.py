"""`workshop demo`: bots play a whole lesson."""

from pathlib import Path

import click

from workshop.catalog import BOXES
from workshop.cli.options import data_folder
from workshop.language import WORDS, system_language
from workshop.lesson import rehearsal
from workshop.lesson.lessons import Lessons
from workshop.storage.opening import sole_use

STEPS = 100


@click.command("demo")
@data_folder
def command(data: Path) -> None:
    """Let bots play a whole lesson, to look at its results, debrief and exports."""
    language = system_language()
    words = WORDS[language]
    with sole_use(data) as store, click.progressbar(length=STEPS, label=words("rehearsal.playing")) as bar:
        room = rehearsal.demonstrate(
            Lessons(store, BOXES), language, lambda share: bar.update(int(STEPS * share) - bar.pos)
        )
        bar.update(STEPS - bar.pos)
    click.echo(words("rehearsal.demo_done", name=room.lesson.settings.name, code=room.code, data=str(data)))
