"""A laptop that is mirrored to the projector, devices that change hands, and a classroom's shared PC."""

import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.browser.classroom import LAPTOP, PHONE, after_a_pause, after_a_round_trip
from tests.browser.cut_off import PROJECTORS, cut_off, from_the_back_row
from tests.clients import Phone
from workshop.cli import main

SECRET = "my parents are separating"


def join(classroom, *names):
    return [Phone(classroom.server).join(classroom.code, name) for name in names]


def test_written_answers_and_their_writers_stay_covered_until_she_asks(classroom):
    teacher = classroom.create().facilitator
    amy, bo, _ = join(classroom, "Amy", "Bo", "Cy")
    for stage in ("play", "debrief"):
        teacher.do("stage", stage=stage)
    teacher.do("questions/ask")
    console = classroom.console()
    amy.ask("answer", question=7, text=SECRET)
    said = console.locator(".said")
    expect(said).to_have_count(1)
    assert SECRET not in console.locator("body").inner_text()
    expect(said).to_be_hidden()

    console.locator(".covered summary").click()
    expect(said).to_contain_text(f"Amy {SECRET}", use_inner_text=True)
    bo.ask("answer", question=7, text="the bus times")
    expect(said.nth(1)).to_be_visible()  # a new one does not close the cover on her
    for page in (teacher.page, f"{teacher.page}/questions"):
        console.goto(page)
        expect(said).to_have_count(2)
        assert SECRET not in console.locator("body").inner_text()


def test_she_runs_a_whole_lesson_from_the_projector(classroom):
    teacher = classroom.create().facilitator
    join(classroom, "Amy", "Bo", "Poophead")
    assert classroom.projector().locator("#next-step").count() == 0
    page = classroom.console()
    page.goto(f"/projector/{classroom.code}")
    assert "Poophead" not in page.locator("body").inner_text()
    expect(page.locator(".teachers-corner .primary:visible")).to_have_text("Check 3 names")
    page.evaluate("""() => {
        const press = () => new KeyboardEvent("keydown", { key: "PageDown", bubbles: true });
        for (const each of [press(), press()]) document.body.dispatchEvent(each);
    }""")  # a clicker's bounce
    expect(page.locator(".unread")).to_contain_text("Poophead", use_inner_text=True)
    assert cut_off(page, PROJECTORS, ".teachers-corner") == []
    after_a_pause(page)
    after_a_round_trip(page)  # whatever the bounce sent has been answered by then
    assert classroom.room.lesson.clock.stage == "join"
    page.keyboard.press("PageDown")
    expect(page.locator(".unread")).to_have_count(0)

    def press():
        """By a script, since presses as quick as these are taken for double taps."""
        button, before = page.locator("#next-step"), page.locator(".projector-page").inner_text()
        label = button.inner_text()
        with page.expect_response(lambda response: response.request.method == "POST") as answer:
            button.dispatch_event("click")
        assert answer.value.ok
        expect(page.locator(".projector-page")).not_to_have_text(before, use_inner_text=True)
        return label

    assert "Start all tables" in (press() for _ in range(20))
    page.get_by_role("button", name="Pause: eyes front").dispatch_event("click")
    expect(page.locator("#next-step")).to_have_text("Resume")
    press()
    teacher.do("minutes", minutes=-60)
    expect(page.locator("#next-step")).to_have_text("Stop and go to the ceremony")
    stages = set()
    for _ in range(40):
        if (lesson := classroom.room.lesson).status != "open":
            break
        stages.add(lesson.clock.stage)
        press()
    assert stages == {"play", "ceremony", "debrief"}
    expect(page.locator("a#next-step")).to_have_attribute("href", f"{teacher.page}/exports")


