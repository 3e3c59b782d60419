"""Sends the floor's server the taps and streams that the real one has just had."""

import asyncio
from contextlib import asynccontextmanager

from . import floor_server
from .process import Server
from .screens import Screen
from .tables import Table, each_beat
from .wire import Browser


class Floor:
    """It has a twin of every table, console and projector."""

    def __init__(self, server, lessons):
        self.server = server
        self.tables = {
            table: Table(None, table.number, table.game, [self._twin(phone) for phone in table.phones])
            for lesson in lessons
            for table in lesson.tables
        }
        self.phones = [phone for twin in self.tables.values() for phone in twin.phones]
        self.overviews = {screen: self._twin(screen) for lesson in lessons for screen in lesson.overviews}

    def _twin(self, screen):
        browser = Browser(self.server)
        browser.address, browser.cookies = screen.browser.address, dict(screen.browser.cookies)
        return Screen(browser, screen.page)

    async def follow_overviews(self, seconds):
        """At the mean size and pace of the real ones in the last so many seconds."""
        for screen, twin in self.overviews.items():
            count = max(1, len(screen.sizes))
            twin.close()
            await twin.browser.ask(self.server.console_link)
            await twin.open(f"?size={sum(screen.sizes) // count}&every={seconds / count}")

    async def replay(self, table, taps, seconds):
        twin = self.tables[table]
        ids = [phone.page.rpartition("/")[2] for phone in twin.phones]
        async for beat, due in each_beat(seconds, 1):
            if beat < len(taps):
                seat, fields, _, sizes = taps[beat]
                updates = " ".join(f"{id}-{size}" for id, size in zip(ids, sizes, strict=True))
                phone = twin.phones[seat]
                step = phone.decision[1] + 1
                await phone.browser.ask(
                    f"{phone.page}/table", fields | {"decision": f"1.{step}", "updates": updates}
                )
                await twin.watch(seat, fields, due, (1, step))


@asynccontextmanager
async def floor_for(data, lessons):
    async with Server(data, (floor_server.__file__,)) as server:
        floor = Floor(server, lessons)
        try:
            await asyncio.gather(*(phone.open() for phone in floor.phones))
            yield floor
        finally:
            for screen in (*floor.phones, *floor.overviews.values()):
                screen.close()
