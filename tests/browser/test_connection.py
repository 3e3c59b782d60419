"""A change of address, the Wi-Fi on the projector, and a browser that is too old."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import PHONE
from tests.browser.cut_off import from_the_back_row
from tests.clients import Phone


def test_a_player_gets_her_hand_back_at_a_new_address(classroom):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("needs a second loopback address, which macOS lacks")
    server = classroom.create(game="expedition").server
    phone = classroom.phone("小明")
    for name in ("Bo", "Cy"):
        Phone(server).join(classroom.code, name)
    classroom.facilitator.do("stage", stage="play")
    expect(phone.locator("[data-card]").first).to_be_attached()
    hand = phone.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")
    phone.clock.install()
    phone.reload()
    server.arguments = ("--host", "127.0.0.2")
    server.restart()
    expect(phone.locator("#offline")).to_be_visible()
    phone.clock.fast_forward(30_000)
    expect(phone.get_by_text("new QR code")).to_be_visible()

    console = classroom.console()
    console.get_by_role("button", name="Call everyone back").click()  # loopback is no address to call them to
    expect(console.locator(".next-step")).to_contain_text("Roll call.")
    phone.goto(f"{server.url}/join/{classroom.code}")
    phone.get_by_role("button", name="小明").tap()
    console.get_by_role("button", name="Let 1 in and carry on").click()
    phone.wait_for_url("http://127.0.0.2:*/play/**")
    expect(phone.locator("[data-card]")).to_have_count(len(hand))
    assert phone.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)") == hand


def test_the_wifi_shows_on_the_teachers_projector_alone(classroom):
    console, students_own = classroom.create().console(), classroom.projector()
    console.goto("/console/check")
    console.get_by_label("Network name").fill("W" * 29 + "<b>")
    console.get_by_label("Password").fill("W" * 63)
    console.get_by_role("button", name="Show it to the class").click()
    expect(console.get_by_text("The class is shown")).to_be_visible()
    console.goto(f"/projector/{classroom.code}")
    for n in range(30):
        Phone(classroom.server).join(classroom.code, f"同學 {n}")
    for page in (console, students_own):
        expect(page.locator(".arrived bdi")).to_have_count(30)
    expect(console.locator(".wifi b")).to_have_text(["W" * 29 + "<b>", "W" * 63])
    expect(console.locator(".wifi svg")).to_be_visible()
    assert from_the_back_row(console, "main") == []  # her own buttons are not for the back row
    students_own.reload(wait_until="load")
    expect(students_own.locator(".wifi")).to_be_hidden()
    assert "WWW" not in students_own.content()


def test_an_old_browser_is_told_so_in_both_languages(classroom):
    phone = classroom.open("/", **PHONE)
    expect(phone.locator(".too-old")).to_have_count(0)
    phone.add_init_script("delete SubmitEvent.prototype.submitter")
    phone.reload()
    expect(phone.locator(".too-old")).to_contain_text(["瀏覽器太舊", "too old"])
