"""A short lesson of each game in Firefox and in Safari's engine.

One window is the phone, the console and the projector in turn. The other players speak plain HTTP.
"""

import os
from io import BytesIO
from pathlib import Path

import msgspec
import pytest
from PIL import Image

from tests.browser import engines, village
from tests.clients import Facilitator, Phone
from tests.server import running
from workshop.catalog import BOXES
from workshop.games.expedition.bots.solver import solve
from workshop.rules.expedition.clocks import default_move
from workshop.rules.expedition.moves import Pick
from workshop.web.urls import urls

PHONE, LAPTOP, PROJECTOR = (360, 640), (1366, 768), (1024, 768)
SCREENSHOTS = os.environ.get("SCREENSHOTS")  # a folder, for whoever wants to look
LISTEN = """window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (e) => faults.push(`${kind} ${e.message ?? e.reason ?? e.blockedURI}`));"""
CORNERS = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
return [box.left, box.top, box.right, box.bottom];"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("engines") / "data") as server:
        yield server


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as window:
        yield window


class Lesson:
    def __init__(self, window, server, game, **settings):
        self.window, self.server, self.game = window, server, game
        self.teacher = Facilitator(server)
        self.code = self.teacher.create(game=game, table_size=3, **settings)
        server.kill()
        with server.stored() as lessons, lessons.room(self.code).changing() as lesson:
            lesson.seed = "22"  # with it, a table of three closes a project in few moves
        server.start()
        self.teacher.do("pause", paused="false")
        window.goto(server.console_link)

    def open(self, path, size):
        assert not self.window.run("return window.faults")
        self.window.resize(*size)
        self.window.goto(self.server.url + path)
        self.window.run(LISTEN)

    def look(self, name):
        assert not self.window.run("return window.faults")
        assert not self.window.shows(".too-old, #offline, #notice.refused:not(:empty)")
        assert self.window.run("return document.documentElement.scrollWidth <= innerWidth"), name
        if SCREENSHOTS:
            file = f"{self.game}-{name}-{type(self.window).__name__}.png"
            self.window.screenshot(Path(SCREENSHOTS, file))

    @property
    def match(self):
        room = self.server.room(self.code)
        return room.latest(room.lesson.table(1))

    def begin(self):
        window = self.window
        self.open(f"/join/{self.code}?table=1", PHONE)
        window.type("#name", "Ann")
        self.look("door")
        window.click("button.primary")
        self.page = window.wait("return document.querySelector('[data-player]')?.dataset.player")
        if BOXES[self.game].tutorial:
            window.click(".bar-skip")
        self.others = [Phone(self.server).join(self.code, name, table=1) for name in ("小明", "Cy")]
        window.text(".phone-page", "小明")
        self.look("waiting")
        self.open(self.teacher.page, LAPTOP)
        window.click("#next-step")
        window.text(".stages [aria-current][value=teach]")
        if BOXES[self.game].rulebook:
            window.click("#next-step")
            window.text(".next-step", "2 /")
        self.look("console")
        self.teacher.do("slide", slide=999)
        window.text("#next-step", "Start all tables")
        window.click("#next-step")
        window.text(".stages [aria-current][value=play]")
        self.open(self.page, PHONE)

    def play(self, move, taps):
        """Seat 0 is the window's, which taps what `taps` names."""
        before, made = self.match.decision, len(self.match.moves)
        if move.seat:
            assert self.others[move.seat - 1].move(msgspec.to_builtins(move), decision=before).is_success
            return
        self.window.wait("return document.querySelector('[name=decision]').value === arguments[0]", before)
        for selector in taps(self.window, move):
            self.window.click(selector)
        self.window.wait("return document.querySelector('[name=decision]').value !== arguments[0]", before)
        engines.until(lambda: move in self.match.moves[made:], move)  # one tap may make several

    def end(self, honoured):
        window = self.window
        self.look("played")
        self.open(f"/projector/{self.code}", PROJECTOR)
        window.text(".tile")
        self.look("projector")
        self.teacher.do("stage", stage="ceremony")
        self.teacher.do("tables/1/stop")  # a paper table could still enter its last round
        self.teacher.do("slide", slide=999)
        window.text(".tile.honours", honoured)
        self.look("ceremony")
        self.teacher.do("stage", stage="debrief")
        window.text("main.slide")
        self.look("debrief")
        self.open(self.teacher.page, LAPTOP)
        self.teacher.do("slide", slide=999)
        window.text("#next-step", "End the lesson")
        window.click("#next-step")
        window.text("#next-step[href$=exports]")
        assert self.server.room(self.code).lesson.status == "ended"
        self.open(f"{self.teacher.page}/exports", LAPTOP)
        window.text("#handouts")
        self.look("results")


