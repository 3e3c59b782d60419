"""A new Windows laptop for check.py: Wine in Taiwan's locale, with no Python and no Edge."""

import os
import shlex
import subprocess
import threading
import time
from contextlib import contextmanager

# Wine hands a link to the desktop's browser through this program.
XDG_OPEN = '#!/bin/sh\necho "$1" >>"$(dirname "$0")/links.txt"\n'
# No Windows browser can be had under Wine. This passes its arguments on, and waits while they are acted on.
EDGE = r"""@echo off
echo %*>C:\edge\draft.txt
move C:\edge\draft.txt C:\edge\asked.txt
:wait
ping -n 2 127.0.0.1
if exist C:\edge\asked.txt goto wait
"""
APP_PATH = r"HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\msedge.exe"
CODE_PAGE = r"HKLM\System\CurrentControlSet\Control\Nls\CodePage"


def until(ready, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (answer := ready()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return answer


class Laptop:
    def __init__(self, folder):
        self.drive, self._tools = folder / "wine" / "drive_c", folder / "tools"
        self._tools.mkdir()
        (self._tools / "xdg-open").write_text(XDG_OPEN, encoding="utf-8")
        (self._tools / "xdg-open").chmod(0o755)
        (self._tools / "links.txt").touch()
        subprocess.run(["localedef", "-i", "zh_TW", "-f", "UTF-8", self._tools / "zh_TW.UTF-8"], check=True)
        self._environment = {
            "PATH": f"{self._tools}:{os.environ['PATH']}",
            "HOME": str(folder),
            "LOCPATH": str(self._tools),
            "LC_ALL": "zh_TW.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or it offers to download them
        }

    def _start(self, *command, output=subprocess.DEVNULL):
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, env=self._environment, **streams)

    def wine(self, *arguments):
        with self._start("wine", *arguments, output=subprocess.PIPE) as process:
            return process.stdout.read().decode("cp950", "replace")

    def boot(self):
        assert self._start("wine", "wineboot", "--init").wait() == 0
        [self.home] = (each for each in (self.drive / "users").iterdir() if each.name != "Public")

    def shut_down(self):
        """Ends the programs of this laptop alone."""
        self._start("wineserver", "--kill").wait()

    def code_page(self):
        return self.wine("reg", "query", CODE_PAGE, "/v", "ACP").split()[-1]

    def double_click(self, program, *arguments):
        return self._start("wine", "start", "/wait", "/unix", program, *arguments)

    def programs(self):
        return [line.split(",")[0].strip('"') for line in self.wine("tasklist", "/fo", "csv").splitlines()]

    def opened_links(self):
        return (self._tools / "links.txt").read_text(encoding="utf-8").split()

    @contextmanager
    def edge(self, chromium):
        """Registers a stand-in as Edge, whose work this machine's Chromium does. Gives a list of its jobs."""
        (folder := self.drive / "edge").mkdir()
        (folder / "msedge.cmd").write_text(EDGE, encoding="ascii", newline="\r\n")
        self.wine("reg", "add", APP_PATH, "/ve", "/d", r"C:\edge\msedge.cmd", "/f")
        jobs, done = [], threading.Event()

        def serve():
            while not done.wait(0.1):
                if (asked := folder / "asked.txt").exists():
                    line = asked.read_text(encoding="cp950").replace("\\", "/")
                    line = line.replace("///C:", f"//{self.drive}").replace("=C:", f"={self.drive}")
                    jobs.append(arguments := shlex.split(line))
                    as_root = ["--no-sandbox"] * (os.geteuid() == 0)
                    subprocess.run([chromium, *as_root, *arguments], capture_output=True, timeout=120)
                    asked.unlink()

        (thread := threading.Thread(target=serve)).start()
        try:
            yield jobs
        finally:
            done.set()
            thread.join()
