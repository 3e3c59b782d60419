"""Making a card on a phone: what only a browser shows."""

from playwright.sync_api import expect

from tests.clients import Phone
from tests.features.class_deck.making import IDEA, photo


def test_a_draft_with_a_photo_and_then_a_drawing_survives_a_reload_and_reaches_the_projector(classroom):
    classroom.create(plan_id="week-3")
    phone = classroom.phone("Ada")
    classroom.facilitator.do("stage", stage="teach")
    phone.get_by_role("button", name="Make my card").tap()
    phone.get_by_role("button", name="Send my card").tap()
    expect(phone.locator("#fault")).to_have_text("Give your project a name.")
    expect(phone.locator("[name=name]")).to_be_in_viewport()
    phone.locator("[name=name]").fill("Umbrella map")
    phone.locator("[name=about]").fill("Shows where to borrow one.")
    for value in ("gov", "engineer", "writer", "designer", "lawyer", "official"):
        phone.locator(f"#draft [value={value}]").evaluate("box => box.click()")
    expect(phone.locator("[name=jobs]:checked")).to_have_count(4)
    expect(phone.locator("[value=official]")).not_to_be_checked()
    expect(phone.locator("#fault")).to_contain_text("4 jobs at most")
    expect(phone.locator(".deck-face .vc-need")).to_have_count(4)

    art = phone.locator(".deck-face .vc-art")
    file = {"name": "a.png", "mimeType": "image/png", "buffer": photo("red")[0].read()}
    phone.locator("[type=file]").set_input_files(file)
    expect(art).to_have_js_property("naturalWidth", 80)

    draw = phone.locator("summary", has_text="Draw it")
    draw.tap()
    phone.locator("canvas").drag_to(phone.locator("canvas"), target_position={"x": 30, "y": 30})
    phone.reload()
    expect(phone.locator("[name=name]")).to_have_value("Umbrella map")
    draw.tap()
    middle = "canvas => [...canvas.getContext('2d').getImageData(200, 150, 1, 1).data]"
    assert phone.locator("canvas").evaluate(middle) == [0x22, 0x24, 0x3A, 255]
    phone.get_by_role("button", name="Send my card").tap()
    expect(phone.locator(".deck-own")).to_contain_text("Sent.")

    console, projector = classroom.console(), classroom.projector()
    console.get_by_role("link", name="Check and merge cards").click()
    console.get_by_role("link", name="Show the cards").click()
    console.get_by_role("button", name="Merge", exact=True).click()
    expect(projector.locator(".deck-newest .vc-art")).to_have_js_property("naturalWidth", 400)
    expect(phone.locator(".deck-own")).to_contain_text("Merged!")


def test_a_clicker_goes_to_the_waiting_cards_and_on_to_the_licence(classroom):
    classroom.create(plan_id="week-3")
    phone = Phone(classroom.server).join(classroom.code, "Ada")
    classroom.facilitator.do("stage", stage="teach")
    classroom.facilitator.do("names", names_seen=classroom.room.lesson.last_id)
    phone.post(f"{phone.page}/deck/begin")
    card = max(classroom.room.lesson.deck.cards)
    phone.post(f"{phone.page}/deck/cards/{card}", data=IDEA | {"name": "Map", "send": ""})
    page = classroom.console()
    page.goto(page.url.replace("/console/lesson/", "/projector/"))
    expect(page.locator("#next-step")).to_have_text("Check 1 card")
    page.keyboard.press("PageDown")
    page.wait_for_url("**/deck?projector")
    page.keyboard.press("PageDown")
    expect(page.locator(".deck-votes")).to_be_visible()
