"""A shared device covers a hand whenever its holder may have changed."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.cut_off import cut_off
from tests.clients import Phone

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def from_the_menu(phone, name):
    phone.locator(".menu summary").tap()
    phone.locator(".menu").get_by_text(name).tap()


def covered_for(phone, name):
    expect(phone.locator("h1")).to_have_text(name)  # the page before may still be on its way out
    expect(phone.locator(".hand-over h2")).to_contain_text(name)
    assert phone.locator("[data-card]").count() == 0


def uncover(classroom, phone, name):
    covered_for(phone, name)
    phone.locator("[data-held]").tap()
    room = classroom.room
    [seat] = [player.seat for player in room.lesson.players.values() if player.name == name]
    view = room.latest(room.lesson.table(1)).view(seat)
    hand = set(getattr(view, "hand", None) or (*view.projects, *view.resources))
    expect(phone.locator("[data-card]")).to_have_count(len(hand))
    assert set(phone.eval_on_selector_all("[data-card]", "cards => cards.map(c => c.dataset.card)")) == hand


@pytest.mark.parametrize("game", ["village", "expedition"])
def test_a_cover_comes_before_every_hand(classroom, game):
    phone = classroom.create(game=game, table_size=3).phone("Sam")
    from_the_menu(phone, "Share this device")
    phone.locator("#name").fill("Tia")
    phone.locator("button.primary").tap()
    expect(phone.locator("h1")).to_have_text("Tia")
    Phone(classroom.server).join(classroom.code, "Cy")
    classroom.facilitator.do("stage", stage="play")
    covered_for(phone, "Tia")
    assert cut_off(phone) == []
    uncover(classroom, phone, "Tia")
    assert cut_off(phone, root=".bar") == []

    room = classroom.room
    match = room.latest(room.lesson.table(1))
    waiting = phone.locator(".strip", has_text="The table is waiting for Sam.")
    expect(waiting).to_have_count(int(match.wait.seats == (0,)))
    phone.get_by_role("link", name="Pass to Sam").tap()
    uncover(classroom, phone, "Sam")
    phone.go_back()
    uncover(classroom, phone, "Tia")

    for hidden in (True, False):  # the screen locks
        phone.evaluate(HIDE, hidden)
        expect(phone.locator("[data-card]:visible")).to_have_count(0)
    uncover(classroom, phone, "Tia")

    classroom.facilitator.do("pause", paused="true")
    expect(phone.locator(".cover")).to_be_visible()
    classroom.facilitator.do("pause", paused="false")
    uncover(classroom, phone, "Tia")

    classroom.facilitator.do("tables/1/stop")
    if game == "village":  # its ceremony begins by itself, at the server's next tick
        expect(phone.locator(".bar-clock")).to_have_count(0)
        classroom.facilitator.do("stage", stage="play")
    classroom.facilitator.do("tables/1", begin="")
    uncover(classroom, phone, "Tia")

    with phone.expect_event("load"):
        from_the_menu(phone, "Read the rules")
    for language in ("中文", "English"):
        with phone.expect_event("load"):
            phone.get_by_role("button", name=language).tap()
    expect(phone.get_by_role("button", name="中文")).to_be_visible()
    phone.locator(".rules-bar a").tap()
    uncover(classroom, phone, "Tia")

    phone.goto(f"/join/{classroom.code}?openExternalBrowser=1")
    uncover(classroom, phone, "Sam")
    from_the_menu(phone, "Leave the lesson")
    uncover(classroom, phone, "Tia")


def test_a_test_does_not_tap_the_cover_before_its_script_has_come(classroom):
    """The button is drawn first, and would do nothing."""
    phone = classroom.create(table_size=3).phone("Sam")
    phone.request.post(f"/join/{classroom.code}", form={"name": "Tia", "another": ""})
    Phone(classroom.server).join(classroom.code, "Cy")
    classroom.facilitator.do("stage", stage="play")
    held = []
    phone.route("**/sharing.js", lambda route: held.append(route))
    with phone.expect_request("**/sharing.js"):
        phone.reload(wait_until="commit")
    expect(phone.locator("[data-held]")).to_be_visible()
    with pytest.raises(Error, match="intercepts pointer events"):
        phone.locator("[data-held]").tap(timeout=1500)
    held[0].continue_()
    uncover(classroom, phone, "Sam")
