import re

import pytest
from msgspec.structs import replace

from workshop.games.village.pack import standard_pack
from workshop.games.village.wording import Wording
from workshop.language import WORDS
from workshop.rules.text import Text


def story(id, language="en", **changes):
    pack = replace(standard_pack(), projects=(replace(standard_pack().project[id], **changes),))
    return Wording(pack, WORDS[language]).story(pack.projects[0].id)


@pytest.mark.parametrize(("language", "stop"), [("en", r"\.(?: |$)"), ("zh-Hant", "。")])
def test_every_standard_project_has_a_short_story_and_one_first_step(language, stop):
    told = {id: story(id, language) for id in standard_pack().project}
    assert {len(re.findall(stop, each.text)) for each in told.values()} == {2, 3}
    assert {len(re.findall(stop, each.first_step)) for each in told.values()} == {1}
    assert [id for id, each in told.items() if each.imagined] == ["data_act"]
    assert [id for id, each in told.items() if not each.href] == ["data_opener", "bus"]
    assert told["data_act"].title != told["osm"].title


def test_a_project_keeps_its_story_until_it_is_renamed():
    assert story("osm", best_points=1).title == "This really happened"
    assert story("osm", name=Text("開放街圖", "開放街圖")) == story("osm")
    assert story("osm", name=Text("校園地圖", "OpenStreetMap")) is None


def test_a_teachers_story_takes_the_place_of_the_standard_one():
    own = story("osm", "zh-Hant", story=Text("我們畫了校園。", "We drew the school."))
    assert (own.title, own.text, own.link, own.first_step) == ("專案背後的故事", "我們畫了校園。", "", "")


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "school.example", "https://", "http://a b", "//a.tw"]
)
def test_only_a_web_address_leads_anywhere(link):
    assert (story("osm", link=link).link, story("osm", link=link).href) == (link, None)
    assert story("osm", link="HTTPS://school.example/地圖").href == "HTTPS://school.example/地圖"
