"""Takes every picture of the README and the teacher's guide: `uv run python -m docs.screenshots`.

Bots play a class's lesson for a while, and Chromium then opens its screens on the real server.
A picture that fails keeps its old file, and is named at the end.
"""

import shutil
import sys
import tempfile
import traceback
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path

import pypdfium2
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import expedition, village
from tests.browser.classroom import PHONE, Classroom
from tests.clients import Client, Facilitator, Phone
from tests.features.class_deck.making import IDEA
from tests.server import running
from workshop.catalog import BOXES
from workshop.features.classes import class_editor
from workshop.lesson.players import attendance, joining, people, tables
from workshop.lesson.playing import crews, dealing, play
from workshop.model.classes import SchoolClass, Student
from workshop.model.settings import preset
from workshop.print.job import print_kit
from workshop.print.options import Options
from workshop.print.preview import page_image
from workshop.rules.game import Deal
from workshop.web.cookies import digest
from workshop.web.urls import urls

FOLDER = Path(__file__).parent / "teachers" / "images"
TITLES = {"en": "Week 1", "zh-Hant": "第一週"}
NICKNAMES = {
    "en": "Mango Kiwi Taro Guava Peach Lime Mochi Plum Berry Olive Bean Melon "
    "Fig Cocoa Maple Pepper Basil Tofu Honey Ginger Lychee Mint Sesame Yam",
    "zh-Hant": "芒果 奇異果 芋頭 芭樂 桃子 檸檬 麻糬 梅子 草莓 橄欖 紅豆 西瓜 "
    "湯圓 可可 楓糖 胡椒 布丁 豆花 蜂蜜 珍珠 荔枝 薄荷 芝麻 地瓜",
}
GAMES = ("village", "expedition", "village", "village", "expedition", "village")
SEATS = 4
IDEAS = {  # by picture: a name and a sentence in each language
    "emblem-book": ("Book swap", "Lists books to borrow.", "二手書交換", "誰有書可以借，一查就知道。"),
    "bus": ("Late bus alert", "Says when to run.", "校車到了沒", "告訴你什麼時候該出門。"),
    "emblem-apple": ("Lunch vote", "We pick Friday's lunch.", "午餐票選", "星期五吃什麼，大家決定。"),
    "emblem-sprout": ("Tree guide", "Names every tree here.", "校樹圖鑑", "認識校園裡的每一棵樹。"),
    "osm": ("Safe way home", "Marks dark corners.", "安心回家路", "標出昏暗的轉角。"),
    "emblem-umbrella": ("Umbrella map", "Shows where to borrow one.", "愛心傘地圖", "哪裡可以借傘？"),
}
LAPTOP = {"width": 1200, "height": 700}

failed = []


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


