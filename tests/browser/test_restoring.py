import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.clients import Facilitator, Phone
from workshop.storage.paths import FILE_NAME


def test_a_class_plays_on_after_the_teacher_restores_in_mid_lesson(classroom, server):
    old = Facilitator(server).create(name="Last week")
    server.kill()
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
        db.execute("UPDATE lessons SET lesson = 'x'")
    server.start()
    phone = classroom.create().phone("Amy")
    for name in ("Ben", "Cai"):
        Phone(server).join(classroom.code, name)
    classroom.facilitator.do("stage", stage="play")

    console = classroom.console()
    console.goto(f"/console/lesson/{old}")
    expect(console.locator(".problem")).to_have_text('The lesson "Last week" cannot be read.')
    console.locator("button.primary").click(timeout=120_000)
    expect(console.locator(".problem")).to_have_text("Could not be recovered: Last week")
    console.get_by_role("link", name="Go to my lessons").click()
    expect(console.locator(".greeting .primary")).to_contain_text("Class 7A")

    assert classroom.room.live(classroom.room.lesson.tables[1])
    classroom.facilitator.do("pause", paused=False)
    expect(phone.locator("body")).to_contain_text("Ben")
    expect(phone.locator("body")).not_to_contain_text("damaged")
