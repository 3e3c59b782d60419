"""The plan editor's script, with the real worker that draws her slides."""

from playwright.sync_api import expect

from tests.features.own_plans.plans import GREEN, RED, pdf


def choose(page, data):
    page.locator(".upload input").set_input_files(
        {"name": "deck.pdf", "mimeType": "application/pdf", "buffer": data}
    )


def test_she_adds_her_slides_to_a_copy_and_a_clicker_turns_them(classroom):
    page = classroom.console()
    page.locator('button[value="week-3"]').click()
    page.get_by_role("button", name="+ My slides").click()
    expect(page.locator("#total")).to_have_text("50 of 45 min · 5 min over")
    page.get_by_label("Minutes for My slides").fill("2")
    expect(page.locator("#total")).to_have_text("47 of 45 min · 2 min over")
    choose(page, b"not a PDF")
    expect(page.locator("#notice")).to_contain_text("deck.pdf: This is not a PDF")
    choose(page, pdf(RED, GREEN))
    expect(page.locator(".thumbnails img").last).to_be_visible()
    expect(page.locator("#total")).to_have_text("47 of 45 min · 2 min over")

    page.get_by_role("link", name="Teach from this plan").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_url("**/projector/*")
    for label in ("Make cards", "Choose the licence"):
        expect(page.locator("#next-step")).to_have_text(label)
        page.keyboard.press("PageDown")
    expect(page.locator("#next-step")).to_have_text("Next: My slides")
    for number in (1, 2):
        page.keyboard.press("PageDown")
        expect(page.get_by_alt_text(f"Slide {number}")).to_have_js_property("naturalWidth", 1920)
