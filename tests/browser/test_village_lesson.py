"""A whole lesson of the Village on all three screens, by taps alone."""

from playwright.sync_api import expect

from tests.browser.village import caught_up, suggested, tap_move
from workshop.rules.village import moves

NAMES = ["小明", "Amy", "陳怡君", "O'Brien", "志豪", "雅婷", "Bo"]
QUICK_SEED = "22"  # with it, a table of three closes a project in few moves


def latest(classroom, table):
    room = classroom.room
    return room.latest(room.lesson.table(table))


def play_until(classroom, phones, table, enough, hurry=False):
    """A bot chooses each move, unless the table is in a hurry to end its turns."""
    room = classroom.room
    seated = {player.seat: phones[player.name] for player in room.members(room.lesson.table(table))}
    match = latest(classroom, table)
    while not enough(match.state.tally):
        seat = match.state.awaited[0]
        move = match.view(seat).moves[-1] if hurry else suggested(match, seat)
        caught_up(seated[seat], match)
        tap_move(seated[seat], move)
        before, match = match, latest(classroom, table)
        assert move in match.moves[len(before.moves) :]


def create_lesson(classroom):
    console = classroom.console()
    console.goto("/console/new?length=50")
    console.get_by_text("More options").click()
    console.locator("[name=at_zero][value=finish]").check()
    console.locator("[name=name]").fill("Class 7A")
    console.locator("[name=table_size]").select_option("4")
    console.locator("[name='minutes.play']").fill("30")
    console.locator("[name=ending][value=clock]").check()
    console.get_by_label("Only the starter projects").check()
    console.get_by_label("The same deal at every table").first.check()
    console.get_by_label("The same events at every table").check()
    console.get_by_role("button", name="Save for later").click()
    console.wait_for_url("**/lesson/*")
    classroom.code = console.url.rsplit("/", 1)[1]
    classroom.fix_deals(QUICK_SEED)
    console.reload()
    console.get_by_role("button", name="Resume").click()
    return console


def test_seven_phones_play_through_an_event_a_closing_and_a_restart_to_an_end_by_the_clock(classroom):
    console = create_lesson(classroom)
    projector = classroom.projector()
    phones = {name: classroom.phone(name) for name in NAMES}
    console.locator(".stages [value=play]").click()
    expect(projector.locator(".v-tile")).to_have_count(2)
    small, large = sorted((1, 2), key=lambda table: latest(classroom, table).setup.seats)
    assert [latest(classroom, table).setup.seats for table in (small, large)] == [3, 4]
    announcement, pack = projector.locator("#announcement"), classroom.room.packs["village"]

    glance = console.locator(f"#table-{small}")
    glance.get_by_text("Menu").click()
    glance.get_by_text("Choose the next event").click()
    glance.get_by_role("button", name=pack.event["ketchup"].name.en).click()
    expect(glance).to_contain_text("Next event chosen")
    play_until(classroom, phones, small, lambda tally: tally.event)
    assert moves.NextEvent("ketchup") in latest(classroom, small).moves
    expect(announcement).to_contain_text("Contributing hands out 1 more point.")

    before = latest(classroom, small).state
    classroom.server.restart()
    console.get_by_role("button", name="Resume").click()
    assert latest(classroom, small).state == before

    play_until(classroom, phones, small, lambda tally: tally.closed)
    closed = pack.project[latest(classroom, small).state.tally.closed[0]]
    expect(announcement).to_contain_text(f"{closed.name.en} closed!")

    while (clock := classroom.room.lesson.clock).allowed["play"] > clock.played + 60:
        with console.expect_response("**/minutes"):
            console.get_by_role("button", name="−1 min").click()
    expect(projector.locator(".v-flag")).to_have_text(["Last round"] * 2)
    console.get_by_role("button", name="−1 min").click()
    for table in (small, large):
        play_until(classroom, phones, table, lambda tally: tally.winners, hurry=True)

    console.locator(".stages [value=ceremony]").click()
    classroom.show_all_tables(projector)
    room = classroom.room
    for table in (small, large):
        state = latest(classroom, table).state
        ranks = [
            (score, -player.tokens) for score, player in zip(state.tally.scores, state.players, strict=True)
        ]
        members = sorted(room.members(room.lesson.table(table)), key=lambda player: player.seat)
        winners = [player.name for player in members if ranks[player.seat] == max(ranks)]
        if not any(state.tally.scores):
            expect(projector.locator(f'[data-table="{table}"]')).to_contain_text("no champion")
            winners = []
        expect(projector.locator(f'[data-table="{table}"] .honour-names bdi')).to_have_text(winners)
        expect(phones[members[0].name].locator(".honour-names bdi")).to_have_text(winners)
    assert max(latest(classroom, small).state.tally.scores) > 0
