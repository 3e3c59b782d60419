"""A seeded class does everything in any order, and every screen and export is read after each step."""

import csv
import io
import re
from contextlib import closing
from html import unescape
from itertools import count, product
from random import Random
from unittest.mock import patch

import msgspec
import pytest

from tests.clients import LESSON
from tests.features.class_deck.making import IDEA
from tests.features.studio.editing import Editor
from tests.lesson.rooms import bot_move, pass_time
from tests.web.in_class import Here, seed_the_lots
from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.exports import files
from workshop.exports.snapshot import snapshot
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes import ceremony, credit
from workshop.lesson.players.avatars import AVATARS
from workshop.model import questions
from workshop.print.handouts.certificates import honours
from workshop.rules.village.facts import ProjectClosed
from workshop.rules.village.paper import Close
from workshop.storage.store import Store
from workshop.web.addresses import Network
from workshop.web.remote import pairing
from workshop.web.services import Services

STEPS = {"join": 14, "play": 60, "ceremony": 14, "debrief": 14}
WORD = re.compile(r"Zq\d+x")  # every name and sentence that the class types


def is_shortened(sharers, page):
    """The names of those who share a seat are one label, which may lose its middle."""
    label = " + ".join(each.name for each in sharers)
    ends = re.findall(r">(Zq[^<…]+)…([^<]+)</bdi>", page)
    return any(label.startswith(head) and label.endswith(tail) for head, tail in ends)


