"""Week 1 from the first page to its end, with two clicks, a time and a clicker."""

from playwright.sync_api import expect

from tests.browser.classroom import LAPTOP, after_a_pause
from tests.browser.cut_off import PROJECTORS, cut_off
from tests.clients import Phone

IN_HALF_AN_HOUR = "new Date(Date.now() + 30 * 60000).toTimeString().slice(0, 5)"


def test_a_clicker_walks_week_one_to_a_bell_that_she_sets_in_her_own_time_zone(classroom):
    page = classroom.open(classroom.server.console_link, **LAPTOP, timezone_id="Asia/Taipei")
    page.get_by_role("link", name="Week 1").click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".invitation .qr").first).to_be_visible()
    expect(page.locator(".bell summary")).to_contain_text("Bell in 45 min")
    classroom.code = page.url.rsplit("/", 1)[1]
    for name in ("Ann", "Bo", "Cy"):
        Phone(classroom.server).join(classroom.code, name)

    page.locator(".bell summary").click()
    expect(page.get_by_label("The bell rings at")).not_to_have_value("")
    page.get_by_label("The bell rings at").fill(page.evaluate(IN_HALF_AN_HOUR))
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".bell summary")).to_contain_text("min over · play gets 12 min")
    assert cut_off(page, PROJECTORS, ".teachers-corner") == []

    page.keyboard.press("PageDown")
    expect(page.locator(".unread")).to_be_visible()
    after_a_pause(page)
    labels, button = [], page.locator("#next-step")
    while (label := button.inner_text()) != "Results and handouts":
        labels.append(label)
        if button.get_attribute("data-confirm"):
            page.keyboard.press("PageDown")
            after_a_pause(page)
        page.keyboard.press("PageDown")
        if label == "Next slide":
            expect(page.locator(".slide-number")).to_contain_text(f"{labels.count(label) + 1} /")
        else:
            expect(button).not_to_have_text(label)
    assert labels[0] == "Next: Pre-test"
    assert labels[-6:] == [
        *("Start all tables", "Call the last round", "Stop and go to the ceremony"),
        *("Next: Four freedoms", "Next: Who helped", "End the lesson"),
    ]
