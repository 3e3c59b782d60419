from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.classroom import after_a_round_trip
from tests.browser.scorekeeper import Scorekeeper
from tests.browser.village import taps, translate
from workshop.catalog import BOXES
from workshop.games.village.pack import standard_pack
from workshop.packs.files import write_workbook
from workshop.rules.text import Text


def paper_table(classroom, others="Bo, Cy"):
    """Starts play, with Ann's phone keeping table 1's score."""
    phone = classroom.phone("Ann")
    phone.get_by_role("button", name="Table 1").tap()
    expect(phone.locator(".people")).to_contain_text("Ann")
    classroom.facilitator.do("tables/1/names", names=others)
    classroom.facilitator.do("stage", stage="play")
    return phone, Scorekeeper(phone)


def test_a_table_of_six_closes_a_project_with_a_grant_in_twelve_taps(classroom):
    _, keeper = paper_table(classroom.create(mode="paper"), "Bo, Cy, Di, Ed, Flo")
    projector = classroom.projector()
    keeper.press("Close a project", "Open Government", "Taiwan Joins the OGP", "Bo")
    keeper.count(6, 12, 0, 9, 5, 4)
    keeper.press("Project Grant under it", "Score it")
    expect(keeper.pane.locator("li").nth(1)).to_have_text("Bo+25tokens 12, initiator 8, grant 5")
    assert keeper.taps == 12
    expect(keeper.pane.locator("li").nth(2)).to_have_text("Di+13tokens 9, best contributor 4")
    expect(keeper.pane.locator(".v-story")).to_contain_text("Taiwan is not a member.")
    expect(projector.locator(".tile .v-scores b")).to_have_text(["6", "25", "0", "13", "5", "4"])

    keeper.press("Carry on", "Next round")
    keeper.enter("Fiscal Year End")
    expect(projector.locator(".tile")).to_contain_text("Fiscal Year End")
    for words in ("Round 2", "its initiator scores 2 more", "The next event lies face up."):
        expect(keeper.pane).to_contain_text(words)
    keeper.press("Close a project")
    expect(keeper.pane.locator("[data-project]:visible")).to_have_count(29)
    keeper.press("Back", "Next round")
    expect(keeper.pane.locator("[data-event]:visible")).to_have_count(17)


def test_wrong_sums_are_queried_and_every_correction_leaves_a_trace(classroom):
    phone, keeper = paper_table(classroom.create(mode="paper"))
    facilitator, sums = classroom.facilitator, keeper.pane.locator("[data-seat] b")
    keeper.begin_closing("Mask Map", "Ann", 2, 5)
    # Another screen's entry, a pause and a reload all leave the entry under way as it was.
    decision = phone.locator("[name=decision]").input_value()
    facilitator.do("tables/1", decision=decision, move='{"do": "next_round", "event": "shark"}')
    facilitator.do("pause", paused="true")
    expect(phone.locator(".cover")).to_be_visible()
    facilitator.do("pause", paused="false")
    keeper.count(4)
    phone.reload()
    keeper.press("Score it")
    expect(keeper.pane).to_contain_text("The sums add up to 11, but the goals of Mask Map add up to 12.")
    assert [match.result.scores for match in classroom.room.matches.values()] == [(0, 0, 0)]
    keeper.press("Go back")
    expect(sums).to_have_text(["2", "5", "4"])
    keeper.press("Score it")
    keeper.enter("Confirm")

    keeper.enter("Correct it")
    expect(sums).to_have_text(["2", "5", "4"])
    keeper.count(5)
    keeper.enter("Score it")
    keeper.press("Carry on")
    keeper.expect_scores(6, 7, 7)
    keeper.press("Adjust a score", "Bo 7", "+5", "−1")
    keeper.enter("Change the score")
    keeper.expect_scores(6, 11, 7)
    keeper.press("Log and undo")
    keeper.enter("Undo the latest entry")
    expect(keeper.pane.locator("article")).to_contain_text(
        ["Bo's score was adjusted by +4.", "Cy+7", "Cy+4", "A Shark Bit the Cable!"]
    )
    expect(keeper.pane.locator(".pk-undone")).to_contain_text(["Undone", "Queried, and confirmed."])
    keeper.press("Back")
    keeper.expect_scores(6, 7, 7)


def test_a_late_answer_leaves_the_next_entry_alone(classroom):
    phone, keeper = paper_table(classroom.create(mode="paper"))
    held = []
    phone.route("**/table", lambda route: held.append((route, route.fetch())), times=1)
    keeper.press("Next round", "Fiscal Year End")
    expect(keeper.pane).to_contain_text("Round 2")
    keeper.press("Close a project")
    [(route, answer)] = held
    with phone.expect_request_finished():
        route.fulfill(response=answer)
    after_a_round_trip(phone)  # by when the page has dealt with the answer
    expect(keeper.pane).to_have_attribute("data-pane", "project", timeout=500)


