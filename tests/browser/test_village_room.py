"""The Village's tiles and headlines on the projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.cut_off import BOARDS, PROJECTORS, faults_at, size_of
from tests.browser.full_rooms import serving, village_at
from tests.browser.village import LONG_NAMES, position, site
from workshop.games.village.pack import standard_pack
from workshop.language import LANGUAGES
from workshop.rules.village.terms import Tree

PACK = standard_pack()
LINUX = site(PACK, "linux", 0, ("grant",), engineer=[(seat, 6) for seat in range(6)])
TALLY = {"round": 12, "event": "youth_grant", "tree": Tree(5, 5, 4), "scores": (188, 188, 100, 7, 0, 64)}
TALLY |= {"closed": tuple(PACK.project)[:10], "end_after": 12}
ENDINGS = ({}, {"last_round": True}, {"winners": (0, 1)}, {"winners": (2,)})
ROOMS = ((1, "en", False), (2, "en", True), (6, "zh-Hant", False), (12, "en", False))  # and hidden scores

# What runs into its neighbour, or is too small for the back row.
CROWDED = """(selector) => [...document.querySelectorAll(selector)].flatMap((box) => {
    const least = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const foot = box.querySelector(".v-foot")?.getClientRects()[0]?.top ?? Infinity;
    return [...box.querySelectorAll("h2, li, p, b, span, bdi")].filter((part) => {
        const size = parseFloat(getComputedStyle(part).fontSize);
        return part.offsetParent && (size < least - 0.01
            || (part.matches("bdi, .tile-title *") && part.scrollWidth > part.offsetWidth + 1)
            || (part.matches("li") && part.getBoundingClientRect().bottom > foot + 1)
            || (part.matches("li") && part.offsetHeight < size * 1.1));
    }).map((part) => part.outerHTML);
})"""


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    def make(lessons):
        made = {}
        for count, language, hidden in ROOMS:
            positions = [position(tally=TALLY | ENDINGS[n % 4], board=(LINUX,)) for n in range(count)]
            made[count] = village_at(lessons, positions, LONG_NAMES, language=language, hide_scores=hidden)
        for each in LANGUAGES:
            made[each] = village_at(lessons, [lambda sheet: sheet], LONG_NAMES, mode="paper", language=each)
        return made

    with serving(chromium, tmp_path_factory, make) as school:
        yield school


def assert_whole(projector, root, part):
    for size in sorted(PROJECTORS, key=lambda size: size != size_of(projector)):
        assert faults_at(projector, size, root, boards=BOARDS) + projector.evaluate(CROWDED, part) == []


def assert_told_apart(names):
    shown = names.all_text_contents()
    assert shown[:2] == ["Christopher L", "Christopher W"] and len(set(shown)) == 6


@pytest.mark.parametrize(("count", "language", "hidden"), ROOMS)
def test_tiles_and_a_closing_are_whole_and_hidden_scores_stay_hidden(school, count, language, hidden):
    projector = school.resume(count).projector()
    tile = projector.locator('[data-table="1"]')
    expect(projector.locator(".v-tile")).to_have_count(count)
    expect(tile.locator(".v-grown b")).to_have_text(["5", "5", "4"])
    expect(tile.locator(".v-awaited")).to_contain_text(LONG_NAMES[0])
    expect(tile.locator('.v-scores [src$="crown.svg"]')).to_have_count(0 if hidden else 2)
    assert_told_apart(tile.locator("bdi"))
    assert_whole(projector, ".tiles", ".tile")

    school.client(1).move({"do": "settle"})
    expect(projector.locator("#announcement h2")).to_contain_text("Linux")
    expect(projector.locator("#announcement li b")).to_have_text([] if hidden else ["+20", *["+11"] * 5])
    scores = ["?"] * 6 if hidden else ["208", "199", "111", "18", "11", "75"]
    expect(tile.locator(".v-scores b")).to_have_text(scores)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_headlines_fit_their_band(school, language):
    longest = max(
        PACK.projects, key=lambda project: len(project.name.en if language == "en" else project.name.zh)
    )
    projector, keeper = school.resume(language).projector(), school.client(1)
    keeper.move({"do": "close", "project": longest.id, "initiator": 0, "sums": [16] * 6, "confirmed": True})
    keeper.move({"do": "next_round", "event": "youth_grant"})
    expect(projector.locator("[data-region] .headline")).to_have_count(2)
    # Each is held in the band for as long as it takes to measure.
    projector.evaluate("for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer)")
    for index in range(2):
        projector.locator("[data-region] .headline").nth(index).evaluate(
            """(headline) => {
                document.getElementById("announcement").replaceChildren(headline.cloneNode(true));
                dispatchEvent(new Event("resize"));
            }"""
        )
        if index == 0:
            assert_told_apart(projector.locator("#announcement bdi"))
        assert_whole(projector, "#announcement", "#announcement")
