import re
from pathlib import Path

import click
import pytest

from workshop.cli import COMMANDS, main

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")]


def commands(group, path="workshop"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_both_readmes_name_every_command():
    for page in ROOT.glob("README*.md"):
        assert [
            name for name in COMMANDS if f"`workshop {name}" not in page.read_text(encoding="utf-8")
        ] == []


def test_every_option_has_help_and_is_in_the_docs():
    docs = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for name, command in commands(main):
        assert command.help, name
        for option in (param for param in command.params if isinstance(param, click.Option)):
            assert option.help, (name, option.name)
            assert any(flag in docs for flag in option.opts), (name, option.name)
