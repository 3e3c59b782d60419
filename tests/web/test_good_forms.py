"""Every form is accepted with good input, and does something. A new POST route needs a line in `FORMS`."""

import json
import re
from contextlib import closing
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from tests.clients import LESSON
from tests.features.class_deck import making
from tests.features.studio.editing import Editor
from tests.packs.photos import RED, encoded
from tests.web.in_class import Here, done, laptop_in
from workshop.features.cards.own_cards import CardsInUse
from workshop.features.network.check_routes import ConnectionCheck
from workshop.features.tutorial.practices import Practices
from workshop.games.village.bots import study
from workshop.lesson.outcomes import ceremony
from workshop.lesson.playing import posts
from workshop.model import questions
from workshop.model.grading import PARTS
from workshop.print.job import Printed
from workshop.storage import damage
from workshop.web.addresses import Address
from workshop.web.remote import pairing

REMOTE = "/remote/{code}"


class Scene:
    """Each method is a step towards the moment at which a form is sent. `blanks` fill the form in."""

    def __init__(self, laptop):
        self.laptop, self.teacher, self.phone = laptop, laptop.teacher, laptop.device()
        self.blanks = {"number": 1, "id": 1, "student": 1, "game": "village"}
        laptop.services.bot_workers.run = laptop.services.practice_workers.run = Here().run

    def lesson(self, **settings):
        self.blanks["code"] = self.laptop.lesson(**{"hints": True, "table_size": 3} | settings).code
        self.phone.get(self.laptop.door)

    def players(self, who=("Ann", "Bo", "Cy"), **settings):
        self.lesson(**settings)
        self.phones = [self.laptop.device() for _ in who]
        for phone, each in zip(self.phones, who, strict=True):
            phone.join(each, table=1)
        self.turn_to(self.phones[0])

    def turn_to(self, phone):
        self.phone, self.blanks["id"] = phone, phone.player.id

    def crew(self):
        self.players(game="expedition")

    def on_paper(self):
        self.players(mode="paper")

    def play(self):
        self.laptop.do("stage", stage="play")
        self.blanks["decision"] = self.laptop.match().decision

    def playing(self):
        self.players()
        self.play()

    def stopped(self):
        self.laptop.do("tables/1/stop")

    def watcher(self):
        (phone := self.laptop.device()).join("Di", table=1)
        self.blanks["guest"] = phone.player.id
        self.turn_to(phone)

    def host(self):
        self.turn_to(self.phones[0])

    def newcomer(self):
        self.phone = self.laptop.device()
        self.phone.get(self.laptop.door)

    def request(self):
        self.laptop.do("roll-call")
        self.newcomer()
        self.phone.join("Di")
        self.blanks["id"] = self.laptop.room.lesson.admission.requests[0].id

    def remote_offered(self):
        self.laptop.do("remote")
        self.blanks["token"] = pairing.token(self.laptop.services, self.laptop.room)

    def remote_taken(self):
        self.remote_offered()
        done(self.phone.post(self.filled(REMOTE + "/take/{token}")))
        self.blanks["digits"] = self.laptop.room.lesson.remote.number

    def remote(self):
        self.remote_taken()
        self.laptop.do("remote/confirm", number=self.blanks["digits"])

    def recovery_code(self):
        self.laptop.do(f"players/{self.blanks['id']}/recovery-code")
        self.blanks["recovery"] = self.phone.player.access.recovery_code

    def project(self):
        match = self.laptop.match()
        while not (topics := posts.topics(self.laptop.room, self.laptop.room.lesson.table(1))):
            assert not match.result.over
            self.laptop.play(self.phones, moves=1)
            match = self.laptop.match()
        self.blanks["topic"] = min(topics)

    def speaker(self):
        self.on_paper()
        self.play()
        self.phone.move({"do": "close", "project": "mask_map", "initiator": 0, "sums": [2, 9, 1]})
        for _ in range(2):
            self.stopped()
        self.laptop.do("stage", stage="ceremony")
        assert self.phone.player in ceremony.speakers(self.laptop.room, self.laptop.room.lesson.table(1))

    def asked(self):
        self.playing()
        self.laptop.do("stage", stage="debrief")
        self.laptop.do("questions/ask")
        self.blanks["question"] = questions.of(self.laptop.room.lesson)[-1].id

    def written(self):
        self.phone.do("answer", question=self.blanks["question"], text="A map")
        self.blanks["id"] = self.laptop.room.lesson.questionnaire.answers[self.blanks["id"]][0].id

    def making_cards(self):
        self.phones = list(making.at_the_step(self.laptop, "Ann", "Bo").values())
        self.blanks["code"] = self.laptop.code
        self.turn_to(self.phones[0])

    def card_begun(self):
        self.making_cards()
        self.blanks["card"] = making.begin(self.phone).id

    def card_sent(self):
        self.making_cards()
        card = making.propose(self.phone, "Map", "red")
        self.blanks |= {"card": card.id, "version": card.version}

    def card_merged(self):
        self.card_sent()
        self.laptop.do("deck/merge", seen=self.blanks["version"])

    def suggested(self):
        self.reviewer()
        self.phone.do("deck/review")
        done(self.phone.post(f"{self.phone.page}/deck/cards/{self.blanks['card']}/review", data=IDEA))
        self.blanks["review"] = self.laptop.room.lesson.deck.reviews[0].begun

    def reviewer(self):
        self.card_sent()
        self.turn_to(self.phones[1])

    def marked(self):
        self.students()
        self.play()
        self.blanks["column"] = "taking-part"

    def to_be_marked(self):
        self.marked()
        self.laptop.do("stage", stage="debrief")
        self.laptop.do("questions/ask")
        self.blanks["question"] = questions.of(self.laptop.room.lesson)[-1].id
        self.blanks["id"] = self.phone.player.id
        self.written()
        self.blanks["answer"] = self.blanks["id"]

    @property
    def practice(self):
        [practice] = self.laptop.services.feature(Practices).open.values()
        return practice

    def a_class(self):
        self.laptop.add_class(6)

    def students(self):
        self.a_class()
        self.players((1, 2, 3))
        self.blanks["id"] = 1

    def follower(self):
        self.students()
        self.play()
        self.phone.take_turn()
        self.phone.do("leave")
        self.blanks["id"] = self.phone.join(4).id

    def draft(self):
        listed = self.teacher.post("/console/classes/preview", data={"text": "1 Amy Chen\n2 Bo Lin"})
        self.blanks["draft"] = listed.location.split("=")[1]

    def own_plan(self):
        copied = done(self.teacher.post("/console/my-plans", data={"plan": "week-1"}))
        self.blanks["own"] = copied.location.rsplit("/", 1)[1]

    def own_cards(self):
        self.edited_cards().use()

    def edited_cards(self):
        editor = Editor(self.teacher)
        editor.set("projects-0", picture="firefox")
        return editor

    def has_own_cards(self):
        return bool(self.laptop.services.feature(CardsInUse).loose["village"].pictures)

    def saved(self):
        self.lesson()
        self.laptop.do("status", status="ended")
        with closing(done(self.teacher.post("/console/data/save"))) as response:
            self.file = response.data
        self.lesson(name="Later")

    def opened(self):
        done(self.teacher.post("/console/data/open", data={"file": (BytesIO(self.file), "mine.workshop")}))
        self.blanks["name"] = self.laptop.store.backups.earlier()[0].path.name

    def damaged(self):
        self.lesson()
        self.laptop.store.damage = damage.found("broken", "a bad sector")

    def restored(self):
        done(self.teacher.post("/console/data"))

    def two_addresses(self):
        network = self.laptop.services.network
        network.host = "0.0.0.0"
        network.refresh([Address("10.1.2.3", "Wi-Fi", adapter="wifi"), Address("10.9.9.9", "Ethernet")])

    def on_the_desktop(self):
        self.laptop.services.stop = lambda: None

    def filled(self, value):
        if callable(value):
            return value(self)
        return value.format_map(self.blanks) if isinstance(value, str) else value

    def send(self, address, fields):
        address = self.filled(address)
        sender = self.teacher if address.startswith("/console") else self.phone
        return sender.post(address, data={name: self.filled(value) for name, value in fields.items()})

    def stored(self):
        """All that a form may change, but for the time."""
        store, lessons = self.laptop.store, self.laptop.services.lessons
        rooms = [lessons.room(each.code) for each in store.lessons()]
        return repr(
            (
                [
                    (msgspec.structs.replace(room.lesson, last_used=0), hash(room.packs["village"]))
                    for room in rooms
                ],
                [match.decision for room in rooms for match in room.matches.values()],
                (store.classes(), store.crews(), store.card_sets(), store.own_plans()),
                (store.backups.earlier(), store.backups.damaged()),
            )
        )


