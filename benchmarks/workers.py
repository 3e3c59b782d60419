"""What students wait for while two kits print or a backup is made, and what idle printers give back.

python benchmarks/workers.py [--rounds N] [--past-lessons N] [--json]

Crews lose real missions on the real server. Each hint and review is timed twice, with the same position:
once on a quiet server and once on a twin that is printing. The two take turns, so a drift harms both alike.
"""

import asyncio
import contextlib
import json
import random
import secrets
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import click
import msgspec
import psutil
from load.jobs import use_cache
from load.lessons import SEATS, lessons_for, store_past_lessons
from load.process import Server
from load.tables import PACKS, RULES
from load.wire import Browser

from workshop.catalog import BOXES
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import joining
from workshop.lesson.playing import crews, dealing, play
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.print.job import outline
from workshop.print.options import Options
from workshop.rules.game import Deal
from workshop.storage.copies.backups import Backups
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.web.cookies import digest
from workshop.web.server_resources import LONGEST_IDLE

CREW, MISSION = 4, 12
SETTINGS = {"name": "七年甲班", "language": "zh-Hant", "plan": plain({"play": 240}), "game": "expedition"}


def store_crews(data, count):
    """A lesson for each question. Gives, by kind, the lesson's code and the player who is to ask."""
    asked = {"hint": [], "review": []}
    with sole_use(data) as store:
        for kind, number in ((kind, number) for kind in asked for number in range(count)):
            room = Lessons(store, BOXES).create(
                msgspec.convert(SETTINGS | {"hints": True, "table_size": CREW}, Settings)
            )
            players = [joining.by_name(room, f"P{seat}", digest(f"seat{seat}")) for seat in range(CREW)]
            table, chance = room.lesson.tables[1], random.Random(number)
            with room.changing():
                room.lesson.clock.stage = "play"
                crews.create(room, table)
                dealing.open_game(room, table, Deal(CREW, str(number), str(number), MISSION, False))
                while (match := room.live(table)) and (kind == "review" or not match.state.trick.cards):
                    moves = [move for seat in match.wait.seats for move in match.view(seat).moves]
                    move = chance.choice(moves)
                    tap = play.Submission(secrets.token_hex(8), match.decision, move.seat, False)
                    play.submit(room, table, tap, msgspec.to_builtins(move))
            seat = match.wait.seats[0] if match else 0
            player = next(player for player in players if player.seat == seat)
            asked[kind].append((room.code, player.id, f"seat{players.index(player)}"))
    return asked


async def ask(server, kind, code, id, cookie):
    phone = Browser(server)
    phone.cookies["device"] = cookie
    await phone.ask(f"/play/{code}/{id}")
    began = time.perf_counter()
    await phone.ask(f"/play/{code}/{id}/{kind}", {} if kind == "hint" else None)
    phone.hang_up()
    return time.perf_counter() - began


class Shop:
    def __init__(self, server):
        self.console, self.jobs = Browser(server), []
        parts = outline(BOXES["village"], PACKS["village"], Options(lang="both")).parts
        self.order = [("lang", "both"), *(("parts", part.name) for part in parts)]

    async def busy(self):
        """The jobs that are still printing."""
        self.jobs = [job for job in self.jobs if b'"html"' not in (await self.console.ask(job)).body]
        return len(self.jobs)

    async def print_two(self):
        for _ in range(2 - await self.busy()):
            self.jobs.append((await self.console.ask("/console/print/village", self.order)).body.decode())

    @contextlib.asynccontextmanager
    async def printing(self):
        """A kit that is finished is ordered again, so that two are always under way."""
        done = asyncio.Event()

        async def reorder():
            while not done.is_set():
                await self.print_two()
                await asyncio.sleep(0.1)

        task = asyncio.create_task(reorder())
        await asyncio.sleep(0.5)
        yield
        done.set()
        await task

    async def finish(self):
        while await self.busy():
            await asyncio.sleep(0.1)


