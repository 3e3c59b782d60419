"""`workshop print`: kits for paper."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

import click

from workshop.catalog import BOXES
from workshop.cli import run_sheet
from workshop.language import WORDS, system_language
from workshop.print.drawing import Progress
from workshop.print.handouts.teaching_plans import print_teaching_plan, teaching_plans
from workshop.print.job import Printed, has_compact, print_kit
from workshop.print.options import MOST_MM, MOST_TABLES, Backs, Lang, Options, Paper, read_options
from workshop.rules.refusal import Refused

_FORMATS = {".pdf": "pdf", ".html": "html", ".zip": "png"}
_STEPS = 100


def _choice(names: object) -> click.Choice[str]:
    return click.Choice(get_args(names), case_sensitive=False)


def page_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that every printable takes to a command."""
    for option in (
        click.option("--greyscale", "--grayscale", is_flag=True, help="Pale greys that save ink."),
        click.option(
            "--paper", type=_choice(Paper), default="a4", show_default=True, help="The paper's size."
        ),
        click.option(
            "--lang",
            type=click.Choice(get_args(Lang)),
            default=system_language,
            help="The language to print in.  [default: the system's]",
        ),
        click.option(
            "-o",
            "--output",
            type=click.Path(path_type=Path),
            required=True,
            metavar="FILE",
            help="FILE.pdf, FILE.html for a browser, or FILE.zip for Tabletop Simulator's PNG sheets.",
        ),
    ):
        command = option(command)
    return command


def run(output: Path, choices: dict[str, Any], job: Callable[[Options, Path, Progress], Printed]) -> None:
    """Does a job with the command's options, showing its progress, and says what it wrote."""
    if output.suffix.lower() not in _FORMATS:
        raise Refused("print.wrong_suffix", file=output, suffixes=" / ".join(_FORMATS))
    parts = [name for names in choices.get("parts", ()) for name in names.lower().replace(",", " ").split()]
    options = read_options({**choices, "parts": parts, "format": _FORMATS[output.suffix.lower()]})
    words = WORDS[system_language()]
    with click.progressbar(
        length=_STEPS, label=words("print.progress"), show_eta=False, file=sys.stderr
    ) as bar:
        printed = job(options, output, lambda done: bar.update(round(done * _STEPS) - bar.pos))
    click.echo(words(f"print.wrote.{printed.format}", file=printed.path, n=printed.pages))
    if printed.format != options.format:
        click.echo(words("print.no_pango"))


@click.group("print")
def command() -> None:
    """Make a kit to print: a PDF, a web page, or PNG sheets."""


def _add_game(game: str) -> None:
    @command.command(game, help=f"Make the kit of {WORDS['en'](f'{game}.name')}.")
    @page_options
    @click.option(
        "--parts",
        multiple=True,
        metavar="NAME,...",
        help="Only these parts, such as `cards,mats`.  [default: the complete kit]",
    )
    @click.option(
        "--pack", type=click.Path(path_type=Path), metavar="FILE", help="Your own cards: XLSX, CSV or ZIP."
    )
    @click.option(
        "--tables", default=1, metavar="N", help=f"A numbered kit for each of 1-{MOST_TABLES} tables."
    )
    @click.option(
        "--backs", type=_choice(Backs), default="none", show_default=True, help="How cards get backs."
    )
    @click.option(
        "--offset-x", default=0.0, metavar="MM", help="Move the backs right; see --parts calibration."
    )
    @click.option("--offset-y", default=0.0, metavar="MM", help="Move the backs down.")
    @click.option(
        "--bleed",
        default=0.0,
        is_flag=False,
        flag_value=3.0,
        metavar="[MM]",
        help=f"Colour beyond each card's edge: 3 mm, or up to {MOST_MM}.",
    )
    @click.option(
        "--one-per-page", is_flag=True, help="Each card on a page of its own size, for a print shop."
    )
    def print_game(output: Path, pack: Path | None, **choices: Any) -> None:
        if pack:
            from workshop.cli.pack import own_cards  # the spreadsheet libraries are slow to import

        box = BOXES[game]
        cards = own_cards(pack, system_language(), game).pack if pack else box.standard_pack()
        run(output, choices, partial(print_kit, box, cards))

    if has_compact(BOXES[game]):
        click.option("--compact", is_flag=True, help="Smaller cards: less paper, ink and cutting.")(
            print_game
        )


for _box in BOXES.values():
    if _box.kit:
        _add_game(_box.name)


@command.command("lesson")
@page_options
@run_sheet.options
def print_lesson(output: Path, **choices: Any) -> None:
    """Make a facilitator's run sheet, for a preset or a stored lesson."""
    run(output, choices, run_sheet.job(choices))


@command.command("plan")
@click.argument("name", type=click.Choice(list(teaching_plans())))
@page_options
def print_plan(name: str, output: Path, **choices: Any) -> None:
    """Make a teaching plan: three weeks for a class, or two hours for adults."""
    run(output, choices, partial(print_teaching_plan, name))
