"""A school year of lessons on the disk, and ten of them: python benchmarks/year.py [--years N] [--json]

A year is six classes of 28 with 20 lessons each, of 2,500 moves. The real server holds it, with two backups.
While each request runs, another browser asks for a tiny page without pause. Its longest wait is how long
that request would hold up other lessons. It needs 2 GB of disk for a year, and 5 GB for ten.
"""

import asyncio
import json
import os
import statistics
import tempfile
import time
from pathlib import Path

import click
import httpx
from load import years
from load.process import Server, cpu_seconds, memory
from load.wire import HOST, Browser

from workshop.catalog import BOXES
from workshop.storage.copies import copying
from workshop.storage.copies.backups import Backups
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.web.workers import Workers

STARTS = 5
A_YEAR = years.CLASSES * years.LESSONS


def megabytes(size):
    return round(size / 2**20)


def upgrading(data):
    moves, file = years.store_a_year_as_database_2(data), data / FILE_NAME
    before, began = file.stat().st_size, time.perf_counter()
    with sole_use(data):
        seconds = time.perf_counter() - began
    return {
        "database_2_bytes_a_move": round(before / moves),
        "upgraded_bytes_a_move": round(file.stat().st_size / moves),
        "upgrade_s": round(seconds, 1),
    }


def back_up(data):
    """As the server does it, with the start of the worker. Gives the seconds, and the worker's of CPU."""
    worker, began = Workers(1), time.perf_counter()
    try:
        worker.run(copying.draft_backup, BOXES, data, seconds=3600)
        Backups(data).add(Backups(data).draft / FILE_NAME)
        return round(time.perf_counter() - began, 2), round(worker.run(time.process_time, seconds=60), 2)
    finally:
        worker.stop()


def backing_up(data):
    figures = dict(zip(("first_backup_s", "first_backup_cpu_s"), back_up(data), strict=True))
    later = []
    for _ in range(3):
        with sole_use(data) as store:
            years.teach(store, "village")
        later.append(back_up(data))
    seconds, cpu = map(statistics.median, zip(*later, strict=True))
    return figures | {"backup_s": seconds, "backup_cpu_s": cpu}


async def starting(data):
    seconds = []
    for _ in range(STARTS):
        async with Server(data) as server:
            seconds.append(cpu_seconds(server.usage))
    return {"start_cpu_s": round(statistics.median(seconds), 2)}


def scheduled(pid):
    """The seconds for which a process's main thread has run, and has waited for a core. Only Linux tells."""
    file = Path(f"/proc/{pid}/schedstat")
    return [int(n) / 1e9 for n in file.read_text().split()[:2]] if file.exists() else [0, 0]


async def wait_of(browser, server):
    """A request's time without what a busy machine adds to it, but never less than the server's CPU."""

    def clocks():
        ran, waited = scheduled(server.usage.pid)
        return ran, time.perf_counter() - waited - scheduled(os.getpid())[1]

    before = clocks()
    await browser.ask("/health")
    await asyncio.sleep(0.001)
    return max(now - then for now, then in zip(clocks(), before, strict=True))


async def watched(server, request):
    """Gives the request's answer, its seconds, and the longest wait of another browser in milliseconds."""
    other, waits, began = Browser(server), [0], time.perf_counter()
    running = asyncio.ensure_future(request)
    while not running.done():
        waits.append(await wait_of(other, server))
    other.hang_up()
    return await running, round(time.perf_counter() - began, 1), round(1000 * max(waits))


async def viewing(server, console):
    codes = server.read("SELECT code FROM lessons WHERE status = 'open'")
    await console.get(f"/console/lesson/{codes[0][0]}")  # templates are compiled on first use
    before, waits = memory(server.usage), []
    for (code,) in codes:
        waits.append((await watched(server, console.get(f"/console/lesson/{code}")))[2])
    await asyncio.sleep(1)
    return {
        "memory_before_mb": megabytes(before),
        f"memory_after_{len(codes)}_open_lessons_mb": megabytes(memory(server.usage)),
        "open_a_lesson_holds_ms": round(statistics.median(waits)),
    }


async def debriefing(server, console):
    """Counts the backups while a slide is turned every 2 s."""
    [(code,)] = server.read("SELECT code FROM lessons WHERE status = 'open' LIMIT 1")
    backups = Backups(server.data)
    before = backups.good()[0].number
    for slide in range(15):
        await console.post(f"/console/lesson/{code}/slide", data={"slide": slide})
        await asyncio.sleep(2)
    while backups.draft.exists():
        await asyncio.sleep(0.1)
    return {"backups_in_15_slides": backups.good()[0].number - before}


async def requesting(server, console):
    figures = {}

    async def measure(name, url, method="POST", **sent):
        request = asyncio.to_thread(console.blocking.request, method, url, **sent)
        answer, figures[f"{name}_s"], figures[f"{name}_holds_ms"] = await watched(server, request)
        assert answer.status_code < 400, answer.text
        return answer

    [(code,)] = server.read("SELECT code FROM lessons WHERE school_class = 1 LIMIT 1")
    for page in ("/console", "/console/new", "/console/data"):
        await console.get(page)
    await measure("first_page", "/console", "GET")
    await measure("new_lesson_page", "/console/new", "GET")
    await measure("rename_a_student", "/console/classes/1/students/3", data={"number": 3, "name": "王小明"})
    await measure("delete_a_student", "/console/classes/1/students/2/delete")
    await measure("delete_a_lesson", f"/console/lesson/{code}/delete")
    saved = (await measure("save", "/console/data/save")).content
    await measure("delete_a_class", "/console/classes/2/delete")
    with tempfile.TemporaryFile() as file:
        file.write(saved)
        await measure("open", "/console/data/open", files={"file": file})
    return figures | {"saved_file_mb": megabytes(len(saved))}


class Console:
    """In a thread, so that sending a large file does not delay the other browser."""

    def __init__(self, server):
        self.blocking = httpx.Client(base_url=f"http://{HOST}:{server.port}", trust_env=False, timeout=3600)
        self.blocking.get(server.console_link)

    async def get(self, url):
        return (await asyncio.to_thread(self.blocking.get, url)).raise_for_status()

    async def post(self, url, data):
        return (await asyncio.to_thread(self.blocking.post, url, data=data)).raise_for_status()


async def serving(data):
    figures = await starting(data)
    async with Server(data) as server:
        console = Console(server)
        for part in (debriefing, viewing, requesting):
            figures |= await part(server, console)
    return figures


def run(folder, count):
    figures = {f"{game}_bytes_a_move": years.bytes_a_move(folder / game, game) for game in years.MOVES}
    if count == 1:
        figures |= upgrading(folder / "old")
    years.store_years(data := folder / "data", count)
    figures |= {"lessons": count * A_YEAR, "file_mb": megabytes((data / FILE_NAME).stat().st_size)}
    return figures | backing_up(data) | asyncio.run(serving(data))


@click.command(help=__doc__)
@click.option("--years", "count", default=1, type=click.IntRange(1, 30), show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def main(count, as_json):
    with tempfile.TemporaryDirectory() as folder:
        figures = run(Path(folder), count)
    lines = (f"{name:36} {value}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))


if __name__ == "__main__":
    main()
