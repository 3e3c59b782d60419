from playwright.sync_api import expect

from tests.clients import Phone

# Characters that a school made for itself. No font is trusted with them, on any laptop.
MADE = "王\ue000明", "林\ue001"


def test_the_teacher_is_asked_before_printing_even_of_a_name_that_came_after_the_page(classroom):
    classroom.create()
    console = classroom.console()
    console.goto(f"/console/lesson/{classroom.code}/exports")
    expect(console.locator("#spellings")).to_be_hidden()
    for name in (*MADE, "Amy"):
        with Phone(classroom.server) as phone:
            phone.join(classroom.code, name)
    classroom.facilitator.do("stage", stage="play")

    console.get_by_label("Lesson report").check()
    console.locator("#make").click()
    expect(console.get_by_role("heading", name="2 names cannot be printed as typed")).to_be_in_viewport()
    expect(console.locator("#spellings")).to_contain_text("Would print as “王□明”.")
    expect(console.locator("#stopped")).to_contain_text("2 names need a spelling first")

    first, second = (console.get_by_label(f"Spelling to print for {name}") for name in MADE)
    expect(first).to_be_focused()
    second.fill("Lin, half typ")
    first.fill(MADE[1])
    console.get_by_role("button", name="Save").first.click()
    expect(console.locator("#notice")).to_contain_text("cannot be printed either")
    first.fill("王小明")
    first.press("Enter")
    expect(console.locator("#spellings")).to_contain_text("Prints as “王小明”")
    expect(second).to_be_focused()
    expect(second).to_have_value("Lin, half typ")
    expect(console.locator("#printed a")).to_be_hidden()
    console.get_by_role("button", name="Print it with □").click()
    expect(console.locator("#spellings")).to_contain_text("Prints as “林□”")
    expect(console.locator("#printed a")).to_be_in_viewport(timeout=60_000)

    console.reload()
    first.fill("")
    first.press("Enter")
    expect(console.get_by_role("heading", name="1 name cannot be printed as typed")).to_be_in_viewport()
    console.locator("a[href$='all.zip']").click()
    expect(first).to_be_focused()
    first.fill("王小明")
    with console.expect_download(timeout=60_000) as download:
        first.press("Enter")
    assert download.value.suggested_filename.endswith(".zip")
