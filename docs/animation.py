"""Records the README's animation of one round in both languages: `uv run python -m docs.animation`.

Bots choose every move. One seat's are tapped on a tablet in Chromium, and the others' arrive meanwhile.
"""

from base64 import b64decode
from io import BytesIO
from itertools import pairwise

from msgspec import to_builtins
from PIL import Image

from docs.screenshots import FOLDER, NICKNAMES, TITLES, in_each_language
from tests.browser import village
from tests.browser.classroom import Classroom
from tests.clients import Facilitator, Phone
from tests.server import running
from workshop.catalog import BOXES
from workshop.lesson.players import joining
from workshop.lesson.playing import dealing, play
from workshop.model.settings import preset
from workshop.rules.game import Deal
from workshop.web.cookies import digest

SEATS, ROUND = 4, 3
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "reduced_motion": "no-preference"}
SHOWN = (800, 600)
SHORTEST_FRAME = 0.08  # seconds


def next_move(room, match):
    """The seats move in rotation."""
    seat = match.wait.seats[len(match.steps) % len(match.wait.seats)]
    view, happened = match.view(seat), tuple(match.happened())
    return BOXES["village"].bots().suggest(room.packs["village"], view, happened, "picture").move


def up_to_the_round(lessons, language):
    room = lessons.create(preset("45", TITLES[language], language))
    for seat, name in enumerate(NICKNAMES[language].split()[:SEATS]):
        joining.by_name(room, name, digest(str(seat)))
    table = room.lesson.tables[1]
    with room.changing() as lesson:
        lesson.clock.stage = "play"
    dealing.open_game(room, table, Deal(SEATS, "picture", ""))
    while (match := room.live(table)).state.tally.round < ROUND:
        play.make(room, table, next_move(room, match))
    return room


def film(page):
    """A list that fills with the times and pictures of what the page draws."""
    frames, session = [], page.context.new_cdp_session(page)

    def keep(frame):
        frames.append((frame["metadata"]["timestamp"], frame["data"]))
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    session.send("Page.startScreencast", {"format": "png"})
    return frames


def save(frames, path):
    frames = sorted(frames)  # a busy machine delivers them out of order
    kept = frames[:1]
    for frame, following in pairwise([*frames[1:], (float("inf"), "")]):
        if following[0] - kept[-1][0] >= 2 * SHORTEST_FRAME:
            kept.append(frame)
    lengths = [min(900, round(500 * (b[0] - a[0]))) for a, b in pairwise(kept)] + [2500]
    first, *rest = (Image.open(BytesIO(b64decode(data))).resize(SHOWN, Image.LANCZOS) for _, data in kept)
    first.save(path, save_all=True, append_images=rest, duration=lengths, quality=60, minimize_size=True)


def record(chromium, folder, language):
    with running(folder / "data") as server:
        server.kill()
        with server.stored() as lessons:
            room = up_to_the_round(lessons, language)
        server.start()
        classroom = Classroom(chromium, server)
        classroom.code = room.code
        Facilitator(server).post(f"/console/lesson/{room.code}/pause", data={"paused": False})
        phones = {}
        for index, player in enumerate(room.lesson.players.values()):
            phone = phones[player.seat] = Phone(server)
            phone.cookies["device"], phone.page = str(index), f"/play/{room.code}/{player.id}"
        tablet = classroom.open("/", **TABLET)
        tablet.context.add_cookies(
            [{"name": "device", "value": phones[0].cookies["device"], "url": server.url}]
        )
        tablet.goto(phones[0].page)
        tablet.locator("[data-no-coach]").tap()
        frames = film(tablet)
        while (match := (room := classroom.room).live(room.lesson.tables[1])).state.tally.round == ROUND:
            village.caught_up(tablet, match)
            move = next_move(room, match)
            if move.seat == 0:
                village.tap_move(tablet, move)
            else:
                phones[move.seat].move(to_builtins(move))
            tablet.wait_for_timeout(600)
        tablet.wait_for_timeout(1500)
        classroom.close()
        save(frames, FOLDER / f"round-{language}.webp")


if __name__ == "__main__":
    for browser, folder, language in in_each_language():
        record(browser, folder, language)
