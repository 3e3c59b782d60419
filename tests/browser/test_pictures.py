from playwright.sync_api import expect

from tests.packs.photos import phone_photo
from workshop.rules.village.cards import Picture


def test_a_card_takes_a_standard_picture_and_then_a_photo_that_outlasts_a_restart(classroom):
    page = classroom.create().console()
    page.goto(f"/console/print?lesson={classroom.code}")
    page.get_by_role("link", name="Card pictures").click()
    page.get_by_label("Which card?").select_option("osm")
    expect(page.locator(".vc-name")).to_have_text("OpenStreetMap")
    page.get_by_role("button", name="Firefox").click()
    art = page.locator(".vc-art")
    expect(art).to_have_attribute("src", "/icons/project-firefox.svg")
    assert classroom.room.packs["village"].pictures == (Picture("osm", "firefox"),)

    def send(data):
        page.wait_for_load_state()
        file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data}
        page.locator("[type=file]").set_input_files(file)

    send(b"<svg/>")
    expect(page.locator("#faults")).to_contain_text("This is an SVG drawing")
    send(phone_photo().ljust(7_000_000))  # more than any other upload may be
    expect(art).to_have_js_property("naturalHeight", 400)

    classroom.server.restart()
    page.reload()
    served = classroom.facilitator.get(address := art.get_attribute("src"))
    assert served.content == classroom.room.packs["village"].picture["osm"].image
    assert "immutable" in served.headers["Cache-Control"]
    page.get_by_role("button", name="usual picture").click()
    expect(art).to_have_attribute("src", "/icons/project-osm.svg")
    assert classroom.facilitator.get(address).status_code == 404
