"""The Village's fullest states on the smallest phones: nothing is clipped, covered or out of reach."""

from itertools import cycle

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.axe import serious
from tests.browser.cut_off import LARGER, SMALL_PHONES, faults_at, resize, size_of
from tests.browser.full_rooms import serving, village_at
from tests.browser.scorekeeper import Scorekeeper
from tests.browser.village import LONG_NAMES, card, finished, position, press, site
from workshop.games.village.pack import standard_pack
from workshop.language import LANGUAGES
from workshop.rules.village.state import FollowUp, Pile, Trade, put
from workshop.rules.village.terms import Tree

STRIP = 52  # px: what a notice above the game takes, with its margin
SIZES = [(width, height - STRIP) for width, height in SMALL_PHONES]
ALWAYS_IN_SIGHT = (
    ".v-top, .v-seats, .v-bar, .v-line, .v-sure, [data-play], [data-close-sheet], [name],"
    ".pk footer, .pk-tools, .pk header, .pk-seats, .pk-ask button"
)

PACK = standard_pack()
BY_NAME = [project.id for project in sorted(PACK.projects, key=lambda one: -len(one.name.en))]
WORDIEST = max(PACK.projects, key=lambda one: (len(one.needs), len(one.about.en))).id
BOARD = (
    site(PACK, "linux", 5, engineer=[(seat, 5) for seat in range(6)]),
    *(site(PACK, id, 2, under=("grant", "cloud_drive")) for id in BY_NAME[3:8] if id != WORDIEST),
)
TALLY = {"round": 12, "event": "youth_grant", "tree": Tree(3, 3, 3), "scores": (100, 188, 188, 7, 0, 64)}
TALLY |= {"closed": tuple(BY_NAME[-10:]), "end_after": 12}
HAND = [WORDIEST, *BY_NAME[:2]], [*PACK.job, "count_me_in", "grant", "open_licence"]
LAST = TALLY | {"last_round": True}
TRADE = Trade(12, "exchange", tuple(PACK.job), ("count_me_in", "transfer", "open_licence", "teach_me"))


def traded(state):
    state = position(
        *HAND, TALLY, board=tuple(finished(PACK, id, 0, cycle(range(6))) for id in ("linux", "ogp"))
    )(state)
    return replace(state, players=put(state.players, 0, replace(state.players[0], trades=(TRADE,))))


POSITIONS = {
    "acting": position(*HAND, LAST, board=BOARD),
    "peeking": position(
        *HAND, TALLY, board=BOARD, follow_up=FollowUp("swap", 1), events=Pile(("youth_grant", "my_liver"))
    ),
    "giving": position(*HAND, TALLY | {"event": "secondment"}, board=BOARD, phase="giving"),
    "closing": traded,
    "ending": position(*HAND, LAST | {"scores": (188,) * 6}, turn=5, phase="refill"),
}


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    """On phones and on paper, with tables of their own for each language."""

    def make(lessons):
        sheets = [lambda sheet: replace(sheet, tally=replace(sheet.tally, **TALLY | {"closed": ()}))]
        return {
            "phones": village_at(lessons, [*POSITIONS.values()] * len(LANGUAGES), LONG_NAMES, hints=True),
            "paper": village_at(lessons, sheets * 3, LONG_NAMES, mode="paper"),  # one holds off the ceremony
        }

    with serving(chromium, tmp_path_factory, make) as school:
        yield school


