"""A full room on the real server: python benchmarks/room.py --phones 300 --seconds 60 [--json]

Phones sit in tables of five, each with a live stream, and each lesson of up to 300 has a console and a
projector open. Every table taps once a second: a move, or "next game" when its game is over. CPU is all
that the server process used meanwhile, divided by the moves. The floor sends the same taps to the same
server with its handlers emptied: load/floor_server.py says exactly what is left. A machine's speed drifts,
so the servers take turns of a few seconds, and each is measured only in its own.

With --teachers 20 the server is hosted, and each teacher has 30 phones, a console and a projector. Each
player moves every 12 seconds. There is no floor, and the peak of memory includes the backups' worker.
"""

import asyncio
import json
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import click
import psutil
from load import peer, school
from load.first_load import first_load
from load.floor import floor_for
from load.lessons import SEATS, lessons_for, store_past_lessons
from load.process import Server, cpu_seconds, memory
from load.tables import RULES

from workshop.app.server import _allow_more_open_files

TURN = 5  # seconds. The first turn is not measured: templates are compiled on first use.


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def moves_of(tables):
    return [tap for table in tables for tap in table.taps if "move" in tap.fields]


class Meter:
    """What one server used in its own turns."""

    def __init__(self, process):
        self.process = process
        self.cpu = self.driver_cpu = 0

    async def measure(self, seconds, plays):
        before, driver_before = cpu_seconds(self.process), cpu_seconds(psutil.Process())
        await asyncio.gather(asyncio.sleep(seconds), *plays)
        self.cpu += cpu_seconds(self.process) - before
        self.driver_cpu += cpu_seconds(psutil.Process()) - driver_before

    def figures(self, seconds, prefix=""):
        """One of `seconds` a move."""
        return {
            f"{prefix}moves": len(seconds),
            f"{prefix}p50_ms": round(1000 * percentile(seconds, 0.5), 1),
            f"{prefix}p99_ms": round(1000 * percentile(seconds, 0.99), 1),
            f"{prefix}cpu_ms_per_move": round(1000 * self.cpu / len(seconds), 3),
            f"{prefix}pss_mb": round(memory(self.process) / 1e6, 1),
        }


async def take_turns(server, floor, rival, seconds):
    """Plays afresh for so many seconds at each server, and gives their figures."""
    ours, least = Meter(server.usage), Meter(floor.server.usage)
    theirs = rival and Meter(rival.server)
    for table, twin in floor.tables.items():
        table.taps, twin.taps = [], []
    for played in range(0, seconds, TURN):
        turn = min(TURN, seconds - played)
        earlier = {table: len(table.taps) for table in floor.tables}
        for screen in floor.overviews:
            screen.sizes = []
        await ours.measure(turn, (table.play(turn) for table in floor.tables))
        await floor.follow_overviews(turn)
        await least.measure(turn, (floor.replay(table, table.taps[n:], turn) for table, n in earlier.items()))
        if rival:
            await theirs.measure(turn, [rival.play(turn)])
    figures = ours.figures([tap.seconds for tap in moves_of(floor.tables)])
    figures["driver_cpu_share"] = round(ours.driver_cpu / seconds, 2)
    figures |= least.figures([tap.seconds for tap in moves_of(floor.tables.values())], "floor_")
    if rival:
        figures |= theirs.figures(rival.seconds, "peer_") | {"peer_lost": rival.lost}
        rival.seconds = []
    return figures


async def run(folder, phones, seconds, games, past_lessons, with_peer):
    if past_lessons:
        await store_past_lessons(folder / "data", past_lessons)
    async with AsyncExitStack() as stack:
        rival = with_peer and stack.enter_context(peer.running(folder / "peer", phones // SEATS))
        server = await stack.enter_async_context(Server(folder / "data"))
        lessons = await stack.enter_async_context(lessons_for(server, phones, games))
        tables = [table for lesson in lessons for table in lesson.tables]
        loads = [await first_load(table) for table in tables[: len(games)]]
        floor = await stack.enter_async_context(floor_for(folder / "floor", lessons))
        await take_turns(server, floor, rival, min(TURN, seconds))
        figures = await take_turns(server, floor, rival, seconds)
        sizes = [size for tap in moves_of(tables) for size in tap.sizes]
        openings = [tap for table in tables for tap in table.taps if "begin" in tap.fields]
        return figures | {
            "lost": sum(table.audit()[0] + table.unseen for table in tables),
            "update_bytes_p50": percentile(sizes, 0.5),
            "update_bytes_p99": percentile(sizes, 0.99),
            "update_bytes_max": max(sizes),
            "games_begun": len(openings),
            "new_game_bytes_max": max((size for tap in openings for size in tap.sizes), default=0),
            "first_load_bytes": max(loads),
        }


async def run_school(folder, teachers, seconds, games):
    added = school.add_teachers(folder / "data", teachers)
    async with Server(folder / "data") as server, school.classes_for(server, added, games) as lessons:
        tables = [table for lesson in lessons for table in lesson.tables]
        await asyncio.gather(*(table.play(min(TURN, seconds), school.MOVES_A_SECOND) for table in tables))
        for table in tables:
            table.taps = []
        meter = Meter(server.usage)
        peak, _ = await asyncio.gather(
            school.most_memory(server.usage, seconds),
            meter.measure(seconds, (table.play(seconds, school.MOVES_A_SECOND) for table in tables)),
        )
        return meter.figures([tap.seconds for tap in moves_of(tables)]) | {
            "peak_pss_with_workers_mb": round(peak / 1e6, 1),
            "driver_cpu_share": round(meter.driver_cpu / seconds, 2),
            "lost": sum(table.audit()[0] + table.unseen for table in tables),
        }


@click.command(help=__doc__)
@click.option("--phones", default=300, type=click.IntRange(SEATS, 3000), show_default=True)
@click.option("--seconds", default=60, type=click.IntRange(1, 3600), show_default=True)
@click.option("--game", type=click.Choice(list(RULES)), help="By default, tables alternate.")
@click.option("--past-lessons", default=0, type=click.IntRange(0, 5000), help="Store so many first.")
@click.option("--peer", "with_peer", is_flag=True, help="Also run boardgame.io, which needs Node and npm.")
@click.option("--teachers", default=0, type=click.IntRange(0, 100), help="Host so many, with 30 phones each.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def main(phones, seconds, game, past_lessons, with_peer, teachers, as_json):
    if teachers and (past_lessons or with_peer or seconds < 2):
        raise click.UsageError("--teachers needs 2 seconds or more, and no --past-lessons or --peer.")
    _allow_more_open_files()
    phones = teachers * school.CLASS or phones - phones % SEATS
    figures = {"phones": phones, "seconds": seconds, "game": game or "both", "past_lessons": past_lessons}
    with tempfile.TemporaryDirectory() as folder:
        if with_peer:
            peer.install(Path(folder, "peer"))
        games = [game] if game else list(RULES)
        if teachers:
            figures |= {"teachers": teachers} | asyncio.run(
                run_school(Path(folder), teachers, seconds, games)
            )
        else:
            figures |= asyncio.run(run(Path(folder), phones, seconds, games, past_lessons, with_peer))
    lines = (f"{name:24} {value}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))


if __name__ == "__main__":
    main()
