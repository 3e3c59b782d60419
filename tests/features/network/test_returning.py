"""A roll call gets a class back to its seats after the laptop's address has changed."""

import re

import pytest

from tests.web.laptop import CABLE, RENEWED, WIFI, laptop_at


@pytest.fixture
def laptop(tmp_path):
    with laptop_at(tmp_path, WIFI, CABLE) as laptop:
        yield laptop


def enter(laptop, device, path="", **fields):
    """The player whose page the device is sent to, or None if it must wait."""
    device.get(laptop.door)
    device.page = device.post(laptop.door + path, data=fields).location
    if device.page == f"{laptop.door}/waiting":
        return None
    return laptop.room.lesson.players[int(device.page.rsplit("/", 1)[1])]


def ask_for(laptop, player, device=None):
    device = device or laptop.device()
    assert enter(laptop, device, "/claim", player=player.id) is None
    return device


def seat_page(laptop, player):
    return f"/play/{laptop.room.code}/{player.id}"


def has_seat(laptop, device, player):
    return device.get(seat_page(laptop, player)).status_code == 200


def playing(laptop, names=("Ann", "Bo", "Cy")):
    laptop.lesson(game="expedition")
    laptop.devices = [laptop.device() for _ in names]
    players = [enter(laptop, device, name=name) for device, name in zip(laptop.devices, names, strict=True)]
    laptop.teacher.post(f"{laptop.console}/stage", data={"stage": "play"})
    return players


def move_to(laptop, *addresses):
    laptop.network.refresh(list(addresses))
    laptop.services.tick()


def console(laptop):
    return laptop.teacher.read(f"/console/lesson/{laptop.room.code}")


def press_the_yellow_button(laptop):
    seen = re.search(r'name="seen" value="([^"]*)"', console(laptop))[1]
    laptop.teacher.post(f"/console/lesson/{laptop.room.code}/requests", data={"seen": seen})
    assert not (laptop.room.lesson.admission.roll_call or laptop.room.lesson.clock.paused)


def test_thirty_players_return_by_name_even_after_a_restart_with_joining_locked(tmp_path):
    with laptop_at(tmp_path, WIFI) as before:
        seats = {p.id: (p.table, p.seat) for p in playing(before, [f"同學{n}" for n in range(30)])}
        before.teacher.post(f"{before.console}/lock", data={"locked": "true"})
        assert "同學7" not in before.device().read(before.door)
    with laptop_at(tmp_path, RENEWED) as laptop:
        laptop.open(before.room.code)
        laptop.services.tick()
        players, door = laptop.room.lesson.players, laptop.device().read(laptop.door)
        assert all(f"<bdi>{player.name}</bdi>" in door for player in players.values())
        devices = {id: ask_for(laptop, player) for id, player in players.items()}
        assert not any(has_seat(laptop, device, players[id]) for id, device in devices.items())
        assert "Let 30 in and carry on" in console(laptop)
        press_the_yellow_button(laptop)
        assert {id: (player.table, player.seat) for id, player in players.items()} == seats
        for id, device in devices.items():
            assert "data-card=" in device.read(seat_page(laptop, players[id]))
        assert "Tap your name" not in laptop.device().read(laptop.door)


def test_a_class_returns_by_number_and_a_shared_device_has_both_back_covered(laptop):
    text = "座號,姓名\n1,王小明\n2,陳怡君\n3,林志豪"
    draft = laptop.teacher.post("/console/classes/preview", data={"text": text}).location.rsplit("=", 1)[1]
    laptop.teacher.post("/console/classes", data={"draft": draft, "save": 0, "name.0": "801"})
    laptop.lesson(game="expedition", school_class=laptop.services.lessons.store.classes()[0].id)
    shared = laptop.device()
    first, second = (enter(laptop, shared, "/student", number=n, another="") for n in (1, 2))
    third = enter(laptop, laptop.device(), "/student", number=3)
    laptop.teacher.post(f"{laptop.console}/stage", data={"stage": "play"})
    move_to(laptop, RENEWED)

    shared, own = laptop.device(), laptop.device()
    door = shared.read(laptop.door)
    assert "your seat is waiting" in door and "王" not in door
    for device, number in ((shared, 2), (shared, 1), (own, 3)):
        assert enter(laptop, device, "/student", number=number, another="") is None
    press_the_yellow_button(laptop)
    assert first.device == second.device != third.device
    assert "data-card=" not in shared.read(seat_page(laptop, second))
    assert "data-card=" in own.read(seat_page(laptop, third))
    assert enter(laptop, laptop.device(), "/student", number=1) is None