class Form:
    """A good form. Each step is a method of `Scene`, or another form's address.

    It must change what is stored, unless `then(scene, response)` checks what it does instead.
    """

    def __init__(self, *steps, then=None, **fields):
        self.steps, self.then, self.fields = steps, then, fields


def a_photo(scene):
    return BytesIO(encoded(Image.new("RGB", (40, 40), RED), "PNG")), "a.png"


def says(words):
    return lambda scene, response: words in f"{response.headers}{response.text}"


def shows(address, words, wanted=True):
    return lambda scene, _: (words in scene.teacher.read(scene.filled(address))) == wanted


def prints(scene, response):
    order = scene.laptop.services.print_jobs.order(response.text.rsplit("/", 1)[1])
    order.running.join()
    return isinstance(order.outcome, Printed)


def own_workbook(scene):
    return BytesIO(b"name,force effect\nPizza,Swap resource cards"), "ours.csv"


def learners_forms(page, *steps):
    """The same table is on a student's device and behind the console's Try it."""

    def begin(kind):
        return lambda scene: done(scene.send(page + "/begin", {"kind": kind}))

    def start_a_project(scene):
        match = scene.practice.match
        move = next(each for each in match.view(0).moves if type(each).__name__ == "Start")
        done(
            scene.send(
                page + "/table", {"decision": match.decision, "move": lambda _: msgspec.json.encode(move)}
            )
        )

    def prompt(scene):
        return scene.practice.walkthrough.prompt(scene.practice.match).name

    def topic(scene):
        return min(posts.topics(scene.practice.room, scene.practice.table))

    practising = *steps, begin("practice")
    return {
        page + "/begin": Form(*steps, kind="practice", then=lambda scene, _: not scene.practice.walkthrough),
        page + "/briefed": Form(
            *practising, then=lambda scene, _: scene.practice.room.stopwatches[1].read_at
        ),
        page + "/here": Form(*practising, then=lambda _, response: response.status_code == 204),
        page + "/hint": Form(*practising, then=says("Workshop-Move")),
        page + "/next": Form(
            *steps,
            begin("tutorial"),
            prompt=prompt,
            then=lambda scene, _: prompt(scene) != scene.practice.walkthrough.tutorial.prompts[0].name,
        ),
        page + "/post": Form(
            *practising,
            start_a_project,
            topic=topic,
            say="wanted",
            then=lambda scene, _: scene.practice.table.lineups[-1].posts,
        ),
        page + "/table": Form(
            *practising,
            decision=lambda scene: scene.practice.match.decision,
            move=lambda _: json.dumps({"do": "settle"}),
            then=lambda scene, _: len(scene.practice.match.steps) == 2,
        ),
    }


