"""A crew's time to read its briefing, and to hand a task over."""

import pytest

from tests.lesson.playing.test_bots import let_bots_play
from tests.lesson.rooms import bot_move, first, join, match, pass_time, playing, refused, send, tap
from workshop.lesson.players import people
from workshop.lesson.playing import dealing, play, stopwatch
from workshop.lesson.playing.stopwatch import READING
from workshop.rules.expedition.clocks import default_move
from workshop.rules.expedition.moves import HandOver, Play
from workshop.rules.game import Timeout


def left(room):
    return stopwatch.deadline(room, first(room)) - room.lesson.clock.played


def pick_tasks(room):
    while match(room).state.phase == "pick":
        send(room, bot_move(room))


def test_the_first_window_waits_for_those_who_may_still_be_reading(lessons):
    room = playing(lessons, game="expedition", level=1)
    pass_time(room, 5)
    pick_tasks(room)
    pass_time(room, 20)
    assert room.stopwatches[1].window_open
    for seat in (0, 1):
        play.ready(room, first(room), tap(room, seat))
        assert left(room) == READING + 10 - 25
    play.ready(room, first(room), tap(room, 2))
    assert not room.stopwatches[1].window_open


def test_those_who_have_moved_have_finished_reading(lessons):
    room = playing(lessons, game="expedition", level=4)
    pick_tasks(room)
    assert left(room) == 10


@pytest.mark.parametrize("newcomer", [False, True])
def test_a_second_try_gives_time_to_read_only_to_a_newcomer(lessons, newcomer):
    room = playing(lessons, game="expedition", level=1)
    play.stop(room, first(room))
    if newcomer:
        join(room, table=1)
    dealing.next_game(room, first(room), 1)
    if newcomer:
        send(room, Timeout())  # so that nobody has moved, whoever commands
    else:
        pick_tasks(room)
    assert left(room) == 10 + newcomer * READING


def test_bots_need_no_time_to_read(lessons):
    room = playing(lessons, game="expedition", level=1)
    for player in room.members(first(room)):
        people.stand_in(room, player, True)
    assert left(room) == 60


def test_a_silent_commander_cannot_lead_before_the_crew_may_hand_over(lessons):
    room = playing(lessons, players=5, game="expedition", level=30)
    pick_tasks(room)
    lead = default_move(match(room).state)
    pass_time(room, 9)
    with refused("play.window_open", room):
        send(room, lead)
    send(
        room, next(move for move in match(room).view((lead.seat + 1) % 5).moves if isinstance(move, HandOver))
    )
    send(room, lead)
    assert match(room).moves[-1] == lead


@pytest.mark.parametrize("people_left", [0, 1])
def test_a_bot_leads_a_silent_mission_once_nobody_wants_the_window(lessons, people_left):
    room = playing(lessons, players=5, game="expedition", level=30)
    pick_tasks(room)
    commander = match(room).state.commander
    for step in range(5 - people_left):
        people.stand_in(room, room.seated(first(room), (commander + step) % 5)[0], True)

    def led():
        return any(isinstance(move, Play) for move in match(room).moves)

    let_bots_play(room, 4)
    handed_over = match(room).state.handed_over
    assert led() == (handed_over or not people_left)
    let_bots_play(room, 7)
    assert led()
