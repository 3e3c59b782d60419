"""The Expedition's fullest screens, from the smallest phones to projectors: nothing is cut off."""

import json
from typing import NamedTuple

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.axe import serious
from tests.browser.cut_off import BOARDS, LARGER, PROJECTORS, SCRIPT, SMALL_PHONES, faults_at, resize
from tests.browser.expedition import trick_where
from tests.browser.full_rooms import full_room, serving
from tests.lesson import rooms
from tests.screens import game_regions, macros
from workshop.box.regions import GAME
from workshop.games.expedition.bots.hindsight import Frame, Hindsight
from workshop.language import LANGUAGES
from workshop.lesson import stages
from workshop.lesson.playing import crews, dealing, play, stopwatch
from workshop.rules.expedition.clocks import default_move
from workshop.rules.expedition.facts import MissionWon
from workshop.rules.expedition.moves import Answer, HandOver, Signal
from workshop.rules.expedition.paper import Lost, Won
from workshop.rules.game import Deal
from workshop.web.live import scenes
from workshop.web.live.regions import Screen

NAMES = ("Christopher L", "Christopher W", "歐陽怡君", "林志豪", "Alexandra")
LONGEST_NAMES = ("Maximiliana Feathers", "歐陽" * 10, "W" * 20, "Bartholomew Rosalind", "司馬" * 10)
MISSIONS = ((5, 18), (5, 26), (5, 40), (4, 34), (3, 40))
TO_PLAY = ".xs-now, .xs-call, .xs-tools, .xs-at0, .xs-pool, .xs-dock, .xs-hand, .xs-sheet > button, .xs-steps"
BESIDE = ".xs-title, .xs-story, .xs-progress, .xs-trick, .xs-log h2"
SIDEWAYS, TABLET = (640, 360), (1024, 768)
ROUND_TABLE = (360, 640)  # tall enough for it, unless the crew has much in front of it

SHOW = """([html, strip, pane]) => {
  document.querySelector(".phone-page main").innerHTML = html;
  document.querySelector(".bar").style.marginBottom = `${strip}px`;
  document.dispatchEvent(new Event("updated"));
  document.querySelector(`[data-open="${pane}"]`)?.click();
}"""
# One call for all the shots at a size, so that none of them has to be painted.
SWEEP = f"""async (shots) => {{
  const faults = {SCRIPT}
  const found = [];
  for (const [label, html, inSight, strip, pane] of shots) {{
    ({SHOW})([html, strip, pane]);
    const own = await faults({{ root: "main", inSight, smallest: 10, boards: ".xs-hand" }});
    found.push(...own.map((fault) => `${{label}}, ${{pane}}: ${{innerWidth}}×${{innerHeight}} ${{fault}}`));
  }}
  return found;
}}"""
TILES = """(main, html) => {
  main.outerHTML = `<main class="playing"><div class="tiles" data-fit="events">${html}</div></main>`;
  dispatchEvent(new Event("resize"));
}"""


class Crew:
    """A table off the server, whose screens are put into a real page. That saves tapping to each state."""

    def __init__(self, lessons, language, names, mission, mode="phones"):
        self.language, self.mode = language, mode
        settings = {"game": "expedition", "mode": mode, "table_size": len(names), "hints": True}
        self.room = rooms.lesson(lessons, language=language, **settings)
        self.players = [rooms.join(self.room, name, table=1) for name in names]
        self.table = rooms.first(self.room)
        crews.unlock(self.room, crews.get_or_create(self.room, self.table), 40)
        stages.go(self.room, "play")
        play.stop(self.room, self.table)
        dealing.open_game(self.room, self.table, Deal(len(names), "1", "1", mission))

    @property
    def match(self):
        return rooms.match(self.room)

    def scene(self, **calls):
        seating = replace(scenes.seating(self.room, self.table), **calls)
        return scenes.table_scene(self.room, self.table, seating)

    def html(self, seat, **calls):
        screen, viewer = Screen(), scenes.viewer(self.room, self.table, self.players[seat])
        screen.update(game_regions(self.language, self.scene(**calls), viewer))
        return f'<form class="table-screen">{screen.whole(GAME)}</form>'

    def make(self, move):
        play.make(self.room, self.table, move)

    def make_any(self, kind):
        while move := next((m for m in self.match.rules.legal_moves(self.match.state) if kind(m)), None):
            self.make(move)

    def fullest_moments(self):
        """Yields the name of each, with the seat that has most on its screen."""
        seats = len(self.players)
        while (state := self.match.state).phase != "play":
            self.make_any(lambda move: isinstance(move, Answer) and not move.yes)
            if state.tasks_owned == 0:
                yield f"{state.phase} {state.tasks_owned}", state.turn
                yield f"{state.phase}, waiting", (state.turn + 1) % seats
            self.make(
                next(move for move in self.match.view(state.turn).moves if not isinstance(move, Answer))
            )
        stopwatch.ask(self.room, self.table, state.turn, True)
        yield "window", state.turn
        stopwatch.ask(self.room, self.table, state.turn, False)
        self.make_any(lambda move: isinstance(move, HandOver))
        self.make_any(lambda move: isinstance(move, Signal) and move.seat != (state.turn - 1) % seats)
        opening = iter(trick_where(self.match.state, lambda then: not then.ending))
        while not (state := self.match.state).ending:
            if (state.trick_number, len(state.trick.cards)) in ((1, seats - 1), (2, 0)):
                yield f"trick {state.trick_number}", state.turn
            self.make(next(opening, None) or default_move(state))
        yield "ending", 0


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    def make(lessons):
        lesson = {
            "games": ["expedition"],
            "names": ["Ann"],
            "seats": 1,
            "stage": "join",
            "game": "expedition",
        }
        return {language: full_room(lessons, language=language, **lesson) for language in LANGUAGES}

    with serving(chromium, tmp_path_factory, make) as school:
        yield school


