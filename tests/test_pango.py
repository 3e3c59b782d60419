"""What tests/pango.py skips, and what it must not."""

import os
import re
import subprocess
import sys

import pytest

from tests.manual import ROOT

CONFTEST = """
from tests.pango import WithoutPango
def pytest_configure(config):
    config.pluginmanager.register(WithoutPango(config))
"""
TESTS = """
import subprocess, sys, pytest
def made_elsewhere():
    return subprocess.run([sys.executable, "-c", "import weasyprint"]).returncode == 0
@pytest.fixture(scope="module")
def pdf():
    return made_elsewhere()
def test_needs_it_here():
    import weasyprint
def test_needs_it_elsewhere():
    assert made_elsewhere()
def test_does_without(pdf):
    assert not pdf
def test_needs_it_for_a_fixture(pdf):
    assert pdf
def test_is_broken():
    assert False
"""


@pytest.mark.parametrize(
    ("ci", "outcome", "importer"), [("", "SKIPPED", "skipped"), ("true", "FAILED", "error")]
)
def test_only_what_failed_for_lack_of_pango_is_skipped_and_never_in_ci(tmp_path, ci, outcome, importer):
    for name, text in {"conftest": CONFTEST, "test_some": TESTS, "test_all": "import weasyprint"}.items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    plain = {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_ADDOPTS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-v", "-rs", "--continue-on-collection-errors"]
    said = subprocess.run(
        command, cwd=tmp_path, env=os.environ | plain, capture_output=True, text=True
    ).stdout
    assert dict(re.findall(r"::test_(\w+) ([A-Z]+)", said)) == {
        "needs_it_here": outcome,
        "needs_it_elsewhere": outcome,
        "does_without": "PASSED",
        "needs_it_for_a_fixture": outcome,
        "is_broken": "FAILED",
    }
    assert f"collected 5 items / 1 {importer}" in said and "needs the Pango library" in said
