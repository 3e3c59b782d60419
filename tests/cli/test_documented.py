"""Runs each `workshop` command that the manual gives, in both languages."""

import re
import shutil
from functools import cache

import click
import httpx
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.exports.lessons import hall_in, mixed_lesson
from tests.manual import PAGES, ROOT, block_commands, inline_commands
from tests.packs.spreadsheets import as_workbook
from tests.server import running
from workshop.catalog import BOXES
from workshop.cli import COMMANDS, main
from workshop.features.hosting.teachers import Teachers
from workshop.language import LANGUAGES
from workshop.lesson import rehearsal
from workshop.packs.files import write_edition, write_workbook

LOCALES = {"zh-Hant": "zh_TW.UTF-8", "en": "en_GB.UTF-8"}
RECORD = ROOT / "tests" / "examples" / "expedition-07-early.json"


def documented(found_by):
    lines = {line.removeprefix("uv run ") for page in PAGES for line in found_by(page)}
    return {line for line in lines if line.startswith("workshop ")}


def parts(line):
    """The command's names, the command, and its arguments."""
    names, command, arguments = [], main, line.split()[1:]
    while isinstance(command, click.Group) and arguments and not arguments[0].startswith("-"):
        names.append(arguments.pop(0))
        command = command.get_command(click.Context(command), names[-1])
        assert command, line
    return names, command, arguments


def flags(command):
    return {"--help", *(flag for param in command.params for flag in param.opts)}


def is_whole(line):
    _, command, arguments = parts(line)
    try:
        command.make_context("workshop", arguments)
    except click.UsageError:
        return False
    return not isinstance(command, click.Group)


WHOLE = sorted(documented(block_commands) | set(filter(is_whole, documented(inline_commands))))


def test_every_command_has_an_example_and_every_option_named_exists():
    assert {parts(line)[0][0] for line in WHOLE} == set(COMMANDS)
    for line in documented(inline_commands):
        assert set(re.findall(r"--[\w-]+", line)) <= flags(parts(line)[1]), line


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with hall_in(data) as lessons:
        return data, mixed_lesson(lessons).code


@cache
def workbook(game, language):
    return write_workbook(BOXES[game], BOXES[game].standard_pack(), language)


def lay_out_files(names, arguments, folder, language):
    """The files that the command reads."""
    game = "expedition" if "expedition" in names + arguments else "village"
    for before, name in zip(["", *arguments], arguments, strict=False):
        if before in ("-o", "--output"):
            continue
        if "roster" in names and not name.startswith("-"):
            (folder / name).write_bytes(as_workbook(Sheet1=[["No.", "Name"], [1, "Amy Chen"]]))
        elif name.endswith(".xlsx") or (name == "FILE" and "pack" in names):
            (folder / name).write_bytes(workbook(game, language))
        elif name.endswith(".zip"):
            (folder / name).write_bytes(write_edition(BOXES[game], BOXES[game].standard_pack(), language))
        elif name.endswith(".json") or name == "FILE":
            shutil.copy(RECORD, folder / name)


def lay_out_a_teacher(names, arguments, folder, lesson):
    """The one whom the command names, with a lesson."""
    if names[1:] in (["reset"], ["remove"]) or "--teacher" in arguments:
        teachers = Teachers(folder / "data")
        name = arguments[arguments.index("--teacher") + 1 if "--teacher" in arguments else 0]
        shutil.copytree(lesson[0], teachers.folder(teachers.add(name)))


def added_options(names, command, arguments, lesson):
    """Less work, and none in the user's own data folder. The last of an option counts."""
    data, code = lesson
    added = {"--games": "2"}  # an even number, whose median need not be whole
    if "--mission" in arguments:
        added["--mission"] = "1"
    if "--parts" not in arguments:
        added["--parts"] = "events" if "scoreboard" in names else "tokens"
    if names == ["demo"] or names[0] == "teacher" or "--teacher" in arguments:
        added["--data"] = "data"
    elif names == ["export"] or {"--lesson", "--data"} & set(arguments):
        added |= {"--data": str(data), "--lesson": code}
    return [word for flag, value in added.items() if flag in flags(command) for word in (flag, value)]


@pytest.fixture
def short_demo(monkeypatch):
    usual = rehearsal.preset

    def one_minute(*given):
        return replace(usual(*given), plan=usual(*given).plan.with_play(1))

    monkeypatch.setattr(rehearsal, "preset", one_minute)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("line", [line for line in WHOLE if parts(line)[0] != ["serve"]])
def test_a_documented_command_runs(line, language, lesson, tmp_path, monkeypatch, short_demo):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_MESSAGES", LOCALES[language])
    names, command, arguments = parts(line)
    lay_out_files(names, arguments, tmp_path, language)
    lay_out_a_teacher(names, arguments, tmp_path, lesson)
    added = added_options(names, command, arguments, lesson)
    result = CliRunner().invoke(main, [*names, *arguments, *added], input="y\n", catch_exceptions=False)
    assert result.exit_code == 0 and result.stdout, result.output
    if not {"--lang", "--json"} & set(arguments):
        assert bool(re.search(r"[\u4e00-\u9fff]", result.stdout)) == (language == "zh-Hant"), result.stdout


@pytest.mark.parametrize("line", [line for line in WHOLE if parts(line)[0] == ["serve"]])
def test_a_documented_server_answers_in_both_languages(line, tmp_path):
    own = "--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path / "data")
    with running(tmp_path / "data", *parts(line)[2], *own) as server:
        for language in LANGUAGES:
            page = httpx.get(server.url, headers={"Accept-Language": language}, trust_env=False)
            assert f'<html lang="{language}' in page.text
