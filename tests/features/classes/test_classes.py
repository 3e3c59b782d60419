"""A class over several weeks, through the routes that the teacher and her students use."""

import lzma
import re
import sqlite3
import time
from contextlib import closing
from html import unescape
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace

from tests.clients import LESSON
from tests.lesson.rooms import bot_move, pass_time
from tests.manual import FIXTURES
from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.exports.snapshot import snapshot
from workshop.exports.students import students as take_home_students
from workshop.features.gradebook.gradebook import gradebook
from workshop.features.gradebook.gradebook_rows import figures
from workshop.features.questions import asking
from workshop.language import LANGUAGES, WORDS
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes import standings
from workshop.lesson.players import breaks
from workshop.lesson.playing import crews, play
from workshop.model import names, questions
from workshop.print.handouts.certificates import honours
from workshop.storage.copies import copying, restoring
from workshop.storage.paths import FILE_NAME
from workshop.storage.store import Store
from workshop.web.addresses import Network
from workshop.web.live.pages import Pages
from workshop.web.services import Services

NAMES = [
    "王小明",
    "陳怡君",
    "林志豪",
    "張雅婷",
    "李安",
    "歐陽娜娜",
    "王大明",
    "吳<b>宗翰",
    "Amy Chen",
    "蔡佩珊",
    "許家瑋",
    "鄭淑芬",
]
LIST = "座號,姓名,組別,電話\n" + "\n".join(
    f"{n},{name},{(n + 3) // 4},0912000{n}" for n, name in enumerate(NAMES, 1)
)
CREWS = {"game": "expedition", "timers.expedition.signal_window": 0}
PAGES = {language: Pages(BOXES, language) for language in LANGUAGES}  # compiled once for all these tests


class School:
    def __init__(self, folder):
        self.folder, self.store = folder, Store(folder)
        self.services = Services(self.store, BOXES, Network("127.0.0.1", 1, None))
        self.services.pages = PAGES
        self.app = create_app(self.services)
        self.teacher = self.app.test_client()
        self.teacher.get(f"/console/key/{self.services.console_key}")

    def restart(self):
        """With the same secret and the same cookies."""
        lessons = self.services.lessons
        lessons.rooms.clear()
        self.room = lessons.room(self.room.code)

    def close(self):
        self.services.close()
        self.store.close()

    def do(self, url, **fields):
        response = self.teacher.post(url, data=fields)
        assert response.status_code < 400, response.text
        return response

    def refusal(self, url, **fields):
        return self.teacher.post(url, data=fields).headers.get("Workshop-Reason")

    def read(self, url, client=None):
        response = (client or self.teacher).get(url)
        assert response.status_code == 200, url
        return unescape(response.text)

    def preview(self, text):
        return self.do("/console/classes/preview", text=text).location

    def add_class(self, text=LIST, name="801"):
        draft = self.preview(text).rsplit("=", 1)[1]
        self.page = self.do("/console/classes", draft=draft, save=0, **{"name.0": name}).location
        self.id = int(self.page.rsplit("/", 1)[1])

    @property
    def students(self):
        return {student.number: student for student in self.store.school_class(self.id).students}

    def lesson(self, **settings):
        self.console = self.do("/console/new", **LESSON | {"school_class": self.id} | settings).location
        self.room = self.services.lessons.room(self.console.rsplit("/", 1)[1])
        self.door, self.devices = f"/join/{self.room.code}", {}

    def teach(self, path, **fields):
        return self.do(f"{self.console}/{path}", **fields)

    def join(self, number, device=None, **fields):
        """The player whose page the device is sent to, or its request if it must wait."""
        device = self.devices[number] = device or self.app.test_client()
        device.get(self.door)
        response = device.post(f"{self.door}/student", data={"number": number, **fields})
        assert response.status_code == 303, response.text
        if response.location == f"{self.door}/waiting":
            return self.room.lesson.admission.requests[-1]
        return self.room.lesson.players[int(response.location.rsplit("/", 1)[1])]

    def let_all_in(self):
        self.teach(
            "requests", seen=" ".join(str(request.id) for request in self.room.lesson.admission.requests)
        )

    def player(self, number):
        [player] = (p for p in self.room.lesson.players.values() if p.number == number)
        return player

    def seat_page(self, player):
        return f"/play/{self.room.code}/{player.id}"

    def seating(self):
        tables = self.room.lesson.tables.values()
        return {
            t.number: sorted(p.number for p in self.room.members(t)) for t in tables if self.room.members(t)
        }

    def start(self, numbers):
        for number in numbers:
            self.join(number)
        self.teach("stage", stage="play")

    def back_up(self):
        copying.draft_backup(BOXES, self.folder)
        self.store.backups.add(self.store.backups.draft / FILE_NAME)

    def on_disk(self, text):
        """Reading the file drops this process's locks on it, so no worker may open it afterwards."""
        return [
            file.name
            for file in self.folder.rglob("*")
            if file.is_file() and text.encode() in file.read_bytes()
        ]


