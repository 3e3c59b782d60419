"""Her slides: what is taken, where they show, and how long they are kept."""

import re
from contextlib import closing
from io import BytesIO
from random import Random

import pytest
from msgspec import json
from PIL import Image
from pypdf import PdfWriter

from tests.features.backups.test_saved_files import computer, open_file, save
from tests.features.hosting.test_school import hosting
from tests.features.own_plans.plans import BLUE, GREEN, RED, Editor, pdf, seen
from tests.packs.photos import encoded
from tests.storage.folders import back_up, change, everything, files_with, restore
from tests.web.in_class import done, reason
from tests.web.steps.pages import fill_a_table, start
from tests.web.test_preparing import Form
from workshop.catalog import BOXES
from workshop.features.hosting.teachers import Teachers
from workshop.features.own_plans import slides
from workshop.features.own_plans.files import plan_as_files, plan_from_files
from workshop.features.own_plans.keeping import keep_new
from workshop.rules.refusal import Refused
from workshop.storage.store import Store
from workshop.web.workers import Workers


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(Workers, "run", lambda self, function, *arguments, seconds: function(*arguments))


@pytest.fixture
def editor(laptop):
    """Its step 9, just before play, has two pages and then a typed slide."""
    editor = Editor.of_a_copy(laptop, plan="week-3")
    step = editor.add_slides(deck=pdf(RED, GREEN))
    editor.save({f"title.{step}": "Secret <title>", f"lines.{step}": "One\r\n\r\nTwo"})
    return editor


def on_show(browser, page):
    return seen(done(browser.get(re.search(r'own-picture" src="([^"]+)', browser.get(page).text)[1])).data)


def stored(store):
    return store.one("SELECT count(*) FROM slides")


def test_pages_and_pictures_keep_their_order_and_shape(laptop):
    editor = Editor.of_a_copy(laptop, plan="week-3")
    clear, wide = (
        encoded(Image.new("RGBA", (40, 40)), "PNG"),
        encoded(Image.new("RGB", (4000, 1000), BLUE), "JPEG"),
    )
    step = editor.add_slides(s10=clear, s2=pdf(GREEN, size=(120, 90)), s1=pdf(RED), s3=wide)
    names = editor.own.slides
    assert [seen(laptop.teacher.get(f"{editor.url}/slides/{name}").data) for name in names] == [
        ((1920, 1080), RED),
        ((1440, 1080), GREEN),
        ((1920, 480), BLUE),
        ((40, 40), (255, 255, 255)),
    ]
    editor.save(do=f"slide {step}.0.{names[0]} down")
    editor.save(do=f"slide {step}.3.{names[3]} drop")
    assert (editor.own.slides, stored(laptop.store)) == ([names[1], names[0], names[2]], 3)


def test_they_are_turned_on_the_projector_and_a_calls_devices_and_outlive_their_plan(laptop, editor):
    projector = start(laptop, f"/console/new?plan={editor.id}", on_a_call="true").replace(
        "console/lesson", "projector"
    )
    ann = fill_a_table(laptop)["Ann"]
    assert [laptop.press_yellow() for _ in range(3)] == [
        "Make cards",
        "Choose the licence",
        "Next: My slides",
    ]
    assert "own-projector" in ann.shows()
    assert on_show(laptop.teacher, projector)[1] == on_show(ann, f"{ann.page}/projector")[1] == RED
    [typed] = [name for name in editor.fields if name.endswith(".txt") and name.startswith("title")]
    editor.save({typed: "Reworded"})
    assert stored(laptop.store) == 4
    done(laptop.teacher.post(f"{editor.url}/delete"))
    laptop.restart()
    assert [laptop.press_yellow() for _ in range(2)][1] == "Next slide"
    assert on_show(ann, f"{ann.page}/projector")[1] == GREEN
    laptop.press_yellow()
    assert "<h2>Secret &lt;title&gt;</h2>" in ann.get(f"{ann.page}/projector").text
    laptop.do("back")
    assert on_show(laptop.teacher, projector)[1] == GREEN
    assert b"Secret" not in json.encode(laptop.room.lesson)

    first = laptop.code
    start(laptop, f"/console/new?from={first}")
    back_up(laptop.folder)
    done(laptop.teacher.post(f"/console/lesson/{first}/delete"))
    assert stored(laptop.store) == 3
    laptop.do("delete")
    assert (stored(laptop.store), files_with(laptop.folder, "Secret <title>")) == (0, [])


def locked():
    writer = PdfWriter(clone_from=BytesIO(pdf(RED)))
    writer.encrypt("1234")
    writer.write(file := BytesIO())
    return file.getvalue()


