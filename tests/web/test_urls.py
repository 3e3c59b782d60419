import re
from contextlib import closing

import pytest

from tests.web.in_class import laptop_in
from workshop.web.urls import UrlPattern, Urls


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop, closing(laptop.services):
        yield laptop


def test_every_address_leads_to_a_route(laptop):
    routes = [re.sub(r"<[^>]+>", "[^/]+", rule.rule) for rule in laptop.app.url_map.iter_rules()]
    patterns = [each.pattern for each in vars(Urls).values() if isinstance(each, UrlPattern)]
    assert patterns
    assert [each for each in patterns if not any(re.fullmatch(route, each) for route in routes)] == []
