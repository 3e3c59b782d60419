"""The Village on a phone, by taps. Each test has a table of its own in one lesson."""

import re
from itertools import repeat

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import PHONE, Classroom
from tests.browser.village import (
    Tables,
    card,
    caught_up,
    finished,
    position,
    press,
    row,
    site,
    tap_move,
    taps,
    team,
    translate,
)
from tests.server import running
from workshop.games.village.pack import standard_pack
from workshop.rules.village import moves
from workshop.rules.village.state import Pile
from workshop.rules.village.terms import Tree

PACK = standard_pack()
OPASS = site(PACK, "opass", 1, designer=[(1, 2)], engineer=[(0, 2), (2, 3)])
NEARLY = site(PACK, "opass", 0, designer=[(1, 3)], engineer=[(0, 5), (2, 3)])
LINUX = site(PACK, "linux", 0, engineer=[(0, 1)])
STARTS = {"open_definition": "chewing", "open_licence": "qollie", "year_one": "data_portal"}

POSITIONS = {
    "first_turn": position(["opass", "data_act"], ["engineer", "engineer", "lawyer"]),
    "wild": position(
        ["chewing"], ["lawyer", "marketer"], {"event": "slashie", "tree": Tree(data=3)}, board=(OPASS,)
    ),
    "forces": position(
        [],
        ["grant", "cloud_drive", "squat", "corruption", "rescue_me", "count_me_in", "pincer", "transfer"],
        board=(OPASS, LINUX),
        action_points=8,
        events=Pile(("shark", "ketchup", "broke")),
    ),
    "free_steps": position(
        STARTS.values(), [*STARTS, "teach_me", *["engineer"] * 5], board=(OPASS,), action_points=4
    ),
    "give": position(["opass"], ["lawyer", "writer"], {"round": 2, "event": "secondment"}, phase="giving"),
    "refused": position(["data_act"], ["marketer", "designer", "grant"], {"event": "broke"}, board=(OPASS,)),
    "undo": position(["chewing"], ["engineer", "lawyer"], board=(OPASS,)),
    "closing": position(
        [], [], {"tree": Tree(gov=1)}, board=(NEARLY,), events=Pile(("shark", "broke", "outage"))
    ),
    "two_closings": position(
        [], [], board=(finished(PACK, "opass", 0, repeat(0)), finished(PACK, "linux", 2, repeat(2)))
    ),
    "hint": position([], [], board=(NEARLY,)),
    "counting": position([], [], board=(LINUX,)),
    "slow_counting": position([], [], board=(LINUX,)),
    "settling": position([], [], board=(OPASS,), action_points=0),
    "lapsing": position([], [], board=(NEARLY,)),
    "second_turn": position(
        ["chewing"], ["engineer", "engineer"], board=(OPASS,), events=Pile(("shark",) * 3)
    ),
    "undone": position([], [], board=(finished(PACK, "opass", 0, repeat(0)),)),
    "missed": position(
        [], [], board=(finished(PACK, "opass", 2, repeat(2)),), turn=2, events=Pile(("broke",) * 3)
    ),
    "poaching": position([], ["transfer"], turn=2, phase="refill", events=Pile(("poaching",) * 3)),
    "translated": position(["chewing"], ["engineer"], board=(NEARLY,), action_points=3),
    "unscored": position([], [], {"last_round": True}, turn=2, phase="refill"),
    "end": position([], [], {"scores": (3, 9, 4), "last_round": True}, turn=2, phase="refill"),
}


@pytest.fixture(scope="module")
def lesson(chromium, tmp_path_factory):
    with running(tmp_path_factory.mktemp("village") / "data") as server:
        classroom = Classroom(chromium, server)
        yield Tables(classroom, list(POSITIONS.values()), hints="true"), classroom.open("/", **PHONE)
        classroom.close()
        assert classroom.faults == []


class Table:
    def __init__(self, lesson, name):
        self.tables, self.page = lesson
        self.number = list(POSITIONS).index(name) + 1

    @property
    def match(self):
        return self.tables.match(self.number)

    def phone(self, seat=0):
        return self.tables.phone(self.number, seat, self.page)

    def others(self, seat, *names):
        for name in names:
            assert self.tables.clients[self.number, seat].move({"do": name}).is_success

    def play(self, *wanted):
        """A contribution is made by the tap for its first step."""
        for move in wanted:
            if not isinstance(move, moves.Contribute):
                tap_move(self.page, move)
        assert self.match.moves[-len(wanted) :] == list(wanted)


