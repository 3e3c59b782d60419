"""Lessons, set up through the console and the join page as a class would."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

from workshop.storage.paths import FILE_NAME
from workshop.storage.tables import LESSONS

from .process import Server
from .screens import Screen
from .tables import RULES, Table
from .wire import Browser, RefusedError

SEATS = 5
TABLES_A_LESSON = 60
PAST_TABLES, PAST_TAPS = 6, 80  # a class of 30, with a move at each table every half minute
# With no timer and no last round, the room makes no moves of its own.
SETTINGS = {
    "options.village.turns": "together",
    "name": "七年甲班",
    "language": "zh-Hant",
    "minutes.play": 240,
    "ending": "goal",
} | {f"timers.{game}.{timer}": 0 for game, rules in RULES.items() for timer in rules.timers}


class Lesson:
    def __init__(self, server, one_address=False):
        self.server, self.one_address = server, one_address
        self.console = Browser(server)
        self.running = asyncio.Event()
        self.tables = []
        self.overviews = []

    @property
    def screens(self):
        return self.overviews + [phone for table in self.tables for phone in table.phones]

    async def do(self, path, **fields):
        await self.console.ask(f"/console/lesson/{self.code}/{path}", fields)

    async def begin(self, numbers, games):
        """`numbers` count the tables of all lessons, so that each phone has an address of its own."""
        await self.console.ask(self.server.console_link)
        created = await self.console.ask("/console/new", SETTINGS | {"game": games[0], "table_size": SEATS})
        page = created.headers["location"]
        self.code = page.rpartition("/")[2]
        for number, overall in enumerate(numbers, 1):
            phones = [await self._join(overall * SEATS + seat, number) for seat in range(SEATS)]
            self.tables.append(Table(self, number, games[overall % len(games)], phones))
            await self.do(f"tables/{number}/game", game=self.tables[-1].game, mode="phones")
        await self.do("stage", stage="play")
        for table in self.tables:
            table.follow_new_game()
        self.overviews = [Screen(self.console, page), Screen(Browser(self.server), f"/projector/{self.code}")]
        await self.resume()

    async def _join(self, number, table):
        browser = Browser(self.server, 0 if self.one_address else number + 1)
        form = {"name": f"王小明 {number}", "table": table}
        await browser.ask(f"/join/{self.code}")
        try:
            joined = await browser.ask(f"/join/{self.code}", form)
        except RefusedError as refused:
            if str(refused) != "limit.too_often":
                raise
            await asyncio.sleep(61)
            browser.hang_up()
            joined = await browser.ask(f"/join/{self.code}", form)
        browser.hang_up()
        return Screen(browser, joined.headers["location"])

    async def resume(self):
        await self.do("pause", paused="false")
        await asyncio.gather(*(screen.open() for screen in self.screens))
        self.running.set()

    def close(self):
        self.running.clear()
        for screen in self.screens:
            screen.close()


@asynccontextmanager
async def lessons_for(server, phones, games):
    tables, lessons = range(phones // SEATS), []
    try:
        for first in tables[::TABLES_A_LESSON]:
            lessons.append(Lesson(server))
            await lessons[-1].begin(tables[first : first + TABLES_A_LESSON], games)
        yield lessons
    finally:
        for lesson in lessons:
            lesson.close()


async def store_past_lessons(data, count):
    """Plays one class's lesson to its end, and copies its rows, saved crews included."""
    async with Server(data) as server, lessons_for(server, PAST_TABLES * SEATS, list(RULES)) as [lesson]:
        for _ in range(PAST_TAPS):
            await asyncio.gather(*(table.take_turn() for table in lesson.tables))
        await lesson.do("status", status="ended")
    codes = [code for code in map(str, range(100_000, 100_000 + count)) if code != lesson.code][: count - 1]
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        crews = db.execute("SELECT game, name, unlocked FROM crews").fetchall()
        for table, key in {LESSONS.name: LESSONS.key, **LESSONS.parts}.items():
            names = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]
            columns = ", ".join(":copy" if name == key else f'"{name}"' for name in names)
            db.executemany(
                f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} = :code",
                ({"copy": code, "code": lesson.code} for code in codes),
            )
        db.execute("UPDATE lessons SET lesson = json_set(lesson, '$.code', code)")
        db.executemany(
            "INSERT INTO crews (game, name, unlocked) VALUES (?, ?, ?)",
            ((game, f"{name} {code}", unlocked) for code in codes for game, name, unlocked in crews),
        )
