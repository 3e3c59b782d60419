"""What the launchers say when installing fails."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.manual import ROOT

FAILURES = [
    ("error: Failed to fetch: dns error", "internet"),
    ("WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'", "internet"),
    ("Failed to build `workshop`: Failed to fetch setuptools", "internet"),
    ("Failed to build `gevent`: no acceptable C compiler found in $PATH", "compiler"),
    ("error: Microsoft Visual C++ 14.0 or greater is required. Failed building wheel", "compiler"),
    ("No space left on device", None),
]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh")
@pytest.mark.parametrize(("said", "cause"), FAILURES)
def test_the_mac_launcher_names_the_cause(tmp_path, said, cause):
    (tmp_path / "said").write_text(said, encoding="utf-8")
    (tmp_path / "uv").write_text("#!/bin/sh\ncat said >&2; exit 1\n", encoding="utf-8")
    (tmp_path / "uv").chmod(0o755)
    launcher = shutil.copy(ROOT / "Workshop.command", tmp_path)
    options = {"env": {"PATH": f"{tmp_path}:/usr/bin:/bin", "HOME": str(tmp_path)}, "encoding": "utf-8"}
    result = subprocess.run(["sh", launcher], input="\n", capture_output=True, **options)
    _, shown, advice = result.stdout.partition(said)
    assert shown and result.returncode == 1
    assert ("internet" in advice, "compiled" in advice) == (cause == "internet", cause == "compiler")


@pytest.mark.parametrize(("said", "cause"), FAILURES)
def test_the_windows_launcher_looks_for_the_right_words(said, cause):
    """It is only read: no cmd.exe runs here."""
    batch = (ROOT / "Workshop.bat").read_text(encoding="utf-8")
    searches = re.findall(r"^findstr (.*) goto no_(\w+)$", batch, re.MULTILINE)
    found = (
        label
        for search, label in searches
        if any(words.lower() in said.lower() for words in re.findall(r'/c:"([^"]+)"', search))
    )
    assert next(found, None) == cause


def test_the_windows_launcher_is_ascii_and_still_says_everything_in_chinese_first():
    batch = (ROOT / "Workshop.bat").read_bytes().decode("ascii").replace("\r\n", "\n")
    shown = re.findall(r"^type windows\\messages\\(\S+) 2>nul\necho \w", batch, re.MULTILINE)
    files = {file.name: file.read_bytes().decode() for file in (ROOT / "windows" / "messages").iterdir()}
    assert sorted(shown) == sorted(files) and len(shown) == batch.count("\necho ")
    assert [name for name, text in files.items() if not re.match(r"[\w ]*[一-鿿].*\r\n", text)] == []
