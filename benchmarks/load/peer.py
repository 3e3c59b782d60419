"""boardgame.io with its file store, under the same load: tables of five, and a move a second at each.

It does less for a move than Workshop: its game is tiny, it renders nothing, it has no console or projector,
and it tells the players before it writes, with no fsync. It is installed from npm into a temporary folder.
"""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import click
import psutil

from .process import cpu_seconds

PACKAGES = ("boardgame.io@0.50", "node-persist@3", "socket.io-client@4")
SCRIPTS = Path(__file__).with_name("peer_scripts")


@contextmanager
def node(folder, *arguments):
    with psutil.Popen(["node", *map(str, arguments)], cwd=folder, stdout=subprocess.PIPE) as process:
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


def run(folder, tables, warm_up, seconds):
    """Each move's seconds, the server's CPU seconds and memory, and the moves that a phone never saw."""
    with node(folder, "server.js") as server:
        port = int(server.stdout.readline())
        with node(folder, "phones.js", port, tables, warm_up, seconds) as phones:
            phones.stdout.readline()  # the warm-up is over
            before = cpu_seconds(server)
            played = json.loads(phones.stdout.readline())
            return played["seconds"], cpu_seconds(server) - before, server.memory_info().rss, played["lost"]
