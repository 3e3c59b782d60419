"""A teacher's laptop and her students' devices, in one process. They use the pages' own routes."""

import csv
import io
import json
import re
import time
import uuid
from contextlib import ExitStack, closing, contextmanager
from html import unescape
from itertools import count

import msgspec
from werkzeug.test import Client

from tests.clients import LESSON
from tests.exports.reading import csv_rows
from tests.screens import PAGES
from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.lesson import lessons
from workshop.lesson import room as rooms
from workshop.lesson.outcomes.standings import full_results
from workshop.lesson.players import breaks
from workshop.lesson.playing import bots, dealing
from workshop.print.handouts.certificates import honours
from workshop.storage.store import Store
from workshop.web import cookies
from workshop.web.addresses import Network
from workshop.web.services import Services

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
GIVEN_NAMES = """Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jade Kai Lena Milo Nia Otto Pia Quinn Rosa Sami Tess
Uma Vic Wren Xena Yuri Zoe Abel Bree Cody Dina Emil""".split()  # noqa: SIM905


def name_of(number):
    return f"{GIVEN_NAMES[number - 1]} Lin"


def done(response):
    assert response.status_code < 400, response.text
    return response


def reason(response):
    return response.headers.get("Workshop-Reason")


class Here:
    """A worker that needs no process."""

    def run(self, function, *arguments, seconds):
        return function(*arguments)

    def stop(self):
        pass


class Browser(Client):
    def __init__(self, laptop):
        super().__init__(lambda *request: laptop.app(*request))
        self.laptop = laptop

    def open(self, *arguments, **options):
        response = super().open(*arguments, **options)
        self.laptop.after_a_request()
        return response

    def read(self, url):
        return unescape(done(self.get(url, follow_redirects=True)).text)


class Device(Browser):
    """`page` is where it was last sent: a player's page, or the one on which it waits."""

    page = stream = None

    def _enter(self, path, another, **fields):
        self.get(self.laptop.door)
        response = self.post(self.laptop.door + path, data=fields | ({"another": ""} if another else {}))
        self.page = response.headers.get("Location", self.page)
        return response

    def type_number(self, number, another=False, **fields):
        return self._enter("/student", another, number=number, **fields)

    def type_name(self, name, another=False, **fields):
        return self._enter("", another, name=name, **fields)

    def tap_name(self, player, another=False):
        return self._enter("/claim", another, player=player.id)

    def type_recovery_code(self, code):
        return self._enter("/recover", False, recovery_code=code)

    def join(self, who, another=False, **fields):
        """By a number or a name. Gives the player, or None if the device has to wait."""
        done((self.type_number if isinstance(who, int) else self.type_name)(who, another, **fields))
        return None if self.waits else self.player

    def go_on(self):
        """As the waiting page does by itself, once the teacher has decided."""
        self.page = self.get(self.laptop.door).headers.get("Location")
        return self

    @property
    def digest(self):
        """As a lesson names it."""
        return cookies.digest(cookie.value) if (cookie := self.get_cookie("device")) else ""

    @property
    def waits(self):
        return self.page.endswith("/waiting")

    @property
    def player(self):
        return self.laptop.room.lesson.players[int(self.page.rsplit("/", 1)[1])]

    def url(self, player=None):
        return f"/play/{self.laptop.code}/{player.id}" if player else self.page

    def shows(self, player=None, path=""):
        return self.read(self.url(player) + path)

    def ask(self, path, player=None, **fields):
        return self.post(f"{self.url(player)}/{path}", data=fields)

    def do(self, path, player=None, **fields):
        return done(self.ask(path, player, **fields))

    def tap(self, player=None, **fields):
        match = self.laptop.match((player or self.player).table)
        return self.ask("table", player, decision=match.decision, submission=uuid.uuid4().hex, **fields)

    def move(self, move, player=None):
        return done(self.tap(player, move=msgspec.json.encode(move).decode()))

    def take_turn(self, player=None):
        """In the Village, doing nothing with it."""
        for step in ("settle", "end_turn"):
            self.move({"do": step}, player)

    def keep_open(self, player=None, query=""):
        """Opens the page's stream, which makes the device count as online. Gives its regions."""
        self.stream = self.laptop.streams.enter_context(
            closing(self.get(f"{self.url(player)}/events{query}"))
        )
        return json.loads(next(self.stream.iter_encoded()).removeprefix(b"data: "))["regions"]


