"""Times `workshop print village` beside Chromium printing the same kit's HTML.

    uv run python benchmarks/print.py [--runs N] [--lang zh-Hant|en|both] [--json]

Every run is a fresh process, so starting Python or Chromium counts. Chromium is handed the finished HTML,
with its fonts already cut down. The jobs take turns, and each figure is the median of its runs.
CPU and memory cover a job's child processes too, which are sampled as it runs.
"""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pypdfium2

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def measure(command):
    started = time.perf_counter()
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    cpu, peak = {}, 0
    while True:
        memory = 0
        with contextlib.suppress(psutil.Error):
            for each in (process, *process.children(recursive=True)):
                cpu[each.pid] = sum(each.cpu_times()[:2])
                memory += each.memory_info().rss
        peak = max(peak, memory)
        with contextlib.suppress(psutil.TimeoutExpired):
            if process.wait(0.05):
                sys.exit(f"Failed: {command}")
            break
    return {
        "seconds": time.perf_counter() - started,
        "cpu_seconds": sum(cpu.values()),
        "rss_mb": peak / 2**20,
    }


def jobs(folder, lang):
    """Each job's name, its command, and the PDF that it writes."""
    ours = [sys.executable, "-m", "workshop", "print", "village", "--lang", lang]
    for name, options in (
        ("cards_and_mats", ["--parts", "cards,mats"]),
        ("full_kit", []),
        ("ten_tables", ["--tables", "10"]),
    ):
        yield name, [*ours, *options, "-o", str(folder / f"{name}.pdf")], folder / f"{name}.pdf"
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        sys.exit("This benchmark needs Chromium on PATH.")
    page, pdf = folder / "kit.html", folder / "chromium.pdf"
    subprocess.run([*ours, "-o", str(page)], check=True, capture_output=True)
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--no-pdf-header-footer"]
    flags += [f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={pdf}"]
    yield "chromium_full_kit", [chromium, *flags, page.as_uri()], pdf


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--lang", choices=("zh-Hant", "en", "both"), default="zh-Hant")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()

    results = {}
    with TemporaryDirectory() as folder:
        # Python keeps its bytecode, as an installed copy does, and a first round warms every cache.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        listed = list(jobs(Path(folder), arguments.lang))
        rounds = [{name: measure(command) for name, command, _ in listed} for _ in range(arguments.runs + 1)]
        for name, _, pdf in listed:
            runs = [round_[name] for round_ in rounds[1:]]
            results[name] = {key: round(statistics.median(run[key] for run in runs), 2) for key in runs[0]}
            with pypdfium2.PdfDocument(pdf) as document:
                results[name].update(pages=len(document), file_kb=pdf.stat().st_size // 1024)

    if arguments.json:
        print(json.dumps(results))
        return
    print(" " * 18 + "".join(f"{key:>13}" for key in results["full_kit"]))
    for name, figures in results.items():
        print(f"{name:18}" + "".join(f"{figure:>13}" for figure in figures.values()))
    full = results["full_kit"]["seconds"]
    print(f"full kit / Chromium: {full / results['chromium_full_kit']['seconds']:.2f} (at most 1)")
    print(f"ten tables / one:    {results['ten_tables']['seconds'] / full:.2f} (under 2)")


if __name__ == "__main__":
    main()
