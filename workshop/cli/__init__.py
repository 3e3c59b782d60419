"""The `workshop` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from workshop.language import WORDS, system_language
from workshop.rules.refusal import Refused

COMMANDS = ("serve", "teacher", "demo", "print", "pack", "roster", "export", "replay", "solve", "simulate")


class _Commands(click.Group):
    """Imports each subcommand on first use, as `command` in the module of its name, for a quick start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refused:
            click.echo(WORDS[system_language()].refusal(refused), err=True)
            ctx.exit(1)


@click.group(cls=_Commands)
@click.version_option(package_name="workshop")
def main() -> None:
    """Run a room full of tabletop games against the clock."""
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows, or a C locale, would otherwise fail on the first Chinese character.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
