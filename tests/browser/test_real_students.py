"""What a class and its teacher get wrong, and how the screens let them put it right."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import PHONE, PROJECTOR
from tests.browser.cut_off import PROJECTORS, cut_off
from tests.browser.test_whole_lesson import next_step, play_on, press, skip_to
from tests.clients import Phone
from workshop.language import LANGUAGES

TRANSLATE = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) if (texts.currentNode.data.trim()) found.push(texts.currentNode);
  for (const text of found.filter((one) => !one.parentElement.closest("option, textarea"))) {
    const font = document.createElement("font");
    text.replaceWith(font);
    font.append(text);
  }
}"""


def others(classroom, *names):
    return [Phone(classroom.server).join(classroom.code, name) for name in names]


def type_name(classroom, name):
    phone = classroom.open(f"/join/{classroom.code}", **PHONE)
    phone.locator("#name").fill(name)
    phone.locator("button.primary").tap()
    return phone


def test_a_second_amy_is_asked_who_she_is(classroom):
    console = classroom.create().console()
    (amy,) = others(classroom, "Amy")
    phone = type_name(classroom, "amy")
    expect(phone.locator("h1")).to_have_text("Is this you?")
    assert cut_off(phone) == []
    press(phone, "Yes, that is me at table 1")
    expect(phone.locator("main")).to_contain_text("Waiting for your teacher")
    press(console, "Let in")
    phone.wait_for_url(f"**{amy.page}")
    other = type_name(classroom, "Amy")
    expect(other.locator("#name")).to_have_value("Amy 2")
    press(other, "Join")
    expect(console.locator(".player bdi")).to_have_text(["Amy", "Amy 2"])

    # Having joined, it can still take a recovery code.
    other.locator(".menu summary").tap()
    other.get_by_role("link", name="I was playing on another device").tap()
    expect(other.locator("#recovery")).to_be_visible()


def test_the_teacher_renames_one_who_asks_back_and_clears_out_ghosts(classroom):
    console, projector = classroom.create(table_size=3).console(), classroom.projector()
    phone = classroom.phone("Ann")
    rude, *_ = others(classroom, "Rude", "Ghost 1", "Ghost 2", "Ghost 3")
    classroom.facilitator.do(f"players/{rude.id}/remove")
    rude.try_to_join(classroom.code, "RUDE ONE")
    console.locator(".request.covered summary").click()
    console.locator(".request.covered input[name=name]").fill("Sam")
    press(console, "Let in")
    classroom.facilitator.do("names")
    expect(projector.locator(".arrived")).to_contain_text("Sam")
    response = classroom.facilitator.ask(f"players/{rude.id}/move", table=22)
    assert (response.status_code, response.text) == (400, "There is no table 22.")
    expect(phone.locator(".people")).to_contain_text("Sam")
    console.get_by_role("link", name="All players").click()
    press(console, "Tick all who are offline")
    press(console, "Remove the ticked players")
    expect(projector.locator(".arrived bdi")).to_have_text(["Ann"])
    console.locator("li", has=console.locator("[value=Sam]")).get_by_text("Let back in").click()
    expect(projector.locator(".arrived bdi")).to_have_text(["Ann", "Sam"])
    assert list(classroom.room.lesson.tables) == [1]


def test_a_result_and_its_review_outlast_the_next_mission(classroom):
    classroom.create(game="expedition", table_size=3, **{"timers.expedition.signal_window": 0})
    reader, (bo, cy) = classroom.phone("Ann"), others(classroom, "Bo", "Cy")
    classroom.facilitator.do("stage", stage="play")
    while (match := (room := classroom.room).latest(room.lesson.table(1))).result.cause is None:
        fields = {"begin": 1} if match.result.over else {"move": '{"do":"timeout"}'}
        classroom.facilitator.do("tables/1", decision=match.decision, **fields)
    assert bo.tap(begin="").status_code == 204
    expect(reader.locator("[data-rematch]")).to_contain_text("Mission 1? Others are ready.")
    expect(reader.locator(".xs-verdict")).to_be_visible()
    reader.locator("[data-review]").tap()
    expect(reader.locator(".xs-review")).to_be_visible()
    cy.tap(begin="")
    expect(reader.locator("[data-rematch] [role=timer]")).to_contain_text("0:")
    classroom.facilitator.do("tables/1", begin="")
    expect(reader.get_by_role("alert").first).to_have_text("Your table is playing now.")
    assert cut_off(reader, root="[data-stream]") == []
    reader.get_by_role("link", name="Go and play").tap()
    reader.locator(".menu summary").tap()
    reader.get_by_role("link", name="Last result").tap()
    expect(reader.locator("main h2")).to_have_text("Mission 1")
    reader.locator("[data-review]").tap()
    expect(reader.locator(".xs-review")).to_be_visible()


def test_a_take_back_is_told_and_its_closing_is_withdrawn(classroom):
    console, projector = classroom.create(table_size=3).console(), classroom.projector()
    phones = [classroom.phone(name) for name in ("Ann", "Bo", "Cy")]
    classroom.facilitator.do("stage", stage="play")
    play_on(classroom, phones, lambda match: match.state.tally.closed)
    closing = projector.locator("#announcement .headline", has_text="+")
    expect(closing).to_be_visible(timeout=40_000)
    assert cut_off(projector, PROJECTORS, root="main") == []
    console.locator("#table-1 header summary").first.click()
    console.get_by_role("button", name=re.compile("Take back (Ann|Bo|Cy)'s move")).click()
    expect(closing).to_have_count(0, timeout=2000)
    for page, where in ((console, ".table-moves"), (phones[1], "#notice")):
        expect(page.locator(where)).to_contain_text("The teacher took back a move by")
    assert cut_off(phones[1], root=".table-screen [role=status]") == []


