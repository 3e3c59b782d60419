"""Unpacks the Windows zip under Wine, and there plays, prints and exports a short lesson.

It needs Linux with Wine, Chromium and the sources of locales.
"""

import io
import re
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

import click
import httpx
import openpyxl
import pypdfium2
from build import LARGEST
from msgspec import json
from wine import Laptop, until

from workshop.catalog import BOXES
from workshop.exports.stored import stored_room
from workshop.print.engines import chromium

LESSON = {"name": "七年甲班", "language": "zh-Hant", "minutes.play": 40, "game": "expedition"}
LESSON["timers.expedition.signal_window"] = 0  # or the first card would have to wait
NAMES = ("小明", "O'Brien", "美玲")
KIT = {"lang": "zh-Hant", "parts": ["cover", "projects", "tokens", "rulebook"]}
A4 = (595.3, 841.9)  # points


def passed(what):
    click.echo(f"ok  {what}")


class Teacher:
    def __init__(self, laptop, stack):
        self.laptop, self.stack = laptop, stack
        self.data = laptop.home / "AppData" / "Local" / "workshop"

    def unzip(self, archive, name):
        with ZipFile(archive) as files:
            files.extractall(folder := self.laptop.home / name / "Workshop-windows")
        return folder / "Workshop.exe"

    def start(self, program):
        """Gives the process, and the link that it opened."""
        before = len(self.laptop.opened_links())
        process = self.laptop.double_click(program, "--host", "127.0.0.1")
        [link] = until(lambda: self.laptop.opened_links()[before:], "the console to open")
        return process, link

    def browser(self, link):
        options = {"follow_redirects": True, "trust_env": False, "timeout": 300}
        hooks = {"response": [lambda response: response.is_redirect or response.raise_for_status()]}
        client = httpx.Client(base_url=link.partition("/console")[0], event_hooks=hooks, **options)
        return self.stack.enter_context(client)

    def console(self, link):
        (console := self.browser(link)).get(link)
        return console

    def match(self):
        """From a copy, since Wine's locks mean nothing to this process."""
        with tempfile.TemporaryDirectory() as copy:
            for name in ("workshop.sqlite", "workshop.sqlite-wal"):
                shutil.copy(self.data / name, copy)
            [match] = stored_room(BOXES, Path(copy), None).matches.values()
        return match

    def quit(self, console, process):
        assert 'href="/console/quit"' in console.get("/console").text
        console.post("/console/quit")
        assert process.wait(60) == 0
        until(lambda: "Workshop.exe" not in self.laptop.programs(), "the workers to end", 30)


def play(teacher, console, link):
    lesson = console.post("/console/new", data=LESSON).url.path
    join, seats = f"/join/{lesson.rpartition('/')[2]}", []
    for name in NAMES:
        (phone := teacher.browser(link)).get(join)
        seats.append((phone, phone.post(join, data={"name": name}).url.path))
    console.post(f"{lesson}/stage", data={"stage": "play"})
    while legal := (match := teacher.match()).rules.legal_moves(match.state):
        phone, seat = seats[legal[0].seat]
        phone.post(f"{seat}/table", data={"move": json.encode(legal[0]).decode(), "decision": match.decision})
    with phone.stream("GET", f"{seat}/events") as stream:
        assert NAMES[0] in next(line for line in stream.iter_lines() if line.startswith("data: "))
    files = set(re.findall(r'"(/(?:static|icons)/[^"]+)"', phone.get(seat).text + console.get(lesson).text))
    assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}, files
    for file in files:
        phone.get(file)
    console.post(f"{lesson}/stage", data={"stage": "ceremony"})
    assert len(match.moves) > 3
    passed(f"three devices played a mission to its end, in {len(match.moves)} moves")
    return lesson


def printed(console, path, **fields):
    """The job's address, and its file."""
    job = console.post(path, data=fields).text
    until(lambda: "html" in console.get(job).json(), "a print job", 300)
    return job, console.get(f"{job}/file").content


