"""The teacher's phone as a remote, and the calls that it shares with the console and her projector page."""

import json
import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.web.in_class import HOUR, Browser, done, name_of, reason
from tests.web.routes import routes
from workshop.web.console import calls
from workshop.web.remote.pairing import SHOWN_FOR


def offer(laptop):
    laptop.do("remote")
    return urlsplit(re.search(r'data-address="([^"]+)"', laptop.shows())[1]).path


def take(laptop, link):
    phone = Browser(laptop)
    phone.read(link)
    phone.page = done(phone.post(link)).location
    phone.number = re.search(r">(\d{4})</p>", phone.read(phone.page))[1]
    return phone


def paired(laptop):
    phone = take(laptop, offer(laptop))
    laptop.do("remote/confirm", number=phone.number)
    return phone


def press(browser, page, label):
    """Sends the first form that has this button."""
    form = next(
        each for each in re.findall(r"(?s)<form\b.*?</form>", browser.read(page)) if f">{label}<" in each
    )
    fields = dict(re.findall(r'name="([^"]+)" value="([^"]*)"', form))
    return done(browser.post(re.search(r'action="([^"]+)"', form)[1], data=fields))


@pytest.fixture
def playing(laptop):
    """Three of a class of four, whom the room knows by masked names."""
    laptop.add_class(4)
    laptop.devices = laptop.lesson(shown_names="masked", groups="none").seat(1, 2, 3)
    laptop.do("stage", stage="play")
    return laptop


def test_the_code_shows_only_when_asked_for_and_works_once_and_not_for_long(laptop):
    assert "data-address" not in laptop.lesson().shows()
    late = offer(laptop)
    laptop.sleep(SHOWN_FOR + 1)
    assert "data-address" not in laptop.shows()
    assert reason(Browser(laptop).post(late)) == "remote.too_late"

    link = offer(laptop)
    assert link != late and link not in laptop.projector()
    assert link not in laptop.teacher.read(f"/projector/{laptop.code}?preview")
    for _ in range(2):
        Browser(laptop).read(link)  # as a chat app does, for its preview
    first = take(laptop, link)
    assert first.post(link).location == first.page  # a double tap
    assert "data-address" not in laptop.shows() and "A phone has taken the code" in laptop.shows()
    assert [reason(Browser(laptop).open(link, method=each)) for each in ("GET", "POST")] == [
        "remote.too_late"
    ] * 2


def test_a_student_who_scans_first_can_do_nothing_and_is_cut_off(playing):
    playing.devices[1].do("hand", raised="true")
    student = take(playing, offer(playing))
    assert "raised a hand" not in student.read(student.page)
    assert reason(student.post(f"{student.page}/pause", data={"paused": "true"})) == "remote.unconfirmed"
    assert reason(playing.ask("remote/confirm", number="0000")) == "remote.wrong_number"
    playing.do("remote/cut-off")
    assert reason(playing.ask("remote/confirm", number=student.number)) == "remote.not_taken"
    hers = paired(playing)
    assert reason(student.get(student.page)) == "remote.over"
    playing.do("remote")  # from a tab that is out of date
    press(hers, hers.page, "Pause: eyes front")
    assert playing.room.lesson.clock.paused


ENDINGS = {
    "cut off": lambda laptop: laptop.do("remote/cut-off"),
    "ended": lambda laptop: [laptop.do("status", status=each) for each in ("ended", "open")],
    "put aside": lambda laptop: [laptop.do("status", status=each) for each in ("aside", "open")],
    "a long break": lambda laptop: laptop.sleep(HOUR),
    "a new secret link": lambda laptop: setattr(laptop.services, "console_key", "another"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_it_outlasts_a_restart_but_not_the_lesson(laptop, ending):
    phone = paired(laptop.lesson())
    laptop.restart(after=60)
    press(phone, phone.page, "Resume")
    assert not laptop.room.lesson.clock.paused
    with closing(phone.get(f"{phone.page}/events")) as stream:
        messages = (json.loads(each.removeprefix(b"data: "))["regions"] for each in stream.iter_encoded())
        assert "next-step" in next(messages)["page"]
        ENDINGS[ending](laptop)
        laptop.room.tell()
        assert "not the remote now" in str(next(messages))
    assert reason(phone.post(f"{phone.page}/next")) == reason(phone.get(phone.page)) == "remote.over"


@pytest.mark.parametrize("hosted", [False, True])
def test_it_opens_nothing_else_in_the_whole_application(playing, hosted):
    code, victim = playing.code, playing.devices[1].player
    playing.devices[1].do("hand", raised="true")
    playing.device().type_number(2)
    playing.do("stage", stage="debrief")
    playing.do("questions/ask")
    playing.devices[1].do("answer", question=7, text="my own secret")
    other = playing.lesson().code
    playing.turn_to(code)
    if hosted:
        playing.host()
    phone, stranger, own = paired(playing), Browser(playing), set()
    secrets = ["my own secret", playing.services.console_key, *map(name_of, range(1, 5))]

    def fetch(browser, method, url):
        with closing(browser.open(url, method=method)) as response:
            body = next(response.iter_encoded(), b"") if url.endswith("/events") else response.data
            return response.status_code, body.decode(errors="replace")

    for method, url in routes(code=code, id=victim.id, game="village"):
        status, body = fetch(phone, method, url)
        assert [each for each in secrets if each in body] == [], url
        if url.startswith("/console"):
            assert status == 403, url
        elif url.startswith("/remote"):
            own.add(url.removeprefix(phone.page).replace(f"/{victim.id}/", "/1/"))
            assert fetch(stranger, method, url)[0] == fetch(phone, method, url.replace(code, other))[0] == 403
        else:
            assert status == fetch(stranger, method, url)[0], url
    orders = {"/next", "/back", "/pause", "/players/1/lower-hand", "/tables/1/end-turn"}
    orders |= {"/players/1/moved", "/requests", "/requests/1/approve", "/requests/1/refuse"}
    assert own == {"", "/events", "/take/1", *orders}


@pytest.mark.parametrize("screen", ["console", "projector", "remote"])
def test_every_call_can_be_answered_from_each_of_her_screens(playing, screen):
    browser = paired(playing) if screen == "remote" else playing.teacher
    page = playing.console if screen == "console" else f"/{screen}/{playing.code}"
    playing.devices[2].do("hand", raised="true")
    (new := playing.device()).type_number(3)
    playing.tick(calls.LONGEST_TURN_OFFLINE)
    shown = browser.read(page)
    assert shown.index("raised a hand") < shown.index("is waiting for") < shown.index("Ticket")
    assert (name_of(3) in shown) == (screen == "console")
    assert "Ticket" not in playing.projector()
    before = playing.match().wait.seats
    for label in ("Answered", "End this turn", "Let in"):
        press(browser, page, label)
    assert len(calls.of(playing.room)) == 0
    assert new.go_on().player.number == 3 and playing.match().wait.seats != before


def test_a_turn_is_stuck_after_a_long_wait_for_a_person(playing):
    def stuck():
        return [[player.number for player in turn.awaited] for turn in calls.of(playing.room).stuck]

    for device in playing.devices.values():
        device.keep_open()
    playing.tick(calls.LONGEST_TURN - 1)
    assert stuck() == []
    playing.tick(1)
    assert stuck() == [[1]]
    playing.do(f"players/{playing.devices[1].player.id}/stand-in", on="true")
    assert stuck() == []
