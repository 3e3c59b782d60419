import os
import signal
import subprocess
import sys
import tempfile
from functools import partial
from types import SimpleNamespace

import psutil
import pypdfium2
import pytest
from pypdf import PdfReader

from tests.print.reading import face, numbered_deck, printed, text_of
from workshop.box.kit import POKER_CARD, Deck, Document, Piece
from workshop.language import WORDS
from workshop.print.assets import Assets
from workshop.print.engines import second_core
from workshop.print.engines.layout import OwnFiles
from workshop.print.options import Options, read_options
from workshop.print.preview import page_png
from workshop.rules.refusal import Refused

TITLE = "village.kit.part.events"


def refusal(path, *parts, **options):
    with pytest.raises(Refused) as caught:
        printed(path, *parts, **options)
    return WORDS["en"].refusal(caught.value)


def large_parts(last="end"):
    """Enough work for two processes, with the document in the second one's share."""
    filler = "<!---->" * 1000
    deck = Deck("deck", TITLE, POKER_CARD, [Piece(face(f"c{n}", f"c{n}{filler}")) for n in range(3)])
    return deck, Document(
        "book", TITLE, [face("book", f"{filler}<p style='white-space: nowrap'>{last}</p>")], 1
    )


def test_two_processes_and_one_make_the_same_bytes(tmp_path, monkeypatch):
    two = printed(tmp_path / "two.pdf", *large_parts()).path.read_bytes()
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    assert printed(tmp_path / "one.pdf", *large_parts()).path.read_bytes() == two
    cards, book = pypdfium2.PdfDocument(two)
    assert "c0c1c2" in text_of(cards)
    assert text_of(book) == "end1"


def test_a_font_is_embedded_once_and_a_face_is_drawn_once(tmp_path):
    deck, book = large_parts()
    path = printed(tmp_path / "kit.pdf", deck, book, tables=3, backs="long-edge").path
    pages = PdfReader(path, strict=True).pages
    assert len({page.indirect_reference.idnum for page in pages}) == len(pages) == 12
    forms = [form for page in pages for form in page["/Resources"]["/XObject"].values()]
    # Three cards, three tables' numbers, the margins' three strips and the document's page.
    assert len({form.idnum for form in forms}) == 10
    fonts = (font for form in forms for font in form["/Resources"]["/Font"].values())
    files = {font["/DescendantFonts"][0]["/FontDescriptor"].raw_get("/FontFile2").idnum for font in fonts}
    assert len(files) == 2  # regular and bold


def test_a_job_leaves_no_temporary_files(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    printed(tmp_path / "kit.pdf", *large_parts())
    assert not list(scratch.iterdir())


def test_a_documents_line_that_leaves_the_page_stops_the_job(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    assert "book, text: the text does not fit" in refusal(tmp_path / "kit.pdf", *large_parts("long " * 50))


def die_unless_in(pid):
    return "done here" if os.getpid() == pid else os._exit(1)


def test_the_second_process_does_the_call_and_its_death_loses_nothing(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    with second_core.started(os.getpid) as result:
        assert result() != os.getpid()
    with second_core.started(partial(die_unless_in, os.getpid())) as result:
        assert result() == "done here"


def test_a_second_process_that_dies_as_it_starts_does_not_hang_a_large_call(tmp_path, monkeypatch):
    script = tmp_path / "script.py"
    script.write_text("raise SystemExit", encoding="utf-8")
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setitem(sys.modules, "__main__", SimpleNamespace(__spec__=None, __file__=str(script)))
    with second_core.started(partial(len, bytes(5_000_000))) as result:
        assert result() == 5_000_000


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups to signal")
@pytest.mark.parametrize("ending", ["killed", "Ctrl-C"])
def test_the_second_process_ends_with_its_caller(ending):
    script = """
import functools, os, signal
from workshop.print.engines import second_core
signal.signal(signal.SIGINT, signal.default_int_handler)
os.cpu_count = lambda: 2
work = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
with second_core.started(functools.partial(exec, work)) as result:
    result()
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes) as caller:
        assert psutil.Process(int(caller.stdout.readline())).ppid() == caller.pid
        if ending == "killed":
            caller.kill()
        else:
            os.killpg(caller.pid, signal.SIGINT)
        # The pipe closes only when every process that shares it has gone.
        assert caller.communicate(timeout=20)[0] == b""


@pytest.mark.parametrize("format", ["pdf", "html", "png"])
def test_a_missing_image_stops_any_format(tmp_path, format):
    deck = Deck("deck", TITLE, POKER_CARD, [Piece(face("comet", '<img src="icon:/comet.svg">'))])
    assert "comet, image: there is no picture called comet.svg" in refusal(
        tmp_path / "kit", deck, format=format
    )
    assert not list(tmp_path.iterdir())


def test_the_renderer_is_served_only_our_icons_and_fonts(tmp_path):
    secret = tmp_path / "secret.svg"
    secret.write_text("<svg/>", encoding="utf-8")
    fetcher = OwnFiles(Assets([], greyscale=False), {"font:400": b"font"})
    assert fetcher("icon:/tree.svg").read().startswith(b"<svg")
    assert fetcher("font:400").read() == b"font"
    for url in (secret.as_uri(), f"icon:/{secret}", "icon:/../fonts/OFL.txt", "data:,text"):
        with pytest.raises(FileNotFoundError):
            fetcher(url)


def test_a_path_that_cannot_be_written_is_named_and_nothing_is_left(tmp_path):
    (tmp_path / "folder.html").mkdir()
    for path in (tmp_path / "missing" / "kit.html", tmp_path / "folder.html"):
        assert f"Cannot write {path}" in refusal(path, numbered_deck(1), format="html")
    assert [path.name for path in tmp_path.rglob("*")] == ["folder.html"]


def test_an_unknown_part_is_refused_with_the_choices(tmp_path):
    assert "“dice”. Choose from: deck, cards." in refusal(
        tmp_path / "kit.pdf", numbered_deck(1), parts=("dice",)
    )


def test_a_preview_is_a_png_of_the_width_asked_for(tmp_path):
    png = page_png(printed(tmp_path / "kit.pdf", numbered_deck(1)).path, 0, width=300)
    assert png.startswith(b"\x89PNG")
    assert int.from_bytes(png[16:20]) == 300


def test_options_are_read_from_a_forms_strings():
    form = {"parts": ["mats"], "tables": "3", "greyscale": "1", "offset_x": "-1.5", "bleed": "", "csrf": "x"}
    assert read_options(form) == Options(parts=("mats",), tables=3, greyscale=True, offset_x=-1.5)


@pytest.mark.parametrize(("typed", "value"), [("+1.5", 1.5), (" .5 ", 0.5), ("－２", -2), ("01", 1)])
def test_a_length_may_be_typed_as_people_type_it(typed, value):
    assert read_options({"offset_y": typed}).offset_y == value


@pytest.mark.parametrize("name", Options.__struct_fields__)
@pytest.mark.parametrize("value", ["99", "nan", "七"])
def test_a_bad_option_is_refused_in_both_languages(name, value):
    with pytest.raises(Refused) as caught:
        read_options({name: value})
    assert all(value in words.refusal(caught.value) for words in WORDS.values())
