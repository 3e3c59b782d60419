"""Kills the server outright under load, again and again: python benchmarks/kills.py [--kills N] [--json]

Tables of both games tap as fast as the server answers, so that every kill lands among taps. After each
restart the lesson is resumed, and unanswered taps are sent again with the same id. At the end the store must
hold each acknowledged move once. It shows what a dying process does, not what a disk does without power.
"""

import asyncio
import json
import random
import sys
import tempfile
from pathlib import Path

import click
from load.lessons import SEATS, lessons_for
from load.process import Server
from load.tables import RULES

LONGEST_LIFE = 0.5  # seconds, from the first move after a restart
MOVES_STORED = (
    "SELECT (SELECT count(*) FROM steps WHERE number > 0)"
    " + (SELECT ifnull(sum(count - (first = 0)), 0) FROM packed_steps)"
)


def moves_made(lesson):
    return sum(len(moves) for table in lesson.tables for moves in table.acknowledged.values())


async def kill_once(server, lesson):
    """Gives the number of moves that were stored, but not yet acknowledged: the ones that could double."""
    before = moves_made(lesson)
    async with asyncio.timeout(60):
        while moves_made(lesson) == before:
            await asyncio.sleep(0.01)
    await asyncio.sleep(random.uniform(0, LONGEST_LIFE))
    lesson.running.clear()
    await server.kill()
    lesson.close()
    await server.start()
    [(stored,)] = server.read(MOVES_STORED)
    unanswered = stored - moves_made(lesson)
    await lesson.resume()
    return unanswered


async def run(data, kills, phones):
    finished = asyncio.Event()

    async def play(table):
        while not finished.is_set():
            await table.take_turn()

    async with Server(data) as server, lessons_for(server, phones, list(RULES)) as [lesson]:
        async with asyncio.TaskGroup() as group:
            for table in lesson.tables:
                group.create_task(play(table))
            unanswered = [await kill_once(server, lesson) for _ in range(kills)]
            finished.set()
        await server.kill()
    lost, twice = map(sum, zip(*(table.audit() for table in lesson.tables), strict=True))
    return {
        "kills": kills,
        "moves": moves_made(lesson),
        "sent_again": sum(table.resent for table in lesson.tables),
        "stored_but_unanswered": sum(unanswered),
        "lost": lost,
        "never_shown": sum(table.unseen for table in lesson.tables),
        "applied_twice": twice,
        "database": server.read("PRAGMA integrity_check")[0][0],
    }


@click.command(help=__doc__)
@click.option("--kills", default=200, type=click.IntRange(1, 5000), show_default=True)
@click.option("--phones", default=30, type=click.IntRange(SEATS, 100), show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def main(kills, phones, as_json):
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(run(Path(folder), kills, phones))
    lines = (f"{name:24} {value}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))
    sys.exit(
        bool(
            figures["lost"]
            or figures["never_shown"]
            or figures["applied_twice"]
            or figures["database"] != "ok"
        )
    )


if __name__ == "__main__":
    main()
