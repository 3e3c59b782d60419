"""Those on one device stay together, and so does a group. A latecomer is told what she has."""

import re
from collections import Counter

import pytest

from tests.web.in_class import name_of

AT_ONCE = {"options.village.turns": "together"}


def tables(laptop):
    """The people at each, by number or name."""
    room = laptop.room
    people = ([p.number or p.name for p in room.members(t) if not p.bot] for t in room.lesson.tables.values())
    return [sorted(each) for each in people if each]


@pytest.mark.parametrize("with_a_class", [False, True])
@pytest.mark.parametrize(
    ("game", "count", "each"), [("village", 2, 4), ("village", 3, 6), ("expedition", 4, 5)]
)
def test_tablets_that_fill_up_side_by_side_each_get_a_table(laptop, with_a_class, game, count, each):
    if with_a_class:
        laptop.add_class(count * each)
    laptop.lesson(game=game, table_size=5)
    tablets, parties = [laptop.device() for _ in range(count)], [[] for _ in range(count)]
    for n in range(count * each):
        who = n + 1 if with_a_class else f"P{n:02}"
        assert tablets[n % count].join(who, another=n >= count)
        parties[n % count].append(who)
    laptop.do("stage", stage="play")
    assert sorted(tables(laptop)) == parties


@pytest.mark.parametrize("alone", range(1, 8))
def test_starting_keeps_one_phones_players_together(laptop, alone):
    laptop.lesson(table_size=4).seat(*(f"P{n}" for n in range(alone)))
    phone = laptop.device()
    pair = phone.join("Amy"), phone.join("Bo", another=True)
    laptop.seat("Last")
    laptop.do("stage", stage="play")
    assert pair[0].table == pair[1].table
    assert all(player.seat is not None for player in laptop.room.lesson.players.values())


def test_the_teacher_moves_a_device_with_all_its_players(laptop):
    phone = laptop.lesson().device()
    pair = phone.join("Amy"), phone.join("Bo", another=True)
    laptop.do("tables")
    laptop.do(f"players/{pair[1].id}/move", table=2)
    assert [player.table for player in pair] == [2, 2]


