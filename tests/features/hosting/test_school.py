"""What befalls one teacher of a hosted server leaves the others alone."""

import gc
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from tests.clients import LESSON
from workshop.app.server import serving
from workshop.catalog import BOXES
from workshop.cli import main
from workshop.features.hosting.teachers import Teachers
from workshop.lesson import lessons
from workshop.storage.opening import sole_use
from workshop.storage.paths import FILE_NAME
from workshop.web import services


@contextmanager
def hosting(data):
    """Gives a way to open a browser, with a teacher's key or without."""
    threshold = gc.get_threshold()
    with serving(BOXES, "127.0.0.1", 0, data, None) as (_, server):
        gc.unfreeze()
        gc.set_threshold(*threshold)

        def browser(teacher=None):
            client = server.application.test_client()
            if teacher:
                client.get(f"/console/key/{teacher.key}")
            return client

        yield browser


def create(browser, name):
    return browser.post("/console/new", data=LESSON | {"name": name}).location.rpartition("/")[2]


def test_no_two_teachers_get_one_code_even_after_a_restart(tmp_path, monkeypatch):
    one, other = (Teachers(tmp_path).add(name) for name in ("One", "Other"))
    draws = iter([5, 5, 6, 6, 5, 7])
    monkeypatch.setattr(lessons.secrets, "randbelow", lambda _: next(draws))
    with hosting(tmp_path) as browser:
        codes = [create(browser(one), "First"), create(browser(other), "Second")]
        assert codes == [
            "1000000005",
            "1000000006",
        ]
    with hosting(tmp_path) as browser:
        assert create(browser(one), "Third") == "1000000007"
        assert "Second" in browser().get("/join/1000000006").text


def test_a_damaged_file_a_locked_folder_and_a_spoilt_list_stop_nobody_else(tmp_path):
    teachers = Teachers(tmp_path)
    damaged, locked, well = (teachers.add(name) for name in ("Damaged", "Locked", "Well"))
    teachers.folder(damaged).mkdir()
    (teachers.folder(damaged) / FILE_NAME).write_bytes(b"nonsense" * 999)
    with sole_use(teachers.folder(locked)), hosting(tmp_path) as browser:
        page = browser(damaged).get("/console", headers={"Accept": "text/html"}, follow_redirects=True).text
        assert "Your saved lessons are damaged" in page and str(tmp_path) not in page
        assert browser(locked).get("/console").status_code == 403
        teachers.folder(well).with_name("teachers.json").write_text("[{", encoding="utf-8")
        assert browser().get(f"/join/{create(browser(well), 'Fine')}").status_code == 200


def test_a_lesson_that_nobody_watches_is_paused_only_when_hosted(tmp_path, monkeypatch):
    monkeypatch.setattr(services, "LONGEST_UNWATCHED", -1)
    with hosting(tmp_path) as browser:
        own = browser().application.services
        console = browser()
        console.get(f"/console/key/{own.console_key}")
        code = create(console, "Left open")
        own.tick()
        assert not own.lessons.room(code).lesson.clock.paused
        browser(Teachers(tmp_path).add("First"))
        own.tick()
        assert own.lessons.room(code).lesson.clock.paused


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["teacher", "add", " lin"], "already a teacher"),
        (["teacher", "add", " "], "Give the teacher a name"),
        (["teacher", "reset", "Wu"], "No teacher is called"),
        (["teacher", "remove", "Lin"], "cannot be undone"),
        (["export", "--teacher", "Wu", "-o", "unused"], "No teacher is called"),
        (["serve", "--host", "127.0.0.1", "--trusted-proxy", "caddy"], "needs an IP address"),
    ],
)
def test_a_slip_on_the_command_line_changes_nothing(tmp_path, arguments, said):
    lin = Teachers(tmp_path).add("Lin")
    done = CliRunner().invoke(main, [*arguments, "--data", str(tmp_path)], input="n\n")
    assert done.exit_code == 1 and said in done.output
    assert Teachers(tmp_path).all() == [lin]
