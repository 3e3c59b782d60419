import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup
from msgspec.structs import replace

from tests.packs.spreadsheets import VILLAGE
from workshop.games.village.rulebook import rulebook_facts
from workshop.games.village.wording import Wording
from workshop.language import LANGUAGES, WORDS
from workshop.rules.text import Text
from workshop.rules.village.cards import JOBS, Need
from workshop.templating import environment, icon_files, static_files

TEMPLATE = {
    language: environment(language, "icons").get_template("village/rulebook.html") for language in LANGUAGES
}


def rulebook(pack, language="en"):
    return TEMPLATE[language].module.rulebook(Wording(pack, WORDS[language]), rulebook_facts(pack))


def every_project_with(**changes):
    return replace(VILLAGE, projects=tuple(replace(project, **changes) for project in VILLAGE.projects))


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_lists_every_card_and_level(language):
    w, text = Wording(VILLAGE, WORDS[language]), Markup(rulebook(VILLAGE, language)).striptags()
    said = [
        *map(w.name, VILLAGE.card),
        *map(w.text, [*VILLAGE.force, *VILLAGE.event]),
        *(w.effect(level.effect) for level in VILLAGE.tree),
        "CC BY-NC 4.0",
    ]
    assert [words for words in said if words not in text] == []


def test_the_standard_examples_add_up():
    text = Markup(rulebook(VILLAGE)).striptags()
    assert "Circle raised their Engineer on Mask Map to 4." in text
    assert "Circle scores 11tokens 7, initiator 4" in text
    assert "Square scores 6tokens 4, best contributor 2" in text


def test_a_teacher_s_pack_has_its_own_examples_and_lists():
    pack = every_project_with(name=Text("<i>圖", "<i>Map"), initiator_points=50)
    html = rulebook(replace(pack, forces=(replace(pack.forces[0], count=0), *pack.forces[1:])))
    assert "Example: &lt;i&gt;Map closes" in html
    assert "<i>" not in html
    assert "Circle scores 57" in html
    assert "Project Grant" not in html


NEEDS = st.tuples(st.sampled_from(JOBS), st.integers(1, 3), st.integers(1, 18)).map(
    lambda need: Need(need[0], need[1], min(need[2], 6 * need[1]))
)


@given(st.lists(NEEDS, min_size=1, max_size=3, unique_by=lambda need: need.job))
def test_the_examples_are_legal_for_any_project(needs):
    pack = every_project_with(needs=tuple(needs))
    for team in rulebook_facts(pack).closing.site.teams:
        assert team.total == team.goal
        assert len(team.tokens) <= team.tracks
        assert all(1 <= token.position <= 6 for token in team.tokens)
    assert "Circle started" in rulebook(pack)


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_fits_a_phone(chromium, tmp_path, language):
    sheets = ["theme.css", "rulebook.css", "village/rulebook.css", "village/cards.css"]
    links = "".join(f'<link rel="stylesheet" href="{static_files()[s].as_uri()}">' for s in sheets)
    body = re.sub(
        r'"icons/([^"]+)', lambda m: f'"{icon_files()[m[1]].as_uri()}', str(rulebook(VILLAGE, language))
    )
    file = tmp_path / "rulebook.html"
    file.write_text(f'<!doctype html><meta charset="utf-8">{links}{body}', encoding="utf-8")
    with chromium.new_page(viewport={"width": 360, "height": 640}) as page:
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("[...document.images].filter(image => !image.naturalWidth).length") == 0
    assert set(re.findall('href="#(.*?)"', body)) <= set(re.findall(' id="(.*?)"', body))
    assert "style=" not in body
