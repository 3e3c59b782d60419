"""The zip's entry, run from source. windows/check.py runs the zip itself."""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.clients import Facilitator, Phone
from workshop.cli.desktop import NOTE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its browser is `echo`")


@pytest.fixture
def start(tmp_path):
    """Gives the program, once it has opened a link."""
    started = []

    def start(port=0):
        command = [sys.executable, "-m", "workshop.cli.desktop", "--host", "127.0.0.1", "--port", str(port)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        process = subprocess.Popen(
            [*command, "--data", tmp_path], env=os.environ | {"BROWSER": "echo"}, **pipes
        )
        started.append(process)
        link = process.stdout.readline().strip()
        assert "/console/key/" in link, process.stderr.read()
        return SimpleNamespace(process=process, console_link=link, url=link.partition("/console")[0])

    yield start
    for process in started:
        with process:
            process.kill()


def test_a_second_start_opens_the_first_and_the_console_quits_it(start, tmp_path):
    first, second = start(), start()
    assert second.console_link == first.console_link
    assert (second.process.wait(30), second.process.stderr.read()) == (0, "")

    note = json.loads((tmp_path / NOTE).read_bytes())
    (tmp_path / NOTE).write_text(json.dumps(note | {"program": "older/Workshop.exe"}), encoding="utf-8")
    assert "Another copy of Workshop is running: older/Workshop.exe" in start().process.stderr.read()

    with closing(Facilitator(first)) as console, Phone(first) as phone:
        phone.join(console.create(name="<7A>"), "Mei")
        assert 'href="/console/quit"' in console.get("/console").text
        assert phone.post("/console/quit").status_code == 403
        with phone.watching(phone.page):
            assert "1 device is still in “&lt;7A&gt;”" in console.get("/console/quit").text
            assert "Workshop has stopped" in console.post("/console/quit").text
            assert (first.process.wait(30), first.process.stderr.read()) == (0, "")
    assert not (tmp_path / NOTE).exists()


def test_it_starts_after_being_killed_and_beside_a_program_on_its_port(start):
    killed = start()
    with closing(Facilitator(killed)) as console:
        console.create(name="Class 7A")
    killed.process.kill()
    killed.process.wait()
    with socket.create_server(("127.0.0.1", 0)) as other:
        again = start(port := other.getsockname()[1])
    assert not again.url.endswith(f":{port}")
    with closing(Facilitator(again)) as console:
        assert "Class 7A" in console.get("/console").text


def test_any_other_server_cannot_be_quit(server):
    with closing(Facilitator(server)) as console:
        assert "/console/quit" not in console.get("/console").text
        assert [ask("/console/quit").status_code for ask in (console.get, console.post)] == [404, 404]
