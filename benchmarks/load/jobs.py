"""Measures a command in a fresh process, together with the processes that it starts.

Those are sampled as it runs. Memory is the peak of their summed PSS, which counts a shared page once and
needs Linux. Reading it is slow, so it takes a run of its own.
"""

import contextlib
import os
import statistics
import subprocess
import sys
import time

import psutil


def _samples(command, read):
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
    for sample in _samples(command, lambda process: sum(process.cpu_times()[:2])):
        cpu.update(sample)
    return {"seconds": time.perf_counter() - started, "cpu_seconds": sum(cpu.values())}


def pss_mb(command):
    sizes = _samples(command, lambda process: process.memory_full_info().pss)
    return round(max(sum(sample.values()) for sample in sizes) / 2**20)


def medians(runs):
    return {key: round(statistics.median(run[key] for run in runs), 2) for key in runs[0]}


def use_cache(folder):
    """For the processes that are started from now on."""
    os.environ["XDG_CACHE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(folder)


def set_up(folder, pango):
    """Python keeps its bytecode, as an installed copy does, and the user's cache is left alone."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    use_cache(folder / "cache")
    if not pango:
        (blocked := folder / "blocked").mkdir()
        (blocked / "weasyprint.py").write_text("raise OSError('no Pango')", encoding="utf-8")
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(blocked), os.environ.get("PYTHONPATH"))))


def show(results):
    """A table with a row for each job."""
    print(" " * 18 + "".join(f"{key:>13}" for key in next(iter(results.values()))))
    for name, figures in results.items():
        print(f"{name:18}" + "".join(f"{figure:>13}" for figure in figures.values()))
