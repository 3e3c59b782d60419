"""Where Pango is missing, skips the tests that need it. Where it is installed, none of this is used.

A test needs Pango if it tried to load WeasyPrint, in any process, and then failed. So no test needs a mark,
and those that pass with a web page in place of a PDF still count.
"""

import os
import tempfile
from contextlib import redirect_stdout
from ctypes.util import find_library
from importlib import import_module
from pathlib import Path

import pytest

REASON = "needs the Pango library: see docs/reference/printing.md"
# It fails as WeasyPrint does, and leaves a mark for each try.
WEASYPRINT = """
with open(__file__ + ".tries", "ab") as tries:
    tries.write(b".")
raise OSError("cannot load library pango")
"""


def has_pango():
    """Workshop's own check is not asked, since a fault in it would then skip the tests that show it."""
    try:
        with redirect_stdout(None):  # WeasyPrint prints advice before it fails
            return bool(find_library("pangoft2-1.0") or import_module("weasyprint"))
    except OSError:
        return False


class WithoutPango:
    """A pytest plugin. With CI set, those tests stay failed."""

    def __init__(self, config):
        folder, patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        config.add_cleanup(folder.cleanup)
        config.add_cleanup(patch.undo)
        Path(folder.name, "weasyprint.py").write_text(WEASYPRINT, encoding="utf-8")
        patch.syspath_prepend(folder.name)
        patch.setenv("PYTHONPATH", folder.name, prepend=os.pathsep if os.environ.get("PYTHONPATH") else None)
        self.marks = Path(folder.name, "weasyprint.py.tries")
        self.marks.touch()
        self.tries_before_test = 0
        self.fixtures = set()  # those that tried: a shared one does so for its first test alone

    def tries(self):
        return self.marks.stat().st_size

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector):
        before = self.tries()
        report = yield
        if report.failed and self.tries() > before:
            excuse(report, collector.path)
        return report

    def pytest_runtest_logstart(self):
        self.tries_before_test = self.tries()

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        before = self.tries()
        try:
            return (yield)
        finally:
            if self.tries() > before:
                self.fixtures.add((fixturedef.baseid, fixturedef.argname))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item):
        report = yield
        by_fixture = any(
            item.nodeid.startswith(where) and name in item.fixturenames for where, name in self.fixtures
        )
        if report.failed and (by_fixture or self.tries() > self.tries_before_test):
            excuse(report, item.path)
        return report


def excuse(report, path):
    if os.environ.get("CI"):
        report.sections.append(("Pango is missing", f"This test {REASON}"))
    else:
        report.outcome, report.longrepr = "skipped", (str(path), None, REASON)
