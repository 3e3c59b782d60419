import io
from zipfile import ZipFile

import openpyxl
from playwright.sync_api import expect

from tests.browser.village import caught_up, tap_move
from tests.clients import Phone
from tests.exports.reading import pdf_pages
from tests.packs.spreadsheets import FIXTURES, as_csv, project_rows, saved, with_cells
from workshop.catalog import BOXES
from workshop.packs.records import read_record
from workshop.rules.village.moves import Start


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()


def upload(page, name, data):
    page.wait_for_load_state()  # the field is drawn before its script has come
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_kit_is_counted_previewed_and_downloaded_and_faults_are_listed(classroom):
    console = classroom.console()
    console.get_by_role("link", name="Print and cards").click()
    expect(console.locator("#sheets")).to_have_text("About 27 sheets of paper")
    console.wait_for_load_state()  # a draft keeps only what is touched once its script has come
    full, compact = console.get_by_label("Full size"), console.get_by_label("Compact")
    console.get_by_label("Tables").fill("6")
    expect(compact).to_be_checked()
    expect(console.locator("[data-size]")).to_have_text([f"About {n} sheets of paper" for n in (157, 91)])
    expect(console.locator("#sheets")).to_have_text("About 91 sheets of paper")
    console.get_by_role("button", name="中文").click()
    expect(console.locator("#sheets")).to_have_text("大約需要 91 張紙")
    console.get_by_role("button", name="English").click()
    full.check()
    console.get_by_role("button", name="Clear").click()
    expect(console.locator("#stopped")).to_have_text("Tick at least one part to print.")
    console.get_by_label("Event cards").check()
    console.get_by_label("Tables").fill("2")
    expect(full).to_be_checked()
    expect(console.locator("#sheets")).to_have_text("About 4 sheets of paper")

    console.get_by_role("button", name="Make the kit").click()
    expect(console.get_by_role("progressbar")).to_be_visible()
    download = console.get_by_role("link", name="Download the PDF")
    expect(download).to_be_visible(timeout=60_000)
    with console.expect_response("**/pages/2") as picture:
        console.get_by_role("button", name="Next page").click()
    assert picture.value.body().startswith(b"\x89PNG")
    pages = pdf_pages(downloaded(console, download))
    assert (len(pages), "".join(pages).count("ASharkBittheCable!")) == (4, 2)
    console.get_by_label("Greyscale").check()
    expect(download).to_be_hidden()

    rows = with_cells(with_cells(project_rows(), needs="wizard 1/3"), 5, best_points="many")
    upload(console, "ours.csv", as_csv(rows))
    for fault in ("2 things", "wizard", "many"):
        expect(console.locator("#faults")).to_contain_text(fault)
    upload(console, "ours.csv", as_csv(with_cells(project_rows(), name_en="Cats and dogs " * 9)))
    expect(console.locator("#faults")).to_contain_text("row 2, column “name_en”")
    expect(console.locator("#faults")).to_contain_text("too long for the printed card")

    upload(console, "ours.ods", (FIXTURES / "merged-libreoffice.ods").read_bytes())
    expect(console.locator("#pack-village")).to_be_in_viewport()
    expect(console.locator("#notes")).to_contain_text("column “組別”: Not used")
    upload(console, "ours.csv", as_csv(project_rows()))
    expect(console.locator("#dropped")).to_contain_text("校園 無障礙 地圖")
    console.get_by_role("button", name="Put the earlier cards back").click()
    expect(console.locator("#pack-village")).to_contain_text("now uses your own cards")


def test_an_uploaded_card_is_played_on_a_phone_and_travels_in_the_record(classroom):
    console = classroom.console()
    console.goto("/console/print")
    link = console.locator("a[href$='village.xlsx']")
    workbook = openpyxl.load_workbook(io.BytesIO(downloaded(console, link)))
    # Any job card can start any of these, so the test holds whatever is dealt.
    jobs = "Engineer 1/2, Advocate 1/2, Official 1/2, Writer 1/2, Designer 1/2, Lawyer 1/2, Marketer 1/2"
    for number, row in enumerate(workbook["Projects"].iter_rows(min_row=2, max_row=31)):
        row[0].value, row[2].value, row[6].value = f"pond{number}", f"School Pond {number}", jobs
    workbook["Forces"].delete_rows(2, 99)
    upload(console, "ours.xlsx", saved(workbook))
    expect(console.locator("#pack-village")).to_contain_text("30 project cards (30 new or changed)")
    expect(console.locator(".forecast")).to_contain_text("In a 45-minute lesson", timeout=60_000)
    console.get_by_role("button", name="Use them in this lesson").click()
    console.wait_for_url("**/settings")
    classroom.code = console.url.split("/")[-2]
    console.get_by_role("link", name="Back to the room").click()

    phone = classroom.phone("Ann")
    for name in ("Bo", "Cy"):
        Phone(classroom.server).join(classroom.code, name)
    expect(console.get_by_role("heading", name="3 players")).to_be_visible()
    console.locator(".stages [value=play]").click()
    expect(phone.locator(".v-hand")).to_contain_text("School Pond")
    room = classroom.room
    match = room.latest(room.lesson.tables[1])
    move = next(move for move in match.view(0).moves if isinstance(move, Start))
    caught_up(phone, match)
    tap_move(phone, move)
    name = room.packs["village"].project[move.project].name.en
    expect(phone.locator(f'[data-site="{move.project}"]')).to_contain_text(name)

    console.get_by_role("button", name="Stop now").click()
    expect(console.locator(".stages [aria-current]")).to_have_attribute("value", "ceremony")
    console.get_by_role("link", name="Results and handouts").click()
    archive = ZipFile(io.BytesIO(downloaded(console, console.get_by_role("link", name="1 game record"))))
    record = read_record(BOXES, archive.read(*archive.namelist()))
    assert record.pack == room.packs["village"] and name.startswith("School Pond")
    assert record.replay().moves[0] == move