def test_a_first_turn_is_coached_step_by_step(lesson):
    table = Table(lesson, "first_turn")
    phone = table.phone()
    coach = phone.locator(".v-coach")
    expect(phone.locator(".v-top [role=status]")).to_contain_text("Your turn")
    expect(coach).to_contain_text("Starting a project costs 2")
    for move, advice in [
        (moves.Start(0, "opass", "engineer", "engineer"), "Tap it to raise it"),
        (moves.Point(0, "opass", "engineer", 0), "2 steps left"),
        (moves.Done(0), "Tap End turn"),
    ]:
        table.play(move)
        expect(phone.locator(".v-prompt > :visible")).to_contain_text(advice)
    table.play(moves.EndTurn(0))
    expect(phone.locator(".v-top")).to_contain_text("Bo's turn")
    expect(phone.locator(".v-can")).to_have_count(0)

    for seat in (1, 2):
        for move in ("settle", "end_turn"):
            table.tables.clients[table.number, seat].move({"do": move})
    expect(phone.locator(".v-line")).to_contain_text("Round 2")
    expect(phone.locator(".v-sheet")).to_be_hidden()


def test_the_tips_last_until_recruiting_has_been_tried(lesson):
    table = Table(lesson, "second_turn")
    phone = table.phone()
    coach = phone.locator(".v-coach")
    table.play(moves.Settle(0), moves.EndTurn(0))
    for seat in (1, 2):
        table.others(seat, "settle", "end_turn")
    caught_up(phone, table.match)
    expect(coach).to_contain_text("Join any project")
    table.play(moves.Recruit(0, "opass", "engineer", "engineer"))
    expect(coach).to_contain_text("tap Ask to post it as Wanted")  # what no basic tip covers


@pytest.mark.parametrize(("name", "delay"), [("counting", 0), ("slow_counting", 500)])
def test_quick_taps_on_a_token_all_count_and_a_surplus_does_nothing(lesson, name, delay):
    table = Table(lesson, name)
    phone = table.phone()
    phone.evaluate(
        """(delay) => {
            const { fetch } = window;
            const later = () => new Promise((go) => setTimeout(go, delay));
            window.fetch = (...request) => later().then(() => fetch(...request));
        }""",
        delay,
    )
    token = phone.locator("[data-mine]")
    token.evaluate("(token) => [1, 2, 3, 4].forEach(() => token.click())")
    expect(token).to_have_text("4")
    expect(phone.locator(".pending")).to_have_count(0)
    expect(phone.locator("#notice")).to_be_empty()
    expect(phone.locator(".v-sheet")).to_be_hidden()
    assert table.match.moves == [moves.Contribute(0), *[moves.Point(0, "linux", "engineer", 0)] * 3]


def test_a_second_tap_on_swap_cards_does_not_end_the_turn(lesson):
    table = Table(lesson, "settling")
    phone = table.phone()
    taps(phone, phone.locator('[data-do="settle"]'), 2)
    phone.locator('[data-do="end_turn"]').tap(trial=True)
    assert table.match.moves == [moves.Settle(0)]


def test_points_that_nothing_can_take_are_accounted_for(lesson):
    table = Table(lesson, "lapsing")
    phone = table.phone()
    table.play(moves.Contribute(0), moves.Point(0, "opass", "engineer", 0))
    expect(phone.locator(".v-notice")).to_contain_text("2 steps went unused")
    table.play(moves.Settle(0))
    expect(phone.locator(".v-notice")).to_have_count(0)


def test_an_undone_closing_is_withdrawn_and_everyone_is_told(lesson):
    table = Table(lesson, "undone")
    phone = table.phone(2)
    table.others(0, "settle")
    expect(phone.locator(".v-page")).to_contain_text("initiator 4")
    assert table.tables.clients[table.number, 0].tap(undo="").is_success
    expect(phone.locator(".v-sheet")).to_be_hidden()
    expect(phone.locator(".v-flash")).to_have_text(
        "Undone: OPass is open again, and its points are taken back."
    )


def test_a_closing_missed_while_away_is_announced_and_can_be_opened_again(lesson):
    table = Table(lesson, "missed")
    phone = table.phone()
    page, ok = phone.locator(".v-page"), phone.locator("[data-close-sheet]")
    expect(phone.locator(".v-goal")).to_have_text("Round 1 0/8")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    table.others(2, "settle", "end_turn")
    phone.context.set_offline(False)
    expect(phone.locator(".v-flash")).to_have_text("OPass closed!")
    table.others(0, "settle", "end_turn")
    expect(page).to_contain_text("Cy+16")
    press(phone, "[data-close-sheet]")
    expect(phone.locator(".v-goal")).to_contain_text("1/8")
    for opener, heading in ((".v-ticker", "What just happened"), (".v-goal", "The aim of the game")):
        press(phone, opener)
        page.get_by_role("button", name="OPass").tap()
        expect(page).to_contain_text("Cy+16tokens 12, initiator 4")
        ok.tap()
        expect(page).to_contain_text(heading)
        press(phone, "[data-close-sheet]")