@pytest.fixture
def school(tmp_path):
    with closing(School(tmp_path)) as school:
        school.add_class()
        yield school


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("王小明", "王○明"),
        ("李安", "李○"),
        ("歐陽娜娜", "歐○○娜"),
        ("Amy Chen", "A○y C○n"),
        ("尤瑪．達陸", "尤○．達○"),
    ],
)
def test_masks(name, shown):
    assert names.masked(name) == shown


def test_a_list_is_previewed_before_anything_is_saved(school):
    preview = school.preview("802\n1 周杰倫\n2\n3 <i>Zoe</i>")
    page = school.teacher.get(preview).text
    assert ("周杰倫" in page, "&lt;i&gt;Zoe" in page, "Number 2 has no name" in page) == (True, True, True)
    assert "Number 1 is given twice" in school.read(school.preview("1 周杰倫\n1 林俊傑"))
    assert (
        school.refusal("/console/classes", draft=preview.rsplit("=", 1)[1], save=0) == "classes.preview_gone"
    )
    assert [each.name for each in school.store.classes()] == ["801"]
    assert school.on_disk("周杰倫") == school.on_disk("0912000") == []


def test_an_upload_with_several_classes(school):
    file = FIXTURES / "class-lists.ods"
    preview = school.do("/console/classes/preview", file=(BytesIO(file.read_bytes()), file.name)).location
    draft = preview.rsplit("=", 1)[1]
    assert "number 4 is 張雅婷, but this list says 李安" in school.read(preview)
    assert school.refusal("/console/classes", draft=draft, save=[0, 1]) == "roster.other_student"
    assert len(school.store.classes()) == 1
    school.do("/console/classes", draft=draft, save=1)
    assert [(each.name, len(each.students)) for each in school.store.classes()] == [("801", 12), ("802", 2)]


def test_a_new_list_keeps_students_who_they_are(school):
    school.lesson()
    ming, before = school.join(1), school.students
    school.add_class("2 王小明\n1 陳怡君\n13 周杰倫")
    after = school.students
    assert (after[2].id, after[2].group, after[3], after[13].id) == (before[1].id, "1", before[3], 13)
    assert school.player(2) is ming
    school.do(f"{school.page}/students/{ming.student}", number="２０", name="王曉明")
    assert (ming.number, names.full(ming)) == (20, "王曉明")
    assert school.refusal(f"{school.page}/students", number=3, name="新生") == "classes.number_taken"


def test_the_door_shows_one_masked_name_at_most(school):
    school.lesson(shown_names="full")
    school.join(2)
    device = school.app.test_client()
    form, asked = (school.read(url, device) for url in (school.door, f"{school.door}/student?number=０１"))
    assert "○" not in form and re.findall(r".○.", asked) == ["王○明"]
    assert not any(name in form + asked for name in NAMES)
    assert len(school.room.lesson.players) == 1
    assert [device.get(f"{school.door}/student?number={n}").status_code for n in (13, "x", "1.2")] == [
        404
    ] * 3
    assert device.post(school.door, data={"name": "Bob"}).location.endswith("/waiting")  # as a guest
    school.join(2, device)
    assert not re.search("陳.君", school.read(f"{school.door}/waiting", device))
    assert device.get(f"{school.door}/who?name=陳怡君").location == school.door


def test_a_seat_in_use_moves_only_when_the_teacher_says(school):
    school.lesson()
    school.start(range(1, 5))
    ming, old = school.player(1), school.devices[1]
    asker, new = school.join(1), school.devices[1]
    assert (asker.player, new.get(school.seat_page(ming)).status_code) == (ming.id, 302)
    assert "1. 王小明</bdi></b> · asks to come in on a new device" in school.read(school.console)
    school.teach(f"requests/{asker.id}/approve")
    assert [device.get(school.seat_page(ming)).status_code for device in (old, new)] == [302, 200]
    play.make(school.room, school.room.table_of(ming), bot_move(school.room))
    school.teach(f"players/{ming.id}/remove")
    asker = school.join(1)
    assert (asker.player, ming.status) == (ming.id, "removed")
    school.teach(f"requests/{asker.id}/approve")
    assert (ming.status, ming.table, ming.seat, ming.name) == ("here", 1, 0, "王○明")


