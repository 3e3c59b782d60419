"""Crews among other tables, and crews that play with printed cards."""

from playwright.sync_api import expect

from tests.browser import expedition, village
from tests.clients import Phone
from workshop.rules.expedition.clocks import default_move


def seat(classroom, table, *names):
    for name in names:
        Phone(classroom.server).join(classroom.code, name).ask("choose", table=table)


def test_both_games_share_a_lesson_but_a_crew_is_never_six(classroom):
    classroom.create(seating="choice")
    classroom.facilitator.do("tables/2/game", game="expedition", mode="phones")
    villager = classroom.phone("Ann")
    villager.locator('[name="table"][value="1"]').tap()
    expect(villager.get_by_text("You are at table 1")).to_be_visible()
    seat(classroom, 1, "Bo", "Cy", "Di", "Ed", "Flo")
    explorers = [classroom.phone(name) for name in ("Gus", "Hal", "Ivy")]
    for phone in explorers:
        phone.locator('[name="table"][value="2"]').tap()
        expect(phone.get_by_text("You are at table 2")).to_be_visible()

    console = classroom.console()
    first = console.locator(".table-card").first
    first.locator("header summary").click()
    first.locator('select[name="game"]').select_option("expedition")
    first.locator('form[action$="/game"] button').click()
    expect(console.locator("#notice")).to_contain_text("Table 1 has 6 players, and this game needs 3–5")
    assert classroom.room.lesson.table(1).game == "village"

    classroom.facilitator.do("stage", stage="play")
    room = classroom.room
    town, voyage = (room.latest(room.lesson.table(number)) for number in (1, 2))
    village.caught_up(villager, town)
    start = town.view(0).moves[0]
    village.tap_move(villager, start)
    pick = default_move(voyage.state)
    expedition.caught_up(explorers[pick.seat], voyage)
    expedition.tap_move(explorers[pick.seat], pick)

    room = classroom.room
    assert [room.latest(room.lesson.table(number)).moves for number in (1, 2)] == [[start], [pick]]
    projector = classroom.projector()
    expect(projector.locator('[data-table="1"]')).to_contain_text("Ann")
    expect(projector.locator('[data-table="2"]')).to_contain_text("Mission 1 · Ignition Test")
    expect(console.locator(".table-card").nth(1)).to_contain_text("Try 1 · 0/1 tasks")


def test_a_paper_crew_taps_lost_and_won_until_the_last_round(classroom):
    classroom.create(game="expedition", mode="paper")
    phone = classroom.phone("Ann")
    phone.locator('[name="table"][value="1"]').tap()
    expect(phone.get_by_text("You are at table 1")).to_be_visible()
    classroom.facilitator.do("tables/1/names", names="Bo, Cy")
    classroom.facilitator.do("stage", stage="play")
    expect(phone.get_by_text("light one engine")).to_be_visible()
    expect(phone.get_by_text("One card is never played")).to_be_visible()

    phone.get_by_role("button", name="We won").tap()
    phone.get_by_role("button", name="Undo").tap()
    phone.get_by_text("We lost").tap()
    phone.get_by_role("button", name="The cards ran out").tap()
    expect(phone.locator(".xs-verdict")).to_contain_text("The cards ran out.")
    phone.get_by_role("button", name="Try again").tap()
    expect(phone.locator(".xs-title")).to_contain_text("Mission 1 · Try 2")
    phone.get_by_role("button", name="We won").tap()
    phone.get_by_role("button", name="On to mission 2").tap()
    expect(phone.get_by_role("heading", name="Leaving the Atmosphere")).to_be_visible()
    phone.get_by_role("button", name="Take back the last result").tap()
    expect(phone.locator(".xs-title")).to_contain_text("Mission 1 · Try 2")
    phone.get_by_role("button", name="We won").tap()
    phone.get_by_role("button", name="On to mission 2").tap()
    expect(phone.get_by_role("heading", name="Leaving the Atmosphere")).to_be_visible()

    classroom.facilitator.do("last-round")
    expect(phone.get_by_text("Last mission of this lesson!")).to_be_visible()
    console = classroom.console()
    console.goto(f"{classroom.facilitator.page}/paper/1")
    console.get_by_text("We lost").click()
    console.get_by_role("button", name="Not sure").click()
    expect(phone.get_by_text("That was this lesson's last mission")).to_be_visible()
    expect(phone.locator('[name="begin"]')).to_have_count(0)
    room = classroom.room
    results = [(result.cause, bool(result.winners)) for result in room.results(room.lesson.table(1))]
    assert results == [("out_of_cards", False), (None, True), (None, False)]
