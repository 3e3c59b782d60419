"""Checks that what uv locks can be installed with no compiler, on every laptop and Python.

It is `uv sync --dry-run --no-build`, in the two steps that need no interpreter of each version.
"""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PROCESSORS = ("x86_64", "aarch64")
SYSTEMS = ("pc-windows-msvc", "apple-darwin", "manylinux_2_28")


def main():
    platforms = [f"{processor}-{system}" for system, processor in product(SYSTEMS, PROCESSORS)]
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        locked = Path(folder, "locked.txt")
        export = "uv", "export", "--quiet", "--no-dev", "--no-emit-project", "--no-hashes"
        locked.write_bytes(subprocess.check_output(export, cwd=Path(__file__).parent))
        install = "uv", "pip", "install", "--quiet", "--dry-run", "--no-build", "--no-deps", "-r", locked
        for python, platform in product(PYTHONS, platforms):
            laptop = "--python-version", python, "--python-platform", platform, "--target", folder
            if subprocess.run([*install, *laptop], check=False).returncode:
                failed.append(f"Python {python} on {platform}")
    if failed:
        sys.exit("These would need a compiler:\n" + "\n".join(failed))
    print(f"No compiler is needed for Python {PYTHONS[0]} to {PYTHONS[-1]}, on {len(platforms)} platforms.")


if __name__ == "__main__":
    main()
