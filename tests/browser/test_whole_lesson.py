"""Lessons from the first name to the end, steered by the console's own buttons."""

import msgspec
from playwright.sync_api import expect

from tests.browser.scorekeeper import Scorekeeper
from tests.browser.village import caught_up, suggested, tap_move
from tests.clients import Phone
from tests.lesson.rooms import all_tables
from workshop.catalog import BOXES


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def next_step(console, name, stage):
    press(console.locator(".next-step"), name)
    expect(console.locator(".stages [aria-current]")).to_have_attribute("value", stage)


def skip_to(console, stage):
    console.locator(f".stages [value={stage}]").click()
    expect(console.locator(".stages [aria-current]")).to_have_attribute("value", stage)


def type_names(console, table, names):
    card = console.locator(f"#table-{table}")
    card.get_by_label("Names: ").fill(names)
    press(card, "Add")
    expect(card.locator(".player").last).to_contain_text(names.split()[-1])


def tile(projector, table):
    return projector.locator(f'.tile[data-table="{table}"]')


def test_a_lesson_with_no_phone_runs_from_the_console(classroom):
    console, projector = classroom.create(mode="paper").console(), classroom.projector()
    for table in range(1, 6):
        type_names(console, table, f"Ann{table}\nBo{table}, Cy{table}")
    skip_to(console, "play")
    console.get_by_role("link", name="Keep score for paper tables").click()
    expect(console.locator(".table-screen")).to_have_count(4)
    first, second, third, fifth = (Scorekeeper(console, table) for table in (1, 2, 3, 5))
    second.begin_closing("Mask Map", "Bo2", 3, 9)
    first.close("Mask Map", "Ann1", 2, 6, 4)
    expect(tile(projector, 1).locator(".v-scores b")).to_have_text(["6", "8", "4"])

    # The stop finds one entry half made, and one table with a project still to settle.
    next_step(console, "Stop now", "ceremony")
    expect(first.pane).to_contain_text("Final settlement")
    first.enter("None left to close")
    second.enter("Score it")
    second.press("Carry on")
    second.enter("None left to close")
    third.enter("None left to close")
    expect(third.pane).to_contain_text("Nobody scored")
    console.get_by_role("link", name="Table 5").click()
    fifth.close("Mask Map", "Cy5", 0, 2, 10)
    fifth.enter("None left to close")
    classroom.show_all_tables(projector)
    for table, winner in ((1, "Bo1"), (2, "Bo2"), (5, "Cy5")):
        expect(tile(projector, table).locator(".honour-names")).to_have_text(winner)

    # The debrief waits for nobody: tables 3 and 4 end as they stand.
    next_step(console, "Skip this step", "debrief")
    results = [match.result for match in classroom.room.matches.values()]
    assert [result.winners for result in results] == [(1,), (1,), (0, 1, 2), (0, 1, 2), (2,)]
    assert results[1].scores == (5, 13, 0)
    assert [len(table.honoured) for table in all_tables(classroom.room)] == [1, 1, 0, 0, 1]


def play_on(classroom, phones, until, by_taps=False):
    """Table 1 plays the bot's moves. Those that are not tapped are posted, which is far quicker."""
    room = classroom.room
    match = room.latest(room.lesson.table(1))
    while not until(match):
        seat = match.wait.seats[0]
        if by_taps:
            caught_up(phones[seat], match)
            tap_move(phones[seat], suggested(match, seat, "lesson"))
            match = classroom.room.matches[match.id]
        else:
            move = BOXES["village"].bots().suggest(match.rules.pack, match.view(seat), (), "lesson").move
            form = {"decision": match.decision, "move": msgspec.json.encode(move).decode()}
            answer = phones[seat].request.post(f"{phones[seat].url}/table", form=form)
            assert answer.ok, answer.text()
            match = match.after(move, 0)
    return match


