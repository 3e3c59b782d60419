"""A number or a name alone opens nothing that somebody else has made."""

import re

import pytest

from tests.web.in_class import DAY, HOUR, MINUTE, Browser, done, name_of, reason
from workshop.lesson.players import attendance
from workshop.web.limits import AN_ADDRESS

SECRET, WRITTEN = "my parents are separating", 7  # the Village's question that is answered in words


def playing(laptop, size=3, **settings):
    laptop.add_class(max(size, 6))
    devices = laptop.lesson(**settings).seat(*range(1, size + 1))
    laptop.do("stage", stage="play")
    return devices


def at_the_debrief(laptop, devices):
    laptop.do("stage", stage="play")
    laptop.do("stage", stage="debrief")
    laptop.do("questions/ask")
    next(iter(devices.values())).do("answer", question=WRITTEN, text=SECRET)


def everything_on(device, player=None):
    pages = (device.get(device.url(player) + path) for path in ("", "/take-home", "/take-home/file"))
    return "".join(page.text for page in pages)


def put_aside(laptop):
    laptop.do("status", status="aside")
    laptop.do("status", status="open")


BREAKS = {
    "put aside": put_aside,
    "the lid shut": lambda laptop: laptop.sleep(31 * MINUTE),
    "switched off": lambda laptop: laptop.restart(after=7 * DAY),
}
after_a_break = pytest.mark.parametrize("pause", BREAKS.values(), ids=BREAKS)


@after_a_break
@pytest.mark.parametrize("locked", ["false", "true"])
def test_after_a_break_a_number_opens_no_seat(laptop, pause, locked):
    devices = playing(laptop)
    owner = devices[1].player
    laptop.do("lock", locked=locked)
    pause(laptop)
    for device in (laptop.device(), devices[1], devices[2]):  # last week's tablets too
        assert device.join(1) is None
        assert device.get(device.url(owner)).location == laptop.door
        assert device.get(f"{device.url(owner)}/events").status_code == 403
        assert reason(device.tap(owner, move='{"do": "end_turn"}')) == "phone.not_you"


@after_a_break
def test_last_weeks_tablet_does_not_walk_into_a_nicknames_seat(laptop, pause):
    devices = laptop.lesson().seat("Amy", "Bo", "Cy")
    laptop.do("stage", stage="play")
    amy = devices["Amy"].player
    pause(laptop)
    assert "Tap your name" in devices["Amy"].read(laptop.door)
    done(devices["Amy"].tap_name(amy))
    assert devices["Amy"].waits
    assert laptop.press_yellow() == "Let 1 in and carry on"
    assert devices["Amy"].go_on().player.id == amy.id


@after_a_break
def test_an_absentee_cannot_mark_herself_present_later(laptop, pause):
    playing(laptop)
    pause(laptop)
    assert laptop.device().join(5) is None
    assert laptop.marks(5) == {"Attendance": "Absent"}


def test_a_seat_in_use_is_not_given_for_its_number(laptop):
    devices, other = playing(laptop), laptop.device()
    devices[1].keep_open()
    assert other.join(1) is None
    assert "already playing on another device" in laptop.shows()
    laptop.do("requests", seen=laptop.room.lesson.admission.requests[0].id)
    assert other.go_on().waits
    done(devices[1].ask("here"))


def test_nor_is_a_seat_that_was_left_with_a_hand_in_it(laptop):
    devices = playing(laptop)
    devices[1].take_turn()
    devices[1].do("leave")
    assert laptop.device().join(1) is None


