"""A full room on the real server: python benchmarks/room.py --phones 300 --seconds 60 [--json]

Phones sit in tables of five, each with a live stream, and each lesson of up to 300 has a console and a
projector open. Every table taps once a second: a move, or "next game" when its game is over. CPU is all
that the server process used meanwhile, divided by the moves. The floor then sends the same taps to the same
server with its handlers emptied: load/floor_server.py says exactly what is left.
"""

import asyncio
import json
import tempfile
import time
from pathlib import Path

import click
import psutil
from load import floor_server, peer
from load.first_load import first_load
from load.lessons import SEATS, lessons_for, store_past_lessons
from load.process import Server, cpu_seconds
from load.tables import RULES, each_beat

from workshop.web.server import _allow_more_open_files

WARM_UP = 3  # seconds of play that are not measured: templates are compiled on first use


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def timings(seconds, cpu, rss):
    """The figures that the product, the floor and the peer have in common. One of `seconds` a move."""
    return {
        "moves": len(seconds),
        "p50_ms": round(1000 * percentile(seconds, 0.5), 1),
        "p99_ms": round(1000 * percentile(seconds, 0.99), 1),
        "cpu_ms_per_move": round(1000 * cpu / len(seconds), 3),
        "rss_mb": round(rss / 1e6, 1),
    }


def moves_of(tables):
    return [tap for table in tables for tap in table.taps if "move" in tap.fields]


async def measure(server, lessons, tables, play, seconds):
    for table in tables:
        table.taps = []
    for lesson in lessons:
        for screen in lesson.overviews:
            screen.sizes = []
    before = cpu_seconds(server.usage)
    await asyncio.gather(asyncio.sleep(seconds), *map(play, tables))
    cpu = cpu_seconds(server.usage) - before
    return timings([tap.seconds for tap in moves_of(tables)], cpu, server.usage.memory_info().rss)


async def measure_floor(server, lessons, tables, seconds):
    tapes = {table: table.taps for table in tables}

    async def replay(table):
        async for beat in each_beat(seconds, 1):
            if beat < len(tapes[table]):
                seat, fields, _, sizes = tapes[table][beat]
                ids = (phone.page.rpartition("/")[2] for phone in table.phones)
                updates = " ".join(f"{id}-{size}" for id, size in zip(ids, sizes, strict=True))
                phone, tapped = table.phones[seat], time.perf_counter()
                await phone.browser.ask(
                    f"{phone.page}/table", fields | {"decision": f"1.{beat}", "updates": updates}
                )
                await table.watch(seat, fields, tapped, (1, beat))

    for lesson in lessons:
        lesson.close()
    await server.kill()
    server.program = (floor_server.__file__,)
    await server.start()
    await asyncio.gather(*(phone.open() for table in tables for phone in table.phones))
    for screen in (screen for lesson in lessons for screen in lesson.overviews):
        count = max(1, len(screen.sizes))
        await screen.open(f"?size={sum(screen.sizes) // count}&every={seconds / count}")
    return await measure(server, lessons, tables, replay, seconds)


async def run(data, phones, seconds, games, past_lessons):
    if past_lessons:
        await store_past_lessons(data, past_lessons)
    async with Server(data) as server, lessons_for(server, phones, games) as lessons:
        tables = [table for lesson in lessons for table in lesson.tables]
        loads = [await first_load(table) for table in tables[: len(games)]]
        await asyncio.gather(*(table.play(WARM_UP) for table in tables))
        before = cpu_seconds(psutil.Process())
        figures = await measure(server, lessons, tables, lambda table: table.play(seconds), seconds)
        sizes = [size for tap in moves_of(tables) for size in tap.sizes]
        figures |= {
            "games_begun": sum(len(table.taps) for table in tables) - figures["moves"],
            "lost": sum(table.audit()[0] + table.unseen for table in tables),
            "update_bytes_p50": percentile(sizes, 0.5),
            "update_bytes_p99": percentile(sizes, 0.99),
            "update_bytes_max": max(sizes),
            "first_load_bytes": max(loads),
            "driver_cpu_share": round((cpu_seconds(psutil.Process()) - before) / seconds, 2),
        }
        floor = await measure_floor(server, lessons, tables, seconds)
    return figures | {f"floor_{name}": floor[name] for name in ("cpu_ms_per_move", "p50_ms", "p99_ms")}


@click.command(help=__doc__)
@click.option("--phones", default=300, type=click.IntRange(SEATS, 3000), show_default=True)
@click.option("--seconds", default=60, type=click.IntRange(1, 3600), show_default=True)
@click.option("--game", type=click.Choice(list(RULES)), help="By default, tables alternate.")
@click.option("--past-lessons", default=0, type=click.IntRange(0, 5000), help="Store so many first.")
@click.option("--peer", "with_peer", is_flag=True, help="Also run boardgame.io, which needs Node and npm.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def main(phones, seconds, game, past_lessons, with_peer, as_json):
    _allow_more_open_files()
    phones -= phones % SEATS
    figures = {"phones": phones, "seconds": seconds, "game": game or "both", "past_lessons": past_lessons}
    with tempfile.TemporaryDirectory() as folder:
        if with_peer:
            peer.install(Path(folder, "peer"))
        games = [game] if game else list(RULES)
        figures |= asyncio.run(run(Path(folder, "data"), phones, seconds, games, past_lessons))
        if with_peer:
            *measured, lost = peer.run(Path(folder, "peer"), phones // SEATS, WARM_UP, seconds)
            figures |= {f"peer_{name}": value for name, value in timings(*measured).items()}
            figures["peer_lost"] = lost
    lines = (f"{name:24} {value}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))


if __name__ == "__main__":
    main()
