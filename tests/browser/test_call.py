"""A lesson on a video call, where nobody sees a projector."""

from playwright.sync_api import expect

from tests.browser.classroom import LAPTOP
from tests.clients import Phone


def test_the_link_is_copied_and_a_player_sees_the_slides_the_clock_and_each_reveal(classroom):
    teacher = classroom.create(table_size=3, on_a_call=True).facilitator
    console = classroom.open(
        classroom.server.console_link, permissions=["clipboard-read", "clipboard-write"], **LAPTOP
    )
    console.goto(teacher.page)
    console.get_by_role("button", name="Copy link").click()
    expect(console.locator("#notice")).to_contain_text("Copied")
    link = console.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{classroom.server.url}/join/{classroom.code}")
    console.close()

    phone = classroom.phone("Amy")
    others = [Phone(classroom.server).join(classroom.code, name) for name in ("Ben", "Cat")]
    teacher.do("stage", stage="teach")
    expect(phone.locator(".following h2")).to_be_visible()
    teacher.do("stage", stage="play")
    expect(phone.locator(".bar-clock")).to_contain_text(":")
    expect(phone.locator("iframe")).to_have_count(0)

    teacher.do("stage", stage="ceremony")
    frame = phone.frame_locator(".own-projector")
    expect(frame.locator(".opening")).to_be_visible()
    teacher.do("slide", slide=1)
    expect(frame.locator(".one-table")).to_contain_text("Table 1")
    teacher.do("stage", stage="debrief")
    expect(frame.locator(".chart")).to_be_visible()
    question = frame.locator(".chart-ask").bounding_box()
    assert question["x"] + question["width"] <= phone.viewport_size["width"]
    assert "projector" not in phone.locator("body").inner_text()

    assert others[0].get(f"{others[0].page}/projector").status_code == 200
    teacher.do(f"players/{others[0].id}/remove")
    assert others[0].get(f"{others[0].page}/projector").status_code == 400
