"""A school's server: the real one, behind the real proxy, over TLS."""

import re
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import msgspec
import pytest
from click.testing import CliRunner
from PIL import Image

from tests import proxy
from tests.clients import LESSON, Client, Facilitator, Phone
from tests.features.studio.editing import Editor
from tests.packs.photos import RED, encoded
from tests.packs.spreadsheets import as_csv, project_rows, with_cells
from tests.server import running
from tests.web.routes import routes
from workshop.catalog import BOXES
from workshop.cli import main
from workshop.exports.stored import stored_room
from workshop.features.hosting.teachers import Teachers
from workshop.language import WORDS
from workshop.lesson.players import avatars
from workshop.storage.paths import FILE_NAME

MEGABYTES = 2


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """It starts with no teachers: each test adds its own while it runs."""
    proxy.need_caddy()
    folder, url = tmp_path_factory.mktemp("school"), f"https://127.0.0.1:{proxy.free_port()}"
    options = "--public-url", url, "--trusted-proxy", "127.0.0.1", "--teacher-megabytes", str(MEGABYTES)
    with (
        running(folder / "data", *options) as server,
        proxy.caddy(folder / "caddy", url, f"127.0.0.1:{server.port}") as trust,
    ):
        yield SimpleNamespace(url=url, trust=trust, data=server.data, server=server)


