"""The benchmarks' drivers, run briefly for what must hold at any speed."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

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


def test_ten_kills_under_load_lose_no_acknowledged_move_and_apply_none_twice():
    figures = figures_of("kills.py", "--kills", "10")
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
