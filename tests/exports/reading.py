"""Reads exports back as their users would."""

import csv
import io
import sys

import pypdfium2

from tests.caches import use_cache
from tests.print.reading import text_of


def csv_rows(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def pdf_pages(data):
    """Each page's text, without spaces."""
    return [text_of(page) for page in pypdfium2.PdfDocument(data)]


def break_weasyprint(folder, monkeypatch, browser="none"):
    """As on a laptop with no Pango and only this browser, in this process and in any that it starts."""
    monkeypatch.setenv("WORKSHOP_BROWSER", str(browser))
    folder.mkdir()
    use_cache(folder / "cache", monkeypatch)  # where a browser's trial is kept
    (folder / "weasyprint.py").write_text("raise OSError('cannot load library pango')", encoding="utf-8")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(folder))