def test_a_wrong_number_is_given_back_by_leaving(school):
    school.lesson()
    wrong, device = school.join(2), school.devices[2]
    device.post(f"{school.seat_page(wrong)}/leave")
    assert school.join(1, device).number == 1
    right = school.join(2)
    assert (right.number, right.status, wrong.status) == (2, "here", "left")


@pytest.mark.parametrize("how", ["put aside", "lid shut", "restarted"])
def test_in_week_two_no_device_keeps_a_seat_and_no_student_loses_one(school, how):
    school.lesson()
    school.start(range(1, 5))
    last_week, seats = dict(school.devices), {n: school.player(n).seat for n in range(1, 5)}
    if how == "put aside":
        school.teach("status", status="aside")
        school.teach("status", status="open")
    elif how == "lid shut":
        school.room.used_at -= breaks.LONGEST_BREAK + 1
        school.services.tick()
    else:
        school.room.lesson.last_used = time.time() - breaks.LONGEST_BREAK - 1
        school.store.save_lesson(school.room.lesson)
        school.restart()
    assert school.room.lesson.clock.paused and school.room.lesson.admission.roll_call
    assert last_week[1].get(school.seat_page(school.player(1))).status_code == 302
    assert 'name="number"' in school.read(school.door, last_week[1])
    for number, device in ((1, 2), (2, 3), (3, 1)):
        assert school.join(number, last_week[device]).player == school.player(number).id
    school.let_all_in()
    for number, device in ((1, 2), (2, 3), (3, 1)):
        assert school.join(number, last_week[device]).seat == seats[number]
    assert len(school.room.lesson.players) == 4 and "9 not here" in school.read(school.console)
    school.teach("attendance/mend")
    assert school.seating() == {1: [1, 2, 3]}
    school.teach(f"requests/{school.join(4).id}/approve")
    assert school.player(4).seat == seats[4]


def test_groups_have_their_tables_and_absences_are_mended(school):
    school.lesson()
    for number in (12, 5, 1, 9, 2, 6, 3, 7, 8, 10, 4):
        school.join(number)
    assert school.seating() == {1: [1, 2, 3, 4], 2: [5, 6, 7, 8], 3: [9, 10, 12]}
    school.do(f"{school.page}/groups", student=12, group="1")
    assert (school.player(12).table, school.player(12).notices.moved_from) == (1, 3)
    page = school.read(school.console)
    assert "1 not here" in page and "11. <bdi>許家瑋" in page and "attendance/mend" in page
    school.teach("attendance/mend")
    assert school.seating() == {1: [1, 2, 3, 4, 12], 2: [5, 6, 7, 8, 9, 10]}
    school.teach("stage", stage="play")
    school.room.run_clock(61, in_use=True)
    late = school.join(11)
    assert (late.table, late.seat) == (4, 0)
    assert [each.bot for each in school.room.members(school.room.table_of(late))] == [False, True, True, True]


def test_shuffling(school):
    school.lesson(groups="shuffled", table_size=3)
    assert sorted(school.room.lesson.group_tables.values()) == sorted([1, 2, 3, 4] * 3)
    assert [student.group for student in school.students.values()] == list("111122223333")
    school.do(f"{school.page}/shuffle", size=5)
    assert sorted(student.group for student in school.students.values()) == list("111122223333")


def test_a_group_too_large_for_a_table_is_split_and_nobody_is_left_over(school):
    school.add_class(
        "\n".join(f"{n} 學生{'甲乙丙丁戊己庚'[n - 1]} {'第二組' * (n < 7)}" for n in range(1, 8)), "802"
    )
    school.lesson(game="expedition")
    school.start(range(1, 8))
    assert school.seating() == {1: [2, 4, 6], 2: [1, 3, 5, 7]}


def test_on_paper_the_teacher_seats_the_class(school):
    school.lesson(mode="paper")
    school.teach("tables/2/names", names="1 2、林志豪")
    assert school.refusal(f"{school.console}/tables/2/names", names="4, Bob") == "attendance.not_listed"
    school.teach("attendance/seat", student=12)
    assert school.seating() == {2: [1, 2, 3], 3: [12]}
    school.teach("attendance/seat")
    assert "The whole class is here." in school.read(school.console)
    assert school.join(1) is school.player(1)


