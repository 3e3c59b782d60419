"""The real `workshop serve`, in its own process."""

import re
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from workshop.catalog import BOXES
from workshop.lesson.lessons import Lessons
from workshop.storage.store import Store

WORKSHOP = f"""
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
runpy.run_path({str(Path(__file__).with_name("shortcuts.py"))!r})["take"]()
from workshop.cli import main
main()
"""


class Server:
    def __init__(self, data, *arguments):
        self.data = data
        self.arguments = arguments
        self.port = 0
        self.process = None
        self.errors = data.with_name(f"{data.name}-stderr.txt")

    def start(self):
        """Starts again on the same port, so that open pages find it."""
        command = [sys.executable, "-c", WORKSHOP, "serve", "--no-browser", "--host", "127.0.0.1"]
        command += ["--port", str(self.port), "--data", str(self.data), *self.arguments]
        with self.errors.open("ab") as errors:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8")
        for line in self.process.stdout:
            if found := re.search(r"(http://127\.0\.0\.\d+:(\d+))/console/key/\S+", line):
                self.console_link, self.url, self.port = found[0], found[1], int(found[2])
                return self
        raise AssertionError(self.errors.read_text(encoding="utf-8"))

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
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
def running(data, *arguments):
    """A server that must log no traceback."""
    server = Server(data, *arguments).start()
    try:
        yield server
    finally:
        server.kill()
    assert "Traceback" not in (errors := server.errors.read_text(encoding="utf-8")), errors
