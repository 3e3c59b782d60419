"""The only person at a table of bots."""

import re
import time

from playwright.sync_api import expect

from tests.browser import expedition, village
from workshop.rules.expedition.moves import Pick, Play


def my_turn(classroom):
    """Waits while the bots play, and gives the game once it is the first seat's move, or over."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        room = classroom.room
        table = room.lesson.table(1)
        match = room.latest(table)
        if match and (match.result.over or 0 in match.wait.seats):
            return match
        time.sleep(0.2)
    raise AssertionError("the bots stalled")


def test_a_rehearsal_of_the_village_with_a_hint(classroom):
    console = classroom.console()
    console.get_by_role("button", name="Rehearse").click()
    console.wait_for_url("**/lesson/*")
    classroom.code = console.url.rsplit("/", 1)[1]
    phone, projector = classroom.phone("Teacher"), classroom.projector()
    console.locator(".stages [value=play]").click()
    expect(projector.locator('[data-table="1"] img[alt="Bot"]')).to_have_count(2)
    village.caught_up(phone, my_turn(classroom))
    phone.locator("[data-hint]:visible").tap()
    expect(phone.locator("#notice")).to_contain_text(re.compile(r"\w+ \w+ \w+"))
    phone.reload()
    console.get_by_role("button", name="Call the last round").click()
    expect(projector.locator(".flag")).to_have_text("Last round")
    while not (match := my_turn(classroom)).result.over:
        village.caught_up(phone, match)
        village.tap_move(phone, village.suggested(match, 0, "teacher"))
    assert {move.seat for move in match.moves if hasattr(move, "seat")} == {0, 1, 2}


def test_a_mission_with_bots_and_where_it_was_lost(classroom):
    settings = {"timers.expedition.signal_window": 0, "options.expedition.same_deal": True}
    classroom.create(game="expedition", table_size=3, fair_deals=True, **settings)
    classroom.fix_deals("alone")
    phone, console = classroom.phone("Teacher"), classroom.console()
    for count in (2, 3):
        console.get_by_role("button", name="Add a bot").click()
        expect(console.locator(".player")).to_have_count(count)
    classroom.facilitator.do("tables/1/crew/unlock", level=9)
    classroom.facilitator.do("stage", stage="play")
    while (match := my_turn(classroom)).result.cause is None:
        expedition.caught_up(phone, match)
        if match.result.over:  # the bots won in spite of us
            phone.locator("button.primary[name=begin]").tap()
            expect(phone.locator("[name=decision]")).not_to_have_value(match.decision)
        else:
            expedition.tap_move(phone, worst_move(match))
    phone.locator("a[data-review]").tap()
    expect(phone.locator("h1")).to_have_text("Where it was lost")
    expect(phone.locator("main")).to_contain_text("open")
    phone.get_by_role("link", name="Back").tap()
    expect(phone.locator("button.primary[name=begin]")).to_be_visible()


def worst_move(match):
    """Gives a task away as early as it can, to keep the test short."""
    tasks = {task.card for task in match.state.tasks}
    moves = [move for move in match.view(0).moves if isinstance(move, Pick | Play)]
    return max(moves, key=lambda move: (move.card in tasks, move.card))
