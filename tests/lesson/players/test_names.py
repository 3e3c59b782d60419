import pytest

from tests.lesson.rooms import (
    all_tables,
    bot_move,
    first,
    games,
    join,
    lesson,
    match,
    playing,
    refused,
    restarted,
    send,
)
from workshop.lesson import stages
from workshop.lesson.outcomes import ceremony
from workshop.lesson.players import joining, mending, people, player_list, roll_call
from workshop.lesson.playing import play
from workshop.model import typed
from workshop.model.lesson import Request


def shown(room):
    return games(room)[0].names


def test_a_removed_player_who_returns_under_a_rude_name_shows_nowhere_until_let_in(lessons):
    room = playing(lessons)
    player = room.members(first(room))[1]
    people.remove(room, player)
    request = joining.by_name(room, "RUDE ONE", player.device)
    assert shown(room) == ("P0", "Player 2", "P2")
    roll_call.refuse(room, request.id)
    assert shown(restarted(room)) == ("P0", "Player 2", "P2")
    people.lock(room, True)
    with refused("people.locked", room):
        joining.by_name(room, "RUDE ONE", player.device)
    people.lock(room, False)
    roll_call.approve(room, joining.by_name(room, "RUDE ONE", player.device).id, "Sam")
    assert shown(room) == ("P0", "Sam", "P2")


@pytest.mark.parametrize("go", [people.remove, people.leave])
def test_a_bot_takes_the_name_and_points_of_a_seat_in_which_nobody_has_moved(lessons, go):
    room = playing(lessons)
    go(room, gone := room.members(first(room))[0])
    bot = people.add_bot(room, first(room))
    play.stop(room, first(room))
    (game,) = games(room)
    assert game.names[0] == bot.name and gone.id not in [entrant.player for entrant in game.entrants]


def test_leaving_does_not_shed_the_name_that_the_teacher_gave(lessons):
    room = playing(lessons)
    player = room.members(first(room))[0]
    people.rename(room, player, "Sam")
    people.leave(room, player)
    assert isinstance(joining.by_name(room, "Rude again", player.device), Request)


def test_a_table_with_no_points_has_no_champion(lessons):
    room = playing(lessons, 4)
    stages.go(room, "ceremony")
    assert match(room).result.winners == (0, 1, 2, 3)
    assert all_tables(room)[0].honoured == []
    assert ceremony.speakers(room, first(room)) == []


def test_praise_can_be_taken_down_and_goes_with_a_removed_player(lessons):
    room = playing(lessons, 4, options={"village": {"end_after": 1}})
    while room.live(first(room)):
        send(room, bot_move(room))
    stages.go(room, "ceremony")
    one, other, *_ = ceremony.speakers(room, first(room))
    for player in (one, other):
        ceremony.praise(room, player, "Boo")
        ceremony.review(room, player, True)
    ceremony.review(room, one, False)
    assert [said.player for said in ceremony.on_show(room, first(room))] == [other.id]
    people.remove(room, other)
    assert "Boo" not in repr(room.store.lesson(room.code))


@pytest.mark.parametrize("name", ["Amy", "amy", "Ａｍｙ", "A m y", "Amy\u200b"])
def test_a_name_like_another_is_asked_about(lessons, name):
    room = lesson(lessons)
    amy = join(room, "Amy")
    assert joining.namesakes(room, name, "other", None, False) == [amy]
    assert joining.namesakes(room, name, amy.device, None, False) == []


def test_a_typed_name_is_claimed_at_once_and_a_seat_on_a_device_by_the_teacher(lessons):
    room = lesson(lessons, mode="paper")
    people.add_by_name(room, first(room), ["Amy"])
    (amy,) = joining.namesakes(room, "amy", "one", None, False)
    assert joining.claim(room, amy, "one") is amy
    request = joining.claim(room, amy, "two")
    assert (request.player, amy.device) == (amy.id, "one")
    assert joining.claim(room, amy, "two") is request
    roll_call.approve(room, request.id)
    assert amy.device == "two" and room.members(first(room)) == [amy] and player_list.gone(room) == []


def test_a_claim_that_is_dropped_or_refused_bars_nobody(lessons):
    room = lesson(lessons)
    amy = join(room, "Amy")
    roll_call.refuse(room, joining.claim(room, amy, "refused").id)
    dropped = joining.claim(room, amy, "dropped")
    for device in ("refused", "dropped"):
        assert joining.by_name(room, f"Amy {device}", device).status == "here"
    roll_call.approve(room, dropped.id)
    assert amy.device not in ("refused", "dropped")


def test_a_name_that_the_teacher_types_again_is_not_silently_a_second_player(lessons):
    room = lesson(lessons, mode="paper")
    join(room, "Amy", table=1)
    assert people.add_by_name(room, first(room), ["amy", "Ben"]) == []
    assert [player.name for player in room.members(first(room))] == ["Amy", "Ben"]
    assert people.add_by_name(room, room.lesson.table(2), ["Ben", "Cy"]) == ["Ben"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Amy\r\nBen Lee\n\nCy\n", ["Amy", "Ben Lee", "Cy"]),
        ("王小明 李大華　陳怡君", ["王小明", "李大華", "陳怡君"]),
        ("王　明 李大華", ["王明", "李大華"]),
        ("王 小明、Mary Jane", ["王小明", "Mary Jane"]),
        ("王 小 明", ["王 小 明"]),
    ],
)
def test_a_pasted_list_is_parted_into_names(text, expected):
    assert typed.names(text) == expected


def test_joining_and_leaving_never_fills_a_lesson(lessons, monkeypatch):
    monkeypatch.setattr(player_list, "MOST_PLAYERS", 6)
    room = playing(lessons)
    send(room, bot_move(room))
    people.leave(room, room.members(first(room))[0])
    people.remove(room, barred := join(room, "Rude"))
    for n in range(20):
        people.leave(room, join(room, f"Ghost {n}"))
    assert shown(room)[0] == "P0" and barred.id in room.lesson.players
    ghosts = [join(room, f"Ghost {n}") for n in range(4)]
    with refused("people.too_many", room):
        join(room, "One more")
    people.remove(room, *(room.lesson.player(ghost.id) for ghost in ghosts))
    assert join(room, "One more").status == "here"


def test_those_whom_starting_moves_are_told(lessons):
    room = lesson(lessons, 5, table_size=4)
    assert mending.too_small(room) == [2]
    stages.go(room, "play")
    assert [
        (p.name, p.notices.moved_from, p.table) for p in room.lesson.players.values() if p.notices.moved_from
    ] == [("P4", 2, 1)]


def test_a_removed_player_does_not_come_back_as_a_classmate(lessons):
    room = playing(lessons)
    people.remove(room, player := room.members(first(room))[1])
    roll_call.approve(room, joining.by_name(room, "p0", player.device).id)
    assert shown(room) == ("P0", "p0 2", "P2")


def test_a_device_that_borrowed_a_typed_name_leaves_the_player_at_the_table(lessons):
    room = lesson(lessons, mode="paper")
    people.add_by_name(room, first(room), ["Amy"])
    people.sign_off(room, amy := join(room, "Amy"))
    assert (amy.status, amy.table, amy.device) == ("here", 1, None)
