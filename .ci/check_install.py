"""Installs Workshop afresh outside the checkout, and there serves a lesson and prints a kit.

It runs in an ASCII locale, with spaces and Chinese in the data folder's path. `git` installs the last commit.
"""

import compileall
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import ZipFile

import click
import httpx
import pypdfium2
from msgspec import json

from workshop.catalog import BOXES
from workshop.exports.stored import stored_room

CHECKOUT = Path(__file__).resolve().parents[1]
SHIPPED = {
    "workshop": "workshop",
    "templates": "workshop/templates",
    "content": "workshop/content",
    "docs/teachers": "workshop/guide",
}
ASCII = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}
LESSON = {"name": "七年甲班", "language": "zh-Hant", "minutes.play": 40, "game": "expedition"}


def run(*command, **options):
    subprocess.run(command, check=True, timeout=600, **options)


def check_contents(wheel, project):
    """The wheel holds the shipped folders' files, and nothing else."""
    wanted = {
        f"{package}/{path.relative_to(project / folder).as_posix()}"
        for folder, package in SHIPPED.items()
        for path in (project / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == wanted, f"missing: {sorted(wanted - held)}, unwanted: {sorted(held - wanted)}"


def build(source, folder):
    """From a copy with compiled files in it, as any checkout has once it has been used."""
    if source == "git":
        return f"git+{CHECKOUT.as_uri()}"
    project, dist = folder / "project", folder / "dist"
    shutil.copytree(CHECKOUT, project, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    compileall.compile_dir(project / "workshop" / "web", quiet=1)
    run("uv", "build", "--quiet", f"--{source}", "--out-dir", dist, project)
    [built] = dist.glob("workshop-*")
    if source == "wheel":
        check_contents(built, project)
    return built


@contextmanager
def serving(workshop, data):
    """Gives the server's address and the console's link."""
    command = [workshop, "serve", "--no-browser", "--host", "127.0.0.1", "--port", "0", "--data", data]
    with subprocess.Popen(command, cwd=data, env=ASCII, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = (re.search(r"(http://[\d.:]+)/console/key/[\w-]+", line) for line in server.stdout)
            link = next(filter(None, links))
            yield link[1], link[0]
        finally:
            server.kill()


def stored_match(data):
    [match] = stored_room(BOXES, data, None).matches.values()
    return match


def play(browser, console_link, data):
    console = browser()
    console.get(console_link).raise_for_status()
    lesson = console.post("/console/new", data=LESSON).raise_for_status().url.path
    join, seats = f"/join/{lesson.rpartition('/')[2]}", {}
    for name in ("小明", "O'Brien", "美玲"):
        phone = browser()
        phone.get(join)
        seats[phone] = phone.post(join, data={"name": name}).raise_for_status().url.path
    console.post(f"{lesson}/stage", data={"stage": "play"}).raise_for_status()

    match = stored_match(data)
    move = match.rules.legal_moves(match.state)[0]
    phone, seat = list(seats.items())[move.seat]
    tap = {"move": json.encode(move).decode(), "decision": match.decision}
    phone.post(f"{seat}/table", data=tap).raise_for_status()
    assert stored_match(data).moves == [move]
    with phone.stream("GET", f"{seat}/events") as stream:
        assert "小明" in next(line for line in stream.iter_lines() if line.startswith("data: "))

    files = set(re.findall(r'"(/(?:static|icons)/[^"]+)"', phone.get(seat).text + console.get(lesson).text))
    assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}, files
    for file in files:
        phone.get(file).raise_for_status()
    guide = console.get("/console/guide").raise_for_status().text
    console.get(re.search(r'"(/console/guide/images/[^"]+)"', guide)[1]).raise_for_status()
    # A worker process makes this one.
    assert console.get(f"{lesson}/exports/results.xlsx").content.startswith(b"PK")


@click.command(help=__doc__)
@click.argument("source", type=click.Choice(["wheel", "sdist", "git"]), default="wheel")
@click.option("--python", default="3.11", show_default=True, help="A version or a path, as uv takes it.")
def main(source, python):
    with tempfile.TemporaryDirectory() as name:
        venv, data = Path(name, "venv"), Path(name, "王老師 的 課")
        run("uv", "venv", "--quiet", "--no-project", "--python", python, venv, cwd=name)
        run("uv", "pip", "install", "--quiet", "--python", venv, build(source, Path(name)), cwd=name)
        workshop = venv / ("Scripts" if os.name == "nt" else "bin") / "workshop"
        data.mkdir()
        with serving(workshop, data) as (url, console_link), ExitStack() as browsers:
            options = {"base_url": url, "follow_redirects": True, "trust_env": False, "timeout": 120}
            play(lambda: browsers.enter_context(httpx.Client(**options)), console_link, data)
        kit = data / "紙牌 kit.pdf"
        run(workshop, "print", "village", "--lang", "zh-Hant", "-o", kit, cwd=data, env=ASCII)
        with pypdfium2.PdfDocument(kit) as pdf:
            assert len(pdf) > 10 and "開源" in pdf[0].get_textpage().get_text_range()
    click.echo(f"Installed from the {source}, Workshop serves a lesson and prints a kit.")


if __name__ == "__main__":
    main()
