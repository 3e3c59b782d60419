"""Finds the laptop's Edge, Chrome or Chromium, and has it print a page to PDF with no window."""

import logging
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from workshop.processes import kill_trees
from workshop.storage import disk

SETTING = "WORKSHOP_BROWSER"
LONGEST_TRIAL = 15  # seconds
# How many hours a trial's answer holds. A first failure may only have been a slow start.
_HOURS = {b"printed": 24, b"failed": 1, b"failed again": 7 * 24}
_POLL = 0.1
_LOOKS = 5  # in a row that find no process, since one can miss a process that is changing its program
_ON_PATH = ("microsoft-edge", "google-chrome", "google-chrome-stable", "chromium", "chromium-browser")
_ON_WINDOWS = ("Microsoft/Edge/Application/msedge.exe", "Google/Chrome/Application/chrome.exe")
_ON_MAC = ("Microsoft Edge", "Google Chrome", "Chromium")
_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--no-pdf-header-footer",
    "--disable-pdf-tagging",
    "--font-render-hinting=none",
    # Nothing of the teacher's is touched or asked for.
    "--no-first-run",
    "--disable-extensions",
    "--disable-sync",
    "--use-mock-keychain",
    "--password-store=basic",
    # It has no business on the network, and on a bad one would wait for it.
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    # On Windows it might otherwise start itself afresh.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
)

log = logging.getLogger(__name__)


class NotPrinted(Exception):
    """Raised when a browser would not start, or gave no sound PDF. A school's policy can forbid it to."""


def installed() -> list[str]:
    """Lists the installed browsers, Edge first.

    The setting names the only one to use, so `none` leaves none.
    """
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else _usual_places()
    return list({Path(found).resolve(): found for found in map(shutil.which, names) if found}.values())


def _usual_places() -> Iterator[str]:
    if sys.platform == "win32":
        import winreg

        roots = filter(None, map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")))
        folders = list(map(Path, roots))
        for program in map(Path, _ON_WINDOWS):
            key = rf"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\{program.name}"
            for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
                with suppress(OSError):
                    yield winreg.QueryValue(hive, key).strip('"')
            yield from (str(folder / program) for folder in folders)
    elif sys.platform == "darwin":
        for name in _ON_MAC:
            for folder in (Path("/Applications"), Path.home() / "Applications"):
                yield str(folder / f"{name}.app" / "Contents" / "MacOS" / name)
    yield from _ON_PATH


def prints(program: str) -> bool:
    """Whether a browser prints at all. Under some schools' policies it hangs, and says nothing.

    It gets one short trial. The answer is kept in a file, since workers and commands come and go.
    """
    answer = b""
    with suppress(OSError):
        note = _note(program)
        answer = note.read_bytes()
        if abs(time.time() - note.stat().st_mtime) < 3600 * _HOURS.get(answer, 0):
            return answer == b"printed"
    try:
        print_page(program, b"<!doctype html>", LONGEST_TRIAL, lambda seconds: None)
        answer = b"printed"
    except NotPrinted as error:
        log.warning("%s did not print an empty page: %s", program, error)
        answer = b"failed again" if answer.startswith(b"failed") else b"failed"
    with suppress(OSError):
        note = _note(program)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(answer)
    return answer == b"printed"


def forget(program: str) -> None:
    """Forgets a browser's trial, so that it is tried afresh before its next job."""
    with suppress(OSError):
        _note(program).unlink()


def _note(program: str) -> Path:
    name = sha256(os.fsencode(program)).hexdigest()
    return disk.cache_folder() / "browsers" / name


def print_page(program: str, html: bytes, seconds: float, waited: Callable[[float], None]) -> bytes:
    """Prints a page to PDF. `waited` is told the seconds so far, since the browser reports no progress."""
    with TemporaryDirectory(prefix="workshop-", ignore_cleanup_errors=True) as name:
        page, pdf, profile = (Path(name).resolve() / each for each in ("page.html", "page.pdf", "profile"))
        page.write_bytes(html)
        # A profile of its own also keeps the job from being handed to a browser that is open.
        mark = f"--user-data-dir={profile}"
        command = [program, *_FLAGS, mark, f"--print-to-pdf={pdf}", page.as_uri()]
        if sys.platform != "win32" and os.geteuid() == 0:
            command.insert(1, "--no-sandbox")  # it will not start as root otherwise
        nowhere = subprocess.DEVNULL
        try:
            process = psutil.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
        except OSError as error:
            raise NotPrinted(str(error)) from error
        try:
            return _wait(process, mark, pdf, seconds, waited)
        finally:
            _end(process, mark)


def _wait(
    process: psutil.Popen, mark: str, pdf: Path, seconds: float, waited: Callable[[float], None]
) -> bytes:
    """Waits for the PDF itself, since the process may leave the work to another, or linger after it."""
    began, missed = time.monotonic(), 0
    while (elapsed := time.monotonic() - began) < seconds:
        missed = missed + 1 if process.poll() is not None and not _started_with(mark) else 0
        with suppress(OSError):
            if b"%%EOF" in (data := pdf.read_bytes())[-16:]:
                return data
        if missed == _LOOKS:
            raise NotPrinted(f"it ended with code {process.poll()} and no PDF")
        waited(elapsed)
        time.sleep(_POLL)
    raise NotPrinted(f"no PDF after {seconds:.0f} s")


def _started_with(mark: str) -> list[psutil.Process]:
    """Finds this job's processes, by the profile that only they name."""
    found = []
    for process in psutil.process_iter():
        # On macOS, asking about somebody else's process can also raise SystemError.
        with suppress(psutil.Error, OSError, SystemError):
            if mark in process.cmdline():
                found.append(process)
    return found


def _end(process: psutil.Popen, mark: str) -> None:
    with suppress(psutil.TimeoutExpired):
        process.wait(1)  # left to itself, it clears away its own temporary files
    kill_trees([*_started_with(mark), process])