@pytest.mark.parametrize("absent", [(1,), (2,), (8,), (1, 2), (1, 3), (1, 8, 15)])
def test_a_group_of_six_with_some_absent_stays_among_itself(laptop, absent):
    laptop.add_class(18, in_groups_of=6)
    laptop.lesson(game="expedition").seat(*(n for n in range(1, 19) if n not in absent))
    laptop.do("stage", stage="play")
    groups = [{(n - 1) // 6 for n in numbers} for numbers in tables(laptop)]
    assert all(len(each) == 1 for each in groups)
    short = {(n - 1) // 6 for n in absent}
    assert Counter(min(each) for each in groups) == {g: 1 if g in short else 2 for g in range(3)}


def test_two_who_are_left_of_a_group_stay_side_by_side(laptop):
    laptop.add_class(18, in_groups_of=6)
    devices = laptop.lesson(game="expedition").seat(*range(5, 19))
    laptop.do("stage", stage="play")
    assert devices[5].player.table == devices[6].player.table


def test_correcting_a_number_moves_the_student_to_her_group(laptop):
    laptop.add_class(8, in_groups_of=4)
    devices = laptop.lesson().seat(1, 2, 3, 5, 6, 8)
    laptop.do("attendance/number", typed=8, meant=4)
    assert tables(laptop) == [[1, 2, 3, 4], [5, 6]]
    assert "Go and sit at table 1" in devices[8].shows()


def test_but_not_out_of_a_game(laptop):
    laptop.add_class(8, in_groups_of=4)
    laptop.lesson().seat(1, 2, 3, 5, 6, 8)
    laptop.do("stage", stage="play")
    laptop.do("attendance/number", typed=8, meant=4)
    assert tables(laptop) == [[1, 2, 3], [4, 5, 6]]


def full_table(laptop, game, size):
    devices = laptop.lesson(game=game, table_size=size).seat(*(f"P{n}" for n in range(size)))
    laptop.do("stage", stage="play")
    return devices


@pytest.mark.parametrize(("game", "size"), [("village", 6), ("village", 4), ("expedition", 5)])
def test_latecomers_get_a_new_table_with_bots_and_are_told(laptop, game, size):
    full_table(laptop, game, size)
    laptop.room.run_clock(61, in_use=True)
    late = laptop.seat("Amy")
    assert "Amy came late, and has only bots" in laptop.shows() and f"{size + 1} players" in laptop.shows()
    late |= laptop.seat("Bo")
    assert "came late" not in laptop.shows()
    assert [(device.player.table, device.player.seat) for device in late.values()] == [(2, 0), (2, 1)]
    assert all("you have a seat with bots at table 2" in device.shows() for device in late.values())
    assert [row["player"] for row in laptop.rows() if row["table"] == "2"][:2] == ["Amy", "Bo"]


def test_one_who_comes_seconds_after_the_start_is_dealt_in_with_people(laptop):
    devices = full_table(laptop, "village", 3)
    first = next(device for device in devices.values() if device.player.seat == 0)
    first.take_turn()
    amy = laptop.seat("Amy")["Amy"]
    laptop.restart()
    assert (list(laptop.room.lesson.tables), laptop.match().seats) == ([1], 4)
    assert sorted(device.player.seat for device in (amy, *devices.values())) == [0, 1, 2, 3]
    assert "the game began again" in first.shows() and "the game began again" not in amy.shows()
    first.do("moved")
    assert "the game began again" not in first.shows()
    laptop.do("tables/1/stop")
    assert [row["game_number"] for row in laptop.rows()] == ["1"] * 4


def test_a_table_that_has_scored_is_not_dealt_again(laptop):
    devices = full_table(laptop, "village", 3)
    while not any(laptop.match().result.scores):
        laptop.play(devices.values(), 1)
    game = laptop.match().id
    assert laptop.seat("Amy")["Amy"].player.table == 2
    assert laptop.match().id == game


def test_a_crew_with_room_promises_the_next_mission_and_keeps_its_word(laptop):
    full_table(laptop, "expedition", 3)
    amy = laptop.seat("Amy")["Amy"]
    assert "You have a seat in this crew's next mission" in amy.shows()
    laptop.do("tables/1/stop")
    laptop.at_table(1, begin="")
    assert (amy.player.table, amy.player.seat) == (1, 3)


def test_one_who_scans_a_full_tables_tent_is_promised_nothing_and_delays_nobody(laptop):
    devices, amy = full_table(laptop, "expedition", 5), laptop.device()
    amy.join("Amy", table=1)
    assert "This game is full, so you are watching" in amy.shows()
    laptop.do("tables/1/stop")
    for device in devices.values():
        device.tap(begin="")
    assert len(laptop.room.lesson.tables[1].lineups) == 2
    amy.do("with-bots")
    assert (amy.player.table, amy.player.seat) == (2, 0)


def test_two_who_watch_on_one_device_get_their_bots_together(laptop):
    full_table(laptop, "village", 6)
    phone = laptop.device()
    pair = phone.join("Amy", table=1), phone.join("Bo", another=True)
    phone.do("with-bots")
    assert sorted((player.table, player.seat) for player in pair) == [(2, 0), (2, 1)]


def test_one_who_joins_a_friends_device_late_shares_the_seat_and_is_told(laptop):
    phone = full_table(laptop, "village", 6)["P2"]
    assert phone.join("Amy", another=True).seat == 2
    assert "You share a seat with P2" in phone.keep_open(query=f"?held={laptop.match().id}")["page"]


def test_in_the_last_round_a_latecomer_is_told_that_she_watches(laptop):
    full_table(laptop, "expedition", 3)
    laptop.do("last-round")
    page = laptop.seat("Amy")["Amy"].shows()
    assert "you are watching" in page and "with bots" not in page and "next mission" not in page


def test_a_shared_devices_holder_sees_only_her_share_of_the_time(laptop):
    devices = laptop.lesson(table_size=4, **AT_ONCE).seat("Cy", "Di")
    phone = laptop.device()
    amy, bo = phone.join("Amy"), phone.join("Bo", another=True)
    laptop.do("stage", stage="play")
    for device in devices.values():
        device.take_turn()

    def deadlines(player):
        regions = phone.keep_open(player, f"?held={laptop.match().id}")
        return set(map(float, re.findall(r'data-until="([\d.]+)"', "".join(regions.values())))) - {2400}

    assert deadlines(amy) == {60}
    laptop.tick(62)
    assert deadlines(bo) == {120}
    laptop.tick(30)
    phone.take_turn(bo)
    assert laptop.match().wait.seats == (amy.seat,)


def take_back_buttons(laptop):
    return re.findall(r'<button name="undo" value="(\d*)"[^>]*>(.*?)</button>', laptop.shows())


def test_take_back_says_whose_move_it_will_be(laptop):
    laptop.add_class(3)
    devices = laptop.lesson().seat(1, 2, 3)
    laptop.do("stage", stage="play")
    for number in (1, 2):
        devices[number].take_turn()
    assert take_back_buttons(laptop) == [("1", f"Take back {name_of(2)}'s move")]
    laptop.at_table(1, undo=1)
    assert [laptop.marks(n)["Turns taken"] for n in (1, 2)] == ["1", "0"]


def test_with_everyone_at_once_she_picks_the_player(laptop):
    devices = laptop.lesson(table_size=4, **AT_ONCE).seat("Amy", "Bo", "Cy", "Di")
    laptop.do("stage", stage="play")
    for name in ("Amy", "Cy"):
        devices[name].move(laptop.suggestion(1, devices[name].player.seat))
    cys = laptop.match().moves[-1]
    assert take_back_buttons(laptop) == [("0", "Take back Amy's move"), ("2", "Take back Cy's move")]
    laptop.at_table(1, undo=0)
    assert laptop.match().moves == [cys]
