"""Takes the README's pictures in both languages: `uv run python -m docs.screenshots`.

Bots play a lesson for a while, and Chromium then opens its screens on the real server.
"""

import shutil
import tempfile
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

import pypdfium2
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser import expedition, village
from tests.browser.classroom import PHONE, Classroom
from tests.clients import Client, Facilitator
from tests.server import running
from workshop.catalog import BOXES
from workshop.lesson.players import joining, people, tables
from workshop.lesson.playing import crews, dealing, play
from workshop.model.settings import preset
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.print.preview import page_image
from workshop.rules.game import Deal
from workshop.web.cookies import digest

FOLDER = Path(__file__).parent / "images"
TITLES = {"en": "Class 7A", "zh-Hant": "七年一班桌遊課"}
NICKNAMES = {
    "en": "Mango Kiwi Taro Guava Peach Lime Mochi Plum Berry Olive Bean Melon "
    "Fig Cocoa Maple Pepper Basil Tofu Honey Ginger Lychee Mint Sesame Yam",
    "zh-Hant": "芒果 奇異果 芋頭 芭樂 桃子 檸檬 麻糬 梅子 草莓 橄欖 紅豆 西瓜 "
    "湯圓 可可 楓糖 胡椒 布丁 豆花 蜂蜜 珍珠 荔枝 薄荷 芝麻 地瓜",
}
GAMES = ("village", "expedition", "village", "village", "expedition", "village")


def bot_moves(room, table, until):
    while (match := room.live(table)) and not until(match):
        view, happened = match.view(match.wait.seats[0]), tuple(match.happened())
        play.make(
            room,
            table,
            BOXES[table.game].bots().suggest(room.packs[table.game], view, happened, "picture").move,
        )


def mid_game(match):
    """The first seat is to move, with something to look at."""
    if match.wait.seats != (0,):
        return False
    if match.game == "village":
        return match.state.tally.round >= 4 and match.state.phase == "actions"
    return match.state.phase == "play" and match.state.trick_number >= 2 and len(match.state.trick.cards) >= 2


def play_a_while(lessons, language):
    room = lessons.create(replace(preset("90", TITLES[language], language), seating="choice"))
    names = iter(NICKNAMES[language].split())
    for number, game in enumerate(GAMES, 1):
        table = room.lesson.tables[number]
        tables.set_game(room, table, game, "phones")
        for seat in range(4):
            joining.by_name(room, next(names), digest(f"{number}-{seat}"), number)
        with room.changing() as lesson:
            lesson.clock.stage = "play"
        if game == "village":
            dealing.open_game(room, table, Deal(4, f"picture {number}", ""))
        else:
            for level in range(1, 4 if number == 2 else 6):
                crews.get_or_create(room, table)
                bot_moves(room, table, lambda match: False)
                dealing.open_game(room, table, Deal(4, f"picture {number} {level}", "", level))
        bot_moves(room, table, mid_game)
    for table in list(room.lesson.tables.values())[len(GAMES) :]:
        tables.remove(room, table)
    people.pass_names(room)
    with room.changing() as lesson:
        lesson.clock.used["play"] = 23 * 60 + 20
    return room


def save(image, name, width):
    image = image.convert("RGB").resize((width, image.height * width // image.width), Image.LANCZOS)
    image.save(FOLDER / f"{name}.webp", quality=88)


def shoot(page, name, width):
    expect(page.locator(".time").first).to_contain_text(":")
    page.wait_for_function("[...document.images].every(image => image.complete)")
    save(Image.open(BytesIO(page.screenshot())), name, width)


def screens(chromium, folder, language):
    with (
        running(folder / "data", "--public-url", "http://192.168.1.20:8420") as server,
        ExitStack() as streams,
    ):
        server.kill()
        with server.stored() as lessons:
            room = play_a_while(lessons, language)
        server.start()
        classroom = Classroom(chromium, server, "zh-TW" if language == "zh-Hant" else "en-US")
        classroom.code = room.code
        Facilitator(server).post(f"/console/lesson/{room.code}/pause", data={"paused": False})
        for player in room.lesson.players.values():
            client = Client(server)
            client.cookies["device"] = f"{player.table}-{player.seat}"
            streams.enter_context(client.watching(f"/play/{room.code}/{player.id}"))
        shoot(classroom.console(), f"console-{language}", 1366)
        shoot(classroom.projector(), f"projector-{language}", 1440)
        for number, game in enumerate(GAMES[:2], 1):
            table = room.lesson.tables[number]
            phone = classroom.open("/", **PHONE, device_scale_factor=2)
            phone.context.add_cookies([{"name": "device", "value": f"{number}-0", "url": server.url}])
            phone.goto(f"/play/{room.code}/{room.seated(table, 0)[0].id}")
            if game == "village":
                village.caught_up(phone, classroom.room.latest(table))
                phone.locator("[data-no-coach]").tap()
            else:
                expedition.to_table(phone)
            shoot(phone, f"{game}-{language}", 540)
        classroom.close()


def sheet(folder, language):
    options = Options(parts=("projects",), lang=language)
    printed = print_kit(
        BOXES["village"], BOXES["village"].standard_pack(), options, folder / "cards.pdf", lambda share: None
    )
    save(page_image(pypdfium2.PdfDocument(printed.path), 1, 1360), f"cards-{language}", 680)


def in_each_language():
    """Gives Chromium, an empty folder and the language."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in TITLES:
            with tempfile.TemporaryDirectory() as scratch:
                yield browser, Path(scratch), language


if __name__ == "__main__":
    for browser, folder, language in in_each_language():
        screens(browser, folder, language)
        sheet(folder, language)
