"""The memory that reading a bloated spreadsheet takes, and how long a pasted list holds up other lessons.

python benchmarks/class_lists.py [--only memory|waits] [--json]

Each file is read by a fresh process, whose peak memory only Linux tells.
While a list is pasted, previewed, corrected and saved, a student asks for a page every 2 ms.
"""

import asyncio
import io
import json
import random
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import click
import httpx
import msgspec
from load.process import Server, cpu_seconds
from load.wire import HOST, Browser
from openpyxl import Workbook

from workshop.catalog import BOXES
from workshop.features.classes import class_editor
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import attendance
from workshop.model.classes import SchoolClass, Student
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.storage.opening import sole_use

SURNAMES, GIVEN = "陳林黃張李王吳劉蔡楊許鄭謝郭洪曾", "怡君雅婷志豪家瑋宗翰佩珊品妤柏宇子晴冠廷承恩"
FORMATTED = 280_000
PAUSE = 0.002  # seconds
MEASURED = """
import atexit, re, sys, time
from workshop.cli import main
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) >> 10
atexit.register(lambda: print(peak(), round(time.process_time(), 1), file=sys.stderr))
main()
"""


def listed(classes, size, seed=0):
    chance = random.Random(seed)
    return [["班級", "座號", "姓名"]] + [
        [str(701 + c), str(n + 1), chance.choice(SURNAMES) + "".join(chance.choices(GIVEN, k=2))]
        for c in range(classes)
        for n in range(size)
    ]


def marked_up(rows, row, cell):
    return "".join(row % "".join(cell % text for text in each) for each in rows)


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(rows, formatted):
    Workbook().save(file := io.BytesIO())
    with zipfile.ZipFile(file) as empty:
        members = {name: empty.read(name) for name in empty.namelist()}
    data = marked_up(rows, "<row>%s</row>", '<c t="inlineStr"><is><t>%s</t></is></c>')
    data += ('<row ht="20" customHeight="1">' + '<c s="0"/>' * 18 + "</row>") * formatted
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{space}"><sheetData>{data}</sheetData></worksheet>'
    return zipped(members | {"xl/worksheets/sheet1.xml": sheet})


