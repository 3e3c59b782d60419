import pytest
from playwright.sync_api import expect

from tests.packs.photos import phone_photo
from workshop.catalog import BOXES
from workshop.features.cards.library import Library
from workshop.features.studio import sheets
from workshop.print.engines.engine_choice import can_make_pdf
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.rules.village.cards import Need

FACE = "[data-size=full] kit-face[data-lang=en]"


def open_editor(classroom):
    page = classroom.create().console()
    address = f"/console/studio?lesson={classroom.code}"
    page.goto(classroom.facilitator.post(address, data={"game": "village"}).headers["Location"])
    return page


def test_a_new_card_with_a_photo_outlasts_a_restart_and_reaches_the_lesson(classroom):
    page = open_editor(classroom)
    page.get_by_role("button", name="Add a card").click()
    expect(page.get_by_label("English name")).to_be_focused()
    page.keyboard.type("Paper umbrellas")
    expect(page.locator(f"{FACE} .vc-name")).to_have_text("Paper umbrellas")
    page.get_by_role("button", name="+ Lawyer").click()
    page.get_by_label("Lawyer Goal: more").dblclick()
    expect(page.locator(f"{FACE} .vc-goal").last).to_have_text("5")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("Lawyer Goal", exact=True)).to_have_value("3")

    def send(data):
        file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data}
        page.locator("[type=file]").set_input_files(file)

    art = page.locator(f"{FACE} .vc-art")
    page.get_by_role("button", name="Choose a picture").click()
    page.locator("#pictures").get_by_role("button", name="Firefox").click()
    expect(art).to_have_attribute("src", "/icons/project-firefox.svg")
    page.get_by_role("button", name="Choose a picture").click()
    send(b"<svg/>")
    expect(page.locator("#pictures .problem")).to_contain_text("This is an SVG drawing")
    send(phone_photo().ljust(7_000_000))  # more than any other upload may be
    expect(art).to_have_js_property("naturalHeight", 400)

    classroom.server.kill()
    page.get_by_label("English description").fill("Typed while it was away")
    expect(page.locator("#trouble")).to_contain_text("not saved yet")
    page.route(
        "**/console/studio/1", lambda route: route.abort()
    )  # so that only the reloaded page can send it
    classroom.server.start()
    page.reload()
    page.unroute("**/console/studio/1")
    expect(page.get_by_label("English description")).to_have_value("Typed while it was away")
    page.get_by_role("button", name="Use these cards").click()
    expect(page.locator("#pack-village")).to_contain_text("now uses your own cards")
    pack = classroom.room.packs["village"]
    card = pack.projects[-1]
    assert (card.about.zh, card.needs[-1]) == ("Typed while it was away", Need("lawyer", 1, 3))
    (name,) = BOXES["village"].images(pack)
    assert classroom.facilitator.get(f"/icons/{name}").content == pack.picture[card.id].image


@pytest.mark.skipif(not can_make_pdf(), reason="nothing here prints")
def test_a_text_is_flagged_for_just_the_size_that_printing_refuses(classroom, tmp_path):
    page, box = open_editor(classroom), BOXES["village"]
    flags = page.locator("[data-fit=name]")
    page.route("**/fit", lambda route: route.abort())  # the page's own measure must find it
    page.get_by_label("English name").fill("Ours")  # or it would follow the Chinese
    page.get_by_label("Chinese name").fill("長" * 60)
    expect(flags).to_have_text("Too long to print: Full size (Chinese), Compact (Chinese).")
    page.unroute("**/fit")
    page.get_by_role("button", name="Forces").click()
    page.get_by_label("Force effect").wait_for()
    page.get_by_label("English name").fill("Ours too")
    page.get_by_label("Chinese name").fill("長" * 39)
    expect(flags).to_contain_text("Compact (Chinese)")
    expect(page.locator("#preview")).to_have_attribute("data-checked", "printer")
    expect(flags).not_to_contain_text("Full size (Chinese)")

    with classroom.server.stored() as lessons:
        before = Library(lessons.store, BOXES).pack(lessons.store.card_sets()[0])
        pack = sheets.read(box, lessons.store.card_draft(1), before, {}).pack
    options = Options(parts=("resources",), compact=True)
    with pytest.raises(Refused) as refused:
        print_kit(box, pack, options, tmp_path / "kit.pdf", lambda done: None)
    assert (
        refused.value.details["faults"].en == f"{pack.forces[0].id}, name: the text does not fit. Shorten it."
    )
