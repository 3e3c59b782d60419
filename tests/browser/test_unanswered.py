"""What each screen says when the server is down."""

from playwright.sync_api import expect


def test_the_laptops_own_pages_blame_workshop_and_a_phone_the_wifi(classroom):
    classroom.create()
    phone, console, printing = classroom.phone("Amy"), classroom.console(), classroom.console()
    printing.goto("/console/plans")
    classroom.server.kill()
    expect(console.locator("#offline")).to_contain_text("If it has stopped, start it again")
    console.locator("button.primary").first.click()
    expect(console.locator("#notice")).to_contain_text("If it has stopped, start it again")
    printing.locator("#make").click()
    expect(printing.locator("#stopped")).to_contain_text("If it has stopped, start it again")
    expect(phone.locator("#offline")).to_contain_text("Reconnecting")
    assert "Wi-Fi" in phone.locator("body").get_attribute("data-unreachable")
