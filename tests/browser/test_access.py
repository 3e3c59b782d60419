"""axe-core on every screen, the keyboard, and what a screen reader hears."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious
from tests.browser.classroom import PHONE, after_a_pause
from tests.clients import Phone
from workshop.catalog import BOXES
from workshop.lesson import stages
from workshop.lesson.playing import play

HAS_FOCUS = "each => document.activeElement.contains(each) && document.activeElement !== document.body"


def test_the_check_finds_faint_text_and_a_button_with_no_name(classroom):
    page = classroom.open("/", **PHONE)
    page.locator(".primary").evaluate("(one) => (one.style.cssText = 'color: #eee; background: #fff')")
    page.locator("button.quiet").evaluate("(button) => button.replaceChildren()")
    assert sorted(fault.split(": ")[1] for fault in serious(page)) == ["button-name", "color-contrast"]


def test_the_pages_outside_a_game(classroom):
    console = classroom.create(seating="choice").console()
    lesson, code = classroom.facilitator.page, classroom.code
    faults = []
    for path in ("/console", "/console/new", "/console/check", "/console/print", f"{lesson}/exports"):
        console.goto(path)
        console.evaluate("document.querySelectorAll('main details').forEach(details => details.open = true)")
        faults += serious(console)
    phone = classroom.open("/", **PHONE)
    for path in (
        "/join/1",
        f"/join/{code}",
        "/check",
        "/missing",
        f"/rules/{code}/village",
        f"/rules/{code}/expedition",
    ):
        phone.goto(path)
        faults += serious(phone)
    assert faults + serious(classroom.phone("Ann")) + serious(classroom.projector()) == []


def play_ahead(classroom, moves):
    """Bots make some moves at the phone table, so that the screens are full."""
    classroom.server.kill()
    with classroom.server.stored() as lessons:
        room = lessons.room(classroom.code)
        table = room.lesson.table(1)
        for _ in range(moves):
            if match := room.live(table):
                view, happened = match.view(match.wait.seats[0]), tuple(match.happened())
                play.make(
                    room,
                    table,
                    BOXES[match.game].bots().suggest(room.packs[match.game], view, happened, "access").move,
                )
        stages.pause(room, False)
    classroom.server.start()
    classroom.facilitator.do("pause", paused=False)


@pytest.mark.parametrize(("game", "language"), [("village", "en"), ("expedition", "zh-Hant")])
def test_every_screen_at_every_stage(classroom, game, language):
    same_deal = {f"options.{game}.same_deal": True}
    facilitator = classroom.create(
        game=game, language=language, table_size=3, hints=True, **same_deal
    ).facilitator
    classroom.fix_deals("access")
    facilitator.do("pause", paused=False)
    phones = [classroom.phone("Ann")]
    for name in ("Bo", "Cy"):
        Phone(classroom.server).join(classroom.code, name)
    phones.append(classroom.phone("Di"))
    facilitator.do("tables/2/game", game=game, mode="paper")
    facilitator.do("tables/2/names", names="Ed, Flo")
    console, projector = classroom.console(), classroom.projector()
    faults = []

    def check(stage, *pages):
        facilitator.do("stage", stage=stage)
        for page in pages:
            page.reload()
            faults.extend(serious(page))

    def check_slides(stage):
        check(stage, console, projector)
        count = int(projector.locator(".slide-number").inner_text().split("/")[1])
        for index in range(1, count):
            facilitator.do("slide", slide=index)
            expect(projector.locator(".slide-number")).to_have_text(f"{index + 1} / {count}")
            faults.extend(serious(projector))

    check_slides("teach")
    check("play", *phones)
    play_ahead(classroom, 90)
    check("play", phones[0], console, projector)
    console.goto(f"{facilitator.page}/paper/1")
    check("ceremony", *phones, console, projector)
    check_slides("debrief")
    assert faults == []


def test_the_console_works_by_keyboard(classroom):
    console = classroom.console()

    def press(name, key="Enter"):
        target = console.get_by_text(name, exact=True).first
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate(HAS_FOCUS):
                return console.keyboard.press(key)
            console.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    press("Open StarTer Village")
    press("Save for later")
    for count in (1, 2, 3):
        press("+ Add a bot")
        expect(console.locator(".player")).to_have_count(count)
    press("Bolt")
    console.keyboard.press("Tab")
    console.keyboard.type("Robo")
    console.keyboard.press("Enter")
    press("Robo")
    console.keyboard.press("Escape")
    expect(console.locator("details[open]")).to_have_count(0)
    console.locator(".stages [value=play]").press("Enter")
    after_a_pause(console)
    press("Pause: eyes front", "Space")
    expect(console.get_by_role("button", name="Resume")).not_to_be_focused()  # or a second Space would resume
    expect(console.get_by_role("button", name="Pause: eyes front")).to_be_focused()
    after_a_pause(console)
    press("Resume")
    expect(console.get_by_role("button", name="Pause: eyes front")).to_be_enabled()


@pytest.mark.parametrize("game", ["village", "expedition"])
def test_a_screen_reader_hears_whose_turn_it_is(classroom, game):
    classroom.create(game=game, table_size=3)
    phone, names = classroom.phone("Ann"), ("Ann", "Bo", "Cy")
    for name in names[1:]:
        Phone(classroom.server).join(classroom.code, name)
    if game == "expedition":
        classroom.facilitator.do("tables/1/crew/unlock", level=4)
    classroom.facilitator.do("stage", stage="play")
    # A live region is only read out if the element itself stays while its text changes.
    status = phone.locator(".table-screen [role=status]").first.element_handle()
    heard = set()
    for _ in range(3):
        (match,) = classroom.room.matches.values()
        expect(phone.locator("[name=decision]")).to_have_value(match.decision)
        assert status.evaluate("element => element.isConnected")
        (seat,) = match.wait.seats
        assert seat == 0 or names[seat] in status.text_content()
        heard.add(status.text_content())
        classroom.facilitator.do("tables/1", decision=match.decision, move='{"do":"timeout"}')
    assert len(heard) == 3


def test_a_reveal_moves_only_for_those_who_want_motion(classroom):
    classroom.create(table_size=3)
    for name in "ABC":
        Phone(classroom.server).join(classroom.code, name)
    classroom.facilitator.do("stage", stage="play")
    for _ in range(3):
        (match,) = classroom.room.matches.values()
        classroom.facilitator.do("tables/1", decision=match.decision, move='{"do":"timeout"}')
    projector = classroom.projector()
    expect(projector.locator("#announcement .headline")).to_be_visible()
    animated = """[...document.querySelectorAll("#announcement *")]
        .filter(element => getComputedStyle(element).animationName !== "none").length"""
    assert projector.evaluate(animated) == 0
    projector.emulate_media(reduced_motion="no-preference")
    assert projector.evaluate(animated) > 1


def test_the_pages_before_a_game_fit_a_small_phone(classroom):
    classroom.create(seating="choice")
    phone = classroom.phone("Christopher Robin Jr")
    for path in (phone.url, "/", f"/join/{classroom.code}?another", f"/join/{classroom.code}?table=2"):
        phone.goto(path)
        assert phone.evaluate("""[...document.querySelectorAll("main input, main button")]
            .every(each => each.getBoundingClientRect().right <= innerWidth - 12)""")