def add_class(lessons, language):
    names = enumerate(NICKNAMES[language].split(), 1)
    students = tuple(Student(n, n, name, str((n - 1) // SEATS + 1)) for n, name in names)
    return class_editor.save(lessons, [SchoolClass(0, "801", students, len(students))])[0]


def play_a_while(lessons, language):
    school_class = add_class(lessons, language)
    settings = preset("90", TITLES[language], language)
    room = lessons.create(
        replace(settings, seating="choice", school_class=school_class.id, groups="none", shown_names="full")
    )
    students = iter(school_class.students)
    for number, game in enumerate(GAMES, 1):
        table = room.lesson.tables[number]
        tables.set_game(room, table, game, "phones")
        for seat in range(SEATS):
            joining.enter(
                room, attendance.request_for(room, next(students), digest(f"{number}-{seat}"), number)
            )
        with room.changing() as lesson:
            lesson.clock.stage, lesson.clock.used["play"] = "play", 23 * 60
        if game == "village":
            dealing.open_game(room, table, Deal(SEATS, f"picture {number}", ""))
        else:
            for level in range(1, 4 if number == 2 else 6):
                crews.get_or_create(room, table)
                bot_moves(room, table, lambda match: False)
                dealing.open_game(room, table, Deal(SEATS, f"picture {number} {level}", "", level))
        bot_moves(room, table, mid_game)
    for table in list(room.lesson.tables.values())[len(GAMES) :]:
        tables.remove(room, table)
    people.pass_names(room)
    with room.changing() as lesson:
        lesson.clock.used["play"] = 23 * 60 + 20
        room.members(lesson.tables[3])[1].notices.hand_raised = True
    return room


@contextmanager
def picture(name, language):
    """Gives the file to write, and lets the other pictures go on if this one fails."""
    try:
        yield FOLDER / f"{name}-{language}.webp"
    except Exception:
        traceback.print_exc()
        failed.append(f"{name}-{language}")


def save(image, file, width):
    image = image.convert("RGB").resize((width, image.height * width // image.width), Image.LANCZOS)
    image.save(file, quality=72)


def shoot(page, file, width=LAPTOP["width"]):
    page.wait_for_timeout(500)  # for a live page's first update
    page.wait_for_function("() => [...document.images].every(image => image.complete)")
    save(Image.open(BytesIO(page.screenshot())), file, width)


def phones(classroom, room, language):
    for number, game in enumerate(GAMES[:2], 1):
        with picture(game, language) as file:
            table = room.lesson.tables[number]
            phone = classroom.open("/", **PHONE, device_scale_factor=2)
            phone.context.add_cookies(
                [{"name": "device", "value": f"{number}-0", "url": classroom.server.url}]
            )
            phone.goto(urls.player(room.code, room.seated(table, 0)[0].id))
            if game == "village":
                village.caught_up(phone, classroom.room.latest(table))
            else:
                expedition.to_table(phone)
            shoot(phone, file, 480)


def console_pages(classroom, room, language):
    class_id = room.lesson.settings.school_class
    copied = Facilitator(classroom.server).post(
        urls.own_plans(), data={"plan": "week-1"}, headers={"Accept-Language": language}
    )
    addresses = {
        "plan": copied.headers["Location"],
        "console": urls.lesson(room.code),
        "home": urls.console(),
        "class": urls.school_class(class_id),
        "gradebook": urls.gradebook(class_id),
        "backups": urls.data(),
    }
    console = classroom.open(classroom.server.console_link, viewport=LAPTOP)
    for name, address in addresses.items():
        with picture(name, language) as file:
            assert console.goto(address).ok
            scratch_path = console.get_by_text(str(classroom.server.data))
            scratch_path.evaluate_all("found => found.forEach(each => each.remove())")
            shoot(console, file)


def deck(classroom, language):
    with picture("deck", language) as file:
        teacher = classroom.create(plan_id="week-3", language=language, name="801").facilitator
        phones = [Phone(classroom.server).join(classroom.code, n) for n in NICKNAMES[language].split()[:6]]
        teacher.do("stage", stage="teach")
        teacher.do("names", names_seen=classroom.room.lesson.last_id)
        for phone, (art, texts) in zip(phones, IDEAS.items(), strict=True):
            name, about = texts[:2] if language == "en" else texts[2:]
            phone.post(f"{phone.page}/deck/begin")
            path = f"deck/cards/{(id := max(classroom.room.lesson.deck.cards))}"
            phone.post(f"{phone.page}/{path}/picture", data={"picture": art})
            phone.post(f"{phone.page}/{path}", data=IDEA | {"name": name, "about": about, "send": ""})
            teacher.do(f"{path}/merge", version=classroom.room.lesson.deck.cards[id].version)
        shoot(classroom.projector(), file)


def screens(chromium, folder, language):
    with (
        running(folder / "data", "--public-url", "http://192.168.1.20:8420") as server,
        ExitStack() as streams,
    ):
        server.kill()
        with server.stored() as lessons:
            room = play_a_while(lessons, language)
        server.start()
        classroom = Classroom(chromium, server, "zh-TW" if language == "zh-Hant" else "en-US", paints=True)
        classroom.code, teacher = room.code, Facilitator(server)
        teacher.post(urls.pause(room.code), data={"paused": False})
        for player in room.lesson.players.values():
            client = Client(server)
            client.cookies["device"] = f"{player.table}-{player.seat}"
            streams.enter_context(client.watching(urls.player(room.code, player.id)))
        phones(classroom, room, language)
        console_pages(classroom, room, language)
        with picture("projector", language) as file:
            shoot(projector := classroom.projector(), file)
        with picture("roll-call", language) as file:
            assert teacher.post(f"{urls.lesson(room.code)}/roll-call").is_success
            projector.reload()
            projector.locator("main").click()
            shoot(projector, file)
        deck(classroom, language)
        classroom.close()


def cards(folder, language):
    with picture("cards", language) as file:
        box, options = BOXES["village"], Options(parts=("projects",), lang=language)
        printed = print_kit(box, box.standard_pack(), options, folder / "cards.pdf", lambda share: None)
        save(page_image(pypdfium2.PdfDocument(printed.path), 1, 1280), file, 640)


def main():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in TITLES:
            with tempfile.TemporaryDirectory() as scratch:
                screens(chromium, Path(scratch), language)
                cards(Path(scratch), language)
    if failed:
        sys.exit(f"Not taken: {', '.join(failed)}")


if __name__ == "__main__":
    main()