class Sweep:
    also = ()

    def __init__(self, school, language):
        self.school, self.language, self.page, self.faults = school, language, school.device, []
        resize(self.page, SIZES[0])

    def sit(self, table, seat=0):
        self.school.phone_at(table, seat, self.language)
        while self.page.locator(".v-sheet").is_visible():
            press(self.page, "[data-close-sheet]")

    def check(self, state, root=".table-screen", in_sight=ALWAYS_IN_SIGHT):
        """Goes from one small phone to the other, and stays there, since resizing is the costly part."""
        first, last = sorted(SIZES, key=lambda size: size != size_of(self.page))
        for size in (first, *self.also, last):
            found = faults_at(self.page, size, root, in_sight, smallest=11, boards=".v-board, .v-hand")
            self.faults += [f"{state}: {fault}" for fault in found]

    def check_sheet(self, state, part):
        expect(self.page.locator(f".v-page {part}").first).to_be_visible()
        self.check(state, ".v-sheet")
        press(self.page, "[data-close-sheet]")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_phone(school, language):
    sweep = Sweep(school.resume("phones"), language)
    page, first = sweep.page, 1 + LANGUAGES.index(language) * len(POSITIONS)
    number = {name: first + index for index, name in enumerate(POSITIONS)}

    sweep.sit(number["acting"])
    sweep.also = LARGER[:1]
    sweep.check("acting")
    for size in LARGER[1:]:
        resize(page, size)
        expect(page.locator(".v-side-log li").first).to_be_attached()
        page.locator(".v-side-log ol").evaluate("(log) => { log.innerHTML += '<li>A move</li>'.repeat(60); }")
        assert page.locator(".v-hand").bounding_box()["height"] < size[1] / 3
        whole = f"{ALWAYS_IN_SIGHT}, .v-site, .v-hand button"
        sweep.faults += faults_at(page, size, ".table-screen", whole, smallest=11, boards=".v-site")
    for size in LARGER[LANGUAGES.index(language) :: 2]:  # axe is slow, so the languages share them
        resize(page, size)
        sweep.faults += serious(page)
    resize(page, SIZES[0])
    shown = page.locator(".v-seats bdi:visible").all_text_contents()
    assert len(set(shown)) == 6
    for laid in BOARD[:2]:
        press(page, f'[data-site="{laid.id}"] [data-row]')
        sweep.check(f"opened {laid.id}")
    sweep.also = LARGER  # on the larger ones every row is open, so only now is there more to see
    for id in (WORDIEST, "engineer", "open_licence", "grant"):
        press(page, f'.v-hand [data-card="{id}"]')
        expect(page.locator(".v-picked > div")).to_be_attached()
        sweep.check(f"holding {id}")
    press(page, '[data-do="end_turn"]')
    sweep.check("asked if sure")
    press(page, ".v-sure [data-cancel]")
    sweep.also = LARGER[:1]
    for opener, part in (
        ("[data-seat]", "table"),
        (".v-levels", "li"),
        ('[data-open="event"]', ".v-brief"),
    ):
        press(page, opener)
        sweep.check_sheet(f"sheet {part}", part)
    job = BOARD[1].teams[0].job
    school.client(number["acting"], 0).move(
        {"do": "recruit", "project": BOARD[1].id, "card": job, "job": job}
    )
    expect(page.locator("[data-undo]")).to_be_visible()
    sweep.check("with undo")
    sweep.sit(number["acting"], 2)
    sweep.check("waiting")

    sweep.sit(number["peeking"])
    sweep.check("peeking")
    sweep.sit(number["giving"])
    press(page, '.v-hand [data-card="open_licence"]')
    expect(page.locator('[data-play="give"]')).to_be_visible()
    sweep.check("giving")
    press(page, '[data-play="give"]')
    expect(card(page, "open_licence").locator("i")).to_be_visible()
    sweep.check("waiting for five")

    sweep.sit(number["closing"])
    school.client(number["closing"], 0).move({"do": "settle"})
    expect(page.locator(".v-flash")).to_be_visible()
    sweep.check("refilling")
    school.client(number["closing"], 0).move({"do": "end_turn"})
    sweep.check_sheet("closing", ".v-growth")
    sweep.check_sheet("second closing", ".v-growth")
    for opener, state in ((".v-ticker", "log"), (".v-goal", "goal")):
        press(page, opener)
        sweep.check_sheet(state, ".v-log button")

    school.client(number["ending"], 5).move({"do": "end_turn"})
    sweep.sit(number["ending"])
    sweep.check("ending")
    assert not sweep.faults, "\n".join(sweep.faults)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_scorekeeper(school, language):
    sweep = Sweep(school.resume("paper"), language)
    page = school.phone_at(1 + LANGUAGES.index(language), language=language)
    pane = Scorekeeper(page).pane

    def visit(state, *taps, in_sight=""):
        for selector in taps:
            press(page, f"[data-pane]:not([hidden]) {selector}")
        expect(page.locator(f'[data-pane="{state.split()[0]}"]')).to_be_visible()
        sweep.check(f"paper {state}", in_sight=ALWAYS_IN_SIGHT + in_sight)

    visit("home")
    visit("project", '[data-go="project"]')
    for category in ("data", "gov", "source"):
        visit(f"project {category}", f'[data-category="{category}"]', in_sight=", [data-project]")
        expect(pane.locator("[data-project]:visible")).to_have_count(10)
    visit("initiator", '[data-project="linux"]', in_sight=", [data-initiator]")
    visit("sums", '[data-initiator="2"]', *['[data-number="5"]'] * 6, in_sight=", [data-grant]")
    assert len(set(pane.locator("[data-seat] bdi").all_text_contents())) == 6
    visit("query", "[data-send]")
    visit("closed", "[data-send]")
    visit("trace", '[data-go="home"]', '[data-go="trace"]')
    press(page, '[data-pane="trace"] [name="undo"]')
    expect(pane.locator(".pk-undone")).to_be_visible()
    visit("events", ".pk-back", '[data-go="events"]')
    visit("adjust", ".pk-back", '[data-go="adjust"]', in_sight=", .pk-steps")
    visit("finish", ".pk-back", '[data-go="finish"]')
    press(page, '[data-pane="finish"] [data-enter]')
    expect(page.locator(".pk-tie")).to_be_visible()
    visit("home tie", '[data-number="3"]', '[data-number="4"]')
    press(page, '[data-send="tie"]')
    expect(page.locator(".pk-winner")).to_be_visible()
    visit("home over")
    assert not sweep.faults, "\n".join(sweep.faults)
