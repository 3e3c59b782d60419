"""Whole classes that are stored before their server starts, which is cheaper than joining and playing."""

from contextlib import contextmanager
from functools import cached_property
from itertools import cycle

from msgspec import json

from tests.browser.classroom import LAPTOP, PHONE, Classroom
from tests.clients import Facilitator, Phone
from tests.exports.lessons import deal, enter, new_lesson, play_on
from tests.lesson import rooms
from tests.server import Server, running
from workshop.lesson import stages
from workshop.lesson.players import joining, people, tables
from workshop.lesson.playing import crews, dealing, play
from workshop.web import cookies

CHINESE = ("陳怡君", "林志豪", "黃雅婷", "張家瑋", "歐陽娜娜", "王小明", "李佳穎")
ENGLISH = ("Amy", "Benjamin", "Chloe", "Daniel", "Emily", "Felix", "Grace")


class StoredRooms(Classroom):
    """Shows one of the `rooms` at a time, on pages that stay open."""

    def __init__(self, chromium, server, rooms):
        super().__init__(chromium, server)
        self.rooms, self.facilitator = rooms, Facilitator(server)

    @cached_property
    def screen(self):
        return self.open("/health", viewport={"width": 1024, "height": 768})

    @cached_property
    def device(self):
        return self.open("/health", **PHONE)

    @cached_property
    def laptop(self):
        return self.open(self.server.console_link, **LAPTOP)

    def turn_to(self, name):
        self.stored = self.rooms[name]
        self.code = self.stored.code
        self.facilitator.page = f"/console/lesson/{self.code}"
        return self

    def resume(self, name):
        self.turn_to(name).facilitator.do("pause", paused="false")
        return self

    def console(self):
        self.laptop.goto(self.facilitator.page)
        return self.laptop

    def projector(self):
        self.screen.goto(f"/projector/{self.code}")
        self.screen.locator("main").dispatch_event("click")
        return self.screen

    def client(self, table, seat=0):
        client, device = Phone(self.server), f"{table}.{seat}"
        (player,) = self.stored.players_on(cookies.digest(device))
        client.cookies["device"], client.page = device, f"/play/{self.code}/{player.id}"
        return client

    def phone_at(self, table, seat=0, language=None, path=""):
        own = {"device": f"{table}.{seat}", "language": language or self.stored.lesson.settings.language}
        self.give_cookies(self.device, own)
        self.device.goto(self.client(table, seat).page + path)
        return self.device


@contextmanager
def serving(chromium, tmp_path_factory, make):
    """`make` is given the lessons, and returns its rooms by any names."""
    data = tmp_path_factory.mktemp("stored") / "data"
    with Server(data).stored() as lessons:
        made = make(lessons)
    with running(data) as server:
        classroom = StoredRooms(chromium, server, made)
        yield classroom
        classroom.close()
        assert classroom.faults == []


def seat(room, number, names):
    """The door would not let every table have the same names."""
    table = tables.numbered(room, number)
    for place, name in enumerate(names):
        room.online.add(device := cookies.digest(f"{number}.{place}"))
        joining.by_name(room, f"{number}.{place}", device, number).name = name
    people.pass_names(room)
    return table


def village_at(lessons, positions, names, **settings):
    """A lesson under way, with a table at each of the positions."""
    room = rooms.lesson(lessons, table_size=len(names), seating="choice", **settings)
    with room.changing():
        seated = [seat(room, number + 1, names) for number in range(len(positions))]
    stages.go(room, "play")
    for match, change in zip(map(room.latest, seated), positions, strict=True):
        state = json.encode(change(match.state)).decode()
        update = "UPDATE steps SET state = ? WHERE lesson = ? AND match = ?"
        lessons.store.db.execute(update, (state, room.code, match.id))
    return room


def full_room(lessons, games, names, seats=5, stage="play", **settings):
    """A table for each of `games`, some way into it. One that ends in " paper" has printed cards."""
    room, names = new_lesson(lessons, **settings), cycle(names)
    with room.changing() as lesson:
        lesson.clock.stage = "join" if stage == "join" else "play"
        for number, kind in enumerate(games, 1):
            game, _, on_paper = kind.partition(" ")
            tables.set_game(room, tables.numbered(room, number), game, "paper" if on_paper else "phones")
            table = seat(room, number, [next(names) for _ in range(min(seats, room.rules(game).seats[-1]))])
            if stage != "join":
                play_a_while(room, table)
    if stage == "ceremony":
        stages.go(room, "ceremony")
        for table in room.lesson.tables.values():
            play.stop(room, table)  # a paper table may have had a last entry to make
        stages.show_slide(room, 999)
    return room


def play_a_while(room, table):
    number, seats = table.number, len(room.members(table))
    if table.game == "expedition":
        crews.get_or_create(room, table)
    deal(room, table, str(number), int(table.game == "expedition"))
    if table.mode == "phones":
        play_on(room, table, 90 if table.game == "village" else 40)
    elif table.game == "village":
        for project in room.packs["village"].projects[number : number + 8]:
            sums = [9 + (place + number) % seats for place in range(seats)]
            enter(room, table, do="close", project=project.id, initiator=0, sums=sums, confirmed=True)
        enter(room, table, do="next_round", event="youth_grant", confirmed=True)
    elif table.game == "expedition":
        for _ in range(number % 4):
            enter(room, table, do="won")
            dealing.begin(room, table)
    else:
        for place in range(1 if room.live(table).result.team else seats):
            enter(room, table, do="score", seat=place, points=7 * place + number)
        enter(room, table, do="next_round")