def test_drawn_events_a_forgotten_round_a_tie_and_another_game(classroom):
    options = {"options.village.starter_projects": "true", "options.village.draw_events": "true"}
    classroom.create(mode="paper", **options, **{"options.village.end_after": 1})
    classroom.facilitator.do("tables/2/names", names="Di, Ed, Flo")  # while they play, the ceremony waits
    phone, keeper = paper_table(classroom)
    keeper.press("Close a project")
    expect(keeper.pane.locator("[data-project]:visible")).to_have_count(30)
    keeper.press("Back")
    keeper.close("Mask Map", "Ann", 2, 5, 5)
    expect(keeper.pane).to_contain_text("Last round")
    keeper.press("Next round")
    expect(keeper.pane).to_contain_text("No round comes after round 1.")
    keeper.enter("Confirm")
    expect(keeper.pane.locator(".pk-event")).to_be_visible()

    keeper.press("Finish")
    keeper.enter("Yes, finish")
    expect(keeper.pane.locator("[data-seat] bdi")).to_have_text(["Bo", "Cy"])
    keeper.count(8)
    keeper.press("Name the winner")
    expect(phone.locator("#notice")).to_contain_text("how many tokens each of these players has")
    keeper.count(6)
    keeper.enter("Name the winner")
    expect(keeper.pane.locator(".pk-winner bdi")).to_have_text("Cy")
    keeper.enter("Play again")
    keeper.expect_scores(0, 0, 0)


def test_second_taps_do_nothing_else_and_counters_count_on_a_translated_page(classroom):
    phone, keeper = paper_table(classroom.create(mode="paper"))
    expect(keeper.pane).to_be_visible()
    translate(phone)
    for opens, tapped in (("events", '[data-go="events"]'), ("initiator", '[data-project="mask_map"]')):
        if opens == "initiator":
            keeper.tap(".pk-back", '[data-go="project"]')
        taps(phone, keeper.pane.locator(tapped), 2)
        keeper.pane.locator(".pk-back").tap(trial=True)
        expect(keeper.pane).to_have_attribute("data-pane", opens)
    keeper.tap('[data-initiator="0"] font font')
    taps(phone, keeper.pane.locator('[data-number="4"]'), 2)
    expect(keeper.pane.locator("[data-seat] b")).to_have_text(["4", "–", "–"])
    keeper.count(4, 4)
    keeper.tap("[data-send]", '[data-go="home"]', '[data-go="adjust"]')
    taps(phone, keeper.pane.locator('[data-step="1"]'), 3)
    keeper.tap("[data-send]")
    keeper.expect_scores(11, 6, 6)
    assert [match.state.tally.round for match in classroom.room.matches.values()] == [1]


def test_a_table_where_nobody_scored_counts_no_tokens_and_has_no_champion(classroom):
    classroom.create(mode="paper").facilitator.do("tables/2/names", names="Di, Ed, Flo")
    _, keeper = paper_table(classroom)
    tile = classroom.projector().locator('[data-table="1"]')
    keeper.press("Finish")
    keeper.enter("Yes, finish")
    keeper.enter("Finish")
    for screen in (keeper.pane, tile):
        expect(screen).to_contain_text("Nobody scored.")
        expect(screen.locator('[src$="crown.svg"]')).to_have_count(0)


def test_a_teachers_own_projects_and_grants_can_be_entered(classroom):
    pack = standard_pack()
    own = [
        replace(pack.project["mask_map"], id=f"專案{n}", name=Text(f"專案 {n}", f"<Zine> {n}"))
        for n in range(120)
    ]
    grants = [replace(force, count=2) if force.id == "grant" else force for force in pack.forces]
    workbook = write_workbook(
        BOXES["village"], replace(pack, projects=tuple(own), forces=tuple(grants)), "en"
    )
    classroom.create(mode="paper").facilitator.post(
        f"/console/cards?lesson={classroom.code}", files={"file": ("ours.xlsx", workbook)}
    )
    _, keeper = paper_table(classroom)
    keeper.begin_closing("<Zine> 99", "Ann", 12)
    keeper.press("Project Grant under it", "Project Grant under it")
    keeper.enter("Score it")
    keeper.press("Carry on")
    keeper.expect_scores(12 + 4 + 2 * 5, 0, 0)