def text_of(pdf):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


def print_with_no_browser(console):
    _, page = printed(console, "/console/print/village", **KIT)
    assert page.startswith(b"<!doctype html>") and "開源" in page.decode() and b"Safari" in page
    passed("print path 3, no Pango and no browser: the kit came as a page for the browser")


def print_with_a_browser(console, lesson, jobs):
    job, kit = printed(console, "/console/print/village", **KIT)
    pages = pypdfium2.PdfDocument(kit)
    assert {tuple(round(length, 1) for length in page.get_size()) for page in pages} == {A4}
    assert len(pages) > 8 and "開源" in text_of(kit)
    assert console.get(f"{job}/pages/2").content.startswith(b"\x89PNG")
    _, report = printed(console, f"{lesson}/exports/handouts", handout="report", lang="zh-Hant")
    assert NAMES[0] in text_of(report) and len(jobs) == 3  # the first was its trial
    passed(f"print path 2, a browser: a kit of {len(pages)} pages, its preview and a report came as PDFs")
    click.echo("    The zip found Edge in the registry, started it and assembled the PDFs. That Edge was a")
    click.echo("    stand-in, whose pages this machine's Linux Chromium drew. No real Edge was run.")


def export(console, lesson):
    workbook = openpyxl.load_workbook(io.BytesIO(console.get(f"{lesson}/exports/results.xlsx").content))
    assert set(NAMES) <= {cell for sheet in workbook for row in sheet.values for cell in row}
    with ZipFile(io.BytesIO(console.get(f"{lesson}/exports/all.zip").content)) as files:
        assert NAMES[0] in files.read("results.csv").decode("utf-8-sig")
        assert NAMES[0] in text_of(files.read("report.pdf"))
    passed("the results were exported as a workbook, a CSV file and a PDF")


def check(archive, teacher, linux_browser):
    program = teacher.unzip(archive, "桌面 (1)")
    first, link = teacher.start(program)
    console = teacher.console(link)
    passed("started from 桌面 (1), it opened its console")
    second, same = teacher.start(program)
    assert second.wait(60) == 0 and same == link and first.poll() is None
    passed("started again, it opened the running one")

    lesson = play(teacher, console, link)
    print_with_no_browser(console)
    with teacher.laptop.edge(linux_browser) as jobs:
        print_with_a_browser(console, lesson, jobs)
        export(console, lesson)
    results = console.get(f"{lesson}/exports/results.csv").content
    teacher.quit(console, first)
    passed("the console quit it, and no worker was left")

    shutil.rmtree(program.parents[1])
    again, link = teacher.start(teacher.unzip(archive, "下載 (2)"))
    console = teacher.console(link)
    assert console.get(f"{lesson}/exports/results.csv").content == results
    teacher.quit(console, again)
    passed("with that folder deleted, a new copy of the zip elsewhere had the lesson")


@click.command(help=__doc__)
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(archive):
    browsers = chromium.installed()
    if not (browsers and shutil.which("wine") and shutil.which("localedef")):
        raise click.ClickException("This needs Debian's wine, wine64, locales and chromium, or their like.")
    size = archive.stat().st_size
    assert size <= LARGEST
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        laptop = Laptop(Path(folder))
        stack.callback(laptop.shut_down)
        laptop.boot()
        version = laptop.wine("--version").split()[0]
        click.echo(
            f"{archive.name}, {size / 1e6:.0f} MB, under {version} with code page {laptop.code_page()}"
        )
        teacher = Teacher(laptop, stack)
        try:
            check(archive, teacher, browsers[0])
        finally:
            log = teacher.data / "workshop.log"
            click.echo(said := log.read_text(encoding="utf-8") if log.exists() else "", nl=False, err=True)
        assert "Traceback" not in said
    click.echo("Print path 1, WeasyPrint, was not run: it is not in the zip.")
    click.echo("This was Wine, not Windows. The program is unsigned.")


if __name__ == "__main__":
    main()
