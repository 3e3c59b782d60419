"""The real `workshop serve`, in its own process."""

import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil

from tests import forks
from workshop.catalog import BOXES
from workshop.lesson.lessons import Lessons
from workshop.storage.store import Store

WORKSHOP = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # and so does one under nohup
if "tests.shortcuts" not in sys.modules:  # a fork has taken them
    runpy.run_path({str(Path(__file__).with_name("shortcuts.py"))!r})["take"]()
from workshop.cli import main
main()
"""

_used_ports = []  # are used again, so that a browser still has their stylesheets and scripts


class Server:
    def __init__(self, data, *arguments, forked=True):
        """A test of how the process ends, or of its children, needs one that is not `forked`."""
        self.data = data
        self.forked = forked
        self.arguments = arguments
        self.port = 0
        self.process = None
        self.errors = data.with_name(f"{data.name}-stderr.txt")

    def start(self):
        """Starts again on the same port, so that open pages find it."""
        arguments = ["serve", "--no-browser", "--host", "127.0.0.1", "--port", str(self.port)]
        arguments += ["--data", str(self.data), *map(str, self.arguments)]
        ours, theirs = os.pipe()
        self.output = os.fdopen(ours, encoding="utf-8")
        with self.errors.open("ab") as errors, os.fdopen(theirs, "wb") as output:
            if self.forked and forks.possible():
                self.process = psutil.Process(
                    forks.start(WORKSHOP, arguments, {1: theirs, 2: errors.fileno()})
                )
            else:
                command = [sys.executable, "-c", WORKSHOP, *arguments]
                self.process = subprocess.Popen(command, stdout=output, stderr=errors)
        for line in self.output:
            if found := re.search(r"(http://127\.0\.0\.\d+:(\d+))/console/key/\S+", line):
                self.console_link, self.url, self.port = found[0], found[1], int(found[2])
                return self
        raise AssertionError(self.errors.read_text(encoding="utf-8"))

    def start_on(self, port):
        """Or on any other, if something has taken it."""
        self.port = port
        try:
            self.start()
        except AssertionError:
            self.kill()
            self.errors.unlink()
            self.port = 0
            self.start()

    def kill(self):
        if self.process:
            with suppress(psutil.NoSuchProcess):
                self.process.kill()
            self.process.wait()
            self.output.close()
            self.process = None

    def restart(self):
        self.kill()
        self.start()

    @contextmanager
    def stored(self):
        """The lessons as they are on disk. Change them only while the server is stopped."""
        self.data.mkdir(exist_ok=True)
        with closing(Store(self.data)) as store:
            yield Lessons(store, BOXES)

    def room(self, code):
        """A copy of one lesson, secrets and all, for a test to check the screens against."""
        with self.stored() as lessons:
            return lessons.room(code)


@contextmanager
def running(data, *arguments, forked=True):
    """A server that must log no traceback."""
    server = Server(data, *arguments, forked=forked)
    server.start_on(_used_ports.pop() if _used_ports else 0)
    try:
        yield server
    finally:
        server.kill()
        _used_ports.append(server.port)
    assert "Traceback" not in (errors := server.errors.read_text(encoding="utf-8")), errors
