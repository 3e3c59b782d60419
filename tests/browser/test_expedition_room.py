"""Crews among other tables, and crews that play with printed cards."""

import pytest
from playwright.sync_api import expect

from tests.browser import expedition, village
from tests.browser.full_rooms import seat, serving
from tests.lesson import rooms
from workshop.lesson.players import joining, people, tables
from workshop.rules.expedition.clocks import default_move
from workshop.web import cookies


def two_games(lessons):
    room = rooms.lesson(lessons, seating="choice")
    with room.changing():
        tables.set_game(room, tables.numbered(room, 2), "expedition", "phones")
        seat(room, 1, ("Ann", "Bo", "Cy", "Di", "Ed", "Flo"))
        seat(room, 2, ("Gus", "Hal"))
        joining.by_name(room, "Ivy", cookies.digest("2.2"))
        people.pass_names(room)
    return room


def paper_crew(lessons):
    room = rooms.lesson(lessons, seating="choice", game="expedition", mode="paper")
    with room.changing():
        seat(room, 1, ["Ann"])
    return room


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    def make(lessons):
        return {kind: kind(lessons) for kind in (two_games, paper_crew)}

    with serving(chromium, tmp_path_factory, make) as school:
        yield school


def test_both_games_share_a_lesson_but_a_crew_is_never_six(school):
    phone = school.resume(two_games).phone_at(2, 2)
    village.press(phone, '[name="table"][value="2"]')
    expect(phone.get_by_text("You are at table 2")).to_be_visible()

    console = school.console()
    first = console.locator(".table-card").first
    first.locator("header summary").dispatch_event("click")
    first.locator('select[name="game"]').select_option("expedition")
    first.locator('form[action$="/game"] button').dispatch_event("click")
    expect(console.locator("#notice")).to_contain_text("Table 1 has 6 players, and this game needs 3–5")
    assert school.room.lesson.table(1).game == "village"

    school.facilitator.do("stage", stage="play")
    room = school.room
    town, voyage = (room.latest(room.lesson.table(number)) for number in (1, 2))
    village.caught_up(school.phone_at(1), town)
    start = town.view(0).moves[0]
    village.tap_move(phone, start)
    pick = default_move(voyage.state)
    expedition.caught_up(school.phone_at(2, pick.seat), voyage)
    expedition.tap_move(phone, pick)

    room = school.room
    assert [room.latest(room.lesson.table(number)).moves for number in (1, 2)] == [[start], [pick]]
    projector = school.projector()
    expect(projector.locator('[data-table="1"]')).to_contain_text("Ann")
    expect(projector.locator('[data-table="2"]')).to_contain_text("Mission 1 · Ignition Test")
    expect(console.locator(".table-card").nth(1)).to_contain_text("Try 1 · 0/1 tasks")


def test_a_paper_crew_taps_lost_and_won_until_the_last_round(school):
    phone = school.resume(paper_crew).phone_at(1)
    expect(phone.get_by_text("You are at table 1")).to_be_visible()
    school.facilitator.do("tables/1/names", names="Bo, Cy")
    school.facilitator.do("stage", stage="play")
    expect(phone.get_by_text("light one engine")).to_be_visible()
    expect(phone.get_by_text("One card is never played")).to_be_visible()

    phone.get_by_role("button", name="We won").dispatch_event("click")
    phone.get_by_role("button", name="Undo").dispatch_event("click")
    phone.get_by_text("We lost").dispatch_event("click")
    phone.get_by_role("button", name="The cards ran out").dispatch_event("click")
    expect(phone.locator(".xs-verdict")).to_contain_text("The cards ran out.")
    phone.get_by_role("button", name="Try again").dispatch_event("click")
    expect(phone.locator(".xs-title")).to_contain_text("Mission 1 · Try 2")
    phone.get_by_role("button", name="We won").dispatch_event("click")
    phone.get_by_role("button", name="On to mission 2").dispatch_event("click")
    expect(phone.get_by_role("heading", name="Leaving the Atmosphere")).to_be_visible()
    phone.get_by_role("button", name="Take back the last result").dispatch_event("click")
    expect(phone.locator(".xs-title")).to_contain_text("Mission 1 · Try 2")
    phone.get_by_role("button", name="We won").dispatch_event("click")
    phone.get_by_role("button", name="On to mission 2").dispatch_event("click")
    expect(phone.get_by_role("heading", name="Leaving the Atmosphere")).to_be_visible()

    school.facilitator.do("last-round")
    expect(phone.get_by_text("Last mission of this lesson!")).to_be_visible()
    console = school.laptop
    console.goto(f"{school.facilitator.page}/paper/1")
    console.get_by_text("We lost").dispatch_event("click")
    console.get_by_role("button", name="Not sure").dispatch_event("click")
    expect(phone.get_by_text("That was this lesson's last mission")).to_be_visible()
    expect(phone.locator('[name="begin"]')).to_have_count(0)
    room = school.room
    results = [(result.cause, bool(result.winners)) for result in room.results(room.lesson.table(1))]
    assert results == [("out_of_cards", False), (None, True), (None, False)]
