import os
import re
import shutil
import subprocess

import click
import pytest

from tests.manual import BLOCK, GUIDE, PAGES, ROOT, block_commands, inline_commands
from workshop.cli import COMMANDS, main
from workshop.features.guide.guide_pages import PAGE_NAMES
from workshop.language import LANGUAGES, WORDS, translations

# Words that bash, zsh, PowerShell and cmd all pass on as they are. PowerShell splits `-o.pdf` and `a,b`.
PLAIN_WORD = re.compile(r"--?[\w-]+|[\w.][\w./:-]*")
# Each shell's options, and a first line that leaves it no real program to start.
SHELLS = {
    "bash": (["--norc", "-i"], "PATH=$PWD"),
    "zsh": (["-f", "-i", "+Z"], "PATH=$PWD"),  # only an interactive zsh takes `#` for an argument
    "pwsh": (["-NoProfile", "-Command", "-"], "$env:PATH = $PWD.Path"),
    "cmd": (["/d", "/q"], "set PATH=%CD%"),
}
OFFLINE = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}


def pasted(page):
    return block_commands(page) + inline_commands(page)


def commands(group, path="workshop"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def named(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def targets(page):
    """Of its links and pictures, but for those on the web."""
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def shape(page):
    """Its headings' levels, its list items and its pictures, in order."""
    return re.findall(r"(?m)^(#+ |- |\d+\. |!\[)", prose(page))


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links_and_pictures_lead_somewhere(page):
    for target in targets(page):
        path, _, anchor = target.partition("#")
        found = page.parent / path if path else page
        assert found.exists(), target
        assert not anchor or anchor in anchors(found), target


def test_every_page_and_picture_can_be_reached():
    reached = {(page.parent / to.partition("#")[0]).resolve() for page in PAGES for to in targets(page)}
    assert {file.resolve() for file in (*PAGES, *GUIDE.glob("images/*"))} - reached == set()


def test_the_guide_has_the_same_pages_in_both_languages():
    for language in LANGUAGES:
        assert {page.stem for page in (GUIDE / language).glob("*.md")} == set(PAGE_NAMES)


@pytest.mark.parametrize("name", PAGE_NAMES)
def test_a_teachers_page_has_one_shape_in_both_languages(name):
    english, chinese = (GUIDE / language / f"{name}.md" for language in ("en", "zh-Hant"))
    assert shape(english) == shape(chinese) and shape(english)[0] == "# " and "![" in shape(english)
    assert [target.replace("-en.", "-zh-Hant.") for target in targets(english)] == targets(chinese)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_prints_in_bold_only_what_a_screen_says(language):
    """A label may be cut short, as "Ask the class (5 questions)" is."""
    labels = [WORDS[language].of(text) for text in translations().values()]
    for page in (GUIDE / language).glob("*.md"):
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(prose(page).split())):
            assert any(label.lstrip("+＋ ").startswith(bold) for label in labels), (page.name, bold)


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


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_commands_are_plain_words_that_any_shell_takes(page):
    assert [line for line in pasted(page) if not all(map(PLAIN_WORD.fullmatch, line.split()))] == []


@pytest.mark.parametrize("shell", [shell for shell in SHELLS if shutil.which(shell)])
def test_pasted_commands_get_the_arguments_that_the_page_shows(shell, tmp_path):
    """Each goes to a program that writes down its arguments."""
    lines = [line for page in PAGES for line in pasted(page)]
    noted = tmp_path / "noted.txt"
    if os.name == "nt":
        (tmp_path / "note.cmd").write_text("@>>noted.txt echo %*\n", encoding="utf-8")
    else:
        (tmp_path / "note").write_text('#!/bin/sh\necho "$@" >>noted.txt\n', encoding="utf-8")
        (tmp_path / "note").chmod(0o755)
    options, first_line = SHELLS[shell]
    subprocess.run(
        [shutil.which(shell), *options],
        input="\n".join([first_line, *(f"note {line}" for line in lines), ""]).encode(),
        cwd=tmp_path,
        env=os.environ | OFFLINE | {"HOME": str(tmp_path)},
        capture_output=True,
        start_new_session=True,
        timeout=60,
    )
    assert noted.read_text(encoding="utf-8").splitlines() == [" ".join(line.split()) for line in lines]


def test_both_readmes_give_the_same_commands_and_ci_runs_their_test_command():
    english, chinese = (block_commands(ROOT / name) for name in ("README.md", "README.zh-Hant.md"))
    assert english == chinese
    assert english[-1] in (ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()
