"""The benchmarks' drivers, run briefly for what must hold at any speed."""

import asyncio
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest

from tests.server import Server

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
# What Python says in a worker whose server was killed before it could give it any work.
ORPHAN = re.compile(r"Traceback.*\n.*<string>.*\n.*in spawn_main\n( .*\n)+EOFError: Ran out of input\n")


def figures_of(script, *arguments):
    command = [sys.executable, BENCHMARKS / script, "--json", *arguments]
    # Python remarks on the locks of a server that was killed outright.
    quiet = os.environ | {"PYTHONWARNINGS": "ignore:resource_tracker"}
    done = subprocess.run(command, capture_output=True, env=quiet, encoding="utf-8", timeout=600)
    assert done.stdout and not ORPHAN.sub("", done.stderr), done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def kills(monkeypatch):
    """That benchmark, with the tests' own servers, which start in a tenth of the time."""
    monkeypatch.syspath_prepend(BENCHMARKS)
    benchmark = import_module("kills")

    class QuickToStart(benchmark.Server):
        def __init__(self, data):
            super().__init__(data)
            self.own = Server(data)

        async def start(self):
            self.own.start()
            self.port, self.console_link = self.own.port, self.own.console_link.removeprefix(self.own.url)

        async def kill(self):
            self.own.kill()
            assert not ORPHAN.sub("", errors := self.own.errors.read_text(encoding="utf-8")), errors

    monkeypatch.setattr(benchmark, "Server", QuickToStart)
    return benchmark


def test_ten_kills_under_load_lose_no_acknowledged_move_and_apply_none_twice(kills, tmp_path):
    with ThreadPoolExecutor() as thread:  # Playwright may be running an event loop in this one
        figures = thread.submit(asyncio.run, kills.run(tmp_path / "data", kills=10, phones=30)).result()
    assert (figures["lost"], figures["applied_twice"], figures["database"]) == (0, 0, "ok")
    assert figures["never_shown"] == 0
    assert figures["moves"] >= 10 and figures["sent_again"] > 0


def test_a_class_sees_every_move_in_small_updates_after_a_small_first_load():
    figures = figures_of("room.py", "--phones", "30", "--seconds", "2")
    assert figures["moves"] > 0 and figures["lost"] == 0
    assert figures["update_bytes_max"] < 6000
    assert figures["first_load_bytes"] < 200_000


def test_two_teachers_classes_lose_nothing_on_one_server():
    figures = figures_of("room.py", "--teachers", "2", "--seconds", "2")
    assert figures["moves"] > 0 and figures["lost"] == 0
