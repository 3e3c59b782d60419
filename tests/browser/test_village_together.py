"""Everyone at once, on a device: it stays calm, and feels instant on bad Wi-Fi."""

from itertools import repeat

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.classroom import Classroom, after_a_round_trip
from tests.browser.village import Tables, card, finished, press, row, site, tap_move, team
from tests.server import running
from workshop.games.village.pack import standard_pack
from workshop.rules.village import moves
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
        yield Tables(classroom, [laid_out] * 9, **{"options.village.turns": "together"})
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
    target = row(phone, "opass")
    before = target.bounding_box()
    bo.move(RECRUIT | {"card": "engineer", "job": "engineer"})
    for other in (bo, cy):
        other.move({"do": "settle"})
        other.move({"do": "end_turn"})
    expect(phone.locator(".v-timer")).to_be_visible()
    expect(phone.locator(".v-flash")).to_contain_text("Mask Map closed! You +")
    expect(phone.locator(".v-sheet")).to_be_hidden()
    expect(phone.locator(".v-closed")).to_contain_text("Tap for the real story")
    expect(phone.locator(".v-up")).to_have_attribute("data-card", "designer")
    assert target.bounding_box() == before
    assert "Still playing: Ann." in bo.html


def test_a_tap_shows_at_once_and_is_rolled_back_with_who_came_first(tables):
    phone = tables.phone(2)
    held = holding_taps(phone)
    card(phone, "designer").tap()
    row(phone, "opass").tap()
    assert phone.locator("[data-mine].pending").text_content() == "2"
    tables.clients[2, 1].move(RECRUIT)
    sent(phone, held, 1).continue_()
    expect(phone.locator("#notice")).to_contain_text("Bo took the last track for Designer first")
    expect(phone.locator(".pending")).to_have_count(0)
    expect(phone.locator(".v-points b")).to_have_text("3")


def test_quick_taps_count_once_each_and_in_order_through_delay_and_a_lost_answer(tables):
    phone = tables.phone(3)
    held, token = holding_taps(phone), row(phone, "opass").locator("[data-mine]")
    token.evaluate("(token) => [1, 2, 3, 4, 5].forEach(() => token.click())")
    assert token.text_content() == "4"
    first = sent(phone, held, 1)
    after_a_round_trip(phone)  # a second tap that did not wait would be held by now
    assert len(held) == 1
    first.continue_()
    lost = sent(phone, held, 2)
    phone.route("**/table", lambda route: route.continue_())
    lost.fetch()
    lost.abort()
    expect(phone.locator(".pending")).to_have_count(0)
    expect(token).to_have_text("4")
    assert [move.__struct_config__.tag for move in tables.match(3).moves] == ["contribute", *["point"] * 3]


def test_one_tap_asks_for_a_job_and_one_answers(tables):
    ann, bo = tables.phone(4), tables.phone(4, 1)
    expect(team(bo, "opass", "engineer")).to_contain_class("v-held")
    expect(team(ann, "opass", "engineer")).not_to_contain_class("v-held")
    for phone in (ann, bo):
        press(phone, '[data-site="opass"] [data-row]')
    team(ann, "opass", "engineer").get_by_label("Ask for this job").tap()
    expect(bo.locator(".v-flash")).to_have_text("Ann · Wanted: Engineer, for OPass")
    team(bo, "opass", "engineer").get_by_label("I can help").tap()
    expect(team(ann, "opass", "engineer")).to_have_attribute("data-badge", "Bo can help")


def test_cancel_only_withdraws_a_post_and_help_takes_the_card(tables):
    ann, post = tables.phone(5), {"topic": "opass/designer", "say": "wanted"}
    assert tables.clients[5, 0].ask("post", **post).is_success
    assert tables.clients[5, 1].ask("post", topic="opass/engineer", say="wanted").is_success
    press(ann, '[data-site="opass"] [data-row]')
    team(ann, "opass", "designer").get_by_label("Cancel").tap()
    expect(team(ann, "opass", "designer")).to_have_attribute("data-badge", "")
    expect(ann.locator(".v-up")).to_have_count(0)

    team(ann, "opass", "engineer").get_by_label("Wanted").tap()
    expect(ann.locator("#notice")).to_have_text("You can offer help once you hold the card that they need.")
    assert "can help OPass" not in tables.clients[5, 1].html
    assert tables.match(5).moves == []


def finish(*clients):
    for client in clients:
        for name in ("settle", "end_turn"):
            assert client.move({"do": name}).is_success


def test_a_story_waits_for_the_end_of_her_turn_and_outlasts_the_next_rounds(tables):
    phone, ann, bo, cy = tables.phone(6), *(tables.clients[6, seat] for seat in range(3))
    story = phone.locator(".v-page .v-story")
    finish(bo)
    expect(phone.locator(".v-flash")).to_contain_text("Mask Map closed!")
    expect(phone.locator(".v-sheet")).to_be_hidden()
    tap_move(phone, moves.EndTurn(0))
    expect(story).to_contain_text("This really happened")
    finish(cy)
    for _ in range(2):
        while (match := tables.match(6)).state.phase == "giving":
            tables.classroom.facilitator.do("tables/6", decision=match.decision, move='{"do":"timeout"}')
        finish(ann, bo, cy)
    expect(phone.locator(".v-goal")).to_contain_text("Round 4")
    expect(story).to_be_visible()
    scores = phone.locator(".v-seats").bounding_box()
    assert phone.get_by_role("dialog").bounding_box()["y"] >= scores["y"] + scores["height"]
    phone.locator("[data-close-sheet]").tap()
    phone.reload()
    expect(phone.locator(".v-goal")).to_contain_text("Round 4")
    expect(phone.locator(".v-sheet")).to_be_hidden()


def test_the_last_to_finish_gets_the_story_too(tables):
    phone = tables.phone(7)
    finish(tables.clients[7, 1], tables.clients[7, 2])
    expect(phone.locator(".v-closed")).to_be_visible()
    tap_move(phone, moves.EndTurn(0))
    expect(phone.locator(".v-page .v-story")).to_be_visible()


def test_whoever_ran_out_of_time_is_told_and_nobody_else(tables):
    phone, bo = tables.phone(8), tables.clients[8, 1]
    finish(bo)
    tables.classroom.facilitator.do("tables/8", decision=tables.match(8).decision, move='{"do":"timeout"}')
    expect(phone.locator(".v-notice")).to_have_text("Play had to go on, so your last turn was ended for you.")
    assert "Play had to go on" not in bo.html


def test_a_contribution_whose_first_step_comes_too_late_costs_nothing(tables):
    phone, cy = tables.phone(9), tables.clients[9, 2]
    held = holding_taps(phone)
    press(phone, '[data-site="opass"] [data-row]')
    team(phone, "opass", "designer").locator("[data-track]").tap()
    sent(phone, held, 1).continue_()
    step = sent(phone, held, 2)
    for move in (
        {"do": "contribute"},
        *[{"do": "point", "project": "opass", "job": "designer", "track": 0}] * 2,
    ):
        assert cy.move(move).is_success
    phone.route("**/table", lambda route: route.continue_())
    step.continue_()
    expect(phone.locator(".v-points b")).to_have_text("3")
    expect(phone.locator("#notice")).to_contain_text("already reached its Designer goal")