def ods(rows, formatted):
    data = marked_up(
        rows,
        "<table:table-row>%s</table:table-row>",
        "<table:table-cell><text:p>%s</text:p></table:table-cell>",
    )
    data += (
        "<table:table-row>" + '<table:table-cell table:style-name="ce1"/>' * 4 + "</table:table-row>"
    ) * formatted
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    table = f'<office:spreadsheet><table:table table:name="a">{data}</table:table></office:spreadsheet>'
    content = (
        f"<office:document-content {spaces}><office:body>{table}</office:body></office:document-content>"
    )
    return zipped({"META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def xml_2003(rows, formatted):
    data = marked_up(rows, "<Row>%s</Row>", "<Cell><Data>%s</Data></Cell>") + "<Row><Cell/></Row>" * formatted
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    sheet = f'<Worksheet ss:Name="a"><Table>{data}</Table></Worksheet>'
    return f'<Workbook xmlns="{space}" xmlns:ss="{space}">{sheet}</Workbook>'.encode()


def html(rows, formatted):
    return f"<table>{marked_up(rows, '<tr>%s', '<td>%s')}{'<tr><td><td><td>' * formatted}</table>".encode()


def csv(rows, formatted):
    return ("\n".join(map(",".join, rows)) + "\n,,,,,,,,,,,,,,," * formatted).encode()


def memory(folder):
    """Each kind of file with empty formatted rows below a class, and then the largest list allowed."""
    events, figures = [["Event", "Description"], ["Rain", "Skip a turn"]], {}
    jobs = [(make, "roster", listed(1, 30), FORMATTED) for make in (xlsx, ods, xml_2003, html, csv)]
    jobs += [(make, "pack", events, FORMATTED) for make in (xlsx, ods, xml_2003, html, csv)]
    jobs += [(make, "roster", listed(200, 400), 0) for make in (xlsx, csv)]
    for make, command, rows, formatted in jobs:
        (file := folder / "list").write_bytes(make(rows, formatted))
        done = subprocess.run(
            [sys.executable, "-c", MEASURED, command, "check", str(file), "--json", "--lang", "en"],
            capture_output=True,
            encoding="utf-8",
        )
        answer, (peak, seconds) = json.loads(done.stdout), done.stderr.split()[-2:]
        if command == "roster":
            assert sum(len(each["students"]) for each in answer["classes"]) == len(rows) - 1
        figures[f"{command} {make.__name__}, {len(rows) - 1} + {formatted} rows"] = {
            "file_kb": file.stat().st_size >> 10,
            "peak_mb": int(peak),
            "cpu_s": float(seconds),
            "answer": "read" if answer["ok"] else answer["faults"][0]["problem"][:40],
        }
    return figures


def store_a_year(data, rows, lessons_each=20):
    """The list's classes, with lessons that all their students joined."""
    with sole_use(data) as store:
        lessons = Lessons(store, BOXES)
        for name in dict.fromkeys(row[0] for row in rows[1:]):
            students = tuple(Student(int(n), int(n), who) for own, n, who in rows if own == name)
            [saved] = class_editor.save(lessons, [SchoolClass(0, name, students, len(students))])
            settings = {"name": "Lesson", "language": "en", "plan": plain({"play": 30}), "game": "village"}
            for _ in range(lessons_each):
                room = lessons.create(msgspec.convert(settings | {"school_class": saved.id}, Settings))
                for student in students:
                    attendance.seat(room, student)
                with room.changing() as lesson:
                    lesson.clock.stage, lesson.status = "debrief", "ended"


async def longest_wait(server, work):
    """What the work gave, with its figures. A busy machine spoils the server's CPU least."""
    student, waits, used = Browser(server, 1), [], []
    began, task = time.perf_counter(), asyncio.create_task(asyncio.to_thread(work))
    while not task.done():
        asked, before = time.perf_counter(), cpu_seconds(server.usage)
        await asyncio.sleep(PAUSE)
        await student.ask("/")
        waits.append(time.perf_counter() - asked - PAUSE)
        used.append(cpu_seconds(server.usage) - before)
    student.hang_up()
    figures = {"wait_ms": round(1000 * max(waits)), "cpu_ms": round(1000 * max(used))}
    return task.result(), figures | {"took_s": round(time.perf_counter() - began, 2)}


async def bring_in(server, rows):
    """As a browser does it, and as the first thing after the server's start."""
    with httpx.Client(base_url=f"http://{HOST}:{server.port}", timeout=120, trust_env=False) as teacher:
        teacher.get(server.console_link)
        teacher.get("/")
        text, figures = "\n".join(map("\t".join, rows)), {}

        async def step(name, work):
            answer, figures[name] = await longest_wait(server, work)
            assert answer.status_code < 400, answer.text
            return answer

        pasted = await step(
            "read", lambda: teacher.post("/console/classes/preview", files={"text": (None, text)})
        )
        page = (await step("preview", lambda: teacher.get(pasted.headers["Location"]))).text
        fields = {
            "draft": pasted.headers["Location"].rpartition("=")[2],
            "save": re.findall(r'name="save" value="(\d+)"', page),
        }
        unticked = fields | {"row_in": re.findall(r'name="row_in" value="([^"]+)"', page)[-1]}
        await step(
            "correct",
            lambda: teacher.post("/console/classes/preview/correct", data=unticked, follow_redirects=True),
        )
        await step("save", lambda: teacher.post("/console/classes", data=fields))
    return figures


async def waits(folder):
    year, figures = listed(6, 28), {}
    (folder / "year").mkdir()
    store_a_year(folder / "year", year)
    renumbered = [year[0], *([name, str(int(n) + 30), who] for name, n, who in year[1:])]
    for name, data, rows in (
        ("a class of 30", "one", listed(1, 30)),
        ("6 classes renumbered, with 120 lessons", "year", renumbered),
        ("200 classes of 400", "most", listed(200, 400)),
        ("200 classes of 400, again", "most", listed(200, 400)),
    ):
        async with Server(folder / data) as server:
            figures |= {f"{name}: {step}": each for step, each in (await bring_in(server, rows)).items()}
    return figures


@click.command(help=__doc__)
@click.option("--only", type=click.Choice(["memory", "waits"]))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def main(only, as_json):
    with tempfile.TemporaryDirectory() as folder:
        figures = {} if only == "waits" else memory(Path(folder))
        figures |= {} if only == "memory" else asyncio.run(waits(Path(folder)))
    click.echo(json.dumps(figures) if as_json else "\n".join(f"{k:48} {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
