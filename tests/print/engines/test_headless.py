"""Without Pango, an installed browser draws the PDF."""

import os
import shlex
import subprocess
import sys
import time
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import psutil
import pypdfium2
import pytest
from PIL import ImageChops, ImageFilter
from pytest import approx

from tests.clients import Facilitator
from tests.conftest import without_chromium
from tests.exports.reading import break_weasyprint
from tests.print.reading import face, numbered_deck, pdf_of, picture, printed, size_of, text_of
from tests.server import running
from workshop.box.kit import POKER_CARD, Deck, Document, Piece
from workshop.print.engines import chromium, pango
from workshop.rules.refusal import Refused

PRINTS_RUBBISH = 'for one; do case $one in --print-to-pdf=*) echo "rubbish %%EOF" >"${one#*=}";; esac; done'
needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


@pytest.fixture
def browser():
    return next(iter(chromium.installed()), None) or without_chromium()


@pytest.fixture
def only(tmp_path, monkeypatch):
    """From then on, the laptop has no Pango and just this browser."""
    return lambda program: break_weasyprint(tmp_path / "broken", monkeypatch, program)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
    path.chmod(0o755)
    return str(path)


def text(name, pages):
    return face(
        name,
        "".join(
            f'<div style="height: 200mm; break-inside: avoid">{name}頁{"ABC"[n]}</div>' for n in range(pages)
        ),
    )


def test_it_has_the_pages_sizes_and_numbers_of_weasyprints(tmp_path, browser, only):
    parts = (
        numbered_deck(4),
        Document("rules", "village.kit.part.rulebook", [text("甲", 3), text("乙", 2)], 2),
    )
    options = {"backs": "short-edge", "bleed": 2, "tables": 2, "paper": "letter"}
    assert pango.has_pango()
    first_choice = pdf_of(tmp_path, *parts, **options)
    only(browser)
    pdf = pdf_of(tmp_path, *parts, **options)
    assert list(map(size_of, pdf)) == list(map(size_of, first_choice))
    assert [sorted(text_of(page)) for page in pdf] == [sorted(text_of(page)) for page in first_choice]
    # Each copy of each text counts from 1, and begins on the front of a sheet.
    wanted = ["甲頁A1", "甲頁B2", "甲頁C3", "", "乙頁A1", "乙頁B2"] * 2
    assert [sorted(text_of(page)) for page in pdf][4:] == list(map(sorted, wanted))
    for number in (0, 1, 4):
        difference = ImageChops.difference(picture(pdf[number], 8), picture(first_choice[number], 8))
        wrong = difference.convert("L").point(lambda level: 255 * (level > 100))
        assert wrong.filter(ImageFilter.MinFilter(3)).getbbox() is None  # nothing is 0.4 mm out


def test_preflight_names_the_same_faults_and_writes_nothing(tmp_path, browser, only):
    box = '<div data-field="{}" style="margin: 5mm; width: 30mm; height: 10mm">{}</div>'.format
    faces = {
        "fits": box("name", "one<br>two"),
        "tall": box("name", "one<br>two<br>three"),
        "wide 卡": box("about", f"<nobr>{'wide ' * 5}</nobr>"),
        "spills": "line<br>" * 30,
    }
    deck = Deck("deck", "village.kit.part.events", POKER_CARD, [Piece(face(*each)) for each in faces.items()])
    rules = Document("rules", "village.kit.part.rulebook", [face("rules", f"<nobr>{'wide ' * 60}</nobr>")], 1)
    only(browser)
    with pytest.raises(Refused) as refusal:
        printed(tmp_path / "kit.pdf", deck, rules)
    named = [line.partition(":")[0] for line in refusal.value.details["faults"].en.splitlines()]
    assert named == ["tall, name", "wide 卡, about", "spills, text", "rules, text"]
    assert not list(tmp_path.glob("kit.*"))


def test_the_console_gives_a_handout_as_a_pdf_with_previews(tmp_path, browser, only):
    only(browser)
    assert chromium.prints(browser)  # here, since a worker gives way to every other test
    with running(tmp_path / "data") as server, closing(Facilitator(server)) as console:
        code = console.create(name="七年甲班")
        job = console.do("exports/handouts", handout="poster", lang="zh-Hant").text
        while "html" not in (status := console.get(job).raise_for_status().json()):
            time.sleep(0.2)
        (poster,) = pypdfium2.PdfDocument(console.get(f"{job}/file").content)
        assert size_of(poster) == approx((210, 297), abs=0.01)
        assert "七年甲班" in text_of(poster) and code in text_of(poster)
        assert f"{job}/pages/1" in status["html"]
        assert console.get(f"{job}/pages/1").content.startswith(b"\x89PNG")


