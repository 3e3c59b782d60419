"""`workshop export`: a lesson's results as files."""

from pathlib import Path
from typing import get_args

import click
from msgspec.structs import replace

from workshop.catalog import BOXES
from workshop.cli import spellings
from workshop.cli.options import data_folder
from workshop.exports.files import write_folder
from workshop.exports.stored import stored_snapshot
from workshop.features.hosting.teachers import Teachers
from workshop.language import LANGUAGES, WORDS, Language, system_language
from workshop.print.handouts.names import names_in
from workshop.print.options import Options, Paper


@click.command("export")
@data_folder
@click.option("--teacher", metavar="NAME", help="Whose lesson, on a hosted server.")
@click.option("--lesson", metavar="CODE", help="The lesson's join code.  [default: the latest lesson]")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), required=True, metavar="DIR", help="Where to write."
)
@click.option(
    "--lang", type=click.Choice(LANGUAGES), help="Of the report and the workbook.  [default: the lesson's]"
)
@click.option(
    "--paper",
    type=click.Choice(get_args(Paper), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The report's paper.",
)
def command(
    data: Path, teacher: str | None, lesson: str | None, output: Path, lang: Language | None, paper: Paper
) -> None:
    """Write a lesson's report, results and game records. The server may be running."""
    if teacher is not None:
        teachers = Teachers(data)
        data = teachers.folder(teachers.named(teacher))
    taken = stored_snapshot(BOXES, data, lesson)
    results, words = taken.results, WORDS[system_language()]
    spelt = replace(results, spellings=spellings.settled(names_in(results), results.spellings))
    taken = replace(taken, results=spelt)
    report = write_folder(taken, Options(lang=lang or results.language, paper=paper), output)
    click.echo(
        words(
            "exports.wrote",
            name=results.name,
            code=results.code,
            folder=str(output),
            report=report.path.name,
            n=len(taken.records),
        )
    )
    if taken.waiting:
        click.echo(words("exports.waiting", n=taken.waiting))
    if report.format != "pdf":
        click.echo(words("print.wrote.html", file=report.path))
        click.echo(words("print.no_pango"))