def test_poaching_and_a_transfer_tell_a_player_what_went_and_came(lesson):
    table = Table(lesson, "poaching")
    phone = table.phone()
    table.others(2, "end_turn")
    (came,) = table.match.state.players[0].resources
    told = ["Cy got from you: Staff Transfer", f"You got from Bo: {PACK.card[came].name.en}"]
    expect(phone.locator(".v-flash")).to_contain_text(
        re.compile(".+ · Cy got from you|.+: your cards changed")
    )
    press(phone, ".v-flash")
    expect(phone.locator(".v-page .v-log-event_revealed .v-trade p")).to_have_text(told)
    assert "got from you: Staff Transfer" not in table.tables.clients[table.number, 1].html
    caught_up(phone, table.match)
    for seat in (0, 1):
        table.others(seat, "settle", "end_turn")
    table.tables.clients[table.number, 2].move({"do": "force", "card": "transfer", "to": 0})
    phone.set_viewport_size({"width": 1024, "height": 768})
    log = phone.locator(".v-side-log")
    expect(log.locator(".v-log-force_played .v-trade")).to_contain_text("You got from Cy")
    expect(log.locator(".v-log-event_revealed .v-trade p")).to_have_text(told)
    phone.set_viewport_size(PHONE["viewport"])


def test_every_tap_works_on_a_translated_page(lesson):
    table = Table(lesson, "translated")
    phone = table.phone()
    translate(phone)
    table.play(moves.Start(0, "chewing", "engineer", "engineer"))
    table.play(moves.Point(0, "opass", "engineer", 0), moves.Done(0), moves.Settle(0), moves.EndTurn(0))
    for opener in (None, ".v-goal b", "[data-seat] bdi"):
        if opener:
            phone.locator(f"{opener} font").first.tap()
        expect(phone.locator(".v-page :is(li, td) font").first).to_be_visible()
        phone.locator("[data-close-sheet] font font").tap()
        expect(phone.locator(".v-sheet")).to_be_hidden()


def test_a_table_where_nobody_scored_has_no_champion(lesson):
    table = Table(lesson, "unscored")
    phone = table.phone()
    table.others(2, "end_turn")
    expect(phone.locator(".v-end [role=status]")).to_have_text("Game over Nobody scored.")
    expect(phone.get_by_alt_text("Winner")).to_have_count(0)
    assert table.match.result.winners == (0, 1, 2)


def test_a_wild_job_card_recruits_and_starts(lesson):
    table = Table(lesson, "wild")
    phone = table.phone()
    table.play(moves.Recruit(0, "opass", "lawyer", "designer"))
    phone.get_by_role("button", name="Undo").tap()
    expect(card(phone, "lawyer")).to_be_visible()
    table.play(moves.Start(0, "chewing", "marketer", "writer"))


def test_the_force_cards_that_aim_peek_or_give_points(lesson):
    table = Table(lesson, "forces")
    phone = table.phone()
    table.play(
        moves.PlayForce(0, "grant", "opass"),
        moves.PlayForce(0, "cloud_drive", "linux"),
        moves.PlayForce(0, "squat"),
        moves.PlayForce(0, "corruption", "opass"),
        moves.Point(0, "opass", "engineer", 1),
        moves.Done(0),
        moves.PlayForce(0, "rescue_me"),
        moves.Point(0, "opass", "designer", 0),
        moves.PlayForce(0, "count_me_in"),
        moves.Point(0, "linux", "engineer", 0),
        moves.Done(0),
        moves.PlayForce(0, "pincer"),
    )
    expect(phone.locator(".v-peek b")).to_have_text([PACK.event[id].name.en for id in ("shark", "ketchup")])
    assert PACK.event["ketchup"].name.en not in table.tables.clients[table.number, 1].html
    table.play(moves.Swap(0), moves.PlayForce(0, "transfer", to=2))


def test_the_force_cards_that_start_and_recruit(lesson):
    table = Table(lesson, "free_steps")
    table.phone()
    for force, project in STARTS.items():
        table.play(moves.PlayForce(0, force), moves.Start(0, project, "engineer", "engineer"))
    table.play(
        moves.PlayForce(0, "teach_me"), moves.Recruit(0, "opass", "engineer", "engineer"), moves.Done(0)
    )