def test_thirty_get_back_with_one_press_and_a_seat_claimed_twice_waits(laptop):
    devices = playing(laptop, 30, table_size=5)
    seats = {n: (device.player.table, device.player.seat) for n, device in devices.items()}
    laptop.restart(after=7 * DAY)
    tablets = {n: devices[n % 30 + 1] for n in devices}  # handed out in another order
    joker = laptop.device()
    assert not any([joker.join(7), *(tablet.join(n) for n, tablet in tablets.items())])
    projector = laptop.projector()
    assert 'class="invitation"' in projector
    states = re.findall(r'<li class="(\w+)">\s*<b>(\d+)', projector)
    assert states == [("twice" if n == 7 else "asked", str(n)) for n in range(1, 31)]

    assert laptop.press_yellow(on=f"/projector/{laptop.code}") == "Let 29 in and carry on"
    assert not laptop.room.lesson.clock.paused
    assert [n for n, tablet in tablets.items() if tablet.go_on().waits] == [7]
    laptop.let_in(tablets[7])
    assert {n: (tablet.player.table, tablet.player.seat) for n, tablet in tablets.items()} == seats
    assert "did not let this device in" in joker.shows()


def test_one_request_that_cannot_be_met_does_not_hold_up_the_roll_call(laptop):
    laptop.add_class(9)
    devices = laptop.lesson(game="expedition").seat(1, 2, 3)
    laptop.do("stage", stage="play")
    put_aside(laptop)
    for number in (1, 4, 5, 6, 7, 8):  # one more than a crew has seats
        devices[1].join(number, another=number != 1)
    devices[2].join(2)
    laptop.press_yellow()
    assert not devices[2].go_on().waits
    assert not laptop.room.lesson.admission.roll_call
    assert [each.student for each in laptop.room.lesson.admission.requests] == [8]


@pytest.mark.parametrize("way", ["roll call", "approval", "recovery code", "leaving"])
def test_a_written_answer_never_returns_to_a_device(laptop, way):
    devices = playing(laptop)
    at_the_debrief(laptop, devices)
    assert SECRET in devices[1].shows() and SECRET in devices[1].shows(path="/take-home")
    device, owner = laptop.device(), devices[1].player
    if way == "roll call":
        put_aside(laptop)
        (device := devices[1]).join(1)
        laptop.press_yellow()
    elif way == "approval":
        device.join(1)
        laptop.let_in(device)
    elif way == "recovery code":
        laptop.do(f"players/{owner.id}/recovery-code")
        done(device.type_recovery_code(owner.access.recovery_code))
    else:
        (device := devices[1]).do("leave")
        assert SECRET not in everything_on(device, owner)
        device.join(1)
    assert device.go_on().player.id == owner.id
    assert SECRET not in everything_on(device)
    assert reason(device.ask("answer", question=WRITTEN, text="lol")) == "questions.refused.sealed"
    assert SECRET in laptop.marks(1).values()


@pytest.mark.parametrize("shared_from", ["the start", "later"])
def test_those_who_share_a_device_cannot_open_each_others_answers(laptop, shared_from):
    laptop.add_class(5)
    devices = laptop.lesson().seat(1, 2, 3)
    tablet, first = devices[1], devices[1].player
    if shared_from == "the start":
        tablet.join(4, another=True)
        tablet.page = tablet.url(first)
    at_the_debrief(laptop, devices)
    tablet.do("answer", question=6, choice=4)
    second = tablet.join(4, another=True)
    tablet.do("answer", second, question=6, choice=0)
    for _ in range(2):
        assert SECRET not in everything_on(tablet, first) + everything_on(tablet, second)
        assert 'aria-pressed="true"' not in tablet.shows(first)
        for fields in ({"question": WRITTEN, "text": "lol"}, {"question": 6, "choice": 0}):
            assert reason(tablet.ask("answer", first, **fields)) == "questions.refused.sealed"
        tablet.ask("leave", second)


def test_after_an_address_change_a_name_alone_opens_nothing(laptop, monkeypatch):
    devices = laptop.lesson().seat("Amy", "Bo", "Cy")
    at_the_debrief(laptop, devices)
    with laptop.room.changing() as lesson:
        lesson.admission.addresses = ["10.1.2.3"]
    monkeypatch.setattr(type(laptop.services.network), "unreachable", False)
    monkeypatch.setattr(laptop.services.network, "has_lost", lambda address: True)
    laptop.services.tick()
    assert "Roll call" in laptop.projector()
    other, amy = laptop.device(), devices["Amy"].player
    assert "/who?" in other.type_name("Amy").location
    other.tap_name(amy)
    assert other.waits and SECRET not in everything_on(other, amy)


