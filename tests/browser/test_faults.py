"""What goes wrong in a real room."""

from playwright.sync_api import expect

from tests.browser import village
from tests.browser.classroom import PHONE
from tests.clients import Phone
from workshop.rules.village.moves import Settle


def start(classroom, others=2, **settings):
    """One phone in Chromium, in the first seat, and the others over plain HTTP."""
    classroom.create(table_size=3, **settings)
    phone = classroom.phone("Ann")
    return phone, [Phone(classroom.server).join(classroom.code, f"P{n}") for n in range(others)]


def match(classroom, table=1):
    room = classroom.room
    return room.latest(room.lesson.table(table))


def hand(phone):
    return sorted(
        phone.locator(".v-hand [data-card]").evaluate_all("cards => cards.map(c => c.dataset.card)")
    )


def seconds(text):
    minutes, rest = text.split(":")
    return 60 * int(minutes) + int(rest)


def test_a_phone_that_loses_wifi_as_the_game_starts_returns_by_itself(classroom):
    phone, _ = start(classroom)
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    classroom.facilitator.do("stage", stage="play")
    phone.context.set_offline(False)
    expect(phone.locator("#offline")).to_be_hidden()
    village.caught_up(phone, match(classroom))
    village.tap_move(phone, Settle(0))


def test_a_phone_that_slept_for_two_minutes_notices_that_its_stream_is_dead(classroom):
    phone, _ = start(classroom)
    # As iOS does it: the stream ends with no error, and the page's timers fire late.
    phone.clock.install()
    phone.add_init_script("""
        window.EventSource = class extends EventSource {
            constructor(url) { super(url); window.stream = this; }
        };""")
    phone.reload()
    expect(phone.locator("h2")).to_have_text("You are at table 1")
    phone.route("**/events", lambda route: route.abort())
    phone.evaluate("stream.close()")
    classroom.facilitator.do("stage", stage="play")
    phone.clock.fast_forward("02:00")
    expect(phone.locator("#offline")).to_be_visible()
    phone.unroute("**/events")
    village.caught_up(phone, match(classroom))
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_phone_that_was_away_when_its_lesson_was_deleted_is_told(classroom):
    phone, _ = start(classroom)
    classroom.server.kill()
    with classroom.server.stored() as lessons:
        lessons.delete(classroom.code)
    classroom.server.start()
    expect(phone.locator("main")).to_contain_text("No lesson has that code")


def test_a_double_tap_and_a_lost_answer_each_make_one_move(classroom):
    phone, _ = start(classroom)
    classroom.facilitator.do("stage", stage="play")
    village.caught_up(phone, match(classroom))
    village.tap_move(phone, Settle(0))
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        answer = route.fetch()
        route.fulfill(response=answer) if len(sent) > 1 else route.abort()

    phone.route("**/table", lose_the_first_answer)
    expect(phone.locator(".tap-guard")).to_have_count(0)
    with phone.expect_response("**/table") as answer:
        phone.locator("[name=undo]").dblclick()
    assert answer.value.status == 204
    assert len(sent) == 2
    assert len(set(sent)) == 1
    assert (match(classroom).moves, match(classroom).last_number) == ([], 2)


def test_all_seats_can_answer_at_the_same_moment(classroom):
    _, others = start(classroom, game="expedition")
    classroom.facilitator.do("tables/1/crew/unlock", level=18)
    classroom.facilitator.do("stage", stage="play")
    decision = match(classroom).decision
    assert [other.move({"do": "answer", "yes": True}, decision=decision).status_code for other in others] == [
        204
    ] * 2
    assert match(classroom).state.answers == (None, True, True)


