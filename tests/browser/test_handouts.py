"""With neither Pango nor a browser to make PDFs, the console's printables open as pages."""

import pypdfium2
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.exports.lessons import hall_in, mixed_lesson
from tests.exports.reading import break_weasyprint
from tests.print.reading import size_of, text_of
from tests.server import running
from workshop.lesson.outcomes.standings import lesson_results
from workshop.print.handouts.certificates import honours


@pytest.fixture
def server(tmp_path, monkeypatch):
    break_weasyprint(tmp_path / "broken", monkeypatch)
    with hall_in(tmp_path / "data") as lessons:
        code = mixed_lesson(lessons).code
    with running(tmp_path / "data") as server:
        server.code = code
        yield server


def printed(console, link):
    """What the browser prints of the page that a link opens."""
    with console.expect_popup() as popup:
        link.click()
    page = popup.value
    page.wait_for_selector("body.ready", state="attached")
    assert page.locator('[src^="icon:"], [href^="icon:"]').count() == 0
    return pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))


def test_every_printable_prints_from_the_browser_at_true_size(classroom, server):
    classroom.code = server.code
    console = classroom.console()
    console.get_by_role("link", name="Results and handouts").click()
    opener = console.get_by_role("link", name="Open and print")
    for handout, pages, size, text in (
        ("Run sheet", 2, (210, 297), "Whenthingsgowrong"),
        ("Poster", 1, (210, 297), server.code),
        ("Table tents", 8, (210, 297), "Table8"),
        ("Certificates", len(list(honours(lesson_results(classroom.room)))), (297, 210), "MoonRabbits"),
    ):
        console.get_by_role("radio", name=handout).check()
        console.get_by_role("button", name="Make and preview").click()
        expect(console.locator("#printed")).to_contain_text("Pango is not installed")
        expect(console.frame_locator("iframe").locator("body.ready")).to_be_visible()
        pdf = printed(console, opener)
        assert size_of(pdf[0]) == approx(size, abs=0.4)
        assert text in text_of(pdf[len(pdf) - 1])
        assert len(pdf) == pages

    report = printed(console, console.get_by_role("link", name="Lesson report"))
    assert "=1+1" in text_of(report[0])

    console.get_by_role("link", name="Print and cards").click()
    console.get_by_role("button", name="Clear").click()
    console.get_by_label("Event cards").check()
    console.get_by_role("button", name="Make the kit").click()
    assert "ASharkBittheCable!" in "".join(map(text_of, printed(console, opener)))