def test_a_mixed_room_goes_through_all_five_stages(classroom):
    classroom.create(seating="choice", table_size=3, **{"options.village.starter_projects": "true"})
    console, projector = classroom.console(), classroom.projector()
    paper_card = console.locator("#table-2")
    paper_card.get_by_text("Menu").click()
    paper_card.get_by_label("Played on").select_option("paper")
    press(paper_card, "Change")
    *phones, di = everyone = [classroom.phone_by_the_door(name) for name in ("Ann", "Bo", "Cy", "Di")]
    for phone, table in zip(everyone, (1, 1, 1, 2), strict=True):
        phone.get_by_role("button", name=f"Table {table}").tap()
        expect(phone.locator(".bar-table")).to_have_text(f"Table {table}")
    type_names(console, 2, "Ed, Flo")
    expect(projector.locator(".arrived bdi")).to_have_count(6)
    assert "Ann" not in projector.locator(".arrived").inner_text()
    press(console, "Show these names")
    expect(projector.locator(".arrived bdi")).to_have_text(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])

    next_step(console, "Teach the rules", "teach")
    expect(projector.locator(".slide h2")).to_be_visible()
    press(console, "Next slide")
    expect(projector.locator(".slide-number")).to_contain_text("2 /")

    skip_to(console, "play")
    play_on(classroom, phones, lambda match: match.wait.seats != (0,), by_taps=True)
    play_on(classroom, phones, lambda match: match.state.tally.closed)
    keeper = Scorekeeper(di)
    keeper.close("Mask Map", "Ed", 2, 7, 3)
    press(console, "Call the last round")
    expect(keeper.pane).to_contain_text("Last round")
    played = play_on(classroom, phones, lambda match: match.result.over)
    for table, scores in ((1, played.result.scores), (2, (2, 11, 5))):
        expect(tile(projector, table).locator(".v-scores b")).to_have_text(list(map(str, scores)))
    keeper.press("Finish", "Yes, finish")

    # The ceremony begins by itself, as the last table finishes.
    classroom.show_all_tables(projector)
    expect(tile(projector, 2).locator(".honour-names")).to_have_text("Ed")
    expect(tile(projector, 2)).to_contain_text("Odd-Job Champion")
    di.locator("#praise").fill("Ed drew the <whole> map!")
    press(di, "Send it to the projector")
    expect(tile(projector, 2).locator(".speaker")).to_contain_text("Flo")
    assert "Ed drew" not in projector.content()
    console.get_by_text("Read a sentence of praise from table 2").click()
    press(console, "Show it")
    expect(tile(projector, 2).locator("q")).to_have_text("Ed drew the <whole> map!")
    press(paper_card, "Spoken")
    for seat, phone in enumerate(phones):
        if seat not in played.result.winners:
            press(phone, "I said it aloud")
    expect(projector.locator(".speaker")).to_have_count(0)

    next_step(console, "Go to the debrief", "debrief")
    expect(projector.locator(".chart-panel h3")).to_have_text(["Table 1", "Table 2"])
    expect(projector.get_by_role("img", name="Di 2, Ed 11, Flo 5")).to_be_visible()
    count = int(projector.locator(".slide-number").inner_text().split("/")[1])
    slides = []
    for number in range(2, count + 1):
        press(console, "Next slide")
        expect(projector.locator(".slide-number")).to_have_text(f"{number} / {count}")
        slides.append(projector.locator(".slide").inner_text())
        assert projector.locator(".chart-ask").is_visible() == (number <= 5)
    assert "Mask Map" in slides[3] and "four freedoms" in slides[4]
    press(console.locator(".next-step"), "End the lesson")
    expect(console.locator(".next-step")).to_contain_text("This lesson has ended.")


def test_crews_go_through_a_lesson_with_a_slip_a_latecomer_and_a_removal(classroom):
    classroom.create(
        game="expedition", seating="choice", table_size=3, **{"timers.expedition.signal_window": 0}
    )
    teacher, console, projector = classroom.facilitator, classroom.console(), classroom.projector()
    teacher.do("tables/2/game", game="expedition", mode="paper")
    rude, *_ = [
        Phone(classroom.server).join(classroom.code, name, table=1) for name in ("Rudename", "Bo", "Cy")
    ]
    type_names(console, 2, "王小明 李大華 陳怡君")
    skip_to(console, "play")
    teacher.do(f"players/{rude.id}/remove")
    console.locator("#table-1").get_by_text("Menu").click()
    press(console, "+ A bot takes the empty seat")
    expect(tile(projector, 1)).to_contain_text("Bolt")

    keeper = classroom.phone("Late")
    keeper.get_by_role("button", name="Table 2").tap()
    press(keeper, "Deal me in")
    press(console, "Show these names")
    expect(tile(projector, 2)).to_contain_text("Late")
    for button, then in (("We won", "On to mission 2"), ("On to mission 2", "Take back the last result")):
        keeper.get_by_role("button", name=button).tap()
        expect(keeper.get_by_role("button", name=then)).to_be_visible()
    press(keeper, "Take back the last result")
    expect(tile(projector, 2)).to_contain_text("Mission 1")
    press(console, "Call the last round")
    expect(keeper.locator(".table-screen")).to_contain_text("Last mission")
    keeper.get_by_role("button", name="We won").tap()
    while match := (room := classroom.room).live(room.lesson.table(1)):
        teacher.ask("tables/1", decision=match.decision, move='{"do":"timeout"}')

    classroom.show_all_tables(projector)
    expect(tile(projector, 2).locator(".honour-title")).to_contain_text("Place 1")
    expect(console.locator("#table-2 .honoured")).to_contain_text("1 mission won")
    assert "Rudename" not in projector.content()
    next_step(console, "Go to the debrief", "debrief")
    expect(projector.locator(".slide")).to_be_visible()
    exported = teacher.get(f"{teacher.page}/exports/results.csv").text
    assert "Rudename" not in exported and "paper,Late,1,won" in exported