class Shot(NamedTuple):
    label: str
    html: str
    in_sight: str
    strip: int = 48  # px that the room takes above the game
    pane: str = "table"


def card_tables(lessons, language):
    """All is in sight. Under a strip and the last call, others' places may need scrolling."""
    for seats, mission in MISSIONS:
        crew = Crew(lessons, language, NAMES[:seats], mission)
        for moment, seat in crew.fullest_moments():
            label = f"{seats} in {mission}, {moment}"
            yield Shot(label, crew.html(seat), f"{TO_PLAY}, .xs-table", strip=0)
            yield Shot(f"{label}, late", crew.html(seat, too_late=True), TO_PLAY)


def longest_names(lessons, language):
    crew = Crew(lessons, language, LONGEST_NAMES, 26)
    panes = {"window": ("briefing", "hand-over"), "trick 2": ("previous",)}
    for moment, seat in crew.fullest_moments():
        html = crew.html(seat, too_late=True, time_is_up=True)
        for pane in ("table", *panes.pop(moment, ())):
            yield Shot(f"long names, {moment}", html, ".xs-now, .xs-hand", pane=pane)
    assert not panes
    state = crew.match.state
    frame = Frame(1, state.hands, state.previous, 0, state.previous.winner, ("B1",), state.tasks)
    hindsight = Hindsight("card", False, 1, 0, "G7", "R1", frames=(frame, frame))
    review = macros(language, "expedition", "review").review(crew.scene().seating, hindsight)
    yield from (Shot("review", str(review), TO_PLAY, pane=pane) for pane in ("table", "1"))


def on_paper(lessons, language):
    crew = Crew(lessons, language, NAMES, 26, "paper")
    for entry in (Won(), Lost("sidelined_won")):
        live = crew.html(0, too_late=True)
        crew.make(entry)
        for html in (live, crew.html(0)):
            yield Shot(f"paper, {entry}", html, f"{TO_PLAY}, .xs-onward")
            yield Shot(f"paper, {entry}, choosing", html.replace("<details", "<details open"), TO_PLAY)
        dealing.next_game(crew.room, crew.table, 26)


def faults_of(phone, shots, size):
    resize(phone, size)
    return phone.evaluate(f"(shots) => ({SWEEP})(JSON.parse(shots))", json.dumps(shots))


def fullest(shots):
    """Few enough to try at every further size."""
    wanted = (
        "5 in 40, pick 0",
        "5 in 40, trick 2",
        "5 in 18, assign 0",
        "3 in 40, trick 1",
        "4 in 34, ending",
    )
    yield from (shot for shot in shots if shot.label in wanted)
    briefing, _, verdict, chooser = (shot for shot in shots if shot.label.startswith("paper, Won"))
    yield from (shot._replace(strip=0) for shot in (briefing, verdict, chooser))
    yield from (shot._replace(strip=0) for shot in shots if shot.pane in ("briefing", "1"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_crew_at_every_size(school, lessons, language):
    phone, found = school.resume(language).phone_at(1), []
    shots = [shot for each in (card_tables, longest_names, on_paper) for shot in each(lessons, language)]
    for size in (*SMALL_PHONES, ROUND_TABLE):
        found += faults_of(phone, [shot for shot in shots if size != ROUND_TABLE or not shot.strip], size)
    for size in LARGER:
        beside = "" if size == SIDEWAYS else f", {BESIDE}, .xs-map"
        few = [shot._replace(in_sight=shot.in_sight + beside) for shot in fullest(shots)]
        found += faults_of(phone, few, size)
        if size == TABLET:
            phone.evaluate(SHOW, [next(shot.html for shot in few if "trick 2" in shot.label), 0, "table"])
            expect(phone.locator(".xs-side > section:visible")).to_have_count(4)
            found += serious(phone)
    phone.evaluate(
        SHOW, [next(shot.html for shot in reversed(shots) if "choosing" in shot.label), 0, "table"]
    )
    found += serious(phone)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_crews_on_the_projector(school, lessons, language):
    school.resume(language).facilitator.do("stage", stage="teach")
    projector, parts = school.projector(), macros(language, "projector", "parts")
    missions = Crew(lessons, language, NAMES, 1).room.packs["expedition"].missions
    wordiest = max(
        missions, key=lambda mission: len(mission.name.en if language == "en" else mission.name.zh)
    )
    crew = Crew(lessons, language, (*NAMES[:3], "Maximiliana Feathers", "陳怡君 + 林志豪"), wordiest.number)
    campaign = replace(crew.scene().seating.campaign, crew="七年一班第三組探險隊" * 2, won=(1, 2), tries=12)
    scene, found = crew.scene(campaign=campaign), []
    headline = parts.headline(scene.seating, {"id": "1", "fact": MissionWon(wordiest.number)}, False)
    projector.locator("#announcement").evaluate("(band, html) => band.innerHTML = html", str(headline))
    expect(projector.locator("#announcement")).to_contain_text(campaign.crew)
    for size in PROJECTORS:
        for count in (1, 2, 4, 6, 8, 9, 12):
            projector.locator("main").evaluate(TILES, str(parts.tile(scene, False)) * count)
            faults = faults_at(projector, size, "main", smallest=15.9, boards=BOARDS)
            found += [f"{count} tables: {fault}" for fault in faults]
        found += faults_at(projector, size, "#announcement", smallest=15.9)
    assert not found, "\n".join(found)