class Laptop:
    def __init__(self, folder, monkeypatch):
        self.folder, self.hosted = folder, False
        self.after_a_request = lambda: None
        self.slept = self.clock_error = 0  # seconds
        real_time, real_uptime = time.time, breaks.uptime
        monkeypatch.setattr(time, "time", lambda: real_time() + self.slept + self.clock_error)
        for module in (breaks, rooms):
            monkeypatch.setattr(module, "uptime", lambda: real_uptime() + self.slept)
        seed_the_lots(monkeypatch)
        self.start()
        self.teacher = self.sign_in()

    def start(self):
        self.store, self.streams = Store(self.folder), ExitStack()
        self.services = Services(self.store, BOXES, Network("127.0.0.1", 1, None))
        self.services.resources.hosted = self.hosted
        self.services.pages, self.services.background_workers = PAGES, Here()
        self.app = create_app(self.services)

    def stop(self):
        self.streams.close()
        self.store.close()

    def restart(self, after=0):
        self.stop()
        self.slept += after
        self.start()

    def host(self):
        self.hosted = self.services.resources.hosted = True

    def sign_in(self):
        browser = Browser(self)
        browser.get(f"/console/key/{self.services.console_key}")
        return browser

    def add_class(self, size, in_groups_of=None):
        """Student 3 has the number 3 and the id 3."""
        lines = [
            f"{n}\t{name_of(n)}" + (f"\t{(n - 1) // in_groups_of + 1}" if in_groups_of else "")
            for n in range(1, size + 1)
        ]
        text = "\n".join(["Number\tName" + ("\tGroup" if in_groups_of else ""), *lines])
        draft = self.teacher.post("/console/classes/preview", data={"text": text}).location.split("=")[1]
        done(self.teacher.post("/console/classes", data={"draft": draft, "save": 0, "name.0": "801"}))

    def lesson(self, **settings):
        """The form's fields. It is the class's lesson, if there is a class."""
        of_class = {"school_class": 1} if self.store.classes() else {}
        created = done(self.teacher.post("/console/new", data=LESSON | of_class | settings))
        return self.turn_to(created.location.rsplit("/", 1)[1])

    def turn_to(self, code):
        self.code, self.console, self.door = code, f"/console/lesson/{code}", f"/join/{code}"
        return self

    @property
    def room(self):
        return self.services.lessons.room(self.code)

    def match(self, table=1):
        return self.room.latest(self.room.lesson.tables[table])

    def device(self):
        return Device(self)

    def seat(self, *who):
        """A device for each of these numbers or names, by number or name."""
        devices = {each: self.device() for each in who}
        assert all(device.join(each) for each, device in devices.items())
        return devices

    def ask(self, path, **fields):
        return self.teacher.post(f"{self.console}/{path}", data=fields)

    def do(self, path, **fields):
        return done(self.ask(path, **fields))

    def at_table(self, table, **fields):
        match = self.match(table)
        return self.do(f"tables/{table}", decision=match.decision if match else "", **fields)

    def press_yellow(self, on=None):
        """Gives its label. It is the console's, unless it is `on` another page."""
        forms = re.findall(r"(?s)<form\b.*?</form>", self.teacher.get(on or self.console).text)
        [form] = [each for each in forms if 'id="next-step"' in each]
        fields = dict(re.findall(r'name="([^"]+)" value="([^"]*)"', form))
        done(self.teacher.post(re.search(r'action="([^"]+)"', form)[1], data=fields))
        return re.search(r">([^<]+)</button>", form)[1]

    def let_in(self, device):
        """The one request that this device has made."""
        ticket = re.search(r"Ticket \d+", device.shows())[0]
        forms = re.findall(r"(?s)<form\b.*?</form>", self.shows())
        [form] = [each for each in forms if ticket in each]
        done(self.teacher.post(re.search(r'action="([^"]+)"', form)[1]))
        return device.go_on().player

    def shows(self, path=""):
        return self.teacher.read(self.console + path)

    def projector(self):
        """As anyone with the code sees it."""
        return Browser(self).read(f"/projector/{self.code}")

    def tick(self, seconds=0):
        self.room  # noqa: B018 (loads it)
        self.services.lessons.timekeepers[self.code].tick(seconds)

    def sleep(self, seconds):
        """With the lid shut."""
        self.slept += seconds
        self.tick()

    def suggestion(self, table, seat):
        return bots.think(bots.question(self.room, self.match(table), seat)).move

    def bot_moves(self, table, seat):
        """As the server does for a bot's seat, without the pause."""
        asked, here = bots.question(self.room, self.match(table), seat), self.room.lesson.tables[table]
        assert seat in bots.bots_seats(self.room, here)
        bots.TableBots().answer(self.room, here, asked, bots.think(asked))

    def play(self, devices, moves=1000, table=1):
        """Everyone makes the moves that a bot would, until the game ends or so many are made."""
        for _ in range(moves):
            if (match := self.match(table)).result.over:
                return
            seat = match.wait.seats[0]
            seated = self.room.seated(self.room.lesson.tables[table], seat)
            if seated[0].automatic:
                self.bot_moves(table, seat)
            else:
                device = next(each for each in devices if each.page == each.url(seated[0]))
                device.move(self.suggestion(table, seat))

    def rows(self):
        return csv_rows(self.teacher.get(f"{self.console}/exports/results.csv").data)

    def certificates(self):
        return list(honours(full_results(self.room)))

    def gradebook(self):
        """By number, and then by the column's heading without its date."""
        text = self.teacher.get("/console/classes/1/gradebook.csv").data.decode("utf-8-sig")
        headings, *lines = csv.reader(io.StringIO(text))
        headings = [re.sub(r"^\d{4}-\d\d-\d\d ", "", heading) for heading in headings]
        return {int(line[1]): dict(zip(headings, line, strict=True)) for line in lines}

    def marks(self, number):
        """A student's cells for the present lesson, without the blank ones."""
        prefix = f"{self.room.lesson.settings.name} "
        cells = self.gradebook()[number].items()
        return {key.removeprefix(prefix): cell for key, cell in cells if key.startswith(prefix) and cell}


class _Seeded:
    """In place of `secrets`, so that codes and deals are the same in every run."""

    def __init__(self, lots):
        self._lots = lots

    def token_hex(self, length):
        return f"{next(self._lots):0{2 * length}x}"

    def randbelow(self, limit):
        return next(self._lots) * 7919 % limit


def seed_the_lots(monkeypatch):
    seeded = _Seeded(count())
    for module in (dealing, lessons):
        monkeypatch.setattr(module, "secrets", seeded)


@contextmanager
def laptop_in(folder, monkeypatch):
    laptop = Laptop(folder, monkeypatch)
    try:
        yield laptop
    finally:
        laptop.stop()
