import pytest

from tests.lesson.rooms import (
    bot_move,
    first,
    games,
    join,
    lesson,
    match,
    pass_time,
    playing,
    refused,
    send,
)
from workshop.lesson import stages
from workshop.lesson.players import joining, people, roll_call, seating, tables
from workshop.lesson.playing import dealing, play
from workshop.model.lesson import Request


def sizes(room):
    return [len(room.members(table)) for table in room.lesson.tables.values() if room.members(table)]


@pytest.mark.parametrize(
    ("players", "size", "expected"),
    [
        (7, 4, [4, 3]),
        (7, 3, [4, 3]),
        (5, 4, [5]),
        (6, 4, [3, 3]),
        (7, 6, [4, 3]),
        (9, 4, [3, 3, 3]),
        (8, 3, [4, 4]),
    ],
)
def test_starting_mends_a_table_that_is_too_small(lessons, players, size, expected):
    room = lesson(lessons, players, table_size=size)
    stages.go(room, "play")
    assert sizes(room) == expected


@pytest.mark.parametrize(
    ("game", "size"), [("village", 3), ("village", 6), ("expedition", 4), ("expedition", 5)]
)
def test_every_class_of_three_or_more_can_start(lessons, game, size):
    for players in range(3, 14):
        room = lesson(lessons, players, table_size=size, game=game)
        stages.go(room, "play")
        assert all(player.seat is not None for player in room.lesson.players.values())


def test_two_players_cannot_start_until_a_bot_joins(lessons):
    room = lesson(lessons, 2)
    with refused("tables.wrong_size", room):
        stages.go(room, "play")
    people.add_bot(room, first(room))
    stages.go(room, "play")
    assert match(room).setup.seats == 3


def test_no_table_starts_unless_all_can(lessons):
    room = lesson(lessons, seating="choice")
    for number in (1, 1, 1, 2):
        join(room, table=number)
    with refused("tables.wrong_size", room):
        stages.go(room, "play")
    assert list(room.store.matches(room.code, room.rules)) == []


def test_a_full_table_is_refused(lessons):
    room = lesson(lessons, 7, seating="choice")
    *six, seventh = room.lesson.players.values()
    for player in six:
        seating.choose_table(room, player, 1)
    with refused("tables.full", room):
        seating.choose_table(room, seventh, 1)
    assert join(room, table=1).table is None  # its tent lets them in, to choose another


def test_a_table_of_six_cannot_play_the_expedition(lessons):
    room = lesson(lessons, 6, table_size=6)
    with refused("tables.wrong_size", room):
        tables.set_game(room, first(room), "expedition", "phones")


def test_a_table_tent_seats_its_players_at_that_table(lessons):
    room = lesson(lessons)
    assert join(room, table=5).table == 5
    with refused("tables.too_many", room):
        join(room, table=-1)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" ", "typed.no_name"),
        ("\u3000\u200b", "typed.no_name"),
        ("\u3164", "typed.no_name"),
        ("名" * 21, "typed.too_long"),
    ],
)
def test_an_empty_or_long_name_is_refused(lessons, name, reason):
    room = lesson(lessons)
    with refused(reason, room):
        joining.by_name(room, name, "phone")


def test_a_phone_that_joins_twice_is_one_player_unless_it_is_shared(lessons):
    room = lesson(lessons)
    amy = joining.by_name(room, "Amy", "phone")
    assert joining.by_name(room, "Amy again", "phone") is amy
    ben = joining.by_name(room, "Ben", "phone", another=True)
    assert joining.by_name(room, "Ben", "phone", another=True) is ben
    assert room.players_on("phone") == [amy, ben]
    assert ben.table == amy.table


def test_locked_and_ended_lessons_take_nobody(lessons):
    room = lesson(lessons)
    people.lock(room, True)
    with refused("people.locked", room):
        join(room)
    stages.set_status(room, "ended")
    with refused("lesson.ended", room):
        join(room)


def test_a_removed_player_waits_for_approval_even_with_new_cookies(lessons):
    room = playing(lessons)
    player = room.members(first(room))[1]
    people.remove(room, player)
    assert isinstance(join(room, player.name), Request)
    request = joining.by_name(room, "Somebody else", player.device)
    assert (request.player, player.status) == (player.id, "removed")
    roll_call.approve(room, request.id)
    assert (player.status, player.table, player.seat) == ("here", 1, 1)


def test_a_recovery_code_moves_the_seat_once(lessons):
    room = playing(lessons)
    player = room.members(first(room))[0]
    old_phone = player.device
    joining.issue_recovery_code(room, player)
    code = player.access.recovery_code
    with refused("people.wrong_recovery_code", room):
        joining.recover(room, "", "new phone")
    full_width = "".join(chr(ord(digit) + 0xFEE0) for digit in code)
    assert joining.recover(room, full_width, "new phone").seat == 0
    assert room.players_on(old_phone) == []
    with refused("people.wrong_recovery_code", room):
        joining.recover(room, code, "a third phone")