def test_a_card_is_passed_to_the_left(lesson):
    table = Table(lesson, "give")
    phone = table.phone()
    table.play(moves.Give(0, "writer"))
    expect(phone.locator(".v-top")).to_contain_text("Waiting for Bo, Cy")
    expect(card(phone, "writer")).to_contain_text("Passing")
    press(phone, '.v-hand [data-card]:not([data-card="writer"])')
    expect(phone.locator(".v-up")).to_have_count(1)
    for seat in (1, 2):
        given = table.match.state.players[seat].resources[0]
        table.tables.clients[table.number, seat].move({"do": "give", "card": given})
    expect(phone.locator(".v-up")).to_have_count(0)


def test_only_legal_things_glow_and_the_others_say_why_not(lesson):
    table = Table(lesson, "refused")
    phone = table.phone()
    expect(phone.locator(".v-hand .v-can")).to_have_text(["Designer"])
    for id, why in [
        ("data_act", "you need a card of one of its jobs"),
        ("marketer", "No project on the board needs this job"),
        ("grant", "No force card can be played this round"),
    ]:
        card(phone, id).tap()
        expect(phone.locator(".v-why")).to_contain_text(why)
    card(phone, "designer").tap()
    expect(row(phone, "opass")).to_contain_class("v-can")
    card(phone, "designer").tap()
    row(phone, "opass").locator("[data-row]").tap()
    team(phone, "opass", "designer").get_by_label("Join").tap()
    expect(phone.locator(".v-board li.v-can")).to_have_count(1)
    team(phone, "opass", "engineer").locator(".v-job").tap()
    expect(phone.locator("#notice")).to_have_text("That track needs the Engineer card, not Designer.")
    card(phone, "designer").tap()
    team(phone, "opass", "designer").locator("[data-track]").tap()
    expect(phone.locator("#notice")).to_contain_text("You can raise your own tokens")
    assert table.match.moves == []

    phone = table.phone(1)
    phone.locator(".v-hand button").first.tap()
    expect(phone.locator(".v-why")).to_have_text("You can play when it is your turn.")
    for part in ("[data-row]", "[data-read]"):
        row(phone, "opass").locator(part).tap()
    expect(phone.locator(".v-page .vcard")).to_contain_text(PACK.project["opass"].about.en)
    expect(phone.locator("#notice")).to_be_empty()


def test_slips_are_queried_or_undone_and_a_reload_loses_nothing(lesson):
    table = Table(lesson, "undo")
    phone = table.phone()
    dealt = table.match.state
    phone.get_by_role("button", name="End turn").tap()
    expect(phone.locator(".v-sure")).to_contain_text("You still have actions")
    phone.get_by_role("button", name="Keep playing").tap()
    table.play(moves.Recruit(0, "opass", "engineer", "engineer"))
    phone.get_by_role("button", name="Undo").tap()
    expect(phone.locator(".v-points b")).to_have_text("3")
    assert table.match.state == dealt

    table.play(moves.Contribute(0), moves.Point(0, "opass", "engineer", 0))
    phone.get_by_role("button", name="Undo").tap()
    expect(phone.locator(".v-points b")).to_have_text("3")
    assert table.match.state == dealt

    phone.locator("[data-no-coach]").tap()
    table.play(moves.Contribute(0), moves.Point(0, "opass", "engineer", 0))
    phone.reload()
    expect(phone.locator(".v-top")).to_contain_text("2 steps left")
    expect(phone.locator("[data-mine].v-can")).to_have_text("3")
    table.play(moves.Done(0), moves.Settle(0))
    card(phone, "lawyer").tap()
    table.play(moves.EndTurn(0))
    assert "lawyer" in table.match.state.players[0].resources
    expect(phone.get_by_role("button", name="Undo")).to_have_count(0)


