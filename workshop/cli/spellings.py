"""What a command does about names that no font can draw."""

import sys
from collections.abc import Iterable, Mapping

import click

from workshop.language import WORDS, system_language
from workshop.print.handouts.names import Name, unprintable, warnings


def settled(names: Iterable[Name], spellings: Mapping[str, str]) -> dict[str, str]:
    """Returns the spellings for this run. It asks a terminal for missing ones, and only warns a script."""
    words, settled = WORDS[system_language()], dict(spellings)
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        for line in warnings(names, spellings, words):
            click.echo(line, err=True)
        return settled
    for name in names:
        while fault := unprintable([text := settled.get(name.typed, name.typed)]).get(text):
            who = words(f"spelling.who.{name.kind}", n=name.table)
            question = words("spelling.ask", who=who, name=name.typed, characters=fault.characters)
            settled[name.typed] = click.prompt(question, default=fault.printed, err=True)
    return settled
