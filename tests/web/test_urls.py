import re
from contextlib import closing

import pytest

from tests.web.in_class import laptop_in
from workshop.templating import TEMPLATES, static_files, static_stamp
from workshop.web.urls import UrlPattern, Urls, urls


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop, closing(laptop.services):
        yield laptop


def test_every_address_leads_to_a_route(laptop):
    routes = [re.sub(r"<[^>]+>", "[^/]+", rule.rule) for rule in laptop.app.url_map.iter_rules()]
    patterns = [each.pattern for each in vars(Urls).values() if isinstance(each, UrlPattern)]
    assert patterns
    assert [each for each in patterns if not any(re.fullmatch(route, each) for route in routes)] == []


def test_a_browser_keeps_a_stylesheet_only_under_its_present_address(laptop):
    device = laptop.device()
    linked = re.findall(r'"(/static/[^"]+)"', device.get("/").text)
    assert urls.static("theme.css") in linked
    for address in linked:
        with device.get(address) as answer:
            assert answer.cache_control.max_age == 365 * 24 * 3600
            assert "Set-Cookie" not in answer.headers
    with device.get("/static/outdated/theme.css") as answer:
        assert answer.data == static_files()["theme.css"].read_bytes()
        assert answer.cache_control.no_cache and not answer.cache_control.max_age


def test_a_changed_script_changes_every_address(tmp_path, monkeypatch):
    script = tmp_path / "one.js"
    monkeypatch.setitem(static_files(), "one.js", script)
    stamps = set()
    for text in ("1", "2", "1"):
        script.write_text(text, encoding="utf-8")
        stamps.add(static_stamp.__wrapped__())
    assert len(stamps) == 2


def test_no_file_writes_a_static_address_by_hand():
    files = [*TEMPLATES.rglob("*.html"), *static_files().values()]
    assert [file.name for file in files if "/static/" in file.read_text(encoding="utf-8")] == []