def test_a_closing_says_who_scored_what_and_why_once(lesson):
    table = Table(lesson, "closing")
    phone = table.phone()
    phone.get_by_alt_text(f"Next round: {PACK.event['shark'].name.en}").tap()
    expect(phone.locator(".v-page")).to_contain_text("No project can be started")
    press(phone, "[data-close-sheet]")
    table.play(moves.Contribute(0), moves.Point(0, "opass", "engineer", 0))
    expect(phone.locator('[data-site="opass"]')).to_contain_text("Ready")
    met = phone.locator('[data-site="opass"] .v-met[data-job="engineer"]')
    expect(met.locator("b")).to_have_text("9/9")
    expect(met.get_by_title("Ann")).to_have_text("6")
    table.play(moves.Settle(0), moves.EndTurn(0))
    expect(phone.locator(".v-page li")).to_have_text(
        [
            "Ann+10tokens 6, initiator 4",
            "Bo+5tokens 3, best contributor 2",
            "Cy+5tokens 3, best contributor 2",
        ]
    )
    expect(phone.locator(".v-page")).to_contain_text("Open Source grew to level 1")
    expect(phone.locator(".v-page .v-story h3")).to_have_text("This really happened")
    expect(phone.get_by_role("link", name="https://opass.app/")).to_have_attribute(
        "href", "https://opass.app/"
    )
    caught_up(phone, table.match)
    phone.reload()
    expect(phone.locator(".v-seats b")).to_have_text(["10", "5", "5"])
    expect(phone.locator(".v-sheet")).to_be_hidden()
    phone.locator('[data-open="tree"]').tap()
    expect(phone.locator(".v-page .v-holds")).to_contain_text(
        ["Open Government level 1", "Open Source level 1"]
    )
    phone.keyboard.press("Escape")
    phone.locator(".v-ticker").tap()
    expect(phone.locator(".v-page li").last).to_have_text("Ann raised their Engineer on OPass to 6.")


def test_each_of_two_closings_in_one_move_is_shown_in_full(lesson):
    table = Table(lesson, "two_closings")
    phone = table.phone()
    table.play(moves.Settle(0), moves.EndTurn(0))
    for project, initiator in (("opass", "Ann"), ("linux", "Cy")):
        expect(phone.locator(".v-page h2")).to_contain_text(f"{PACK.project[project].name.en} closed!")
        expect(phone.locator(".v-page li", has_text=initiator)).to_contain_text("initiator")
        expect(phone.locator(".v-page .v-growth")).to_be_visible()
        phone.locator("[data-close-sheet]").tap()
    expect(phone.locator(".v-sheet")).to_be_hidden()


def test_a_hint_marks_its_move(lesson):
    phone = Table(lesson, "hint").phone()
    phone.get_by_role("button", name="Hint").tap()
    expect(phone.locator(".v-hinted:visible")).to_have_attribute("data-mine", "")


def test_the_last_round_ends_with_a_winner_and_another_game(lesson):
    table = Table(lesson, "end")
    phone = table.phone(2)
    expect(phone.locator(".v-goal")).to_contain_text("Last round")
    expect(phone.locator(".v-top")).to_contain_text("Your last turn!")
    table.play(moves.EndTurn(2))
    expect(phone.locator(".v-winners")).to_have_text("Bo")
    phone.get_by_role("button", name="Play again").tap()
    for seat in (0, 1):
        table.tables.clients[table.number, seat].tap(begin="")
    expect(phone.locator(".v-seats b")).to_have_text(["0", "0", "0"])


SMALL_TARGETS = """() => [...document.querySelectorAll(".v-phone button")]
    .filter((button) => button.offsetParent && Math.min(button.offsetWidth, button.offsetHeight) < 44)
    .map((button) => button.outerHTML)"""
SCROLLS = """() => ["html", "main"].some((name) => {
    const box = document.querySelector(name);
    return box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
}) || document.querySelector(".v-board").scrollWidth > 360"""


def test_the_fullest_table_fits_a_small_phone(classroom):
    projects = [project.id for project in sorted(PACK.projects, key=lambda one: -len(one.name.en))]
    board = [site(PACK, "linux", 5, engineer=[(seat, 5) for seat in range(6)])]
    board += [site(PACK, id, 1, under=("grant", "cloud_drive")) for id in projects[3:10]]
    hand = [*PACK.job, "teach_me", "transfer"]
    tally = {"event": "youth_grant", "tree": Tree(3, 3, 3), "scores": (100,) * 6, "last_round": True}
    names = [f"{letter * 20}" for letter in "WMQO志🐱"]
    tables = Tables(classroom, [position(projects[:3], hand, tally, board=tuple(board))], names, hints="true")
    phone = tables.phone(1)
    for id in ("transfer", projects[0]):
        card(phone, id).tap()
        expect(card(phone, id)).to_have_class(re.compile("v-up"))
        expect(phone.locator(".v-tray")).to_be_visible()
        assert phone.evaluate(SMALL_TARGETS) == []
        assert not phone.evaluate(SCROLLS)
    card(phone, projects[0]).tap()
    last = tables.match(1).state.board[-1]
    move = moves.Recruit(0, last.id, last.teams[-1].job, last.teams[-1].job)
    tap_move(phone, move)
    assert tables.match(1).moves == [move]
