from playwright.sync_api import expect

from tests.browser.classroom import PHONE


def test_a_class_is_pasted_grouped_by_dragging_and_by_keys_and_joined(classroom):
    page = classroom.console()
    page.goto("/console/classes")
    page.locator("textarea").fill("801\n1 王小明 第1組\n2 陳怡君 第2組\n3 林志豪\n4 李安")
    page.get_by_role("button", name="Preview").press("Enter")
    page.get_by_role("button", name="Save").press("Enter")

    def student(name):
        return page.locator(".student", has_text=name)

    def saved():
        return page.expect_response(lambda response: response.url.endswith("/groups"))

    with saved():
        student("林志豪").drag_to(page.locator('[data-group="第2組"]'))
    student("李安").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight"):
        with saved():
            page.keyboard.press(key)
    expect(student("李安")).to_be_focused()
    expect(page.locator("#groups-said")).to_have_text("4 李安 → Group 3")
    student("王小明").press("Enter")
    with saved():
        page.locator('[data-group=""] .put').press("Enter")
    with classroom.server.stored() as lessons:
        assert [each.group for each in lessons.store.school_class(1).students] == [
            None,
            "第2組",
            "第2組",
            "3",
        ]

    classroom.create(school_class=1)
    phone = classroom.open(f"/join/{classroom.code}", **PHONE)
    phone.locator("#number").fill("3")
    phone.keyboard.press("Enter")
    expect(phone.locator(".name-card")).to_contain_text("林○豪")
    phone.locator("button.primary").tap()
    expect(phone.locator("main")).to_contain_text("You are at table 2")
