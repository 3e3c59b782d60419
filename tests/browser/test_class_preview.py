from playwright.sync_api import expect


def test_a_list_is_corrected_in_its_preview(classroom):
    page = classroom.console()
    page.goto("/console/classes")
    page.locator("textarea").fill("座號,同學,備註\n1,王小明,\n2,林大同,轉出\n,陳怡君,\n5,李安,")
    page.get_by_role("button", name="Preview").press("Enter")
    expect(page.locator(".problem")).to_contain_text("No column of names")
    page.get_by_label("B 同學").select_option("name")
    count = page.locator(".class-save [role=status]")
    expect(count).to_have_text("2 students, and 2 rows left out")
    page.get_by_label("Name of the class").fill("801")
    page.get_by_role("checkbox", name="row 3").check()
    page.get_by_role("checkbox", name="王小明").uncheck()
    page.locator(".faulty").get_by_label("Number", exact=True).fill("3")
    expect(count).to_have_text("3 students, and 2 rows left out")
    expect(page.locator("#class-0")).to_contain_text("Nobody has numbers 1, 4.")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("801")
    assert page.locator(".student").all_text_contents() == ["2 林大同", "3 陳怡君", "5 李安"]