@needs_sh
def test_the_next_browser_is_tried_and_may_leave_the_work_to_another_process(
    tmp_path, browser, only, monkeypatch
):
    only("")
    forbidden = script(tmp_path / "edge", "exit 1")
    hands_over = script(tmp_path / "chrome", f'{shlex.quote(browser)} "$@" &')
    monkeypatch.setattr(chromium, "installed", lambda: [forbidden, hands_over])
    assert "front0" in text_of(pdf_of(tmp_path, numbered_deck(1))[0])


@needs_sh
@pytest.mark.parametrize("does", ["exit 0", PRINTS_RUBBISH], ids=["nothing", "rubbish"])
def test_a_browser_that_fails_leaves_the_page_as_the_last_resort(tmp_path, only, does):
    only(script(tmp_path / "edge", does))
    result = printed(tmp_path / "kit.pdf", numbered_deck(1))
    assert (result.format, result.path.name) == ("html", "kit.html")
    with pytest.raises(Refused, match=r"print\.png_needs_pango"):
        printed(tmp_path / "kit.zip", numbered_deck(1), format="png")


@needs_sh
def test_a_browser_that_hangs_is_ended_with_its_children_and_its_files(tmp_path):
    noted = tmp_path / "noted"
    hangs = script(tmp_path / "edge", f'sleep 60 & for page; do :; done; echo $! "$page" >"{noted}"; wait')
    with pytest.raises(chromium.NotPrinted):
        chromium.print_page(hangs, b"", 0.5, lambda seconds: None)
    child, page = noted.read_text(encoding="utf-8").split()
    assert not psutil.pid_exists(int(child)) or psutil.Process(int(child)).status() == psutil.STATUS_ZOMBIE
    assert not Path(page.removeprefix("file://")).parent.exists()


@needs_sh
def test_a_browser_that_hangs_gets_one_short_trial_and_then_a_rest(tmp_path, only, monkeypatch):
    """As under the school policies DeveloperToolsAvailability=2 and BrowserSignin=2."""
    only(hangs := script(tmp_path / "edge", "sleep 60"))
    monkeypatch.setattr(chromium, "LONGEST_TRIAL", 0.2)
    waits, print_page = [], chromium.print_page
    monkeypatch.setattr(chromium, "print_page", lambda *asked: waits.append(asked[2]) or print_page(*asked))

    def trials_after(hours):
        for note in tmp_path.glob("broken/cache/**/browsers/*"):
            os.utime(note, (time.time() - 3600 * hours,) * 2)
        assert printed(tmp_path / "kit.pdf", numbered_deck(1)).format == "html"
        return len(waits)

    assert [trials_after(hours) for hours in (0, 0.5, 2, 100)] == [1, 1, 2, 2]
    assert set(waits) == {0.2}
    script(Path(hangs), PRINTS_RUBBISH)
    ask = f"from workshop.print.engines import chromium; print(chromium.prints({hangs!r}))"
    assert subprocess.check_output([sys.executable, "-c", ask], text=True) == "False\n"
    chromium.forget(hangs)
    assert subprocess.check_output([sys.executable, "-c", ask], text=True) == "True\n"


@needs_sh
def test_a_process_that_macos_will_not_describe_costs_no_pdf(tmp_path, monkeypatch):
    def cmdline(process):
        raise SystemError("proc_cmdline returned a result with an exception set")

    monkeypatch.setattr(psutil.Process, "cmdline", cmdline)
    edge = script(tmp_path / "edge", PRINTS_RUBBISH)
    assert chromium.print_page(edge, b"", 60, lambda seconds: None) == b"rubbish %%EOF\n"


@needs_sh
def test_with_pango_no_browser_is_started(tmp_path, monkeypatch):
    monkeypatch.setenv(chromium.SETTING, script(tmp_path / "edge", f'touch "{tmp_path}/started"'))
    assert printed(tmp_path / "kit.pdf", numbered_deck(1)).format == "pdf"
    assert not (tmp_path / "started").exists()


@needs_sh
def test_on_a_mac_ctypes_is_led_to_homebrews_pango(tmp_path, only, monkeypatch):
    only("none")
    (library := tmp_path / "libpango-1.0.dylib").touch()
    monkeypatch.setattr(pango, "MAC_FOLDERS", (str(tmp_path),))
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/hers")
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        pango.has_pango()
    assert os.environ["DYLD_FALLBACK_LIBRARY_PATH"] == f"/hers:{tmp_path}"
    if find_spec("ctypes.macholib"):  # which Debian leaves out of its Python
        from ctypes.macholib import dyld

        assert dyld.dyld_find(library.name) == str(library)
        assert dyld.dyld_fallback_library_path() == ["/hers", str(tmp_path)]