L, PHONE, DOOR = "/console/lesson/{code}", "/play/{code}/{id}", "/join/{code}"
PLAYER, TABLE, CLASS = L + "/players/{id}", L + "/tables/{number}", "/console/classes/{id}"
QUESTIONS, PAGE = L + "/questions", {"format": "html", "lang": "en"}
EDITOR = "/console/studio/{id}"

DECK, IDEA = L + "/deck", making.IDEA | {"name": "Rain map"}
FORMS = {
    "/language": Form(language="en", then=says("language=en")),
    "/check": Form(then=lambda scene, _: scene.laptop.services.feature(ConnectionCheck).visits),
    DOOR: Form("lesson", name="Ann"),
    DOOR + "/student": Form("a_class", "lesson", number=1),
    DOOR + "/claim": Form("players", "newcomer", player="{id}"),
    DOOR + "/recover": Form("players", "recovery_code", "newcomer", recovery_code="{recovery}"),
    DOOR + "/waiting/withdraw": Form("players", "request"),
    PHONE + "/answer": Form("asked", question="{question}", text="A map"),
    PHONE + "/avatar": Form("players", avatar="monster"),
    PHONE + "/back": Form("playing", PLAYER + "/stand-in"),
    PHONE + "/briefed": Form("crew", "play", then=lambda scene, _: scene.laptop.room.stopwatches[1].read_at),
    PHONE + "/choose": Form("players", table=2),
    PHONE + "/deal-in": Form("on_paper", "play", "watcher"),
    PHONE + "/hand": Form("players", raised="true"),
    PHONE + "/here": Form("players", then=lambda _, response: response.status_code == 204),
    PHONE + "/hint": Form("playing", then=says("Workshop-Move")),
    PHONE + "/leave": Form("players"),
    PHONE + "/moved": Form("players", L + "/tables", PLAYER + "/move"),
    PHONE + "/not-ready": Form("crew", "play", "stopped", lambda scene: done(scene.phone.tap(begin=""))),
    PHONE + "/post": Form("playing", "project", topic="{topic}", say="wanted"),
    PHONE + "/praise": Form("speaker", speaker="{id}", text="Well played"),
    PHONE + "/share": Form("playing", "watcher", "host", guest="{guest}"),
    PHONE + "/sit": Form("playing", PHONE + "/leave", "watcher", seat=0),
    PHONE + "/table": Form("playing", decision="{decision}", move=lambda _: json.dumps({"do": "settle"})),
    PHONE + "/with-bots": Form("playing", "watcher"),
    PHONE + "/tutorial/leave": Form("players"),
    **learners_forms(PHONE + "/tutorial", "players"),
    **learners_forms("/console/try/{game}"),
    "/console/address": Form("two_addresses", ip="10.9.9.9", then=shows("/console/check", "//10.9.9.9")),
    "/console/check/note": Form("two_addresses", **PAGE, then=prints),
    "/console/wifi": Form(name="Room703", password="password703", then=shows("/console/wifi", "Room703")),
    "/console/wifi/forget": Form("/console/wifi", then=shows("/console/wifi", "Room703", False)),
    "/console/quit": Form("on_the_desktop", then=says("Workshop has stopped")),
    "/console/sign-out": Form(then=lambda scene, _: scene.teacher.get("/console").status_code == 403),
    "/console/stay-signed-in": Form(then=says("Max-Age")),
    "/console/new": Form(**LESSON),
    "/console/forecast": Form(**LESSON | {"minutes.play": 5}, then=says("About")),
    "/console/rehearsal": Form(),
    "/console/crews/{id}/delete": Form("crew", TABLE + "/crew", lambda scene: scene.blanks.update(id=1)),
    "/console/plans": Form(plan="weeks", **PAGE, then=prints),
    "/console/my-plans": Form(plan="week-1"),
    "/console/my-plans/{own}": Form("own_plan", name="Mine", period=45, do="add break"),
    "/console/my-plans/{own}/print": Form("own_plan", handout="teaching_plan", **PAGE, then=prints),
    "/console/my-plans/{own}/delete": Form("own_plan"),
    "/console/print/{game}": Form(parts="tree", **PAGE, then=prints),
    "/console/print/{game}/sheets": Form(parts="tree", **PAGE, then=says("About 1 sheet")),
    "/console/print/forecast/{game}": Form(then=says("In a 45-minute lesson")),
    "/console/cards": Form(file=own_workbook),
    "/console/studio": Form(game="village"),
    EDITOR: Form(
        "/console/studio",
        changes=lambda _: json.dumps([{"id": "a", "do": "copy", "card": "projects-0"}]),
        then=says("OGP 2"),
    ),
    EDITOR + "/fit": Form("edited_cards", card="jobs-0", then=says('"faults":[]')),
    EDITOR + "/images": Form("edited_cards", file=a_photo, then=says("own-")),
    EDITOR + "/try": Form("edited_cards", then=says("bots played 1 game")),
    EDITOR + "/use": Form("edited_cards"),
    "/console/cards/{game}/play": Form("own_cards", lesson=""),
    "/console/cards/{game}/earlier": Form("own_cards", then=lambda scene, _: not scene.has_own_cards()),
    "/console/cards/{game}/standard": Form("own_cards", then=lambda scene, _: not scene.has_own_cards()),
    "/console/library/{id}/use": Form(
        "own_cards", "/console/cards/{game}/standard", then=lambda scene, _: scene.has_own_cards()
    ),
    "/console/library/{id}/rename": Form("own_cards", name="Ours"),
    "/console/library/{id}/delete": Form("own_cards"),
    "/console/data": Form("damaged"),
    "/console/data/damaged/delete": Form("damaged", "restored"),
    "/console/data/save": Form("lesson", then=lambda _, response: response.content_length > 1000),
    "/console/data/open": Form("saved", file=lambda scene: (BytesIO(scene.file), "mine.workshop")),
    "/console/data/earlier/{name}": Form("saved", "opened"),
    "/console/data/earlier/{name}/delete": Form("saved", "opened"),
    "/console/classes": Form("draft", draft="{draft}", save=0, **{"name.0": "801"}),
    "/console/classes/preview": Form(text="1 Amy Chen", then=says("/preview?draft=")),
    "/console/classes/preview/correct": Form(
        "draft",
        draft="{draft}",
        **{"name.0": "802"},
        then=shows("/console/classes/preview?draft={draft}", "802"),
    ),
    CLASS + "/delete": Form("a_class"),
    CLASS + "/gradebook/grades/{student}": Form("a_class", value=88),
    CLASS + "/gradebook/weights": Form("a_class", **dict(zip(PARTS, (50, 30, 20), strict=True))),
    CLASS + "/groups": Form("a_class", student=1, group="2"),
    CLASS + "/name": Form("a_class", name="802"),
    CLASS + "/put-away": Form("a_class", away="true"),
    CLASS + "/shuffle": Form("a_class", size=3),
    CLASS + "/students": Form("a_class", number=7, name="Gus Wu"),
    CLASS + "/students/{student}": Form("a_class", number=1, name="Ada Wu"),
    CLASS + "/students/{student}/delete": Form("a_class"),
    L + "/attendance": Form("students", present=[1, 2, 3, 4]),
    L + "/attendance/mend": Form("students", L + "/attendance/seat", L + "/tables", PLAYER + "/remove"),
    L + "/attendance/number": Form("students", typed=1, meant=4),
    L + "/attendance/seat": Form("students"),
    L + "/delete": Form("lesson"),
    L + "/exports/handouts": Form("lesson", handout="poster", **PAGE, then=prints),
    L + "/exports/spellings": Form("lesson", name=LESSON["name"], spelling="Class Seven"),
    L + "/last-round": Form("playing"),
    L + "/last-round/withdraw": Form("playing", L + "/last-round"),
    L + "/lock": Form("lesson", locked="true"),
    L + "/marks/answers/{answer}": Form("to_be_marked", value=3),
    L + "/marks/counts": Form("marked", counts="false"),
    L + "/marks/{student}/{column}": Form("marked", value=3),
    L + "/minutes": Form("playing", minutes=1),
    L + "/mute": Form("lesson", muted="true"),
    L + "/names": Form("players"),
    L + "/pause": Form("playing", paused="true"),
    L + "/remote": Form("lesson"),
    L + "/remote/confirm": Form("lesson", "remote_taken", number="{digits}"),
    L + "/remote/cut-off": Form("lesson", "remote"),
    REMOTE + "/take/{token}": Form("lesson", "remote_offered"),
    REMOTE + "/next": Form("playing", "remote", at="2-last-round"),
    REMOTE + "/back": Form("lesson", L + "/stage", "remote"),
    REMOTE + "/pause": Form("playing", "remote", paused="true"),
    REMOTE + "/players/{id}/lower-hand": Form("players", PHONE + "/hand", "remote"),
    REMOTE + "/players/{id}/moved": Form("players", L + "/tables", PLAYER + "/move", "remote"),
    REMOTE + "/tables/{number}/end-turn": Form("playing", "remote", decision="{decision}"),
    REMOTE + "/requests": Form("players", "request", "remote", seen="{id}"),
    REMOTE + "/requests/{id}/approve": Form("players", "request", "remote"),
    REMOTE + "/requests/{id}/refuse": Form("players", "request", "remote"),
    L + "/requests": Form("players", "request", seen="{id}"),
    L + "/requests/{id}/approve": Form("players", "request"),
    L + "/requests/{id}/refuse": Form("players", "request"),
    L + "/roll-call": Form("players"),
    L + "/settings": Form("lesson", **LESSON | {"name": "Week 2"}),
    L + "/slide": Form("lesson", slide=1),
    L + "/next": Form("lesson", at="0-on"),
    L + "/back": Form("lesson", L + "/stage"),
    L + "/bell": Form("lesson", bell_in=1800),
    L + "/stage": Form("lesson", stage="teach"),
    L + "/status": Form("lesson", status="ended"),
    L + "/players/remove": Form("players", player="{id}"),
    PLAYER + "/deal-in": Form("on_paper", "play", "watcher"),
    PLAYER + "/follows": Form("follower", same="true"),
    PLAYER + "/let-back": Form("players", PLAYER + "/remove"),
    PLAYER + "/lower-hand": Form("players", PHONE + "/hand"),
    PLAYER + "/move": Form("players", L + "/tables", table=2),
    PLAYER + "/moved": Form("players", L + "/tables", PLAYER + "/move"),
    PLAYER + "/name": Form("players", name="Anna"),
    PLAYER + "/recovery-code": Form("players"),
    PLAYER + "/remove": Form("players"),
    PLAYER + "/review": Form("speaker", PHONE + "/praise", approved="true"),
    PLAYER + "/sit": Form("playing", "watcher", seat=0),
    PLAYER + "/spoke": Form("speaker"),
    PLAYER + "/stand-in": Form("playing", on="true"),
    L + "/tables": Form("lesson"),
    L + "/tables/even-out": Form("players", L + "/tables", PLAYER + "/move"),
    TABLE: Form("playing", decision="{decision}", move=lambda _: json.dumps({"do": "timeout"})),
    TABLE + "/bot": Form("lesson"),
    TABLE + "/crew": Form("crew"),
    TABLE + "/crew/name": Form("crew", TABLE + "/crew", name="Comets"),
    TABLE + "/crew/reset": Form("crew", TABLE + "/crew/unlock"),
    TABLE + "/crew/unlock": Form("crew", TABLE + "/crew", level=4),
    TABLE + "/end-turn": Form("playing", decision="{decision}"),
    TABLE + "/game": Form("lesson", game="expedition", mode="phones"),
    TABLE + "/names": Form("on_paper", names="Di, Ed"),
    TABLE + "/remove": Form("lesson"),
    TABLE + "/stop": Form("playing"),
    PHONE + "/deck/begin": Form("making_cards"),
    PHONE + "/deck/cards/{card}": Form("card_begun", **IDEA),
    PHONE + "/deck/cards/{card}/discard": Form("card_begun"),
    PHONE + "/deck/cards/{card}/picture": Form("card_begun", picture="emblem-school"),
    PHONE + "/deck/cards/{card}/review": Form("reviewer", PHONE + "/deck/review", **IDEA),
    PHONE + "/deck/cards/{card}/suggestion": Form(
        "reviewer", PHONE + "/deck/review", PHONE + "/deck/cards/{card}/review", "host", take="true"
    ),
    PHONE + "/deck/cards/{card}/pass": Form("reviewer", PHONE + "/deck/review"),
    PHONE + "/deck/review": Form("reviewer"),
    PHONE + "/deck/vote": Form("making_cards", licence="cc0"),
    DECK: Form("card_sent", then=lambda scene, response: response.location.endswith("/deck")),
    DECK + "/cards/{card}": Form("card_sent", version="{version}", **IDEA),
    DECK + "/cards/{card}/back": Form("card_sent", version="{version}", reason="unclear"),
    DECK + "/cards/{card}/merge": Form("card_sent", version="{version}"),
    DECK + "/cards/{card}/no-picture": Form("card_sent", version="{version}"),
    DECK + "/cards/{card}/out": Form("card_merged", version="{version}"),
    DECK + "/cards/{card}/in": Form("card_merged", DECK + "/cards/{card}/out"),
    DECK + "/merge": Form("card_sent", seen="{version}"),
    DECK + "/next": Form("card_sent", at=lambda scene: f"{scene.laptop.room.lesson.place}-slide"),
    DECK + "/suggestions/{review}": Form("suggested", counts="false"),
    DECK + "/library": Form("card_sent", DECK + "/cards/{card}/merge"),
    DECK + "/licence": Form("making_cards", licence="cc0"),
    QUESTIONS: Form("lesson", kind="text", prompt="Why?"),
    QUESTIONS + "/answers/{id}": Form("asked", "written", approved="true"),
    QUESTIONS + "/ask": Form("players"),
    QUESTIONS + "/close": Form("asked"),
    QUESTIONS + "/sheet": Form("lesson", pasted="Why?"),
    QUESTIONS + "/show": Form("asked", question=1),
    QUESTIONS + "/standard": Form("lesson", game="expedition"),
    QUESTIONS + "/{id}": Form("lesson", prompt="Why?", choice=["Yes", "No"]),
    QUESTIONS + "/{id}/delete": Form("lesson"),
    QUESTIONS + "/{id}/up": Form("lesson", lambda scene: scene.blanks.update(id=2)),
}


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop, closing(laptop.services):
        yield laptop


def test_every_form_has_a_case(laptop):
    posted = (rule.rule for rule in laptop.app.url_map.iter_rules() if "POST" in rule.methods)
    assert {re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule) for rule in posted} == set(FORMS)


@pytest.mark.parametrize("address", FORMS)
def test_a_good_form_is_accepted(laptop, address, monkeypatch):
    monkeypatch.setattr(study, "TRIAL_GAMES", 1)
    scene, form = Scene(laptop), FORMS[address]
    for step in form.steps:
        if callable(step):
            step(scene)
        elif step in FORMS:
            done(scene.send(step, FORMS[step].fields))
        else:
            getattr(scene, step)()
    before = scene.stored()
    with closing(done(scene.send(address, form.fields))) as response:
        assert form.then(scene, response) if form.then else scene.stored() != before
