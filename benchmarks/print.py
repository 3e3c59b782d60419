"""Times `workshop print village` beside Chromium printing the same kit's HTML.

    uv run python benchmarks/print.py [--runs N] [--lang zh-Hant|en|both] [--json]

Every run is a fresh process, so starting Python or Chromium counts. Chromium is handed the finished HTML,
with its fonts already cut down. Workshop keeps no drawn faces between jobs, so every run of it is cold.
The jobs take turns, and each time is the median of its runs. CPU and memory cover a job's child processes,
which are sampled as it runs. Memory is the peak of their summed PSS, which counts a shared page once and
needs Linux. Reading it is slow, so it has a round of its own.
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


def samples(command, read):
    """Runs the command, and yields what `read` says of each of its processes, 20 times a second."""
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        sample = {}
        for each in (process, *process.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                sample[each.pid] = read(each)
        yield sample
        with contextlib.suppress(psutil.TimeoutExpired):
            if process.wait(0.05):
                sys.exit(f"Failed: {command}")
            return


def times(command):
    started, cpu = time.perf_counter(), {}
    for sample in samples(command, lambda process: sum(process.cpu_times()[:2])):
        cpu.update(sample)
    return {"seconds": time.perf_counter() - started, "cpu_seconds": sum(cpu.values())}


def pss_mb(command):
    sizes = samples(command, lambda process: process.memory_full_info().pss)
    return round(max(sum(sample.values()) for sample in sizes) / 2**20)


def jobs(folder, lang):
    """Each job's name, its command, and the PDF that it writes."""
    ours = [sys.executable, "-m", "workshop", "print", "village", "--lang", lang]
    for name, options in ("full_kit", []), ("ten_tables", ["--tables", "10"]):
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
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--lang", choices=("zh-Hant", "en", "both"), default="zh-Hant")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()

    results = {}
    with TemporaryDirectory() as folder:
        # Python keeps its bytecode, as an installed copy does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        listed = list(jobs(Path(folder), arguments.lang))
        for _, command, _ in listed[0], listed[-1]:  # leaves bytecode, a browser's profile and warm disks
            times(command)
        rounds = [{name: times(command) for name, command, _ in listed} for _ in range(arguments.runs)]
        for name, command, pdf in listed:
            runs = [round_[name] for round_ in rounds]
            results[name] = {key: round(statistics.median(run[key] for run in runs), 2) for key in runs[0]}
            results[name]["pss_mb"] = pss_mb(command)
            with pypdfium2.PdfDocument(pdf) as document:
                results[name].update(pages=len(document), file_kb=pdf.stat().st_size // 1024)

    if arguments.json:
        print(json.dumps(results))
        return
    print(" " * 18 + "".join(f"{key:>13}" for key in results["full_kit"]))
    for name, figures in results.items():
        print(f"{name:18}" + "".join(f"{figure:>13}" for figure in figures.values()))
    for title, job, peer, target in (
        ("full kit / Chromium", "full_kit", "chromium_full_kit", "the aim is 1, and the limit 2"),
        ("ten tables / one", "ten_tables", "full_kit", "under 2"),
    ):
        seconds, cpu = (results[job][key] / results[peer][key] for key in ("seconds", "cpu_seconds"))
        print(f"{title}: {seconds:.2f} in time ({target}), {cpu:.2f} in CPU")


if __name__ == "__main__":
    main()