def test_locked_means_locked(laptop):
    devices = playing(laptop)
    devices[3].do("leave")
    laptop.do("lock", locked="true")
    attempts = (
        laptop.device().type_number(5),
        laptop.device().type_number(1),
        devices[1].type_number(5, another=True),
        devices[3].type_number(3),
    )
    assert [reason(each) for each in attempts] == ["people.locked"] * 4
    put_aside(laptop)
    assert reason(laptop.device().type_number(5)) == "people.locked"
    assert laptop.room.lesson.admission.requests == []


@pytest.mark.parametrize("pause", list(BREAKS.values())[1:], ids=list(BREAKS)[1:])
def test_a_lesson_that_is_over_closes_itself(laptop, pause):
    devices = playing(laptop)
    at_the_debrief(laptop, devices)
    pause(laptop)
    assert reason(laptop.device().type_number(1)) == "lesson.ended"
    assert SECRET not in everything_on(devices[1])
    laptop.tick()
    assert [each.status for each in laptop.store.lessons()] == ["ended"]


def test_a_tablet_left_open_does_not_keep_a_lesson_open_for_ever(laptop):
    devices = playing(laptop)
    at_the_debrief(laptop, devices)
    devices[1].keep_open()
    for _ in range(12):
        assert laptop.room.lesson.status == "open"
        laptop.sleep(15 * MINUTE)
    laptop.sleep(31 * MINUTE)
    assert laptop.room.lesson.status == "ended"


@pytest.mark.parametrize("error", [HOUR, -HOUR])
@pytest.mark.parametrize("paused", ["false", "true"])
def test_setting_the_laptops_clock_changes_nothing(laptop, error, paused):
    devices = playing(laptop)
    devices[1].keep_open()
    laptop.do("pause", paused=paused)
    laptop.clock_error = error
    laptop.tick(1)
    assert not laptop.room.lesson.admission.roll_call
    laptop.restart()  # nor does it later make a short stop look like a long one
    laptop.do("pause", paused="false")
    devices[1].take_turn()


def test_a_hosted_code_is_met_by_under_one_guesser_in_a_hundred_in_a_school_day(laptop):
    laptop.host()
    codes = 9 * 10 ** (len(laptop.lesson().code) - 1)
    guesses = 2 * AN_ADDRESS["guesses"] * 60 * 10  # those that wait in line too
    assert guesses * 20 / codes < 0.01


def test_a_hosted_code_alone_shows_no_name_or_sentence(laptop):
    laptop.host()
    laptop.add_class(4)
    devices = laptop.lesson(shown_names="full", **{"options.village.end_after": 3}).seat(1, 2, 3)
    stranger = laptop.device()

    def check():
        doors = (laptop.door, f"{laptop.door}/student?number=1", f"{laptop.door}/waiting")
        seen = "".join(map(stranger.read, (*doors, f"/projector/{laptop.code}")))
        assert not re.search(r"Lin\b|L○n|" + SECRET, seen)

    check()
    laptop.do("stage", stage="play")
    laptop.play(devices.values())
    check()
    laptop.do("stage", stage="ceremony")
    loser = next(each for each in devices.values() if each.player.seat not in laptop.match().result.winners)
    loser.do("praise", speaker=loser.player.id, text=SECRET)
    laptop.do(f"players/{loser.player.id}/review", approved="true")
    for slide in (1, 2):
        laptop.do("slide", slide=slide)
        assert SECRET in laptop.teacher.read(f"/projector/{laptop.code}")
        check()
    laptop.do("stage", stage="debrief")
    for _ in range(8):
        laptop.press_yellow()
        check()
    laptop.do("questions/ask")
    devices[1].do("answer", question=WRITTEN, text=SECRET)
    laptop.do(f"questions/answers/{laptop.room.lesson.last_id}", approved="true")
    laptop.do("questions/show", question=WRITTEN)
    assert SECRET in laptop.teacher.read(f"/projector/{laptop.code}")
    check()
    laptop.do("roll-call")
    assert "<bdi>Ad" in laptop.teacher.read(f"/projector/{laptop.code}")
    assert "<bdi>Ad" not in laptop.projector()


