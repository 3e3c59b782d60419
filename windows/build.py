"""Builds the Windows zip. Run it with a 64-bit Windows Python, on Windows or under Wine.

It installs Workshop and PyInstaller into an environment of its own, which takes the internet.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = ("workshop", "templates", "content", "docs/teachers", "pyproject.toml", "README.md")
# By name too: on Windows on ARM, an x64 Python can use uharfbuzz although the project's marker omits it.
TOOLS = ("pyinstaller>=6.10,<7", "uharfbuzz>=0.57,<1")
LARGEST = 150_000_000  # bytes


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def copy_sources(project):
    """So that no earlier build's leftovers get in, and none are left in the checkout."""
    project.mkdir()
    for name in SOURCES:
        if (source := HERE.parent / name).is_dir():
            shutil.copytree(source, project / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        else:
            shutil.copy(source, project)


def build(work):
    python, program = work / "venv" / "Scripts" / "python.exe", work / "dist" / "Workshop"
    copy_sources(work / "project")
    run(sys.executable, "-m", "venv", work / "venv")
    run(python, "-m", "pip", "install", "--no-compile", "--only-binary=:all:", work / "project", *TOOLS)
    folders = "--distpath", work / "dist", "--workpath", work / "build"
    # A Python from conda keeps its DLLs here, and PyInstaller looks for them along the PATH.
    path = f"{Path(sys.base_prefix, 'Library', 'bin')};{os.environ['PATH']}"
    freeze = python, "-I", "-m", "PyInstaller", "--log-level", "WARN", *folders, HERE / "Workshop.spec"
    run(*freeze, env={**os.environ, "PATH": path})
    # This imports the whole server, so a missing library stops the build.
    run(program / "Workshop.exe", "--help", capture_output=True, timeout=180)
    # Notepad on an older Windows needs both the mark and the line ends.
    words = (HERE / "README.txt").read_text(encoding="utf-8")
    (program / "README.txt").write_text(words, encoding="utf-8-sig", newline="\r\n")
    # With no folder at the top, since Extract All makes one.
    return Path(shutil.make_archive(str(work / "Workshop"), "zip", program))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=HERE.parent / "dist" / "Workshop-windows.zip")
    output = parser.parse_args().output
    if sysconfig.get_platform() != "win-amd64" or sys.version_info < (3, 11):
        sys.exit("This needs an x64 Windows Python, 3.11 or later. See docs/developers/releasing.md.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        built = build(Path(work))
        if (size := built.stat().st_size) > LARGEST:
            sys.exit(f"The zip has {size / 1e6:.0f} MB, and may have {LARGEST / 1e6:.0f}.")
        output.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built, output)
    print(f"Wrote {output.name}: {size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
