"""Starts Python programs as copies of a process that has already imported Workshop and its libraries.

Hundreds of servers and workers would each spend a second on those imports. Only Linux forks safely, and
imports read the environment, so on other systems, or in a test that changes it, a new interpreter starts.
"""

import gc
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from multiprocessing import util
from pathlib import Path
from select import select

LOADED = (
    "workshop.cli.serve",
    "workshop.print.engines.layout",
    "workshop.print.pdf",
    "workshop.print.preview",
    "workshop.exports.workbook",
    "workshop.packs.workbook",
    "multiprocessing.popen_spawn_posix",
)
READ_LATER = ("PYTEST_", "LC_")  # variables that no import reads

_parent = None
_new_interpreter = util.spawnv_passfds


def _settings():
    return sys.executable, {
        name: text for name, text in os.environ.items() if not name.startswith(READ_LATER)
    }


class _Parent:
    """The process that is copied. It starts when first needed, and ends when its input is closed."""

    def __init__(self, address, running=False):
        self.address, self.running, self.process, self.settings = address, running, None, _settings()

    def connect(self):
        if not self.running:
            with socket.create_server(self.address, family=socket.AF_UNIX) as door:
                self.process = subprocess.Popen(
                    [sys.executable, "-c", f"from tests import forks; forks.attend({door.fileno()})"],
                    stdin=subprocess.PIPE,
                    cwd=Path(__file__).parents[1],
                    pass_fds=[door.fileno()],
                )
            self.running = True
        (connection := socket.socket(socket.AF_UNIX)).connect(self.address)
        return connection


@contextmanager
def allowed(folder):
    """Meanwhile, this process and its forked servers also fork their workers."""
    global _parent
    if sys.platform != "linux":
        yield
        return
    _parent = parent = _Parent(str(Path(folder, "forks")))
    util.spawnv_passfds = _start_worker
    try:
        yield
    finally:
        _parent, util.spawnv_passfds = None, _new_interpreter
        if parent.process:
            parent.process.communicate()


def possible():
    return _parent is not None and _parent.settings == _settings()


def start(script, arguments, files):
    """As `python -c script *arguments`. `files` gives our descriptor for each of its own. Returns its id."""
    order = {"script": script, "arguments": arguments, "numbers": list(files)}
    order |= {"environment": dict(os.environ), "folder": str(Path.cwd())}
    with _parent.connect() as connection, connection.makefile() as answer:
        socket.send_fds(connection, [b"."], list(files.values()))
        connection.sendall(json.dumps(order).encode() + b"\n")
        return int(answer.readline())


def _start_worker(program, command, descriptors):
    if command[-1] != "--multiprocessing-fork" or not possible():
        return _new_interpreter(program, command, descriptors)
    # A server that is killed just now leaves its worker nothing to read.
    script = f"import contextlib\nwith contextlib.suppress(EOFError): {command[-2]}"
    return start(script, command[-1:], {number: number for number in (1, 2, *descriptors)})


def attend(descriptor):
    """What the copied process does. Only a copy gets past its loop, to run a script."""
    global _parent
    door = socket.socket(fileno=descriptor)
    _parent, util.spawnv_passfds = _Parent(door.getsockname(), running=True), _start_worker
    _load()
    signal.signal(signal.SIGCHLD, _reap)
    while door in select([door, sys.stdin], [], [])[0]:
        connection, _ = door.accept()
        if os.fork() == 0:
            door.close()
            return exec(_become(connection), {"__name__": "__main__"})
        connection.close()
    return None


def _reap(*_):
    """Waits for the copies that have ended, so that `time` counts their work."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _load():
    from tests import shortcuts
    from workshop.app.application import with_routes
    from workshop.catalog import BOXES
    from workshop.language import translations
    from workshop.storage import disk

    for name in LOADED:
        with suppress(OSError), redirect_stdout(None):  # without Pango, WeasyPrint prints advice and fails
            import_module(name)
    translations()
    for box in BOXES.values():
        box.standard_pack()
    shortcuts.take()
    disk.SPARE = 4096  # a test that has a small disk gets a new interpreter
    shortcuts.new_database()
    with_routes().url_map.update()
    gc.freeze()  # or a copy's first collection would copy all the memory


def _become(connection):
    """Takes on what was ordered, and returns the script."""
    import fcntl  # which Windows lacks

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with connection, connection.makefile() as lines:
        _, received, *_ = socket.recv_fds(connection, 1, 16)
        order = json.loads(lines.readline())
        connection.sendall(b"%d\n" % os.getpid())
    # By way of higher numbers, since one may have arrived in another's place.
    aside = [fcntl.fcntl(each, fcntl.F_DUPFD, max(order["numbers"]) + 1) for each in received]
    for each in received:
        os.close(each)
    for each, number in zip(aside, order["numbers"], strict=True):
        os.dup2(each, number)
        os.close(each)
    sys.stdout, sys.stderr = (os.fdopen(n, "w", 1, errors="backslashreplace", closefd=False) for n in (1, 2))
    os.environ.clear()
    os.environ.update(order["environment"])
    os.chdir(order["folder"])
    sys.argv[1:] = order["arguments"]
    return order["script"]