def test_a_hosted_lesson_left_open_for_ninety_days_gives_nothing_away(laptop):
    laptop.host()
    at_the_debrief(laptop, laptop.lesson().seat("Amy", "Bo", "Cy"))
    laptop.restart(after=90 * DAY)
    assert reason(laptop.device().type_name("Amy")) == "lesson.ended"
    assert laptop.device().get(f"/projector/{laptop.code}").status_code == 404


def test_a_hosted_teacher_stays_signed_in_for_a_school_day_unless_she_asks(laptop):
    laptop.host()
    classroom, own = laptop.sign_in(), laptop.sign_in()
    assert classroom.get_cookie("console").expires is None
    done(own.post("/console/stay-signed-in"))
    laptop.slept = 9 * HOUR
    assert classroom.get("/console").status_code == 200
    laptop.slept = 11 * HOUR
    assert [each.get("/console").status_code for each in (classroom, own)] == [403, 200]
    done(own.post("/console/sign-out"))
    assert own.get("/console").status_code == 403


def test_only_the_teacher_lets_anyone_in(laptop):
    playing(laptop)
    (device := laptop.device()).join(1)
    [request] = laptop.room.lesson.admission.requests
    for path in ("requests", f"requests/{request.id}/approve", "roll-call", "names"):
        assert Browser(laptop).post(f"{laptop.console}/{path}", data={"seen": request.id}).status_code == 403
    assert device.go_on().waits


def test_the_next_class_cannot_read_what_was_written_on_the_same_tablet(laptop):
    devices = playing(laptop)
    at_the_debrief(laptop, devices)
    tablet, take_home = devices[1], devices[1].page + "/take-home"
    assert SECRET in tablet.read(take_home)
    laptop.lesson()
    before = tablet.get_cookie("device").value, tablet.get_cookie("lesson").value
    player = tablet.join(4)
    assert reason(tablet.get(take_home)) == "phone.not_you"
    # A double tap sends the old cookies twice.
    for name, value in zip(("device", "lesson"), before, strict=True):
        tablet.set_cookie(name, value)
    assert tablet.join(4) is player and player.device == tablet.digest


def test_a_roll_call_flags_one_device_that_asks_for_seats_at_two_tables(laptop):
    devices = playing(laptop, 8, table_size=4)
    own = devices[1].player
    beside = next(n for n, each in devices.items() if n > 1 and each.player.table == own.table)
    apart, other, *_ = (n for n, each in devices.items() if each.player.table != own.table)
    put_aside(laptop)
    for number in (1, beside, apart):
        devices[1].join(number, another=number != 1)
    devices[other].join(other)
    assert laptop.shows().count("claims seats at two tables") == 3
    assert laptop.press_yellow() == "Let 1 in and carry on"
    assert not laptop.room.players_on(devices[1].digest)


def test_a_student_for_whom_a_bot_stands_in_is_awaited_at_a_roll_call(laptop):
    devices = playing(laptop)
    laptop.do(f"players/{devices[2].player.id}/stand-in", on="true")
    put_aside(laptop)
    assert [each.number for each in attendance.absent(laptop.room)] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("restarted", [False, True])
def test_a_take_home_page_closes_before_the_next_class_comes(laptop, restarted):
    devices = playing(laptop)
    at_the_debrief(laptop, devices)
    laptop.do("status", status="ended")
    laptop.sleep(4 * MINUTE)
    assert SECRET in devices[1].shows(path="/take-home")
    laptop.do("attendance", present=[1, 2, 3])
    (laptop.restart if restarted else laptop.sleep)(2 * MINUTE)
    assert SECRET not in everything_on(devices[1])


def test_the_console_says_truly_why_a_request_waits(laptop):
    devices = playing(laptop)
    laptop.do(f"players/{devices[1].player.id}/remove")
    devices[1].join(5)
    laptop.device().join(name_of(6))
    console = laptop.shows()
    assert "On the device of a player who was removed" in console and "Was removed" not in console
    assert "This name is on the class list" in console