def test_a_seat_whose_address_still_works_is_not_given_away_with_the_rest(laptop):
    ann, *_ = playing(laptop)
    wired = laptop.device(CABLE)
    di = enter(laptop, wired, name="Di")
    with laptop.watching(wired, wired.page):
        move_to(laptop, RENEWED, CABLE)
        door = laptop.device().read(laptop.door)
        assert "<bdi>Ann</bdi>" in door and "<bdi>Di</bdi>" not in door
        other = ask_for(laptop, di)
        assert "already playing on another device" in console(laptop)
        assert enter(laptop, wired, "/claim", player=ann.id) is di
        press_the_yellow_button(laptop)
    assert [has_seat(laptop, device, di) for device in (wired, other)] == [True, False]


def test_a_device_gets_one_seat_and_a_seat_one_device(laptop):
    ann, bo, cy = playing(laptop)
    laptop.teacher.post(f"{laptop.console}/players/{cy.id}/remove")
    move_to(laptop, RENEWED)
    assert "<bdi>Cy</bdi>" not in laptop.device().read(laptop.door)
    rivals = [ask_for(laptop, ann) for _ in range(2)]
    undecided = ask_for(laptop, bo, ask_for(laptop, ann))
    assert console(laptop).count("claimed twice") == 2
    press_the_yellow_button(laptop)
    assert [has_seat(laptop, undecided, player) for player in (ann, bo)] == [False, True]
    assert not any(has_seat(laptop, device, ann) for device in rivals)
    laptop.teacher.post(f"{laptop.console}/requests/{laptop.room.lesson.admission.requests[1].id}/approve")
    assert [has_seat(laptop, device, ann) for device in rivals] == [False, True]
    assert "did not let this device in" in rivals[0].read(rivals[0].page)


def test_an_address_that_comes_back_keeps_its_seats(laptop):
    players = playing(laptop)
    move_to(laptop, CABLE)
    move_to(laptop, WIFI, CABLE)
    press_the_yellow_button(laptop)
    assert all(has_seat(laptop, *own) for own in zip(laptop.devices, players, strict=True))
    ask_for(laptop, players[0])


def test_a_roll_call_moves_a_class_to_another_network_but_not_those_who_are_still_there(laptop):
    ann, bo, cy = playing(laptop)
    laptop.teacher.post("/console/address", data={"ip": CABLE.ip})
    early, online = ask_for(laptop, ann), laptop.devices[2]
    with laptop.watching(online, online.page):
        laptop.teacher.post(f"{laptop.console}/roll-call")
        later, impostor = ask_for(laptop, bo), ask_for(laptop, cy)
        press_the_yellow_button(laptop)
    assert early.get(laptop.door).location == seat_page(laptop, ann)
    assert has_seat(laptop, later, bo)
    assert [has_seat(laptop, device, cy) for device in (online, impostor)] == [True, False]


def test_on_a_server_its_own_address_calls_no_roll(tmp_path):
    with laptop_at(tmp_path, WIFI, public_url="https://workshop.example") as laptop:
        ann, *_ = playing(laptop)
        move_to(laptop, RENEWED)
        assert not laptop.room.lesson.admission.roll_call
        assert "Ann" not in laptop.device().read(laptop.door)
        ask_for(laptop, ann)


def test_the_console_and_the_projector_call_the_class_back_after_a_restart_elsewhere(tmp_path):
    with laptop_at(tmp_path, WIFI) as laptop:
        players, code = playing(laptop), laptop.room.code
    with laptop_at(tmp_path, RENEWED) as laptop:
        laptop.open(code)
        laptop.services.tick()
        for asked, player in enumerate(players, 1):
            ask_for(laptop, player)
            assert f"Let {asked} in and carry on" in console(laptop)
            projector = laptop.teacher.read(f"/projector/{code}")
            assert "scan to get your seat back" in projector and projector.count('class="asked"') == asked
        press_the_yellow_button(laptop)
        assert "Roll call" not in console(laptop) + laptop.teacher.read(f"/projector/{code}")
