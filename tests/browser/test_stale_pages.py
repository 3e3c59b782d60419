"""A page that was drawn a while ago undoes nothing newer, and a patch moves no control under the teacher."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import after_a_pause
from tests.clients import Facilitator, Phone
from tests.web.in_class import name_of


@pytest.fixture
def with_a_class(classroom):
    teacher, text = Facilitator(classroom.server), "\n".join(f"{n} {name_of(n)}" for n in range(1, 6))
    preview = teacher.post("/console/classes/preview", data={"text": text}).headers["Location"]
    teacher.post("/console/classes", data={"draft": preview.split("=")[1], "save": 0, "name.0": "801"})
    return classroom.create(school_class=1, shown_names="full")


def arrive(classroom, number):
    phone = Phone(classroom.server)
    phone.get(f"/join/{classroom.code}")
    assert phone.post(f"/join/{classroom.code}/student", data={"number": number}).status_code == 303


def opened(classroom, path):
    page = classroom.console()
    page.goto(path if path.startswith("/") else f"{classroom.facilitator.page}/{path}")
    return page


def reloading(page, button):
    with page.expect_event("load"):
        button.click()


def test_saving_attendance_leaves_a_later_arrival_present(with_a_class):
    arrive(with_a_class, 1)
    page = opened(with_a_class, "attendance")
    arrive(with_a_class, 2)

    def save(number, ticked):
        page.get_by_role("checkbox", name=name_of(number)).set_checked(ticked)
        with page.expect_response("**/attendance"):
            page.get_by_role("button", name="Save attendance").click()
        expect(page.locator(".pending")).to_have_count(0)
        history = with_a_class.room.history
        return [n for n in range(1, 6) if history.attendance(n) == "present"]

    assert save(3, True) == [1, 2, 3]
    assert save(3, False) == [1, 2]  # the page's own save is what the next one starts from


def test_renaming_a_lesson_in_a_second_tab_puts_no_names_back(with_a_class):
    first, second, third = (opened(with_a_class, "settings") for _ in range(3))
    before = with_a_class.room.lesson.settings

    def save(page):
        reloading(page, page.locator("form button.primary"))
        return with_a_class.room.lesson.settings

    first.locator("[name=shown_names]").select_option("masked")
    save(first)
    second.locator("input[name=name]").fill("Week 2")
    settings = save(second)
    assert (settings.name, settings.shown_names, settings.options) == ("Week 2", "masked", before.options)

    third.locator("input[name=name]").fill("Week two")
    assert save(third).name == "Week 2"
    expect(third.locator("#notice")).to_contain_text("changed in another window")
    expect(third.locator("input[name=name]")).to_have_value("Week two")
    settings = save(third)
    assert (settings.name, settings.shown_names) == ("Week two", "masked")


def question_form(page, id):
    form = page.locator(f'form[action$="/questions/{id}"]')
    form.evaluate("form => form.closest('details')?.setAttribute('open', '')")
    return form


def test_an_edit_of_a_deleted_question_reaches_no_other(classroom):
    teacher = classroom.create().facilitator
    page = opened(classroom, "questions")
    teacher.do("questions/7/delete")
    teacher.do("questions", kind="text", prompt="The new question")
    form = question_form(page, 7)
    form.locator("[name=prompt]").fill("An old edit")
    form.locator("button").first.click()
    expect(page.locator("#notice.refused")).not_to_be_empty()
    assert classroom.room.lesson.questionnaire.questions[-1].prompt.en == "The new question"


def test_two_edits_of_one_question_both_stand(classroom):
    classroom.create()
    pages = [opened(classroom, "questions") for _ in range(2)]
    for page, (field, text) in zip(pages, (("prompt", "Why?"), ("note", "Because.")), strict=True):
        form = question_form(page, 1)
        form.locator(f"[name={field}]").fill(text)
        reloading(page, form.locator("button").first)
    question = classroom.room.lesson.questionnaire.questions[0]
    assert (question.prompt.en, question.note.en, question.right) == ("Why?", "Because.", 1)


def test_correcting_two_names_and_saving_one_keeps_the_other(with_a_class):
    page = opened(with_a_class, "/console/classes/1")
    forms = [page.locator(f'form[action$="/students/{id}"]') for id in (1, 2)]
    for form, name in zip(forms, ("Ada Chen", "Ben Wu"), strict=True):
        form.locator("[name=name]").fill(name)
    reloading(page, forms[0].get_by_role("button", name="Save"))
    expect(forms[1].locator("[name=name]")).to_have_value("Ben Wu")
    with_a_class.facilitator.post("/console/classes/1/students/2", data={"number": 22, "name": name_of(2)})
    reloading(page, forms[1].get_by_role("button", name="Save"))
    with with_a_class.server.stored() as lessons:
        students = {each.id: (each.number, each.name) for each in lessons.store.school_class(1).students}
    assert (students[1], students[2]) == ((1, "Ada Chen"), (22, "Ben Wu"))


def test_a_name_that_is_being_typed_on_the_console_survives_a_patch_and_is_saved(classroom):
    classroom.create(game="expedition")
    console = classroom.console()
    console.locator("#table-1 header summary").click()
    console.get_by_label("Crew's name").fill("Comets")
    Phone(classroom.server).join(classroom.code, "Amy")
    expect(console.locator("#table-1")).to_contain_text("Amy")
    console.get_by_label("Crew's name").press("Enter")
    expect(console.locator("#table-1 b")).to_have_text("Comets")


def three_players(classroom):
    classroom.create()
    for name in ("Amy", "Bo", "Cy"):
        Phone(classroom.server).join(classroom.code, name)


@pytest.mark.parametrize("screen", ["console", "projector"])
def test_space_after_start_all_tables_only_asks_and_a_second_press_calls_the_last_round(classroom, screen):
    three_players(classroom)
    classroom.facilitator.do("stage", stage="teach")
    classroom.facilitator.do("slide", slide=999)
    page = classroom.console()
    if screen == "projector":
        page.goto(f"/projector/{classroom.code}")
    page.get_by_role("button", name="Start all tables").click()
    expect(page.locator("#next-step")).to_have_text("Call the last round")
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    page.keyboard.press("Space")
    expect(page.locator("#notice")).to_contain_text("Press again to go on")
    assert page.evaluate("document.activeElement === document.body") and posted == []
    after_a_pause(page)
    page.keyboard.press("Space")
    expect(page.locator("#next-step")).to_have_text("Stop and go to the ceremony")


def test_a_button_that_changes_under_the_finger_is_not_pressed(classroom):
    three_players(classroom)
    console = classroom.console()
    lock = console.locator('form[action$="/lock"] button')
    lock.hover()
    console.mouse.down()
    classroom.facilitator.do("lock", locked="true")
    expect(lock).to_have_attribute("value", "false")
    console.mouse.up()
    console.get_by_role("button", name=re.compile("Add.*table")).click()
    expect(console.locator("#table-2")).to_be_visible()
    assert classroom.room.lesson.admission.locked
