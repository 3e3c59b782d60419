from playwright.sync_api import expect

from tests.clients import Facilitator
from workshop.features.questions import asking
from workshop.lesson.players import attendance, joining

BOOK = "/console/classes/1/gradebook"


def taught(classroom, students, write):
    """A class, by number, of which all but the last have answered."""
    teacher, text = Facilitator(classroom.server), "\n".join(f"{n}\t{name}" for n, name in students.items())
    preview = teacher.post("/console/classes/preview", data={"text": text})
    draft = preview.headers["Location"].split("=")[1]
    teacher.post("/console/classes", data={"draft": draft, "save": 0, "name.0": "801"})
    classroom.create(school_class=1, name="Week 3", game="village")
    classroom.server.kill()
    with classroom.server.stored() as lessons:
        room = lessons.room(classroom.code)
        came = room.school_class().students[:-1]
        players = [joining.enter(room, attendance.request_for(room, each, each.name)) for each in came]
        with room.changing() as lesson:
            lesson.clock.stage = "debrief"
        asking.put(room)
        for player in players:
            asking.answer(room, player, 7, None, write(player.number))
    classroom.server.start()
    return classroom.console()


def follow(page, link):
    """Waits for the next page's scripts, which take the keys."""
    with page.expect_navigation():
        page.get_by_role("link", name=link).press("Enter")


def test_a_class_is_marked_by_keys_and_its_column_is_copied(classroom):
    page = taught(classroom, {1: "王小明", 2: "陳怡君", 4: "林志豪", 5: "李安"}, "Words of {}".format)
    page.goto(f"{BOOK}/answers")
    page.keyboard.press("4")  # while they are covered
    expect(page.get_by_text("Words of 1")).to_be_hidden()
    page.locator("#uncover").press("Enter")
    expect(page.get_by_text("Words of 1")).to_be_visible()
    expect(page.get_by_text("王小明")).to_be_hidden()
    for key in ("4", "1", "Backspace", "3"):
        page.keyboard.press(key)
    follow(page, "Type in marks")
    page.get_by_label("Post-test 1").focus()
    page.keyboard.type("5\n9\n4\n")
    expect(page.locator("[data-state=saved]")).to_have_count(2)
    expect(page.get_by_label("Post-test 2")).to_have_attribute("data-state", "refused")

    follow(page, "Mark answers")
    page.locator("#uncover").press("Enter")
    expect(page.get_by_text("Words of 4")).to_be_visible()  # where she stopped
    url = page.locator(".writing:visible").get_attribute("data-url")
    Facilitator(classroom.server).post(url, data={"value": 2})
    page.keyboard.press("1")
    expect(page.get_by_text("0 of 3 still to mark")).to_be_visible()

    page.goto(BOOK)
    expect(page.locator(".grade b")).to_have_text(["100", "80", "70", ""])
    page.get_by_label("Overrule 2").fill("90")
    page.keyboard.press("Enter")
    expect(page.locator(".overruled .grade b")).to_have_text("90")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the column").press("Enter")
    expect(page.locator("#notice")).to_contain_text("something to check: 3")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == ["100", "90", "70", ""]
    # As over plain http.
    page.evaluate("void (navigator.clipboard.writeText = undefined)")
    page.get_by_role("button", name="Copy with blanks").press("Enter")
    expect(page.locator("#notice")).to_contain_text("Rows: 5")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == ["100", "90", "", "70", ""]
