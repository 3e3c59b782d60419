"""Workshop.exe: it serves with no window of its own, or opens the console of one that is running."""

import contextlib
import ctypes
import logging
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec
import psutil
from gevent.event import Event

from workshop.app.server import serving
from workshop.catalog import BOXES
from workshop.cli.options import data_folder
from workshop.language import WORDS
from workshop.rules.refusal import Refused
from workshop.web.services import Services
from workshop.web.urls import urls

NOTE, LOG = "workshop-running.json", "workshop.log"
PORTS_TRIED = 10
PATIENCE = 30  # seconds for another start to finish, or another quit
LONGEST_LOG = 1_000_000  # bytes

log = logging.getLogger(__name__)


class Running(msgspec.Struct, frozen=True):
    """A note of the running program, left in the data folder for a second start to find."""

    link: str
    program: str
    pid: int
    began: float


def _running(data: Path) -> Running | None:
    """Returns the note of a Workshop that is still running.

    A killed one's process id may have been reused.
    """
    with contextlib.suppress(OSError, msgspec.DecodeError, psutil.Error):
        note = msgspec.json.decode((data / NOTE).read_bytes(), type=Running)
        if abs(psutil.Process(note.pid).create_time() - note.began) < 2:
            return note
    return None


@contextlib.contextmanager
def _noted(data: Path, link: str) -> Iterator[None]:
    me = psutil.Process()
    with contextlib.suppress(OSError):  # a full disk must not stop the lesson
        (data / NOTE).write_bytes(
            msgspec.json.encode(Running(link, sys.executable, me.pid, me.create_time()))
        )
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            (data / NOTE).unlink()


def _tell(key: str, /, **details: object) -> None:
    """Shows a message in both languages, in a message box on Windows."""
    text = "\n\n".join(words(key, **details) for words in WORDS.values())
    click.echo(text, err=True)
    if sys.platform == "win32":
        warning_in_front = 0x30 | 0x10000
        ctypes.windll.user32.MessageBoxW(None, text, "Workshop", warning_in_front)


def _open(link: str) -> None:
    if not webbrowser.open(link):
        _tell("desktop.no_browser", link=link)


def _listen(stack: contextlib.ExitStack, host: str, port: int, data: Path) -> tuple[Services, Any]:
    """Starts serving on the first free port from `port` up, so that it is usually the same one every day."""
    for each in range(port, min(port + PORTS_TRIED, 65536)):
        try:
            return stack.enter_context(serving(BOXES, host, each, data, None))
        except Refused as refused:
            # Windows keeps whole ranges of ports to itself.
            if refused.reason not in ("serve.port_in_use", "serve.cannot_listen"):
                raise
    return stack.enter_context(serving(BOXES, host, 0, data, None))


def _serve(host: str, port: int, data: Path) -> None:
    with contextlib.ExitStack() as stack:
        services, _ = _listen(stack, host, port, data)
        services.stop = (asked := Event()).set
        link = services.network.local_url + urls.console_link(services.console_key)
        stack.enter_context(_noted(data, link))
        # Some browsers do not return until they are closed.
        threading.Thread(target=_open, args=(link,), daemon=True).start()
        asked.wait()


def _serve_or_open(host: str, port: int, data: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while (other := _running(data)) is None:
        try:
            return _serve(host, port, data)
        except Refused as refused:
            if refused.reason != "store.in_use" or time.monotonic() > deadline:
                raise
        time.sleep(0.25)
    _open(other.link)
    if Path(other.program) != Path(sys.executable):  # or she would take the old version for the new one
        _tell("desktop.other_copy", program=other.program)
    return None


def _keep_a_log(data: Path) -> None:
    """Sends all output to a log file, since a program with no window has nowhere else to write."""
    with contextlib.suppress(OSError):
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = data / LOG
        mode = "w" if file.exists() and file.stat().st_size > LONGEST_LOG else "a"
        sys.stdout = sys.stderr = file.open(mode, buffering=1, encoding="utf-8", errors="backslashreplace")


@click.command()
@click.option("--host", default="0.0.0.0", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8420, help="The first port to try.")
@data_folder
def main(host: str, port: int, data: Path) -> None:
    """Open Workshop's console, starting Workshop first unless it is running."""
    if sys.stderr is None:
        _keep_a_log(data)
    logging.basicConfig(format="%(asctime)s %(message)s")
    try:
        _serve_or_open(host, port, data)
    except Refused as refused:
        _tell(refused.reason, **refused.details)
        sys.exit(1)
    except Exception as error:
        log.exception("Workshop stopped")
        _tell("desktop.crashed", cause=repr(error), log=str(data / LOG))
        sys.exit(1)


if __name__ == "__main__":
    main()
