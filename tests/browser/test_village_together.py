"""Everyone at once, on a device: it stays calm, and feels instant on bad Wi-Fi."""

import time
from itertools import repeat

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.classroom import Classroom
from tests.browser.village import Tables, card, finished, press, site, team
from tests.server import running
from workshop.games.village.pack import standard_pack
from workshop.rules.village.state import Player

PACK = standard_pack()
OPASS = site(PACK, "opass", 0, designer=[(2, 1)], engineer=[(0, 1)])
DONE = finished(PACK, "mask_map", 0, repeat(0))
RECRUIT = {"do": "recruit", "project": "opass", "card": "designer", "job": "designer"}


def laid_out(state):
    hands = Player(resources=("designer", "lawyer")), *[Player(resources=("designer", "engineer"))] * 2
    return replace(state, board=(DONE, OPASS), players=hands)


@pytest.fixture(scope="module")
def tables(chromium, tmp_path_factory):
    with running(tmp_path_factory.mktemp("together") / "data") as server:
        classroom = Classroom(chromium, server)
        yield Tables(classroom, [laid_out] * 4, **{"options.village.turns": "together"})
        classroom.close()
        assert classroom.faults == []


def holding_taps(phone):
    """The taps that the phone sends, which go no further until the test lets them."""
    held = []
    phone.route("**/table", lambda route: held.append(route))
    return held


def sent(phone, held, count):
    while len(held) < count:
        phone.wait_for_timeout(20)
    return held[count - 1]


def test_nothing_shifts_and_a_pick_stays_while_others_move_close_and_finish(tables):
    phone, bo, cy = tables.phone(1), tables.clients[1, 1], tables.clients[1, 2]
    card(phone, "designer").tap()
    target = team(phone, "opass", "designer")
    target.scroll_into_view_if_needed()
    before = target.bounding_box()
    bo.move(RECRUIT | {"card": "engineer", "job": "engineer"})
    for other in (bo, cy):
        other.move({"do": "settle"})
        other.move({"do": "end_turn"})
    expect(phone.locator(".v-timer")).to_be_visible()
    expect(phone.locator(".v-flash")).to_contain_text("Mask Map closed! · You +")
    expect(phone.locator(".v-sheet")).to_be_hidden()
    expect(phone.locator(".v-closed")).to_contain_text("Tap for the real story")
    expect(phone.locator(".v-up")).to_have_attribute("data-card", "designer")
    assert target.bounding_box() == before
    assert "Still playing: Ann." in bo.html


def test_a_tap_shows_at_once_and_is_rolled_back_with_who_came_first(tables):
    phone = tables.phone(2)
    held = holding_taps(phone)
    card(phone, "designer").tap()
    team(phone, "opass", "designer").locator(".v-job").tap()
    assert phone.locator(".v-coming.pending").count() == 1
    tables.clients[2, 1].move(RECRUIT)
    sent(phone, held, 1).continue_()
    expect(phone.locator("#notice")).to_contain_text("Bo took the last track for Designer first")
    expect(phone.locator(".pending")).to_have_count(0)
    expect(phone.locator(".v-points b")).to_have_text("3")


def test_quick_taps_count_once_each_and_in_order_through_delay_and_a_lost_answer(tables):
    phone = tables.phone(3)
    held, token = holding_taps(phone), team(phone, "opass", "engineer").locator("[data-track]")
    press(phone, '[data-do="contribute"]')
    for _ in range(5):
        token.dispatch_event("click")
    assert (token.text_content(), phone.locator('[data-do="contribute"].pending').count()) == ("4", 1)
    time.sleep(0.4)
    sent(phone, held, 1).continue_()
    lost = sent(phone, held, 2)
    phone.route("**/table", lambda route: route.continue_())
    lost.fetch()
    lost.abort()
    expect(phone.locator(".pending")).to_have_count(0)
    expect(token).to_have_text("4")
    assert [move.__struct_config__.tag for move in tables.match(3).moves] == ["contribute", *["point"] * 3]


def test_one_tap_asks_for_a_job_and_one_answers(tables):
    ann, bo = tables.phone(4), tables.phone(4, 1)
    expect(team(bo, "opass", "engineer")).to_contain_class("v-needs")
    expect(team(ann, "opass", "engineer")).not_to_contain_class("v-needs")
    team(ann, "opass", "engineer").get_by_label("Ask for this job").tap()
    expect(bo.locator(".v-flash")).to_have_text("Ann · Wanted: Engineer, for OPass")
    team(bo, "opass", "engineer").get_by_label("I can help").tap()
    expect(team(ann, "opass", "engineer")).to_have_attribute("data-badge", "Bo can help")