def test_two_tabs_follow_a_player_to_another_table_without_the_old_hand(classroom):
    phone, _ = start(classroom, others=5)
    classroom.facilitator.do("stage", stage="play")
    other_tab = phone.context.new_page()
    other_tab.goto(phone.url)
    for tab in (phone, other_tab):
        village.caught_up(tab, match(classroom))
        assert len(hand(tab)) >= 3
    classroom.facilitator.do(f"players/{phone.url.rsplit('/', 1)[1]}/move", table=2)
    for tab in (phone, other_tab):
        expect(tab.locator(".bar-table")).to_have_text("Table 2")
        expect(tab.locator(".strip")).to_contain_text(["Go and sit at table 2", "you are watching"])
        assert hand(tab) == []


def test_a_removed_player_who_scans_again_waits_for_the_facilitator(classroom):
    phone, _ = start(classroom)
    console = classroom.console()
    console.locator(".player", has_text="Ann").click()
    console.get_by_role("button", name="Remove", exact=True).click()
    expect(phone.locator("main")).to_contain_text("took you out")
    phone.goto(f"/join/{classroom.code}")
    phone.locator("#name").fill("Not Ann")
    phone.locator("button.primary").tap()
    expect(phone.locator("main")).to_contain_text("Waiting for your teacher")
    console.locator(".request.covered summary").click()
    console.get_by_role("button", name="Let in").click()
    expect(phone.locator("h2")).to_have_text("You are at table 1")


def test_a_flat_battery_costs_nobody_their_seat(classroom):
    old, _ = start(classroom)
    classroom.facilitator.do("stage", stage="play")
    village.caught_up(old, match(classroom))
    cards, console = hand(old), classroom.console()
    old.get_by_role("button", name="Raise hand").tap()
    expect(console.locator(".request")).to_contain_text("Ann raised a hand")
    console.locator(".player", has_text="Ann").click()
    console.get_by_role("button", name="get a recovery code").click()
    new = classroom.open(f"/join/{classroom.code}", **PHONE)
    new.get_by_text("I was playing on another device").tap()
    new.locator("#recovery").fill(console.locator(".recovery .code").inner_text())
    new.get_by_role("button", name="Get my seat back").tap()
    village.caught_up(new, match(classroom))
    assert hand(new) == cards
    expect(old.locator("main")).to_contain_text("This seat is not on this device")


def test_eyes_front_covers_every_phone_and_stops_the_clock(classroom):
    phone, _ = start(classroom)
    classroom.facilitator.do("stage", stage="play")
    console = classroom.console()
    console.get_by_role("button", name="Pause: eyes front").click()
    expect(phone.locator(".cover")).to_contain_text("Eyes front!")
    assert abs(seconds(phone.locator(".bar-clock").inner_text()) - classroom.room.lesson.clock.play_left) <= 1
    console.get_by_role("button", name="Resume").click()
    expect(phone.locator(".cover")).to_have_count(0)


def test_countdowns_ignore_the_time_of_day_on_the_phone(classroom):
    phone, _ = start(classroom)
    classroom.facilitator.do("stage", stage="play")
    phone.add_init_script("""
        const RealDate = Date;
        window.Date = class extends RealDate {
            constructor(...given) { super(...(given.length ? given : [RealDate.now() + 71000])); }
            static now() { return RealDate.now() + 71000; }
        };""")
    phone.reload()
    expect(phone.locator(".bar-clock")).to_contain_text(":")
    assert abs(seconds(phone.locator(".bar-clock").inner_text()) - classroom.room.lesson.clock.play_left) < 10


def test_the_projector_chimes_for_the_warning_and_for_the_end(classroom):
    start(classroom, **{"minutes.play": 6})
    classroom.facilitator.do("stage", stage="play")
    projector = classroom.projector()
    projector.evaluate("""() => {
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
    }""")
    expect(projector.locator(".clock")).to_contain_text(":")
    for minutes, state, tones in ((-1, "warning", 2), (-5, "warning zero", 6)):
        classroom.facilitator.do("minutes", minutes=minutes)
        expect(projector.locator(".clock")).to_have_class(f"clock {state}")
        assert projector.evaluate("tones") == tones
