"""A class gets back to its seats after the laptop's address has changed."""

import pytest

from tests.web.laptop import CABLE, RENEWED, WIFI, laptop_at


@pytest.fixture
def laptop(tmp_path):
    with laptop_at(tmp_path, WIFI, CABLE) as laptop:
        yield laptop


def enter(laptop, device, path="", **fields):
    """The player whose page the device is sent to."""
    device.get(laptop.door)
    device.page = device.post(laptop.door + path, data=fields).location
    return laptop.room.lesson.players[int(device.page.rsplit("/", 1)[1])]


def claim(laptop, player, device=None):
    return enter(laptop, device or laptop.device(), "/claim", player=player.id)


def playing(laptop, names=("Ann", "Bo", "Cy")):
    laptop.lesson(game="expedition")
    laptop.devices = [laptop.device() for _ in names]
    players = [enter(laptop, device, name=name) for device, name in zip(laptop.devices, names, strict=True)]
    laptop.teacher.post(f"{laptop.console}/stage", data={"stage": "play"})
    return players


def test_thirty_players_return_by_name_even_after_a_restart_with_joining_locked(tmp_path):
    with laptop_at(tmp_path, WIFI) as before:
        seats = {p.id: (p.table, p.seat) for p in playing(before, [f"同學{n}" for n in range(30)])}
        before.teacher.post(f"{before.console}/lock", data={"locked": "true"})
        assert "同學7" not in before.device().read(before.door)
    with laptop_at(tmp_path, RENEWED) as laptop:
        laptop.open(before.room.code)
        for id, seat in seats.items():
            device, player = laptop.device(), laptop.room.lesson.players[id]
            assert f"<bdi>{player.name}</bdi>" in device.read(laptop.door)
            assert claim(laptop, player, device) is player and (player.table, player.seat) == seat
            assert "data-card=" in device.read(device.page)
        assert sum(player.present for player in laptop.room.lesson.players.values()) == 30
        assert "Tap your name" not in laptop.device().read(laptop.door)


def test_a_class_returns_by_number_and_a_shared_device_brings_both_back_covered(laptop):
    text = "座號,姓名\n1,王小明\n2,陳怡君\n3,林志豪"
    draft = laptop.teacher.post("/console/classes/preview", data={"text": text}).location.rsplit("=", 1)[1]
    laptop.teacher.post("/console/classes", data={"draft": draft, "save": 0, "name.0": "801"})
    laptop.lesson(game="expedition", school_class=laptop.services.lessons.store.classes()[0].id)
    shared = laptop.device()
    first, second = (enter(laptop, shared, "/student", number=n, another="") for n in (1, 2))
    third = enter(laptop, laptop.device(), "/student", number=3)
    laptop.teacher.post(f"{laptop.console}/stage", data={"stage": "play"})
    laptop.network.refresh([RENEWED])

    shared = laptop.device()
    door = shared.read(laptop.door)
    assert "your seat is waiting" in door and "王" not in door
    assert enter(laptop, shared, "/student", number=2) is second
    assert first.device == second.device != third.device
    assert "data-card=" not in shared.read(shared.page)
    assert enter(laptop, laptop.device(), "/student", number=3) is third
    assert enter(laptop, laptop.device(), "/student", number=1).status == "asking"


def test_a_seat_whose_address_still_works_needs_the_teacher_even_if_its_phone_is_locked(laptop):
    ann, *_ = playing(laptop)
    wired = laptop.device(CABLE)
    di = enter(laptop, wired, name="Di")
    laptop.network.refresh([RENEWED, CABLE])
    door = laptop.device().read(laptop.door)
    assert "<bdi>Ann</bdi>" in door and "<bdi>Di</bdi>" not in door
    assert claim(laptop, di).status == "asking"
    assert wired.get(wired.page).status_code == 200
    assert claim(laptop, ann, wired).status == "asking"


def test_a_device_gets_one_seat_and_a_seat_one_device(laptop):
    ann, bo, cy = playing(laptop)
    laptop.teacher.post(f"{laptop.console}/players/{cy.id}/remove")
    laptop.network.refresh([RENEWED])
    device = laptop.device()
    assert "<bdi>Cy</bdi>" not in device.read(laptop.door)
    assert claim(laptop, ann, device) is ann
    assert claim(laptop, ann).status == "asking"
    device.post(f"{device.page}/leave")
    assert claim(laptop, bo, device).status == "asking"
    assert claim(laptop, bo) is bo


def test_an_address_that_comes_back_keeps_its_seats(laptop):
    ann, *_ = playing(laptop)
    laptop.network.refresh([CABLE])
    laptop.network.refresh([WIFI, CABLE])
    assert claim(laptop, ann).status == "asking"


def test_one_press_moves_a_class_to_another_network_but_not_those_who_are_still_there(laptop):
    ann, bo, cy, di = playing(laptop, ("Ann", "Bo", "Cy", "Di"))
    laptop.teacher.post("/console/address", data={"ip": CABLE.ip})
    early = laptop.device()
    assert claim(laptop, ann, early).status == "asking"
    _, _, online, woken = laptop.devices
    with laptop.watching(online, online.page):
        assert "3 players" in laptop.teacher.post("/console/address/let-back").text
    woken.get(woken.page)
    assert early.get(laptop.door).location.endswith(f"/{ann.id}")
    assert claim(laptop, bo) is bo
    assert [claim(laptop, player).status for player in (cy, di)] == ["asking"] * 2


def test_on_a_server_no_seat_is_ever_offered(tmp_path):
    with laptop_at(tmp_path, WIFI, public_url="https://workshop.example") as laptop:
        ann, *_ = playing(laptop)
        laptop.network.refresh([RENEWED])
        assert laptop.teacher.post("/console/address/let-back").status_code == 400
        assert "Ann" not in laptop.device().read(laptop.door)
        assert claim(laptop, ann).status == "asking"


def test_the_console_and_the_projector_call_the_class_back_after_a_restart_elsewhere(tmp_path):
    with laptop_at(tmp_path, WIFI) as laptop:
        players, code = playing(laptop), laptop.room.code
    with laptop_at(tmp_path, RENEWED) as laptop:
        laptop.open(code)
        for left, player in zip((3, 2, 1), players, strict=True):
            assert f"yet to scan it: {left}" in laptop.teacher.read(f"/console/lesson/{code}")
            assert "Scan again" in laptop.teacher.read(f"/projector/{code}")
            claim(laptop, player)
        assert "yet to scan" not in laptop.teacher.read(f"/console/lesson/{code}")
        assert "Scan again" not in laptop.teacher.read(f"/projector/{code}")
