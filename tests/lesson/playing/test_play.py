import msgspec
import pytest

from tests.lesson.rooms import bot_move, first, match, playing, refused, restarted, send, tap
from workshop.lesson import stages
from workshop.lesson.playing import play, take_back
from workshop.rules.game import LastRound, Timeout
from workshop.rules.record import replay
from workshop.rules.refusal import Refused
from workshop.rules.village.moves import EndTurn, NextEvent, Settle


def undo(room, seat=None, **submission):
    take_back.undo(room, first(room), tap(room, seat, **submission))


def test_a_tap_sent_again_is_one_move_even_after_a_restart(lessons):
    room = playing(lessons)
    move, decision = bot_move(room), match(room).decision
    send(room, move, decision=decision, id="tap")
    send(room, move, decision=decision, id="tap")
    room = restarted(room)
    send(room, move, decision=decision, id="tap")
    assert match(room).moves == [move]


@pytest.mark.parametrize("decision", ["{id}.0", "{id}.99", "0.1", "nonsense", "{id}." + "9" * 5000])
def test_a_move_for_another_moment_is_stale(lessons, decision):
    room = playing(lessons)
    send(room, Settle(0))
    with refused("play.stale", room):
        send(room, EndTurn(0), decision=decision.format(id=match(room).id))


def test_all_seats_can_give_at_the_same_moment(lessons):
    room = playing(lessons)
    send(room, NextEvent("secondment"))
    for _ in range(3):
        send(room, Timeout())
    decision = match(room).decision
    for move in [match(room).view(seat).moves[0] for seat in range(3)]:
        send(room, move, decision=decision)
    assert match(room).wait.seats == (0,)


def test_a_player_moves_only_their_own_seat(lessons):
    room = playing(lessons)
    with refused("play.not_yours", room):
        play.submit(room, first(room), tap(room, 1), {"do": "timeout"})
    with refused("play.not_yours", room):
        play.submit(room, first(room), tap(room), {"do": "settle", "seat": 0})
    with pytest.raises(Refused):
        play.submit(room, first(room), tap(room, 1), {"do": "settle", "seat": 0})
    assert match(room).moves == []


def test_nobody_moves_while_the_lesson_is_paused(lessons):
    room = playing(lessons)
    stages.pause(room, True)
    with refused("play.paused", room):
        send(room, Settle(0))


def test_undo_goes_back_move_by_move_and_survives_a_restart(lessons):
    room = playing(lessons)
    opening = match(room).state
    send(room, bot_move(room))
    send(room, Settle(0))
    with refused("play.cannot_undo", room):
        undo(room, 1)
    undo(room, 0)
    room = restarted(room)
    undo(room, 0)
    assert (match(room).state, match(room).moves, match(room).last_number) == (opening, [], 4)
    with refused("play.nothing_to_undo", room):
        undo(room, 0)


def test_only_the_facilitator_takes_back_a_move_that_showed_a_card(lessons):
    room = playing(lessons)
    for move in (bot_move(room), Settle(0), EndTurn(0)):
        send(room, move)
    with refused("play.cannot_undo", room):
        undo(room, 0)
    undo(room)
    assert match(room).moves[-1] == Settle(0)


def test_the_last_round_stands_when_a_move_before_it_is_undone(lessons):
    room = playing(lessons)
    send(room, Settle(0))
    stages.call_last_round(room)
    undo(room, 0)
    assert match(room).moves == [LastRound()]


def test_the_moves_that_remain_replay_to_the_stored_state(lessons):
    room = playing(lessons)
    for number in range(120):
        send(room, bot_move(room))
        if number % 7 == 0:
            undo(room)
    game = match(restarted(room))
    fields = msgspec.to_builtins(game.moves)
    assert replay(game.rules, game.setup, fields).state == game.state == match(room).state


def test_a_crew_cannot_undo(lessons):
    room = playing(lessons, game="expedition", level=1)
    send(room, bot_move(room))
    with refused("play.no_undo", room):
        undo(room)
