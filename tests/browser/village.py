"""Plays the Village on a phone by taps alone, and lays out positions to play from."""

import time

from msgspec import json
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.classroom import PHONE
from tests.clients import Phone
from workshop.games.village.bots.bot import suggest
from workshop.rules.village import moves
from workshop.rules.village.state import Player, Site, Token, put

LONG_NAMES = ("Christopher L", "Christopher W", "W" * 20, "志明" * 10, "Maria Fernanda Lopez", "🐱" * 20)
# A busy machine would stretch a double tap into two taps, so the page's time stands still meanwhile.
STOP_TIME = """() => {
    const { now } = Date, { setTimeout } = window, stopped = now();
    let waits = true;
    Date.now = () => stopped;
    const later = (run) => (waits ? setTimeout(later, 20, run) : run());
    window.setTimeout = (run, delay) => setTimeout(later, delay, run);
    window.startTime = () => { waits = false; Date.now = now; window.setTimeout = setTimeout; };
}"""


def press(page, selector):
    """Clicks without a finger, for a test that is not about taps and need not wait between them."""
    page.locator(selector).first.dispatch_event("click")


def taps(phone, target, times, apart=0.2):
    """On one spot, whatever comes to lie there."""
    target.tap(trial=True)
    box = target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    phone.evaluate(STOP_TIME)
    for _ in range(times):
        phone.touchscreen.tap(**spot)
        time.sleep(apart)
    phone.evaluate("startTime()")


def translate(page):
    """From now on, wraps the page's text as a browser's translator does."""
    page.evaluate("""() => {
        function wrap() {
            const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
            while (walker.nextNode()) texts.push(walker.currentNode);
            for (const text of texts.filter((one) => one.data.trim() && !one.parentElement.matches("font"))) {
                const [outer, inner] = [document.createElement("font"), document.createElement("font")];
                inner.textContent = text.data.toUpperCase();
                outer.append(inner);
                text.replaceWith(outer);
            }
        }
        new MutationObserver(wrap).observe(document.body, { childList: true, subtree: true });
        wrap();
    }""")


def caught_up(phone, match):
    """Waits until the phone shows the match as it stands, and taps away its news."""
    expect(phone.locator("[name=decision]")).to_have_value(match.decision)
    while phone.locator(".v-sheet").is_visible():
        press(phone, "[data-close-sheet]")


def card(phone, id):
    return phone.locator(f'.v-hand [data-card="{id}"]')


def team(phone, project, job):
    return phone.locator(f'[data-site="{project}"] [data-job="{job}"]')


def row(phone, project):
    return phone.locator(f'[data-site="{project}"]')


def suggested(match, seat, seed="test"):
    """A bot's move. A contribution has no tap of its own, so its first step stands for it."""
    move = suggest(match.rules.pack, match.view(seat), (), seed).move
    return suggested(match.after(move, 0), seat, seed) if isinstance(move, moves.Contribute) else move


def tap_move(phone, move):
    """Makes a legal move, and waits until the phone shows it. The phone must have `caught_up`."""
    decision = phone.locator("[name=decision]")
    before = decision.input_value()
    for target in targets(move, lambda selector: phone.locator(selector).first.is_visible()):
        phone.locator(target).tap()
    expect(decision).not_to_have_value(before)
    expect(phone.locator(".v-phone .pending")).to_have_count(0)


def targets(move, shows):
    """What to tap. Each is asked to glow, as all that is legal must."""
    held, button = '.v-hand [data-card="{}"].v-can'.format, '[data-play="{}"]'.format
    site = f'[data-site="{getattr(move, "project", "")}"]'
    match move:
        case moves.Start():
            yield held(move.project)
            yield f'[data-need="{move.job}"].v-can'
            if shows(".v-phone:has(.v-tray:not([hidden])) .vc-job.v-can"):
                yield held(move.card)
        case moves.Recruit():
            yield held(move.card)
            if not shows(f"{site}.v-open"):
                yield f"{site}.v-can > [data-row]"
            if shows(f'{site}.v-open [data-job="{move.job}"].v-can'):
                yield f'{site} [data-job="{move.job}"].v-can > [data-slot]'
        case moves.Point():
            while not shows(f"{site}.v-open"):  # a tap just where a token was is taken for a slip
                yield f"{site} > [data-row]"
            yield f'{site} [data-job="{move.job}"] [data-track="{move.track}"].v-can'
        case moves.PlayForce():
            yield held(move.card)
            if move.project:
                yield f"{site}.v-can > [data-row]"
            else:
                yield button("force") if move.to is None else f'[data-seat="{move.to}"].v-can'
        case moves.Discard() | moves.Give():
            yield held(move.card)
            yield button(move.__struct_config__.tag)
        case _:
            yield f'[data-do="{move.__struct_config__.tag}"].v-can'
            if shows(".v-sure"):
                yield "[data-anyway]"


def site(pack, project, initiator, under=(), **tokens):
    """A project on the board: `site(pack, "opass", 0, engineer=[(seat, position), …])`."""
    laid = Site.empty(pack.project[project], initiator)
    for job, placed in tokens.items():
        for token in placed:
            laid = laid.joined(job, Token(*token))
    return replace(laid, under=under)


def finished(pack, project, initiator, seats):
    """A project that is ready to close, with every track taken by the next of these seats."""
    tokens = {
        need.job: [(next(seats), (need.goal + track) // need.tracks) for track in range(need.tracks)]
        for need in pack.project[project].needs
    }
    return site(pack, project, initiator, **tokens)


def position(projects=(), resources=(), tally=None, **fields):
    """Changes a dealt state: seat 0's hand, some of the tally's fields, and any of the state's own."""

    def change(state):
        hand = Player(tuple(sorted(projects)), tuple(sorted(resources)))
        scored = replace(state.tally, **tally or {})
        return replace(state, players=put(state.players, 0, hand), tally=scored, **fields)

    return change


class Tables:
    """A lesson under way, with a table at each of the positions."""

    def __init__(self, classroom, positions, names=("Ann", "Bo", "Cy"), **settings):
        self.classroom = classroom.create(table_size=len(names), seating="choice", **settings)
        server, facilitator = classroom.server, classroom.facilitator
        self.clients = {}
        for _ in range(len(positions) - len(classroom.room.lesson.tables)):
            facilitator.do("tables")
        for number in range(1, len(positions) + 1):
            for seat in range(len(names)):
                self.clients[number, seat] = Phone(server).join(classroom.code, f"Seat {number}.{seat}")
                self.clients[number, seat].ask("choose", table=number)
        facilitator.do("stage", stage="play")
        server.kill()
        with server.stored() as lessons:
            room = lessons.room(classroom.code)
            with room.changing() as lesson:  # the door would not let every table have the same names
                for (_, seat), client in self.clients.items():
                    lesson.players[client.id].name = names[seat]
            for number, change in enumerate(positions, 1):
                match = room.latest(room.lesson.table(number))
                state = json.encode(change(match.state)).decode()
                lessons.store.db.execute("UPDATE steps SET state = ? WHERE match = ?", (state, match.id))
        server.start()
        facilitator.do("pause", paused="false")

    def match(self, table):
        room = self.classroom.room
        return room.latest(room.lesson.table(table))

    def phone(self, table, seat=0, page=None):
        """A seat's phone. Passing an open `page` saves opening another."""
        client, page = self.clients[table, seat], page or self.classroom.open("/", **PHONE)
        self.classroom.give_cookies(page, {"device": client.cookies["device"]})
        page.goto(client.page)
        caught_up(page, self.match(table))
        return page
