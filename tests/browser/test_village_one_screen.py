"""The Village's board is in view with the hand, and a move takes few taps or keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.cut_off import faults_at, resize
from tests.browser.full_rooms import serving, village_at
from tests.browser.village import card, position, press, row, site
from workshop.games.village.pack import standard_pack
from workshop.language import LANGUAGES
from workshop.rules.village import moves
from workshop.rules.village.state import Pile
from workshop.rules.village.terms import Tree

PACK = standard_pack()
NAMES = ("陳怡君", "Benjamin", "林志豪", "Chloe", "黃雅婷")
OPASS = site(PACK, "opass", 1, designer=[(1, 2)], engineer=[(0, 2), (2, 3)])
OTHERS = [site(PACK, id, 2) for id in ("linux", "mask_map", "qollie", "data_portal", "ogp")]
HAND = ["chewing", "data_act"], ["engineer", "engineer", "lawyer", "grant", "transfer"]
BUSY = {"round": 5, "event": "youth_grant", "tree": Tree(3, 2, 3), "scores": (24, 31, 9, 12, 18)}
FIVE_OPEN = position(*HAND, board=(*OTHERS[:4], OPASS), events=Pile(("shark",) * 3))
KEYS = {  # from a page that has just opened, with the move that they make
    "start": (["KeyA", "Enter"], moves.Start),
    "recruit": (["KeyC", "Digit5"], moves.Recruit),
    "contribute": (["Digit5", "Enter"], moves.Point),
    "force on a project": (["KeyE", "Digit2"], moves.PlayForce),
    "force on a player": (["KeyF", "ArrowRight", "Enter"], moves.PlayForce),
    "swap": (["End", "ArrowLeft", "Enter", "ArrowLeft", "Enter"], moves.Settle),
    "end": (["End", "Enter", "ArrowLeft", "Enter"], moves.EndTurn),
}
POSITIONS = {
    "first round": position(*HAND, board=(*OTHERS, OPASS)),
    "last round": position(*HAND, BUSY | {"last_round": True}, board=(*OTHERS, OPASS)),
    "taps": FIVE_OPEN,
    **dict.fromkeys(KEYS, FIVE_OPEN),
}
TABLE = {name: number for number, name in enumerate(POSITIONS, 1)}
ROWS_IN_VIEW = """() => {
    const board = document.querySelector(".v-board").getBoundingClientRect();
    const rows = [...document.querySelectorAll("[data-site]")].map((row) => row.getBoundingClientRect());
    return rows.filter((row) => row.top >= board.top - 1 && row.bottom <= board.bottom + 1).length;
}"""


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    def make(lessons):
        return {"7A": village_at(lessons, POSITIONS.values(), NAMES, hints=True)}

    with serving(chromium, tmp_path_factory, make) as school:
        yield school.resume("7A")


def moves_at(school, name):
    room = school.room
    return room.latest(room.lesson.table(TABLE[name])).moves


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["first round", "last round"])
def test_six_projects_are_in_view_with_the_hand_and_four_on_the_smallest_phone(school, name, language):
    phone = school.phone_at(TABLE[name], language=language)
    for picked in (False, True):
        if picked:
            press(phone, '[data-card="engineer"]')
            expect(row(phone, "opass")).to_contain_class("v-can")
        for size, rows in ((320, 568), 4), ((360, 640), 6):
            boards = ".v-seats, .v-line, .v-board, .v-hand, .v-bar"
            assert faults_at(phone, size, ".table-screen", smallest=11, boards=boards) == []
            assert phone.evaluate(ROWS_IN_VIEW) >= rows


def test_starting_contributing_and_ending_takes_six_taps(school):
    phone = school.phone_at(TABLE["taps"])
    resize(phone, (360, 640))
    token = row(phone, "chewing").locator("[data-mine].v-can")
    end = phone.locator('[data-do="end_turn"].primary')
    for target in (card(phone, "chewing"), phone.locator('[data-need="engineer"]'), token, token, token, end):
        target.tap()
    expect(phone.locator(".v-top")).to_contain_text("Benjamin's turn")
    made = [type(move) for move in moves_at(school, "taps")]
    assert made == [moves.Start, moves.Contribute, *[moves.Point] * 3, moves.Settle, moves.EndTurn]


@pytest.mark.parametrize("name", KEYS)
def test_a_move_takes_a_few_keys(school, name):
    phone, (keys, kind) = school.phone_at(TABLE[name]), KEYS[name]
    before = phone.locator("[name=decision]").input_value()
    for key in keys:
        phone.keyboard.press(key)
        if key.startswith("Key"):  # a card is read once it has been fetched
            expect(phone.locator(".v-picked > div")).to_be_attached()
    expect(phone.locator("[name=decision]")).not_to_have_value(before)
    expect(phone.locator(".pending")).to_have_count(0)
    assert isinstance(moves_at(school, name)[-1], kind)


def test_a_sheet_holds_the_focus_and_gives_it_back_with_a_ring_that_shows(school):
    phone = school.phone_at(TABLE["last round"])
    phone.locator(".v-levels").press("Enter")
    for key in ("Tab", "Tab", "Tab", "Shift+Tab", "Shift+Tab"):
        phone.keyboard.press(key)
        expect(phone.locator(".v-sheet :focus")).to_have_count(1)
    phone.keyboard.press("Escape")
    expect(phone.locator(".v-levels")).to_be_focused()
    expect(phone.locator(".v-levels")).to_have_css("outline-color", "rgb(255, 255, 255)")
