"""`workshop teacher`: manages a hosted server's teachers."""

from contextlib import suppress
from pathlib import Path

import click

from workshop.cli.options import data_folder
from workshop.features.hosting.teachers import Teachers
from workshop.language import WORDS, system_language
from workshop.model.teacher import Teacher


@click.group("teacher")
def command() -> None:
    """Give teachers their own consoles on a hosted server. The server may be running."""


def _show_link(teachers: Teachers, teacher: Teacher, heading: str) -> None:
    words, address = WORDS[system_language()], teachers.address()
    click.echo(words(heading, name=teacher.name))
    click.echo(f"{address}/console/key/{teacher.key}")
    if not address:
        click.echo(words("teacher.no_address"))


def _megabytes(folder: Path) -> int:
    size = 0
    for file in folder.rglob("*"):
        with suppress(OSError):  # the server's files come and go
            size += file.stat().st_size
    return round(size / 2**20)


@command.command("add")
@click.argument("name")
@data_folder
def add(name: str, data: Path) -> None:
    """Add a teacher, and print her private link."""
    teachers = Teachers(data)
    _show_link(teachers, teachers.add(name), "teacher.added")


@command.command("list")
@data_folder
def list_all(data: Path) -> None:
    """List the teachers, with the room that each takes on the disk. Links are not shown."""
    teachers, words = Teachers(data), WORDS[system_language()]
    listed = teachers.all()
    for teacher in listed:
        folder = teachers.folder(teacher)
        details = {"added": teacher.added, "megabytes": _megabytes(folder), "folder": str(folder)}
        click.echo(words("teacher.listed", name=teacher.name, **details))
    if not listed:
        click.echo(words("teacher.none"))


@command.command("reset")
@click.argument("name")
@data_folder
def reset(name: str, data: Path) -> None:
    """Give a teacher a new link. The old one stops working, and her lessons stay."""
    teachers = Teachers(data)
    _show_link(teachers, teachers.reset(name), "teacher.reset")


@command.command("remove")
@click.argument("name")
@data_folder
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove(name: str, data: Path, yes: bool) -> None:
    """Delete a teacher with all her classes, cards, lessons and backups."""
    teachers, words = Teachers(data), WORDS[system_language()]
    name = teachers.named(name).name
    if not yes:
        click.confirm(words("teacher.confirm", name=name), abort=True)
    teachers.remove(name)
    click.echo(words("teacher.removed", name=name))