def test_the_console_says_what_it_does_and_what_comes_next(classroom):
    classroom.create(table_size=4, **{"options.village.starter_projects": "true", "minutes.play": 10})
    console, projector = classroom.console(), classroom.projector()
    console.get_by_text("leaves out 18 cards").click()
    others(classroom, "Ann", "Bo", "Cy", "Di")
    late = classroom.phone("Ed")
    expect(console.locator(".next-step")).to_contain_text("Table 2 is short of players")
    skip_to(console, "play")
    expect(console.locator(".request")).to_contain_text("Ed must go from table 2 to table 1.")
    expect(late.locator(".strip")).to_contain_text("Go and sit at table 1.")
    late.evaluate(TRANSLATE)
    late.locator(".strip button font").tap()
    expect(console.locator(".request")).to_have_count(0)

    press(console, "Call the last round")
    expect(projector.locator(".flag")).to_have_text("Last round")
    press(console, "Withdraw the last round")
    expect(projector.locator(".flag")).to_have_count(0)
    classroom.facilitator.do("minutes", minutes=-10)
    expect(projector.locator(".flag")).to_have_text("Time is up")
    expect(console.locator(".next-step .primary")).to_have_text("Stop and go to the ceremony")
    classroom.facilitator.do("status", status="ended")
    expect(console.locator(".next-step .primary")).to_have_text("Results and handouts")


def test_a_clicker_turns_the_slides_and_the_console_shows_them(classroom):
    console = classroom.create().console()
    next_step(console, "Teach the rules", "teach")
    projector = console.context.new_page()
    projector.set_viewport_size(PROJECTOR["viewport"])
    projector.goto(f"/projector/{classroom.code}")
    expect(projector.locator(".full-screen")).to_be_visible()
    assert cut_off(projector, PROJECTORS, root="header") == []
    turns = [(console, "Space", 2), (console, "PageDown", 3), (console, "ArrowLeft", 2)]
    turns += [(projector, "ArrowRight", 3), (projector, "PageUp", 2), (projector, "Space", 3)]
    for page, key, number in turns:
        page.keyboard.press(key)
        for screen in (projector, console.frame_locator(".preview iframe")):
            expect(screen.locator(".slide-number")).to_contain_text(f"{number} /")
    stranger = classroom.projector()
    stranger.keyboard.press("PageDown")
    expect(stranger.locator("#next-step")).to_have_count(0)
    assert classroom.room.lesson.slide == 2


def test_the_lesson_form_keeps_what_was_typed_and_offers_a_crew_its_own_settings(classroom):
    console = classroom.console()
    console.goto("/console/new")
    expect(console.locator("form.settings :is(input, select):visible")).to_have_count(
        3
    )  # the bell, and two ways
    console.get_by_text("More options").click()
    expect(console.get_by_label("Only the starter projects")).to_be_visible()
    name = console.locator("[name=name]")
    name.focus()
    keyboard = console.context.new_cdp_session(console)
    name.select_text()
    keyboard.send("Input.imeSetComposition", {"text": "ㄑㄧ", "selectionStart": 2, "selectionEnd": 2})
    keyboard.send("Input.insertText", {"text": "七年一班"})
    console.locator("[name=table_size]").select_option("6")
    console.get_by_role("link", name="Star Expedition").click()
    expect(console.locator("[name=game]")).to_have_value("expedition")
    console.get_by_role("link", name="90 minutes").click()
    expect(console.locator("[name='minutes.play']")).to_have_value("55")
    press(console, "中文")
    expect(console.locator("h1")).to_have_text("建立課程")
    expect(name).to_have_value("七年一班")
    expect(console.locator("[name=game]")).to_have_value("expedition")
    expect(console.locator("[name=table_size]")).to_have_value("5")
    expect(console.locator(":is([name^='options.village'], [name=ending]):visible")).to_have_count(0)

    phone = classroom.create().open(f"/join/{classroom.code}", **PHONE)
    phone.locator("#name").evaluate(
        """field => {
            field.value = "小明";  // as autofill does it, with a key event that has no key
            for (const kind of ["change", "keydown"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
        }"""
    )
    press(phone, "中文")
    expect(phone.locator("button.primary")).to_have_text("加入")
    expect(phone.locator("#name")).to_have_value("小明")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_full_room_arrives_whole(classroom, language):
    classroom.create(
        name="七年一班資訊科技第三單元開源星手村桌遊課" * (1 + 2 * (language == "en")),
        language=language,
        table_size=6,
    )
    phone, projector = classroom.phone("歐陽娜娜的好朋友二號歐陽娜娜的好朋友二號"), classroom.projector()
    for tables in (1, 6, 12):
        while (n := len(classroom.room.lesson.players)) < 6 * tables:
            others(
                classroom,
                *(
                    f"Christopher {n + i}" if i % 3 else f"Alexandria Wood {n + i}"
                    for i in range(6 * tables - n)
                ),
            )
        expect(projector.locator(".arrived bdi")).to_have_count(6 * tables)
        assert cut_off(projector, PROJECTORS) == []
    assert cut_off(phone) == []
    classroom.facilitator.do("stage", stage="play")
    expect(projector.locator(".clock")).to_be_visible()
    assert cut_off(projector, PROJECTORS, root="header") == []
    assert cut_off(phone, root=".bar") == []
