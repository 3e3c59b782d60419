"""Times `workshop print village` beside Chromium printing the same kit's HTML.

    uv run python benchmarks/print.py [--runs N] [--lang zh-Hant|en|both] [--no-pango] [--json]

Every run is a fresh process, so starting Python or Chromium counts. Chromium is handed the finished HTML,
with its fonts already cut down. Each round begins with an empty cache, and prints the kit for the first time,
again, and from a workbook in which one card has a new name. The jobs take turns, and each time is the median
of its runs.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pypdfium2
from load.jobs import medians, pss_mb, set_up, show, times

from workshop.catalog import BOXES
from workshop.storage import disk

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
WORKSHOP = [sys.executable, "-m", "workshop"]
FROM_EMPTY = ("ten_tables", "first")
RATIOS = (
    ("first", "chromium", "the aim is 1, and the limit 1.75"),
    ("again", "chromium", "at most 0.33"),
    ("one_card", "chromium", "at most 0.75"),
    ("ten_tables", "first", "under 2"),
)


def edited_workbook(file):
    subprocess.run([*WORKSHOP, "pack", "export", "village", "-o", file], check=True, capture_output=True)
    name, book = BOXES["village"].standard_pack().projects[-1].name, openpyxl.load_workbook(file)
    new = {name.zh: "美濃紙傘地圖", name.en: "Paper Umbrella Map"}
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value in new]
    assert cells
    for cell in cells:
        cell.value = new[cell.value]
    book.save(file)
    return str(file)


def jobs(folder, lang):
    """Each job's command, by the name of the PDF that it writes. They run in this order."""
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        sys.exit("This benchmark needs Chromium on PATH.")
    ours, page = [*WORKSHOP, "print", "village", "--lang", lang], folder / "kit.html"
    subprocess.run([*ours, "-o", str(page)], check=True, capture_output=True)
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--no-pdf-header-footer"]
    flags += [f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={folder / 'chromium.pdf'}"]
    pack = edited_workbook(folder / "edited.xlsx")
    options = {"ten_tables": ["--tables", "10"], "first": [], "again": [], "one_card": ["--pack", pack]}
    commands = {name: [*ours, *own, "-o", str(folder / f"{name}.pdf")] for name, own in options.items()}
    return commands | {"chromium": [chromium, *flags, page.as_uri()]}


def one_round(commands, measure):
    figures = {}
    for name, command in commands.items():
        if name in FROM_EMPTY:
            disk.remove(disk.cache_folder() / "faces")
        figures[name] = measure(command)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--lang", choices=("zh-Hant", "en", "both"), default="zh-Hant")
    parser.add_argument("--no-pango", action="store_true", help="have Workshop draw with the browser")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()

    results = {}
    with TemporaryDirectory() as name:
        set_up(folder := Path(name), pango=not arguments.no_pango)
        commands = jobs(folder, arguments.lang)
        one_round(commands, times)  # leaves bytecode, a browser's profile and warm disks
        rounds = [one_round(commands, times) for _ in range(arguments.runs)]
        for job, memory in one_round(commands, pss_mb).items():
            results[job] = medians([each[job] for each in rounds]) | {"pss_mb": memory}
            with pypdfium2.PdfDocument(pdf := folder / f"{job}.pdf") as document:
                results[job].update(pages=len(document), file_kb=pdf.stat().st_size // 1024)

    if arguments.json:
        print(json.dumps(results))
        return
    show(results)
    for job, peer, target in RATIOS:
        seconds, cpu = (results[job][key] / results[peer][key] for key in ("seconds", "cpu_seconds"))
        print(f"{job} / {peer}: {seconds:.2f} in time ({target}), {cpu:.2f} in CPU")


if __name__ == "__main__":
    main()
