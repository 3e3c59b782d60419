"""The Village's tiles and headlines on the projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.village import Tables, position, site
from workshop.packs.village import standard_pack
from workshop.rules.village.terms import Tree

PACK = standard_pack()
NAMES = [letter * 20 for letter in "WMQO志明"]
LINUX = site(PACK, "linux", 0, ("grant",), engineer=[(seat, 6) for seat in range(6)])
TALLY = {"round": 12, "event": "youth_grant", "tree": Tree(5, 5, 4), "scores": (88, 100, 100, 7, 0, 64)}

# What sticks out of its box, overlaps a part beside it, or is too small for the back row.
FAULTS = """(selector) => [...document.querySelectorAll(selector)].flatMap((box) => {
    const outer = box.getBoundingClientRect();
    const least = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const parts = [...box.querySelectorAll("h2, li, p, b, .v-flag, .v-tree, .vcard div")]
        .filter((part) => !part.closest(".headline-table") && part.offsetParent);
    return [box, ...parts].filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const below = part.matches("li") && box.querySelector(".v-foot")?.getBoundingClientRect().top;
        return left < outer.left || top < outer.top || top < 0 || (below && bottom > below + 1)
            || right > Math.min(outer.right, innerWidth) || bottom > Math.min(outer.bottom, innerHeight)
            || (part.matches("li") && part.offsetHeight < parseFloat(getComputedStyle(part).fontSize) * 1.1)
            || parseFloat(getComputedStyle(part).fontSize) < least;
    }).map((part) => part.outerHTML);
})"""


def assert_whole(projector, selector):
    for width, height in ((1024, 768), (1920, 1080)):
        projector.set_viewport_size({"width": width, "height": height})
        assert projector.evaluate(FAULTS, selector) == []


@pytest.mark.parametrize(("count", "hidden"), [(1, False), (2, True), (12, False)])
def test_tiles_and_a_closing_are_whole_and_hidden_scores_stay_hidden(classroom, count, hidden):
    positions = [position(tally=TALLY | {"last_round": n % 2 == 1}, board=(LINUX,)) for n in range(count)]
    tables = Tables(classroom, positions, NAMES, hide_scores=str(hidden).lower())
    projector = classroom.projector()
    tile = projector.locator('[data-table="1"]')
    expect(projector.locator(".v-tile")).to_have_count(count)
    expect(tile.locator(".v-tree b")).to_have_text(["5", "5", "4"])
    expect(tile.locator(".v-awaited")).to_contain_text(NAMES[0])
    expect(tile.get_by_alt_text("In the lead")).to_have_count(0 if hidden else 2)
    assert_whole(projector, ".tile")

    tables.clients[1, 0].move({"do": "settle"})
    expect(projector.locator("#announcement")).to_contain_text("Linux Kernel closed!")
    expect(projector.locator("#announcement li b")).to_have_text([] if hidden else ["+20", *["+11"] * 5])
    assert_whole(projector, "#announcement .headline")
    scores = ["?"] * 6 if hidden else ["108", "111", "111", "18", "11", "75"]
    expect(tile.locator(".v-scores b")).to_have_text(scores)


def test_a_closing_with_a_long_title_and_six_scorers_is_whole(classroom):
    ogp = next(project for project in PACK.projects if project.name.en == "Taiwan Joins the OGP")
    tables = Tables(classroom, [lambda sheet: sheet], NAMES, mode="paper")
    projector = classroom.projector()
    tables.clients[1, 0].move({"do": "close", "project": ogp.id, "initiator": 0, "sums": [6] * 6})
    expect(projector.locator("#announcement li")).to_have_count(6)
    assert_whole(projector, "#announcement .headline")