def test_a_latecomer_at_a_tables_tent_watches_then_shares_then_has_a_seat_in_the_next_game(lessons):
    room = playing(lessons)
    late = join(room, "Late", table=1)
    assert (late.table, late.seat) == (1, None)
    with refused("tables.seat_taken", room):
        tables.take_free_seat(room, late, 0)
    tables.share_seat(room, room.members(first(room))[0], late)
    send(room, bot_move(room))
    assert games(room)[0].names == ("P0 + Late", "P1", "P2")
    play.stop(room, first(room))
    dealing.next_game(room, first(room))
    assert [player.seat for player in room.members(first(room))] == [3, 0, 1, 2]


def test_a_latecomer_takes_over_a_seat_that_was_left(lessons):
    room = playing(lessons)
    people.leave(room, room.members(first(room))[1])
    tables.take_free_seat(room, join(room, "Late"), 1)
    assert games(room)[0].names == ("P0", "Late", "P2")


def test_a_player_cannot_look_at_a_second_hand(lessons):
    room = playing(lessons)
    one, other, _ = room.members(first(room))
    people.leave(room, other)
    with refused("tables.seen_a_hand", room):
        tables.take_free_seat(room, one, 1)


def test_a_player_who_left_takes_their_seat_back_from_a_bot(lessons):
    room = playing(lessons)
    player = room.members(first(room))[0]
    people.leave(room, player)
    assert people.add_bot(room, first(room)).seat == 0
    joining.by_name(room, player.name, player.device)
    assert room.seated(first(room), 0) == [player]


@pytest.mark.parametrize("settings", [{"game": "village"}, {"game": "expedition", "level": 18}])
def test_seats_that_were_left_never_stall_a_table(lessons, settings):
    room = playing(
        lessons, 4, timers={"expedition": dict.fromkeys(("assign", "play", "pick"), 0)}, **settings
    )
    for player in [p for p in room.members(first(room)) if p.seat in match(room).wait.seats]:
        people.leave(room, player)
    pass_time(room, 4)
    assert len(match(room).moves) == 1


def test_a_paper_player_who_scans_takes_the_name_that_was_typed_for_them(lessons):
    room = lesson(lessons, mode="paper")
    people.add_by_name(room, first(room), ["Amy", "Ben", "Cat"])
    assert join(room, "Ben").table == 1
    assert len(room.lesson.players) == 3


def test_a_name_takes_over_no_paper_player_from_another_tent_or_a_removed_phone(lessons):
    room = lesson(lessons, mode="paper")
    people.add_by_name(room, first(room), ["小明"])
    other = join(room, "小明", table=2)
    people.remove(room, other)
    assert joining.by_name(room, "小明", other.device).player == other.id
    assert room.members(first(room))[0].device is None


def test_lending_a_phone_gives_away_no_result(lessons):
    room = playing(lessons)
    owner = room.members(first(room))[0]
    play.stop(room, first(room))
    people.leave(room, owner)
    assert joining.by_name(room, "Bob", owner.device) is not owner
    assert games(room)[0].names[0] == "P0"


def test_losing_a_seat_to_a_latecomer_gives_no_look_at_another_hand(lessons):
    room = playing(lessons)
    one, other, third = room.members(first(room))
    people.leave(room, one)
    tables.take_free_seat(room, join(room), 0)
    people.leave(room, other)
    joining.by_name(room, one.name, one.device)
    with refused("tables.seen_a_hand", room):
        tables.take_free_seat(room, one, 1)
    with refused("tables.seen_a_hand", room):
        tables.share_seat(room, third, one)


def test_a_latecomer_joins_a_crew_that_is_between_missions(lessons):
    room = playing(lessons, game="expedition", level=1)
    play.stop(room, first(room))
    assert join(room).table == 1


def test_bots_never_sit_at_paper_tables(lessons):
    room = lesson(lessons)
    bot = people.add_bot(room, first(room))
    with refused("people.no_paper_bots", room):
        tables.set_game(room, first(room), "village", "paper")
    tables.set_game(room, paper := tables.add(room), "village", "paper")
    with refused("people.no_paper_bots", room):
        tables.move(room, bot, paper)


def test_a_table_that_everyone_left_ends_with_no_winner(lessons):
    room = playing(lessons, minutes=1)
    pass_time(room, 1)
    for player in list(room.members(first(room))):
        people.leave(room, player)
    pass_time(room, 1)
    assert room.lesson.clock.stage == "ceremony"
    assert [result.winners for result in room.results(first(room))] == [()]
