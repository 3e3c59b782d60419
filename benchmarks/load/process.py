"""The server under test, in a process of its own."""

import asyncio
import re
import sqlite3
import sys
from contextlib import closing

import psutil

from workshop.storage.paths import FILE_NAME

from .wire import HOST

WORKSHOP = ("-m", "workshop")
LONGEST_START = 120  # seconds


class Server:
    def __init__(self, data, program=WORKSHOP):
        self.data = data
        self.program = program
        self.port = 0
        self._process = None

    async def start(self):
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, *self.program, "serve", "--no-browser", "--host", HOST),
            *("--port", str(self.port), "--data", str(self.data)),
            stdout=asyncio.subprocess.PIPE,
        )
        async with asyncio.timeout(LONGEST_START):
            async for line in self._process.stdout:
                if found := re.search(rb":(\d+)(/console/key/[\w-]+)", line):
                    self.port, self.console_link = int(found[1]), found[2].decode()
                    self.usage = psutil.Process(self._process.pid)
                    return
        raise RuntimeError("The server did not start.")

    async def kill(self):
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.wait()

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    def read(self, sql, *values):
        """Read-only and brief, so that it is the server that recovers the file after a kill."""
        with closing(sqlite3.connect(f"{(self.data / FILE_NAME).as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(sql, values).fetchall()


def cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system


def memory(process):
    """PSS, which shares out the pages that processes have in common. Only Linux knows it."""
    used = process.memory_full_info()
    return getattr(used, "pss", used.rss)
