"""`workshop roster`: class lists."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from workshop.cli.pack import faults_json, language_option
from workshop.language import WORDS, Language, Words
from workshop.roster.reading import Roster, open_file
from workshop.rules.refusal import Refused


@click.group("roster")
def command() -> None:
    """Check a class list."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print every student, or every fault, as JSON.")
@language_option
def check(file: Path, as_json: bool, language: Language) -> None:
    """Say which classes a workbook, a CSV file or typed lines hold, or list the faults and exit 1."""
    words = WORDS[language]
    try:
        roster = open_file(file)
    except Refused as refused:
        click.echo(faults_json(refused, words) if as_json else words.refusal(refused))
        raise SystemExit(1) from refused
    # To standard error, so that the same students give the same output.
    if roster.notes:
        lines = (f"- {note.line(words)}" for note in roster.notes)
        click.echo("\n".join([words("pack.note.title", file=file.name), *lines]), err=True)
    if as_json:
        click.echo(msgspec.json.encode({"ok": True, "classes": roster.classes}).decode())
    else:
        click.echo("\n".join(_lines(roster, words)))


def _lines(roster: Roster, words: Words) -> Iterator[str]:
    for each in roster.classes:
        yield f"{each.name or words('roster.unnamed')} · {words('classes.size', n=len(each.students))}"
        for student in each.students:
            yield f"{student.number:>5} {student.name}" + (f" ({student.group})" if student.group else "")