def command(school, *arguments):
    done = CliRunner().invoke(main, [*arguments, "--data", str(school.data)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def signed_in(school, printed):
    link = re.search(r"https://\S+", printed)[0]
    return Facilitator(SimpleNamespace(url=school.url, trust=school.trust, console_link=link))


def hire(school, name):
    teacher = signed_in(school, command(school, "teacher", "add", name))
    teacher.folder = Teachers(school.data).folder(Teachers(school.data).named(name))
    return teacher


def add_class(teacher, text):
    preview = teacher.post("/console/classes/preview", data={"text": text}).headers["Location"]
    saved = teacher.post(
        "/console/classes", data={"draft": preview.split("=")[1], "save": 0, "name.0": "Kept"}
    )
    assert saved.headers["Location"] == "/console/classes/1"


def rows(teacher):
    with closing(sqlite3.connect(teacher.folder / FILE_NAME)) as db:
        return list(db.iterdump())


def fetch(client, method, url, fields=None):
    with client.stream(method, url, data=fields if method == "POST" else None) as response:
        streaming = "event-stream" in response.headers.get("Content-Type", "")
        body = next(response.iter_lines()) if streaming else response.read().decode(errors="replace")
        return response.status_code, body


def test_two_classes_play_through_the_proxy_with_streams_and_secure_cookies(school):
    teachers = [hire(school, name) for name in ("林老師", "Chen")]
    for teacher in teachers:
        code = teacher.create(table_size=3)
        phones = [Phone(school).join(code, f"Player {n}") for n in range(3)]
        assert f'value="{school.url}/join/{code}?' in teacher.get(teacher.page).text
        with phones[0].watching(phones[0].page) as phone, teacher.watching(teacher.page) as console:
            teacher.do("stage", stage="play")
            phone.wait_for('name="decision"')
            room = running_room(teacher)
            match = room.live(room.lesson.tables[1])
            mover = next(p for p in phones if room.lesson.players[p.id].seat == match.wait.seats[0])
            move = msgspec.to_builtins(match.view(match.wait.seats[0]).moves[0])
            assert mover.move(move).status_code == 204
            phone.wait_for(f'name="decision" value="{match.id}.1"')
            phones[1].ask("hand", raised=True)
            console.wait_for("lower-hand")
        assert [cookie.secure for client in (teacher, *phones) for cookie in client.cookies.jar] == [True] * 7
    assert teachers[0].code not in teachers[1].get("/console").text
    assert teachers[0].post("/console/new", data=LESSON, headers={"Origin": "null"}).status_code == 403
    assert Client(school).get("/health").text == "ok"


def running_room(teacher):
    return stored_room(BOXES, teacher.folder, teacher.code)


def test_no_console_route_reaches_another_teachers_ids(school):
    owner, other = hire(school, "Owner"), hire(school, "Other")
    add_class(owner, "No.,Name\n1,Secretia Lin")
    draft = owner.post("/console/classes/preview", data={"text": "No.,Name\n1,Secretius Wu"}).headers[
        "Location"
    ]
    cards = as_csv(with_cells(project_rows(), name_en="Secret Pond"))
    assert owner.post("/console/cards", files={"file": ("Secret set.csv", cards)}).status_code == 303
    code = owner.create(name="Secret lesson", game="expedition", table_size=3)
    phones = [Phone(school).join(code, f"Secret {n}") for n in range(3)]
    owner.do("stage", stage="play")
    owner.do("pause", paused=True)
    job = owner.post("/console/print/village", data={"lang": "en", "parts": "tokens", "format": "html"}).text
    while "html" not in owner.get(job).json():
        time.sleep(0.05)
    for url in ("/console", "/console/classes/1", "/console/print", draft, owner.page):
        assert "Secret" in owner.get(url).text, url
    assert "crews/1/delete" in owner.get("/console").text
    before = rows(owner)

    key = draft.split("=")[1]
    query = f"?lesson={code}&from={code}&class=1&draft={key}"
    fields = LESSON | {"school_class": 1, "draft": key, "save": 0, "stage": "ceremony", "status": "ended"}
    fields |= {"paused": False, "player": phones[0].id, "student": 1, "group": "9", "ip": "127.0.0.9"}
    urls = [
        (method, url.replace("/jobs/1", job.removeprefix("/console")))
        for method, url in routes(code=code, game="village")
        if url.startswith("/console") and url != "/console/sign-out"
    ]
    assert len(urls) > 90
    urls.sort(key=lambda each: each[1] == "/console/studio")  # or she would have cards with the same id
    for method, url in urls:
        for asked in (url, url + query):
            status, body = fetch(other, method, asked, fields)
            assert status < 500 and "Secret" not in body and str(school.data) not in body, asked
            if url.endswith("/events") and code in url:
                assert status == 404 or "No lesson has that code" in body, asked
            elif re.search(rf"/({code}|classes/1|library/1|jobs)\b", url) and url != f"{owner.page}/delete":
                assert status >= 400, asked
        assert fetch(Client(school), method, url, fields)[0] == 403, url
    assert rows(owner) == before
    assert owner.get(f"{job}/file").is_success and "Secretius" in owner.get(draft).text


def test_an_uploaded_picture_reaches_her_class_and_a_huge_one_is_refused(school):
    teacher, other = hire(school, "Painter"), hire(school, "Onlooker")
    editor = Editor(teacher, lesson=teacher.create())
    editor.give_photo("projects-0", encoded(Image.new("RGB", (400, 300), RED), "PNG"))
    editor.use()
    picture = re.search(r"own-\w+\.webp", teacher.get(editor.url).text)[0]
    assert Client(school).get(f"/icons/{picture}").headers["Content-Type"] == "image/webp"
    assert picture not in other.get(Editor(other).url).text
    assert other.get(f"{editor.url}/images/{picture}").status_code == 404
    assert Client(school).get("/icons/own-0.webp").status_code == 404
    assert teacher.post("/console/cards", files={"file": ("big.csv", b"x" * 5_900_000)}).status_code == 400


def test_a_teachers_phone_becomes_her_lessons_remote(school):
    teacher, phone = hire(school, "Walker"), Client(school)
    code = teacher.create()
    teacher.do("remote")
    link = re.search(r'data-address="([^"]+)"', teacher.get(teacher.page).text)[1]
    assert link.startswith(school.url) and phone.get(link).is_success
    page = phone.post(link).headers["Location"]
    teacher.do("remote/confirm", number=re.search(r">(\d{4})</p>", phone.get(page).text)[1])
    with phone.watching(page) as stream:
        assert phone.post(f"/remote/{code}/pause", data={"paused": "true"}).status_code == 204
        stream.wait_for("Resume")
    assert phone.get(teacher.page).status_code == 403


def test_a_join_code_alone_gives_no_name_and_no_past_lesson(school):
    teacher, stranger = hire(school, "Masker"), Client(school)
    add_class(teacher, "No.,Name\n1,王小明\n2,陳怡君\n3,林志豪")
    listed = teacher.create(school_class=1, shown_names="full")
    student = Phone(school)
    student.get(f"/join/{listed}")
    assert student.post(f"/join/{listed}/student", data={"number": 1}).status_code == 303
    seen = stranger.get(f"/projector/{listed}").text + stranger.get(f"/join/{listed}").text
    assert "<bdi>" in seen and not re.search("王.明|陳.君", seen)
    assert "王小明" in teacher.get(f"/projector/{listed}").text

    code = teacher.create(table_size=3)
    page = f"/projector/{code}"
    with stranger.watching(page) as stream:
        for name in ("張雅婷", "蔡佩珊", "許家瑋"):
            Phone(school).join(code, name)
        last = list(running_room(teacher).lesson.players.values())[-1]
        stream.wait_for(WORDS["en"](f"avatar.{avatars.of(last)}"))
    for stage, slides in (("play", 1), ("ceremony", 3), ("debrief", 8)):
        teacher.do("stage", stage=stage)
        for slide in range(slides):
            teacher.do("slide", slide=slide)
            assert not re.search("張.婷|蔡.珊|許.瑋", stranger.get(page).text), (stage, slide)
    assert "張雅婷" in teacher.get(teacher.page).text
    teacher.do("status", status="ended")
    assert [client.get(page).status_code for client in (stranger, teacher)] == [404, 200]


def test_the_laptops_pages_are_shut(school):
    teacher = hire(school, "Curious")
    assert school.url in teacher.get("/console/check").text
    for url in ("/console/address", "/check"):
        assert teacher.post(url, data={"ip": "127.0.0.9"}).headers["Workshop-Reason"] == "hosted.laptop_only"
    page = teacher.get("/console/data").text
    assert f"of your {MEGABYTES} MB" in page and teacher.folder.name not in page


def test_reset_ends_the_old_link_and_its_open_console_and_remove_erases_all(school, tmp_path):
    old = hire(school, "Leaver")
    phone = Phone(school).join(old.create(), "Amy")
    with old.watching(old.page) as stream:
        new = signed_in(school, command(school, "teacher", "reset", "leaver"))
        assert old.get("/console").status_code == 403
        Phone(school).join(old.code, "Later")
        assert "Later" not in "".join(stream.lines)  # which ends
    assert "Later" in new.get(old.page).text
    assert "Leaver" in command(school, "teacher", "list")

    with phone.watching(phone.page) as stream:
        command(school, "teacher", "remove", "Leaver", "--yes")
        list(stream.lines)
    assert not old.folder.exists() and "Leaver" not in command(school, "teacher", "list")
    assert [new.get(url).status_code for url in ("/console", f"/join/{old.code}")] == [403, 404]


def test_full_storage_refuses_what_is_new_until_she_deletes_and_troubles_no_other(school):
    teacher, other = hire(school, "Hoarder"), hire(school, "Neighbour")
    phone, pages = Phone(school).join(teacher.create(), "Amy"), []
    while (made := teacher.post("/console/new", data=LESSON)).status_code == 303:
        pages.append(made.headers["Location"])
        assert len(pages) < 500
    assert (made.status_code, made.headers["Workshop-Reason"]) == (507, "limit.storage")
    assert teacher.post("/console/cards", files={"file": ("a.csv", b"a")}).status_code == 507
    assert phone.ask("hand", raised=True).status_code == 204
    other.create()
    for page in pages[:3]:
        teacher.post(f"{page}/delete")
    teacher.create()


def test_links_and_codes_outlast_a_restart(school):
    teacher = hire(school, "Steady")
    phone = Phone(school).join(teacher.create(), "Amy")
    school.server.restart()
    assert "Amy" in phone.html and "Amy" in teacher.get(teacher.page).text
