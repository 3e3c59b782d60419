import re
from html import unescape

import pytest

from tests.manual import GUIDE
from tests.web.in_process import laptop
from workshop.features.guide.guide_pages import PAGE_NAMES
from workshop.language import LANGUAGES


@pytest.fixture
def console(tmp_path):
    with laptop(tmp_path) as (_, browser):
        yield browser


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_shown_in_her_language_with_its_pictures(console, language):
    console.post("/language", data={"language": language})
    for name in PAGE_NAMES:
        source = (GUIDE / language / f"{name}.md").read_text(encoding="utf-8")
        article = re.search(r"(?s)<article.*</article>", console.get(f"/console/guide/{name}").text)[0]
        assert re.findall(r"<h\d>(.*?)</h", unescape(article)) == re.findall(r"(?m)^#+ (.+)", source)
        assert "**" not in article  # Markdown ends no emphasis between some Chinese punctuation and a letter
        shown = [console.get(url) for url in re.findall(r'src="([^"]+)"', article)]
        files = [GUIDE / "images" / file for file in re.findall(r"images/(.+?)\)", source)]
        assert [each.data for each in shown] == [file.read_bytes() for file in files]
        assert {each.mimetype for each in shown} == {"image/webp"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_link_leaves_the_guide_since_there_may_be_no_internet(language):
    for page in (GUIDE / language).glob("*.md"):
        links = re.findall(r"\]\((?!\.\./images/)(.+?)\)", page.read_text(encoding="utf-8"))
        assert set(links) <= {f"{name}.md" for name in PAGE_NAMES}, page.name


def test_the_top_bar_leads_to_the_first_page_and_that_to_the_next(console):
    top_bar = re.search(r"(?s)<header.*</header>", console.get("/console").text)[0]
    first = console.get(re.search(r'href="([^"]+)"[^>]*>Guide<', top_bar)[1]).text
    assert "<h1>Get ready for your first lesson</h1>" in first
    assert 'href="/console/guide/lesson"' in first.partition("<article")[2]


@pytest.mark.parametrize("path", ["nothing", "start.md", "images/nothing.webp", "images/..%2Fen%2Fstart.md"])
def test_nothing_else_is_served(console, path):
    assert console.get(f"/console/guide/{path}").status_code == 404