@pytest.mark.parametrize("grouped", [True, False])
def test_next_week_each_group_is_offered_its_own_mission(school, grouped):
    if not grouped:
        school.add_class("\n".join(f"{n} {name}" for n, name in enumerate(NAMES[:7] + NAMES[9:10], 1)), "802")
    school.lesson(game="expedition")
    school.start(range(1, 9))
    flown = [school.room.crew(school.room.lesson.tables[n]) for n in (1, 2)]
    for crew, level in zip(flown, (5, 3), strict=True):
        crews.unlock(school.room, crew, level)
    school.lesson(game="expedition")
    assert f"selected>{flown[0].name} · up to mission 5 · No. 1, 2, 3, 4" in school.read(school.console)
    school.start([8, 1, 7, 2, 6, 4])
    tables = [school.room.table_of(school.player(n)) for n in (1, 8)]
    assert [(table.crew, table.lineups[-1].level) for table in tables] == [(flown[0].id, 5), (flown[1].id, 3)]
    assert len(school.store.crews()) == 2 and "up to mission 5" in school.read(school.page)
    school.add_class(name="803")
    school.lesson(game="expedition")
    assert flown[0].name not in school.read(school.console)


def test_a_class_may_change_crew_after_a_mission(school):
    school.lesson(**CREWS)
    school.start(range(1, 4))
    room, table = school.room, school.room.lesson.tables[1]
    first = table.crew
    while room.live(table):
        play.make(room, table, bot_move(room))
    school.teach("tables/1/crew", crew="")
    assert table.crew != first
    school.teach("tables/1/crew", crew=first)
    school.lesson(game="expedition")
    assert crews.expected(school.room, school.room.lesson.tables[1]).id == first


def shared_screens(school):
    room = school.room
    yield school.read(f"/projector/{room.code}")
    kind = school.services.step_kinds[room.lesson.step.kind]
    yield "".join(str(slide()) for slide in kind.slides(room, school.services.pages["en"]))
    for player in room.lesson.players.values():
        for device in school.devices.values():
            if (response := device.get(url := school.seat_page(player))).status_code == 200:
                yield unescape(response.text)
                if f"{url}/result" in response.text:
                    yield school.read(f"{url}/result", device)
                break


@pytest.mark.parametrize(
    ("game", "mode", "shown"), [("village", "phones", "masked"), ("expedition", "paper", "nickname")]
)
def test_whatever_a_class_does_its_full_names_stay_with_the_teacher(school, game, mode, shown):
    school.lesson(game=game, mode=mode, shown_names=shown)
    random, lesson = Random(game), school.room.lesson

    def someone(*statuses):
        return random.choice([p for p in lesson.players.values() if p.status in statuses] or [None])

    def step():
        number, here = random.choice(list(school.students)), someone("here")
        match random.randrange(8):
            case 0 | 1:
                school.join(number, random.choice([None, *school.devices.values()]), another="")
            case 2 if here:
                school.teach(f"players/{here.id}/remove")
            case 3 | 4 if lesson.admission.requests:
                school.teacher.post(
                    f"{school.console}/requests/{random.choice(lesson.admission.requests).id}/approve"
                )
            case 5 if lesson.clock.reached("play"):
                school.do(f"{school.page}/students/{school.students[number].id}/delete")
            case 6 if lesson.clock.reached("play"):
                school.teach("status", status="aside")
                school.teach("status", status="open")
                for number in school.students:
                    school.join(number)
                school.let_all_in()

    for number in school.students:
        school.join(number, nickname=f"Nick{number}")
    assert school.player(7).name == {"masked": "王○明 7", "nickname": "Nick7"}[shown]
    for stage in ("join", "play", "ceremony", "debrief"):
        school.teach("stage", stage=stage)
        for _ in range(3):
            step()
            pass_time(school.room, 1)
            assert [name for page in shared_screens(school) for name in NAMES if name in page] == []
            withdrawn = school.room.history.withdrawn
            students = [p.student for p in lesson.players.values() if p.student and p.id not in withdrawn]
            assert len(students) == len(set(students))
            page = school.read(school.console)
            assert all(student.name in page for student in school.students.values())
    assert snapshot(Lessons(school.store, BOXES).room(lesson.code)).results == snapshot(school.room).results


