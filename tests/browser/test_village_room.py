"""The Village's tiles and headlines on the projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.village import Tables, position, site
from workshop.packs.village import standard_pack
from workshop.rules.village.state import Pile
from workshop.rules.village.terms import Tree

PACK = standard_pack()
NAMES = [letter * 20 for letter in "WMQO志明"]
LINUX = site(PACK, "linux", 0, ("grant",), engineer=[(seat, 6) for seat in range(6)])
TALLY = {"round": 12, "event": "youth_grant", "tree": Tree(5, 5, 4), "scores": (88, 100, 100, 7, 0, 64)}

# What sticks out of its box, overlaps a part beside it, or is too small for the back row.
FAULTS = """(selector) => [...document.querySelectorAll(selector)].flatMap((box) => {
    const outer = box.getBoundingClientRect();
    const least = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const parts = [...box.querySelectorAll("h2, li, p, b, .v-flag, .v-tree")]
        .filter((part) => !part.closest(".vcard, .headline-table") && part.offsetParent);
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


@pytest.mark.parametrize("count", [1, 2, 12])
def test_tiles_are_whole(classroom, count):
    Tables(classroom, [position(tally=TALLY | {"last_round": n % 2 == 0}) for n in range(count)], NAMES)
    projector = classroom.projector()
    expect(projector.locator(".v-tile")).to_have_count(count)
    expect(projector.locator(".v-scores").first.locator("b")).to_have_text(list(map(str, TALLY["scores"])))
    expect(projector.locator(".v-tree").first.locator("b")).to_have_text(["5", "5", "4"])
    expect(projector.locator(".v-awaited").first).to_contain_text(NAMES[0])
    assert_whole(projector, ".tile")


@pytest.mark.parametrize("hide_scores", [False, True])
def test_a_closing_is_whole_and_keeps_hidden_scores_hidden(classroom, hide_scores):
    closing = position(tally=TALLY, board=(LINUX,), events=Pile(("youth_grant",) * 3))
    tables = Tables(classroom, [closing], NAMES, hide_scores=str(hide_scores).lower())
    projector = classroom.projector()
    tables.clients[1, 0].move({"do": "settle"})
    expect(projector.locator("#announcement")).to_contain_text("Linux Kernel closed!")
    assert_whole(projector, "#announcement .headline")
    points, scores = projector.locator("#announcement li b"), projector.locator(".v-scores b")
    expect(points).to_have_text([] if hide_scores else ["+20", *["+11"] * 5])
    expect(scores).to_have_text(["?"] * 6 if hide_scores else ["108", "111", "111", "18", "11", "75"])