def test_a_device_waits_at_the_roll_call_and_then_goes_to_its_seat_by_itself(classroom):
    teacher = classroom.create().facilitator
    join(classroom, "Amy", "Bo", "Cy")
    teacher.do("stage", stage="play")
    for status in ("aside", "open"):
        teacher.do("status", status=status)
    projector = classroom.console()
    projector.goto(f"/projector/{classroom.code}")
    phone = classroom.open(f"/join/{classroom.code}", **PHONE)
    phone.get_by_role("button", name="Bo").tap()
    expect(phone.locator(".name-card")).to_contain_text("Ticket")
    assert cut_off(phone) == []
    expect(projector.locator(".called .asked")).to_contain_text("Bo")
    assert cut_off(projector, PROJECTORS) == []
    projector.get_by_role("button", name="Let 1 in and carry on").click()
    expect(phone.locator(".bar h1")).to_have_text("Bo")
    expect(phone.locator("[data-card]").first).to_be_visible()


def test_a_crew_that_many_have_flown_with_fits_its_podium(classroom):
    teacher = classroom.create(game="expedition", table_size=5).facilitator
    for shift in range(3):
        crew = [Phone(classroom.server).join(classroom.code, f"Pilot {shift}{n}", table=1) for n in range(5)]
        teacher.do("tables/1", begin="") if shift else teacher.do("stage", stage="play")
        teacher.do("tables/1/stop")
        teacher.do("stage", stage="ceremony")  # those who leave now have attended
        for phone in crew if shift < 2 else ():
            phone.ask("leave")
        teacher.do("stage", stage="play" if shift < 2 else "ceremony")
    teacher.do("slide", slide=1)
    projector = classroom.projector()
    expect(projector.locator(".members .standing")).to_have_count(15)
    assert from_the_back_row(projector) == []


def test_a_shared_device_passes_itself_on_when_its_holders_time_is_up(classroom):
    settings = {"options.village.turns": "together", "timers.village.round": 5, "table_size": 4}
    others = join(classroom.create(**settings), "Cy", "Di")
    phone = classroom.phone("Amy")
    phone.goto(f"/join/{classroom.code}?another")
    phone.locator("#name").fill("Bo")
    phone.locator("button.primary").tap()
    expect(phone.locator("h1")).to_have_text("Bo")
    classroom.facilitator.do("stage", stage="play")
    phone.locator("[data-held]").tap()
    expect(phone.locator("[data-card]").first).to_be_visible()
    for other in others:
        for step in ("settle", "end_turn"):
            other.move({"do": step})
    expect(phone.locator(".table-screen .time").first).to_have_text(re.compile("0:0[1-5]"))
    expect(phone.locator(".hand-over h2")).to_have_text("Hand it to Amy")
    assert phone.locator("[data-card]").count() == 0


@pytest.fixture
def links(server):
    """Two teachers' secret links."""
    added = (CliRunner().invoke(main, ["teacher", "add", name, "--data", str(server.data)]) for name in "AB")
    return [re.search(r"/console/key/\S+", each.stdout)[0] for each in added]


def new_lesson(page):
    page.goto("/console/new")
    page.get_by_role("button", name="Save for later").click()
    page.wait_for_url("**/console/lesson/*")


def test_signing_out_shuts_her_other_tabs_too(classroom, links):
    page = classroom.open(links[0], **LAPTOP)
    [cookie] = [each for each in page.context.cookies() if each["name"] == "console"]
    assert cookie["expires"] == -1
    new_lesson(page)
    other = page.context.new_page()
    other.goto("/console")
    other.get_by_role("button", name="Sign out").click()
    other.wait_for_url(f"{classroom.server.url}/")
    expect(page.locator(".controls")).to_have_count(0)
    assert other.goto("/console").status == 403


def test_a_form_that_one_teacher_opened_does_not_post_as_another(classroom, links):
    page = classroom.open(links[0], **LAPTOP)
    tabs = {path: page.context.new_page() for path in ("/console/new", "/console/classes")}
    for path, tab in tabs.items():
        tab.goto(path)
    tabs["/console/classes"].locator("textarea").fill("1 Amy Chen")
    page.goto(links[1])
    for tab in tabs.values():
        tab.locator("form button.primary").click()
        expect(tab.locator("body")).to_contain_text("This page was opened as another teacher")
    page.reload()
    assert page.locator('a[href^="/console/lesson/"]').count() == 0