def test_exports_and_certificates_have_full_names_and_the_choice_can_change(school):
    school.lesson(**CREWS)
    school.start(range(1, 4))
    assert "王○明" in school.read(f"/projector/{school.room.code}")
    assert "王小明" in school.read(f"{school.console}/exports/results.csv")
    settings = LESSON | CREWS | {"school_class": school.id}
    school.teach("settings", **settings, shown_names="full")
    assert "王小明" in school.read(f"/projector/{school.room.code}")
    school.teach("settings", **settings, shown_names="nickname")
    school.teach(f"players/{school.player(2).id}/name", name="Star")
    assert [school.player(n).name for n in (1, 2)] == ["No. 1", "Star"]
    assert school.refusal(f"{school.console}/settings", **LESSON) == "classes.already_joined"
    while school.room.live(table := school.room.lesson.tables[1]):
        play.make(school.room, table, bot_move(school.room))
    assert "陳怡君" in repr([(each.name, each.members) for each in honours(snapshot(school.room).results)])


def test_a_deleted_student_is_in_no_file_and_the_others_play_on(school):
    for week in range(2):
        school.lesson(shown_names="nickname")
        school.join(2, nickname="Sparkle")
        own = school.devices[2]
        school.start((1, 3, 4))
        school.join(2)
        with school.room.changing() as lesson:
            lesson.spellings["陳怡君"] = "Yi-Chun"
        if week == 0:
            for stage in ("ceremony", "debrief"):
                school.teach("stage", stage=stage)
            school.teach("questions/ask")
            answer = {"question": questions.of(lesson)[-1].id, "text": "Sharing is neat"}
            assert own.post(f"{school.seat_page(school.player(2))}/answer", data=answer).status_code == 204
        school.back_up()
        if week == 0:
            school.services.lessons.unload(lesson.code)
    assert len(school.on_disk("陳怡君")) >= 3
    school.do(f"{school.page}/students/2/delete")
    assert [school.on_disk(text) for text in ("陳怡君", "陳○君", "Sparkle", "Yi-Chun", "is neat")] == [[]] * 5
    assert [len(each.marks) for each in gradebook(school.store, BOXES, school.id).lessons] == [3, 3]
    assert len(school.store.backups.good()) == 2 and len(school.on_disk("王小明")) >= 3
    assert "Player 1" in school.read(school.console)
    pass_time(school.room, 5)
    school.back_up()
    school.do(f"{school.page}/students", number=2, name="新同學")
    assert school.students[2].id == 13


def test_a_deleted_class_takes_its_lessons_and_crews(school):
    school.lesson(game="expedition")
    school.start(range(1, 4))
    gone = school.page
    school.add_class("1 周杰倫", "802")
    school.lesson()
    school.back_up()
    school.do(f"{gone}/delete")
    assert [school.on_disk(name) for name in NAMES] == [[]] * len(NAMES)
    assert (school.store.codes(), school.store.crews()) == ({school.room.code}, [])
    school.back_up()
    assert len(school.store.backups.good()) == 2


@pytest.mark.parametrize("harm", ["file", "lesson", "class"])
def test_a_restoration_brings_classes_back(school, harm):
    school.back_up()
    school.do(f"{school.page}/students", number=13, name="周杰倫")
    school.lesson()
    school.join(13)
    school.close()
    if harm == "file":
        (school.folder / FILE_NAME).write_bytes(b"")
    else:
        with closing(sqlite3.connect(school.folder / FILE_NAME)) as db, db:
            db.execute(
                {"lesson": "UPDATE lessons SET lesson = '{'", "class": "UPDATE classes SET class = '{'"}[harm]
            )
    restoring.draft_restoration(BOXES, school.folder)
    with closing(Store(school.store.backups.draft)) as restored:
        [found] = restored.classes()
    assert [student.name for student in found.students] == NAMES + ["周杰倫"] * (harm != "file")


def test_a_released_folder_takes_classes_and_keeps_its_old_backups(tmp_path):
    released = lzma.decompress((FIXTURES / "lesson-1.sqlite.xz").read_bytes())
    (tmp_path / "workshop-backups").mkdir()
    for file in (FILE_NAME, "workshop-backups/00001_2026-01-05_0900.sqlite"):
        (tmp_path / file).write_bytes(released)
    with closing(School(tmp_path)) as school:
        [old], old_crews = school.store.lessons(), school.store.crews()
        assert (old.school_class, school.store.classes()) == (None, [])
        school.add_class()
        school.lesson(game="expedition")
        assert old_crews[0].name in school.read(school.console)
        school.do(f"{school.page}/students/1/delete")
        school.do(f"{school.page}/delete")
        assert (school.store.lessons(), school.store.crews()) == ([old], old_crews)
        assert len(school.store.backups.good()) == 1
        school.read(f"/console/lesson/{old.code}")