def village_taps(window, move):
    while window.shows(".v-sheet"):
        yield "[data-close-sheet]"
    yield from village.targets(move, window.shows)


def test_the_village(window, server):
    options = {f"options.village.{name}": "true" for name in ("starter_projects", "same_deal", "same_events")}
    lesson = Lesson(window, server, "village", **options)
    lesson.begin()
    # A closing is shown once her own turn is over.
    while not (match := lesson.match).state.tally.closed or 0 in match.state.awaited:
        view = match.view(match.state.awaited[0])
        move = BOXES["village"].bots().suggest(match.rules.pack, view, (), "test").move
        lesson.play(move if move.seat else village.suggested(match, 0), village_taps)
    window.text(".v-sheet", match.rules.pack.project[match.state.tally.closed[0]].name.en)
    lesson.look("closing")
    window.click("[data-close-sheet]")
    lesson.end(honoured=f"{max(match.state.tally.scores)} points")


def crew_taps(window, move):
    if window.shows('[data-open="table"]'):
        yield '[data-open="table"]'
    yield f'[data-{"task" if isinstance(move, Pick) else "card"}="{move.card}"][aria-disabled="false"]'
    yield "[data-confirms]"


def test_the_expedition(window, server):
    settings = {"options.expedition.same_deal": "true", "timers.expedition.signal_window": 0}
    lesson = Lesson(window, server, "expedition", language="zh-Hant", **settings)
    lesson.begin()
    window.text('[data-pane="briefing"]')
    lesson.look("briefing")
    while (state := lesson.match.state).phase == "pick":
        lesson.play(default_move(state), crew_taps)
    for move in solve(state, range(100_000)).line:
        lesson.play(move, crew_taps)
        if move.seat == 0:
            lesson.look("table")
        assert not window.shows(".xs-tight")
    window.text(".xs-ending")
    lesson.end(honoured="第 1 名")


def test_any_tabletop_game(window, server):
    lesson = Lesson(window, server, "scoreboard", mode="paper")
    lesson.begin()
    for _ in range(2):
        window.click('.sb-row[data-seat="1"] [value*=":1}"]')
    window.click('.sb-row[data-seat="1"] [data-more]')
    window.type('.sb-row[data-seat="1"] input', "40")
    window.click('.sb-row[data-seat="1"] [data-sign="1"]')
    window.text('.sb-row[data-seat="1"] b', "42")
    window.click('[value*="next_round"]')
    window.text(".sb-status", "2")
    lesson.end(honoured="42 points")


def test_the_take_home_picture_has_the_pages_words_and_icons(window, server):
    lesson = Lesson(window, server, "scoreboard", mode="paper")
    lesson.begin()
    lesson.teacher.do("stage", stage="debrief")
    lesson.open(f"{lesson.page}/take-home", PHONE)
    window.run(f"""import("{urls.static("js/picture.js")}")
        .then((module) => module.pictureOf(document.querySelector("main")))
        .then(async (png) => (window.png = [...new Uint8Array(await png.arrayBuffer())]))""")
    picture = Image.open(BytesIO(bytes(window.wait("return window.png")))).convert("L")
    left, top, *_ = window.run(CORNERS, "main")
    for part in ("main h1", "main img"):
        box = [3 * (edge - by) for edge, by in zip(window.run(CORNERS, part), (left, top) * 2, strict=True)]
        assert picture.crop(box).getextrema()[0] < 80, part
    lesson.look("take-home")