class Lesson:
    """Knows, without asking the lesson, which words the teacher has `allowed`."""

    def __init__(self, store, seed, game, mode):
        self.services = Services(store, BOXES, Network("127.0.0.1", 1, None))
        self.app, self.random, self.words = (
            create_app(self.services),
            Random(seed),
            (f"Zq{n}x" for n in count()),
        )
        self.teacher = self.app.test_client()
        self.teacher.get(f"/console/key/{self.services.console_key}")
        settings = LESSON | {
            "game": game,
            "mode": "paper" if mode == "paper" else "phones",
            "plan_id": "week-1" if mode == "together" else "",
            "cards.village": -1 if mode == "together" else "standard",  # the example edition
            "table_size": 3,
            "options.village.turns": "together" if mode == "together" else "in_order",
            "timers.expedition.signal_window": 0,
        }
        if (game, mode) == ("expedition", "phones"):
            settings["plan_id"] = self.own_plan(game)
        if (game, mode) == ("village", "phones"):
            settings["plan_id"] = "week-3"
        self.console = self.teacher.post("/console/new", data=settings).location
        self.room = self.services.lessons.room(self.console.rsplit("/", 1)[1])
        self.remote = self.app.test_client()
        self.teach("remote")
        self.remote.post(f"/remote/{self.room.code}/take/{pairing.token(self.services, self.room)}")
        self.teach("remote/confirm", number=self.room.lesson.remote.number)
        self.devices, self.name, self.out, self.shared, self.praise = {}, {}, set(), set(), {}
        self.approved, self.done, self.asked = set(), set(), {}
        self.in_person = set()  # who has been in a seat with no bot standing in
        self.written, self.on_wall, self.walls_seen = {}, set(), 0

    def own_plan(self, game):
        """Its debrief begins with a slide of her own."""
        url = self.post(self.teacher, "/console/my-plans", game=game, length=45).location
        for fields in ({"do": "add slides"}, {"do": "step 6 down", "title.6": "Well done"}):
            assert self.post(self.teacher, url, name="Mine", period=45, **fields)
        return url.rsplit("/", 1)[1]

    @property
    def allowed(self):
        said = {self.praise[id] for id in self.approved - self.out}
        return {name for id, name in self.name.items() if id not in self.out} | said

    def edit_the_cards(self):
        editor = Editor(self.teacher, lesson=self.room.code)
        editor.add("projects", name_zh="紙傘工坊", needs="writer 2/2")
        editor.do("remove", "events-0")
        editor.set("jobs-0", name_en="Farmer", picture="hack_farm")
        with patch.object(self.services, "background_workers", Here()):
            editor.use()
        assert self.room.packs["village"].projects[-1].name.en == "紙傘工坊"

    def post(self, client, url, **fields):
        response = client.post(url, data=fields)
        assert response.status_code < 500, (url, fields)
        return response if response.status_code < 400 else None

    def teach(self, path, **fields):
        return self.post(self.teacher, f"{self.console}/{path}", **fields)

    def tap(self, player, path, **fields):
        return self.post(self.devices[player.id], f"/play/{self.room.code}/{player.id}/{path}", **fields)

    def someone(self, *statuses):
        players = [p for p in self.room.lesson.players.values() if p.id in self.devices]
        return self.random.choice([p for p in players if p.status in (statuses or ("here",))] or [None])

    def table(self):
        return self.random.choice([t for t in self.room.lesson.tables.values() if self.room.members(t)])

    def join(self, device=None, name=None, **fields):
        device, name, url = (
            device or self.app.test_client(),
            name or next(self.words),
            f"/join/{self.room.code}",
        )
        before = self.allowed
        barred = any(self.devices[id] is device for id in self.out if id in self.devices)
        device.get(url)
        fields |= (
            {"table": self.random.choice((1, 2))} if not self.room.lesson.settings.seats_automatically else {}
        )
        if not (response := self.post(device, url, name=name, **fields)):
            return None
        if response.location == f"{url}/waiting":
            self.asked |= {
                each.id: device for each in self.room.lesson.admission.requests if each.id not in self.asked
            }
        if "/play/" not in response.location:
            return None
        id = int(response.location.rsplit("/", 1)[1])
        if self.room.lesson.players[id].name == name:
            self.devices[id], self.name[id] = device, name
            assert not barred or self.name[id] in before
        return id

    def share(self):
        if (host := self.someone()) and (id := self.join(self.devices[host.id], another="")):
            self.shared |= {host.id, id} if id != host.id else set()
            return True
        return None

    def learn(self):
        """Two are still in the tutorial or in practice when the lesson goes on."""
        for player, kind in zip(self.room.lesson.players.values(), ("tutorial", "practice"), strict=False):
            began = self.tap(player, "tutorial/begin", kind=kind)
            assert bool(began) == (self.room.lesson.settings.mode == "phones")

    def make_cards(self):
        """Each card's credit has a name that may later be changed or removed."""
        assert self.teach("stage", stage="teach")
        for player in [p for p in self.room.lesson.players.values() if p.id in self.devices]:
            if self.tap(player, "deck/begin"):
                card = list(self.room.lesson.deck.cards.values())[-1]
                assert self.tap(player, f"deck/cards/{card.id}", **IDEA, name="Map", send="")
                assert self.teach(f"deck/cards/{card.id}/merge", version=card.version)
        assert self.teach("names") and self.room.made
        self.check()

    def leave(self):
        return (player := self.someone()) and self.tap(player, "leave")

    def rejoin(self):
        player = self.someone("left", "removed")
        return player and self.join(self.devices[player.id], self.random.choice((player.name, None)))

    def remove(self):
        if player := self.someone("here", "left"):
            self.out.add(player.id)
            self.approved.discard(player.id)
            self.on_wall.discard(self.written.get(player.id))
            return self.teach(f"players/{player.id}/remove")
        return None

    def let_in(self):
        if requests := [each for each in self.room.lesson.admission.requests if not each.refused]:
            return self.approve(self.random.choice(requests))
        if (player := self.someone("removed")) and self.teach(f"players/{player.id}/let-back"):
            self.out.discard(player.id)
            return True
        return None

    def approve(self, request):
        known = set(self.room.lesson.players)
        if not self.teach(f"requests/{request.id}/approve"):
            return None
        id = request.player or min(self.room.lesson.players.keys() - known)
        if id in self.out or id not in known:
            self.name[id] = request.name
        self.devices[id] = self.asked[request.id]
        self.out.discard(id)
        return True

    def rename(self):
        if player := self.someone("here", "left"):
            self.name[player.id] = next(self.words)
            return self.teach(f"players/{player.id}/name", name=self.name[player.id])
        return None

    def lock(self):
        return self.teach("lock", locked=str(self.random.random() < 0.3).lower())

    def stand_in(self):
        on = self.random.choice(("true", "false"))
        return (player := self.someone()) and self.teach(f"players/{player.id}/stand-in", on=on)

    def seat_a_bot(self):
        return self.teach(f"tables/{self.table().number}/bot")

    def take_a_seat(self):
        player = self.someone()
        if player and player.table and player.seat is None:
            return self.tap(player, "deal-in") or self.tap(player, "sit", seat=self.random.randrange(3))
        return None

    def at_a_table(self, **fields):
        match = self.room.latest(table := self.table())
        return match and self.teach(f"tables/{table.number}", decision=match.decision, **fields)

    def take_back(self):
        return self.at_a_table(undo="")

    def begin(self):
        player = self.someone()
        return (player and self.tap(player, "table", begin="")) and self.at_a_table(begin="")

    def play(self):
        table = self.table()
        self.in_person |= {p.id for p in self.room.members(table) if p.seat is not None and not p.automatic}
        for _ in range(25 if table.mode == "phones" else 1):
            if match := self.room.live(table):
                move = msgspec.json.encode(self.move(table, match)).decode()
                player = next((p for p in self.room.members(table) if p.id in self.devices), None)
                if table.mode == "paper":
                    assert not player or self.tap(player, "table", decision=match.decision, move=move)
                else:
                    self.play_for_a_seat(table, match, move)
        pass_time(self.room, 1)
        return True

    def move(self, table, match):
        if table.mode == "phones":
            return bot_move(self.room, table)
        if table.game == "expedition":
            return self.random.choice(match.view(None).moves)
        project = self.random.choice(sorted(set(match.view(None).projects) - set(match.state.tally.closed)))
        return Close(project, 0, tuple(self.random.randrange(5) for _ in range(match.seats)), confirmed=True)

    def play_for_a_seat(self, table, match, move):
        people = [p for p in self.room.seated(table, match.wait.seats[0]) if p.id in self.devices]
        if not (people and self.tap(people[0], "table", decision=match.decision, move=move)):
            assert self.teach(f"tables/{table.number}", decision=match.decision, move='{"do":"timeout"}')

    def type_praise(self):
        speakers = [p for p in ceremony.speakers(self.room, self.table()) if p.id in self.devices]
        if speakers and self.tap(
            speakers[0], "praise", speaker=speakers[0].id, text=(text := next(self.words))
        ):
            self.praise[speakers[0].id] = text
            return True
        return None

    def review_praise(self):
        if self.praise:
            id = self.random.choice(sorted(self.praise))
            (self.approved.discard if id in self.approved else self.approved.add)(id)
            return self.teach(f"players/{id}/review", approved=str(id in self.approved).lower())
        return None

    def choose_avatar(self):
        return (player := self.someone()) and self.tap(player, "avatar", avatar=self.random.choice(AVATARS))

    def turn_slide(self):
        return self.teach("slide", slide=max(0, self.room.lesson.slide + self.random.choice((1, 1, -1))))

    def ask(self):
        return self.teach("questions/ask")

    def show_answers(self):
        """Mostly the last question's, which in the debrief is the wall."""
        if asking := self.room.lesson.questionnaire.asking:
            return self.teach("questions/show", question=self.random.choice(asking.questions[-1:] * 9 + (1,)))
        return None

    def choose(self):
        question, choice = self.random.randrange(1, 6), self.random.randrange(5)
        return (player := self.someone()) and self.tap(player, "answer", question=question, choice=choice)

    def write(self):
        player, question = self.someone(), questions.of(self.room.lesson)[-1]
        if player and self.tap(player, "answer", question=question.id, text=(text := next(self.words))):
            self.written[player.id] = text
            return True
        return None

    def review_answer(self):
        if not self.written:
            return None
        id = self.random.choice(sorted(self.written))
        _, answer = questions.answers_of(self.room.lesson, id)[-1]
        approved = self.written[id] not in self.on_wall
        if response := self.teach(f"questions/answers/{answer.id}", approved=str(approved).lower()):
            (self.on_wall.add if approved else self.on_wall.discard)(self.written[id])
        return response

    @property
    def wall(self):
        return {text for id, text in self.written.items() if text in self.on_wall and id not in self.out}

    def go(self, stage):
        if stage == "play":
            self.teach("lock", locked="false")
            if self.room.lesson.plan.id == "week-3":
                self.make_cards()
            for table in list(self.room.lesson.tables.values()):
                while 0 < len(self.room.members(table)) < 3:
                    if table.mode == "paper":
                        self.teach(f"tables/{table.number}/names", names=(name := next(self.words)))
                        self.name[self.room.lesson.last_id] = name
                    else:
                        self.teach(f"tables/{table.number}/bot")
        if stage == "ceremony":
            for table in self.room.lesson.tables.values():
                for _ in range(2):  # a paper table is stopped twice
                    self.teach(f"tables/{table.number}/stop")
        assert self.teach("stage", stage=stage)
        if stage == "debrief":
            assert self.ask()
            assert any(self.write() for _ in range(9)) and self.review_answer()
            assert self.teach("questions/show", question=self.room.lesson.questionnaire.asking.questions[-1])
            self.check()

    def step(self, stage):
        coming = [self.join] * 3 + [
            self.share,
            self.leave,
            self.rejoin,
            self.remove,
            self.let_in,
            self.rename,
            self.lock,
            self.choose_avatar,
        ]
        playing = [self.play] * 6 + [
            self.stand_in,
            self.seat_a_bot,
            self.take_a_seat,
            self.take_back,
            self.begin,
        ] * 2
        praising = [self.type_praise, self.review_praise, self.turn_slide] * 4
        checking = [self.ask, self.choose, self.show_answers]
        asking = checking + [self.write, self.review_answer, self.review_answer] * 4 + [self.show_answers] * 2
        by_stage = {"join": checking, "play": playing, "ceremony": praising, "debrief": asking}
        action = self.random.choice(coming + by_stage[stage])
        if action():
            self.done.add(action.__name__)

    def check(self):
        room, allowed, taken = self.room, self.allowed, snapshot(self.room)
        exported = self.teacher.get(f"{self.console}/exports/results.csv").text
        public = {
            "projector": self.get(self.app.test_client(), f"/projector/{room.code}"),
            "slides": "".join(
                str(slide())
                for slide in self.services.step_kinds[room.lesson.step.kind].slides(
                    room, self.services.pages["en"]
                )
            ),
            "results.csv": exported,
            "results": repr(taken.results.tables),
            "certificates": repr([(each.name, each.members) for each in honours(taken.results)]),
            "records": repr(files.records(taken)),
        }
        for where, text in public.items():
            assert set(WORD.findall(text)) <= allowed | (self.wall if where == "projector" else set()), where
        if 'class="wall' in public["projector"]:
            self.walls_seen += 1
            assert set(WORD.findall(public["projector"])) <= self.wall  # and so no name
        for id, device in self.devices.items():
            self.check_phone(room.lesson.players[id], device, allowed)
        self.get(self.teacher, self.console)
        self.get(self.teacher, f"{self.console}/players")
        remote = self.get(self.remote, f"/remote/{room.code}")
        asking = {each.name for each in room.lesson.admission.requests}
        assert "next-step" in remote and set(WORD.findall(remote)) <= set(self.name.values()) | asking
        for row in csv.DictReader(io.StringIO(exported.lstrip("\ufeff"))):
            lineup = room.lesson.table(int(row["table"])).lineups[int(row["game_number"]) - 1]
            holders = credit.holders(room, room.matches[lineup.match], seat := int(row["seat"]))
            assert row["player"] in credit.name_of(room, holders, seat)
        self.check_honours(taken.results)
        if room.lesson.clock.stage == "play":
            closed = [
                f for match in room.matches.values() for f in match.happened() if isinstance(f, ProjectClosed)
            ]
            assert public["projector"].count('class="v-building"') == len(closed)
            self.teach("names")
            projector = self.get(self.app.test_client(), f"/projector/{room.code}")
            for table in filter(room.live, room.lesson.tables.values()):
                seated = [each for each in room.members(table) if each.seat is not None]
                for each in seated:  # a bot that took over a person's seat plays under that person's name
                    shown = credit.shown_in(room, table, room.live(table), each.seat)
                    assert (
                        each.name in projector
                        or (each.bot and not any(one.bot for one in shown))
                        or (each in shown and len(shown) > 1 and is_shortened(shown, projector))
                    )

    def check_honours(self, results):
        for table in results.tables:
            for honour in table.honours:
                player = self.room.lesson.players[honour.player]
                assert player.id not in self.out and not player.bot
                assert player.id in self.in_person

    def check_phone(self, player, device, allowed):
        url = f"/play/{self.room.code}/{player.id}"
        page = self.get(device, url)
        assert set(WORD.findall(page)) <= allowed | {self.name[player.id], self.written.get(player.id)}
        if player.id in self.shared:
            assert "data-card=" not in page
        if f"{url}/result" in page:
            assert set(WORD.findall(self.get(device, f"{url}/result"))) <= allowed

    def get(self, client, url):
        response = client.get(url)
        assert response.status_code == 200, url
        return unescape(response.text)


@pytest.mark.parametrize(
    ("game", "mode"), [*product(["village", "expedition"], ["phones", "paper"]), ("village", "together")]
)
def test_only_what_the_teacher_allows_reaches_the_room(tmp_path, monkeypatch, game, mode):
    seed_the_lots(monkeypatch)
    with closing(Store(tmp_path)) as store:
        lesson = Lesson(store, f"{game} {mode} 1", game, mode)
        if (game, mode) == ("village", "phones"):
            lesson.edit_the_cards()
        for _ in range(5):
            lesson.join()
        lesson.learn()
        for stage, steps in STEPS.items():
            lesson.go(stage)
            for _ in range(steps):
                lesson.step(stage)
                lesson.check()
        assert len(lesson.done) >= 12, lesson.done
        assert lesson.walls_seen
        assert (
            Lessons(store, BOXES).room(lesson.room.code).lesson.questionnaire.answers
            == lesson.room.lesson.questionnaire.answers
        )
        assert (
            snapshot(Lessons(store, BOXES).room(lesson.room.code)).results.tables
            == snapshot(lesson.room).results.tables
        )