def marks(school):
    (taught,) = gradebook(school.store, BOXES, school.id).lessons
    return {number: taught.mark(student) for number, student in school.students.items()}


def answer(school, number, question, choice):
    asking.answer(school.room, school.player(number), question, choice, "")


def test_the_join_screen_asks_for_a_number_and_then_counts_who_has_done_the_check(school):
    school.lesson()
    school.join(1)
    school.join(2)
    projector = f"/projector/{school.room.code}"
    assert "type your seat number" in school.read(projector)
    school.teach("questions/ask")
    assert "0 of 2 finished" in school.read(projector)


def test_a_wrong_number_is_put_right_with_its_seat_and_answers(school):
    school.lesson()
    for number in (1, 2, 7):
        school.join(number)
    school.teach("questions/ask")
    answer(school, 7, 1, 0)
    school.teach("stage", stage="play")
    mistaken = school.player(7)
    place = mistaken.table, mistaken.seat
    asker = school.join(7)  # the real one, who came late
    school.teach("attendance/number", typed=7, meant=3)
    assert (mistaken.name, (mistaken.table, mistaken.seat)) == ("林○豪", place)
    assert (marks(school)[7].attendance, marks(school)[3].tried("before")) == ("absent", 1)
    assert school.refusal(f"{school.console}/attendance/number", typed=7, meant=3) == "roll.not_joined"
    school.teach(f"requests/{asker.id}/approve")
    assert school.join(7, school.devices[7]) is school.player(7) is not mistaken
    school.teach("attendance/number", typed=1, meant=3)
    assert (mistaken.number, marks(school)[1].tried("before"), marks(school)[3].answers) == (1, 1, [])


def test_the_teacher_overrules_attendance_and_a_latecomer_still_counts(school):
    school.lesson()
    school.start((1, 2, 3))
    school.teach("attendance", present=[school.students[number].id for number in (1, 2, 9)])
    school.join(4)
    assert [number for number, mark in marks(school).items() if mark.attendance == "present"] == [1, 2, 4, 9]
    assert marks(school)[3].counts == {}
    assert 3 not in [student.number for student in take_home_students(school.room)]
    assert school.read(f"{school.console}/attendance").count("checked") == 4
    school.do(f"{school.page}/students/{school.students[9].id}/delete")
    assert school.room.history.marks == {school.students[3].id: False}


def test_a_lesson_that_one_student_only_looked_into_makes_nobody_absent(school):
    school.lesson()
    school.join(1)
    assert gradebook(school.store, BOXES, school.id).lessons == []


def test_a_check_left_half_done_says_so_and_its_answers_are_marked_only_once_they_are_no_secret(school):
    school.lesson()
    school.start((1, 2, 3))
    school.teach("stage", stage="debrief")
    school.teach("questions/ask")
    first, second, *_, written = questions.of(school.room.lesson)
    answer(school, 1, first.id, first.right)
    answer(school, 1, second.id, (second.right + 1) % 2)
    answer(school, 2, first.id, first.right)
    book = gradebook(school.store, BOXES, school.id)
    columns = dict(figures(book, book.lessons[0], WORDS["en"]))
    assert columns["Post-test (of 2)"][:3] == [1, 1, None]
    assert columns["Post-test answered"][:3] == [2, 1, None]
    school.teach("questions/show", question=written.id)
    assert WORDS["en"]("questions.console.show_answers") in school.read(school.console)
    page = f"{school.seat_page(school.player(1))}/take-home"
    assert "home-right" not in school.read(page, school.devices[1])
    school.teach("status", status="ended")
    assert school.read(page, school.devices[1]).count("home-right") == 2


def test_a_bot_that_beats_people_gets_no_certificate(school):
    school.lesson()
    school.teach("tables/1/bot")
    school.start((1, 2))
    results = standings.full_results(school.room)
    (table,) = results.tables
    (game,) = table.games
    person, _, bot = sorted(game.entrants, key=lambda each: each.bot)
    result = replace(game.result, over=True, scores=(5, 5, 5), winners=(bot.seat, person.seat))
    game = replace(game, result=result)
    awards = honours(replace(results, tables=(replace(table, games=(game,)),)))
    assert [award.name for award in awards] == [person.name]
