"""`workshop roster`: class lists."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from workshop.box.faults import Cell, Fault, refusal
from workshop.cli.pack import fault_fields, faults_json, language_option
from workshop.features.classes.lists.reading import Roster, gap_note, open_file
from workshop.language import WORDS, Language, Words
from workshop.rules.refusal import Refused


@click.group("roster")
def command() -> None:
    """Check a class list."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the students, faults and other rows as JSON.")
@language_option
def check(file: Path, as_json: bool, language: Language) -> None:
    """Say which classes a workbook, a CSV file or typed lines hold, and what is left out. Faults exit 1."""
    words = WORDS[language]
    try:
        roster = open_file(file)
    except Refused as refused:
        click.echo(faults_json(refused, words) if as_json else words.refusal(refused))
        raise SystemExit(1) from refused
    faults = roster.faults
    if as_json:
        click.echo(msgspec.json.encode(_fields(roster, faults, words)).decode())
    else:
        refusals = [words.refusal(refusal(faults, file.name))] if faults else []
        click.echo("\n".join([*_students(roster, words), *refusals]))
    # To standard error, so that the same students give the same output.
    if notes := "\n".join(f"- {line}" for line in _notes(roster, words)):
        click.echo(f"{words('pack.note.title', file=file.name)}\n{notes}", err=True)
    if faults:
        raise SystemExit(1)


def _fields(roster: Roster, faults: list[Fault], words: Words) -> dict[str, object]:
    left_out = [entry for entry in (*roster.entries, *roster.on_other_sheets) if not entry.ticked]
    return {
        "ok": not faults,
        **({"faults": [fault_fields(fault, words) for fault in faults]} if faults else {}),
        "classes": roster.classes,
        "left_out": [fault_fields(entry.why, words) for entry in left_out],
        "gaps": [{"class": each.name, "numbers": each.gaps} for each in roster.classes if each.gaps],
        "notes": [fault_fields(note, words) for note in roster.notes],
    }


def _students(roster: Roster, words: Words) -> Iterator[str]:
    for each in roster.classes:
        yield f"{each.name or words('roster.unnamed')} · {words('classes.size', n=len(each.students))}"
        for student in each.students:
            yield f"{student.number:>5} {student.name}" + (f" ({student.group})" if student.group else "")


def _notes(roster: Roster, words: Words) -> Iterator[str]:
    yield from (entry.why.line(words) for entry in roster.entries if not entry.ticked)
    for sheet in roster.sheets:
        if not sheet.used:
            place = Fault("", cell=Cell(sheet.name)).place(words)
            yield words(
                "pack.at.line",
                place=words.join([place, words("roster.rows", n=sheet.rows)]),
                problem=words(f"roster.left_out.{sheet.reason}"),
            )
    for each in roster.classes:
        if note := gap_note(each):
            yield words(
                "pack.at.line", place=each.name or words("roster.unnamed"), problem=note.problem(words)
            )
    yield from (note.line(words) for note in roster.notes)
