import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import ImageChops
from pytest import approx

from tests.print.reading import numbered_deck, picture, printed, size_of, text_of
from workshop.catalog import BOXES
from workshop.games.village.pack import standard_pack
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.rules.text import Text


@pytest.fixture
def opened(chromium):
    page = chromium.new_page()
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.endswith(".html") or problems.append(request.url))

    def open_page(path):
        page.goto(path.as_uri())
        page.wait_for_selector("body.ready, body.stopped", state="attached")
        return page

    yield open_page
    page.close()
    assert problems == []


def village_page(folder, pack, **options):
    return print_kit(
        BOXES["village"], pack, Options(format="html", **options), folder / "kit.html", lambda done: None
    ).path


@pytest.mark.parametrize(
    "options",
    [{"backs": "short-edge"}, {"paper": "letter", "tables": 2}, {"backs": "fold", "bleed": 2}],
    ids=str,
)
def test_the_browser_prints_the_same_pages_as_the_pdf(tmp_path, opened, options):
    ours = pypdfium2.PdfDocument(
        printed(tmp_path / "kit.pdf", numbered_deck(10), **options).path.read_bytes()
    )
    page = opened(printed(tmp_path / "kit.html", numbered_deck(10), format="html", **options).path)
    theirs = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    assert len(theirs) == len(ours)
    for mine, other in zip(ours, theirs, strict=True):
        assert size_of(other) == approx(size_of(mine), abs=0.4)
        assert sorted(text_of(other)) == sorted(text_of(mine))
        # The cards' colour is all that differs between red and blue.
        boxes = [
            ImageChops.difference(*picture(each, 8).split()[::2])
            .point(lambda level: 255 * (level > 90))
            .getbbox()
            for each in (mine, other)
        ]
        assert boxes[1] == approx(boxes[0], abs=2)


def test_the_whole_kit_passes_in_the_browser_and_needs_no_other_file(tmp_path, opened):
    page = opened(village_page(tmp_path, standard_pack(), lang="both"))
    assert page.locator("#faults > p").all_text_contents()[1:] == []
    assert page.locator("#print").is_visible()
    assert page.get_by_text("Do not print this from Safari").is_visible()
    assert page.locator(".sheet .vcard").count() == 120
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded", "loaded"]


def test_text_that_overflows_in_the_browser_stops_the_printing(tmp_path, opened):
    pack = standard_pack()
    pack = replace(pack, projects=(replace(pack.projects[0], name=Text("", "Very long " * 12)),))
    page = opened(village_page(tmp_path, pack, lang="en", parts=("projects",)))
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    assert text_of(sheet) == "Thiskitcannotbeprintedyet.ogp,name:thetextdoesnotfit.Shortenit."