def test_a_bad_file_is_named_with_its_cause_and_loses_nothing(laptop, editor, monkeypatch):
    before, good = everything(laptop.store), encoded(Image.new("RGB", (9, 9), BLUE), "PNG")
    bad = {
        "locked with a password": locked(),
        "damaged or incomplete": pdf(RED, GREEN)[:-300],
        "PDF is damaged": b"%PDF-1.7\nnothing\n%%EOF",
        "download it as a PDF": b"PK\x03\x04 a presentation",
        "not a PDF, nor": b"just words",
        "is empty": b"",
        "image is damaged": good[:50],
        "61 pages, and the limit is 60": pdf(*[RED] * 61, size=(4, 3)),
    }
    for cause, data in bad.items():
        response = editor.upload(9, a=good, b=data)
        assert (response.status_code, response.text[:3], cause in response.text) == (400, "b: ", True), cause
    assert "room for 0 more" in editor.upload(9, **{f"p{n}": good for n in range(98)}).text
    monkeypatch.setattr(slides, "MOST_BYTES", 100)
    assert reason(editor.upload(9, deck=pdf(BLUE))) == "own_plan.file.too_large"
    assert everything(laptop.store) == before


def test_slides_that_would_pass_a_hosted_teachers_room_are_refused(laptop, editor):
    noise = {
        f"p{n}": encoded(Image.frombytes("RGB", (560, 560), Random(n).randbytes(940_800)), "JPEG")
        for n in range(6)
    }
    laptop.store.limit_to(1)
    assert (reason(editor.upload(9, **noise)), stored(laptop.store)) == ("limit.storage", 3)


def test_a_hosted_class_gets_its_own_lessons_slides_alone(tmp_path):
    teacher, other = (Teachers(tmp_path).add(name) for name in ("One", "Other"))
    with hosting(tmp_path) as browser:
        hers = browser(teacher)
        url = hers.post("/console/my-plans", data={"plan": "week-3"}).location
        fields = {"name": "Hers", "period": 45}
        done(hers.post(url, data=fields | {"do": "add slides"}))
        done(hers.post(url, data=fields | {"files.9": (BytesIO(pdf(RED)), "deck.pdf")}))
        name = re.search(r"slide-\w+\.webp", hers.get(url).text)[0]
        own, plain = (
            Form(hers, f"/console/new?{query}").send().location.rsplit("/", 1)[1]
            for query in (f"plan={url.rsplit('/', 1)[1]}", "game=village")
        )
        assert seen(browser().get(f"/projector/{own}/slides/{name}").data)[1] == RED
        assert browser().get(f"/projector/{plain}/slides/{name}").status_code == 404
        assert reason(browser(other).get(f"{url}/slides/{name}")) == "plan.no_such"


def test_plans_and_slides_come_back_from_a_backup_and_from_a_saved_file(laptop, editor, tmp_path_factory):
    before = everything(laptop.store)
    with computer(tmp_path_factory.mktemp("other")) as other:
        open_file(other.teacher, save(laptop.teacher))
        assert everything(other.store) == before
    back_up(laptop.folder)
    laptop.stop()
    change(laptop.folder, "UPDATE slides SET content = x'00'")
    restore(laptop.folder)
    laptop.start()
    assert everything(laptop.store) == before and len(before) == 4


def test_a_plan_goes_to_a_stranger_as_files_and_its_pictures_are_drawn_afresh(
    laptop, editor, tmp_path_factory
):
    editor.save({"pasted": "Free to share?\tYes\tNo\tA", "goals": "Share"})
    files, sent = plan_as_files(laptop.store, editor.id), editor.own
    files[sent.slides[0]] += b"something hidden"
    with closing(Store(tmp_path_factory.mktemp("stranger"))) as store:
        kept = keep_new(store, *plan_from_files(store, BOXES, files))
        contents = list(map(store.slide, kept.slides))
        assert [seen(each)[1] for each in contents[:2]] == [RED, GREEN] and b"hidden" not in contents[0]
        assert contents[2] == b"Secret <title>\nOne\nTwo"
        for own in (kept, store.own_plan(kept.id)):
            assert (own.name, own.goals, own.plan.id) == (sent.name, "Share", "week-3") and own.id != sent.id
            assert [(s.kind, s.minutes, s.do) for s in own.plan.steps] == [
                (s.kind, s.minutes, s.do) for s in sent.plan.steps
            ]
            assert [(q.prompt, q.choices, q.right) for q in own.questions] == [
                (q.prompt, q.choices, q.right) for q in sent.questions
            ]

        before, plan = everything(store), files["plan.json"]
        for why, changed in (
            ("own_plan.shared.damaged", {"plan.json": plan[:-9]}),
            ("own_plan.shared.newer", {"plan.json": plan.replace(b'"format": 1', b'"format": 2')}),
            ("own_plan.refused.order", {"plan.json": plan.replace(b'"join"', b'"break"')}),
            ("own_plan.refused.order", {"plan.json": plan.replace(b'"take_home"', b'"dance"')}),
            ("lesson.no_such_game", {"plan.json": plan.replace(b'"village"', b'"chess"')}),
            ("questions.refused.right", {"plan.json": plan.replace(b'"right": 0', b'"right": 9')}),
            ("own_plan.shared.missing", {"plan.json": plan.replace(b'"slide-', b'"../')}),
            ("own_plan.refused.file", {sent.slides[1]: pdf(RED)}),
        ):
            with pytest.raises(Refused, match=why):
                plan_from_files(store, BOXES, files | changed)
        assert everything(store) == before
