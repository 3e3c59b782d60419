"""Which texts preflight finds outside their boxes."""

import pytest
from weasyprint import HTML

from tests.print.reading import face
from workshop.box.kit import POKER_CARD
from workshop.print.assets import Assets
from workshop.print.engines.layout import draw
from workshop.print.sheets.sheet import Frame, Run, alone

LINES = "line<br>" * 30
BOX = "width: 30mm; height: 10mm"


def faults(html, last=False):
    """Of a card that is laid out beside sound ones."""
    cards = [face("before"), face("card", html), *([] if last else [face("after")])]
    run = Run("", POKER_CARD, [alone(Frame(card, POKER_CARD)) for card in cards])
    assets = Assets([], greyscale=False)
    return {
        (fault.id, fault.field) for fault in draw(run, assets, assets.fonts(""), lambda done: None).faults
    }


def test_weasyprint_gives_two_corners_of_an_anchor_and_a_link_whatever_its_docs_say():
    style = "position: absolute; left: 10px; top: 20px; width: 300px; height: 40px"
    html = f'<style>@page {{ margin: 0 }}</style><a id="box" href="#box" style="{style}"></a>'
    (page,) = HTML(string=html).render().pages
    ((_, _, link, _),) = page.links
    assert tuple(page.anchors["box"]) == tuple(link) == (10, 20, 310, 60)


@pytest.mark.parametrize("last", [False, True])
@pytest.mark.parametrize(
    ("html", "field"),
    [
        (LINES, "text"),
        (f'<div data-field="about">{LINES}</div>', "about"),
        (f'<div data-field="about" style="position: absolute">{LINES}</div>', "about"),
        ('<div style="height: 80mm"></div><img src="icon:/tree.svg" style="height: 40mm">', "text"),
    ],
    ids=["bare", "field", "absolute", "picture"],
)
def test_a_face_that_spills_onto_a_second_page_is_a_fault_of_its_own(html, field, last):
    assert faults(html, last) == {("card", field)}


@pytest.mark.parametrize("turn", [0, 180])
@pytest.mark.parametrize(
    ("text", "fits"),
    [("one<br>two", True), ("one<br>two<br>three", False), (f"<nobr>{'wide ' * 5}</nobr>", False)],
    ids=["fits", "tall", "wide"],
)
def test_a_field_holds_its_text_either_way_up(text, fits, turn):
    html = f'<div data-field="name" style="margin: 15mm; {BOX}; transform: rotate({turn}deg)">{text}</div>'
    assert faults(html) == (set() if fits else {("card", "name")})


def test_a_field_must_also_stay_in_the_one_around_it():
    inner = '<div data-field="name" style="padding-top: 12mm">low</div>'
    assert faults(f'<div data-field="needs" style="{BOX}">high{inner}</div>') == {("card", "name")}