@contextlib.contextmanager
def frozen(processes):
    """So that the quiet server's turn need not wait for the kits to be finished."""

    def tell(action):
        for process in processes:
            with contextlib.suppress(psutil.Error):
                action(process)

    tell(psutil.Process.suspend)
    try:
        yield
    finally:
        tell(psutil.Process.resume)


def memory(processes):
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return round(total / 2**20)


async def while_printing(folder, rounds, each=4):
    asked = store_crews(folder / "quiet", 1 + rounds * each)
    shutil.copytree(folder / "quiet", folder / "busy")
    times = {(kind, printing): [] for kind in asked for printing in (False, True)}
    async with Server(folder / "quiet") as quiet, Server(folder / "busy") as busy:
        for server in (quiet, busy):  # the first question starts a worker
            for kind, questions in asked.items():
                await ask(server, kind, *questions[0])
        async with asyncio.timeout(60):  # or the first backups would disturb the quiet
            while not all(Backups(server.data).good() for server in (quiet, busy)):
                await asyncio.sleep(0.2)
        await asyncio.sleep(0.5)
        shop, before = Shop(busy), set(busy.usage.children(recursive=True))
        await shop.console.ask(busy.console_link)

        def printers():
            return set(busy.usage.children(recursive=True)) - before

        async def take_turn(server, first):
            for kind, questions in asked.items():
                for question in questions[first : first + each]:
                    times[kind, server is busy].append(await ask(server, kind, *question))

        for first in range(1, rounds * each, each):
            with frozen(printers()):
                await take_turn(quiet, first)
            async with shop.printing():
                await take_turn(busy, first)
        await shop.finish()
        figures = {"printers_mb": memory(printers())}
        await asyncio.sleep(LONGEST_IDLE + 1)
        figures["idle_printers_mb"] = memory(printers())
        family = busy.usage.children(recursive=True)
    await asyncio.sleep(1)
    figures["mb_left_after_kill"] = memory(family)
    for kind in asked:
        alone, beside = times[kind, False], times[kind, True]
        figures |= {
            f"{kind}_quiet_ms": round(1000 * statistics.mean(alone)),
            f"{kind}_printing_ms": round(1000 * statistics.mean(beside)),
            f"{kind}_ratio": round(sum(beside) / sum(alone), 2),
            f"{kind}_most_added_ms": round(1000 * max(b - a for a, b in zip(alone, beside, strict=True))),
        }
    return figures


async def while_backing_up(data, past_lessons):
    """A class of 30 plays from the server's start until its first backup is there."""
    await store_past_lessons(data, past_lessons)
    backups, times = Backups(data), {False: [], True: []}
    shutil.rmtree(backups.folder, ignore_errors=True)
    async with Server(data) as server, lessons_for(server, 6 * SEATS, list(RULES)) as [lesson]:
        async with asyncio.timeout(300):
            while not backups.good():
                table = random.choice(lesson.tables)
                await table.take_turn()
                times[backups.draft.exists()].append(table.taps[-1].seconds)
                await asyncio.sleep(0.03)
    figures = {"file_mb": (data / FILE_NAME).stat().st_size >> 20, "moves_during_backup": len(times[True])}
    for name, seconds in (("quiet", times[False]), ("backup", times[True])):
        figures[f"move_{name}_median_ms"] = round(1000 * statistics.median(seconds), 1)
        figures[f"move_{name}_worst_ms"] = round(1000 * max(seconds), 1)
    return figures


@click.command(help=__doc__)
@click.option("--rounds", default=4, type=click.IntRange(1, 8), show_default=True)
@click.option("--past-lessons", default=50, type=click.IntRange(10, 500), show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def main(rounds, past_lessons, as_json):
    with tempfile.TemporaryDirectory() as folder:
        (no_folder := Path(folder, "cache")).touch()  # so that every kit is drawn
        use_cache(no_folder)
        figures = asyncio.run(while_printing(Path(folder), rounds))
        figures |= asyncio.run(while_backing_up(Path(folder, "term"), past_lessons))
    click.echo(json.dumps(figures) if as_json else "\n".join(f"{k:24} {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
