"""Open pages, each listening to its stream as the real one does."""

import asyncio
import contextlib
import random
import re
import time

from .wire import DISCONNECTED

HERE_EVERY = 20  # seconds
DECISION = re.compile(rb'name=\\"decision\\" value=\\"(\d+)\.(\d+)')


class Screen:
    def __init__(self, browser, page):
        self.browser = browser
        self.page = page
        self.sizes = []  # of the messages since the count began
        self.decision = (0, 0)  # the game and step that it shows
        self.update = (0.0, 0)  # when that step came, and in how many bytes
        self._heard = asyncio.Event()
        self._tasks = []

    async def open(self, query=""):
        self._heard.clear()
        self._tasks = [asyncio.create_task(self._listen(query))]
        if self.page.startswith("/play/"):
            self._tasks.append(asyncio.create_task(self._say_here()))
        async with asyncio.timeout(60):
            await self._heard.wait()

    def close(self):
        for task in self._tasks:
            task.cancel()
        self.browser.hang_up()

    async def _listen(self, query):
        with contextlib.suppress(*DISCONNECTED):
            async for message in self.browser.events(f"{self.page}/events{query}"):
                self.sizes.append(len(message))
                found = DECISION.search(message)
                if found and (decision := (int(found[1]), int(found[2]))) != self.decision:
                    self.decision, self.update = decision, (time.perf_counter(), len(message))
                self._heard.set()

    async def _say_here(self):
        await asyncio.sleep(random.uniform(0, HERE_EVERY))
        with contextlib.suppress(*DISCONNECTED):
            while True:
                await self.browser.ask(f"{self.page}/here", {})
                await asyncio.sleep(HERE_EVERY)

    async def shows(self, decision):
        while self.decision < decision:
            self._heard.clear()
            await self._heard.wait()
