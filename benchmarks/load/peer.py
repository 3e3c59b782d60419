"""boardgame.io with its file store, under the same load: tables of five, and a move a second at each.

It does less for a move than Workshop: its game is tiny, it renders nothing, it has no console or projector,
and it tells the players before it writes, with no fsync. It is installed from npm into a temporary folder.
"""

import asyncio
import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import click
import psutil

PACKAGES = ("boardgame.io@0.50", "node-persist@3", "socket.io-client@4")
SCRIPTS = Path(__file__).with_name("peer_scripts")


@contextmanager
def node(folder, *arguments):
    command = ["node", *map(str, arguments)]
    with psutil.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def install(folder):
    if not (npm := shutil.which("npm")):
        raise click.ClickException("--peer needs Node and npm.")
    shutil.copytree(SCRIPTS, folder)
    options = ("--prefix", folder, "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts")
    subprocess.run([npm, "install", *options, *PACKAGES], check=True, stdout=subprocess.DEVNULL)


class Peer:
    def __init__(self, server, phones):
        self.server, self._phones = server, phones
        self.seconds = []  # of each move
        self.lost = 0  # moves that a phone never saw

    async def play(self, seconds):
        self._phones.stdin.write(b"%d\n" % seconds)
        self._phones.stdin.flush()
        played = json.loads(await asyncio.to_thread(self._phones.stdout.readline))
        self.seconds += played["seconds"]
        self.lost += played["lost"]


@contextmanager
def running(folder, tables):
    with node(folder, "server.js") as server:
        port = int(server.stdout.readline())
        with node(folder, "phones.js", port, tables) as phones:
            yield Peer(server, phones)
