"""A crew's time to read its briefing, to signal and to hand a task over."""

import pytest

from tests.lesson.playing.test_bots import let_bots_play
from tests.lesson.rooms import bot_move, first, join, match, pass_time, playing, refused, send, tap
from workshop.lesson.players import people
from workshop.lesson.playing import bots, dealing, play, stopwatch
from workshop.lesson.playing.stopwatch import READING
from workshop.rules.expedition.clocks import default_move
from workshop.rules.expedition.moves import HandOver, Play, Signal
from workshop.rules.game import Timeout


def left(room):
    return stopwatch.deadline(room, first(room)) - room.lesson.clock.played


def pick_tasks(room):
    while match(room).state.phase == "pick":
        send(room, bot_move(room))


def ask(room, seat, decision=None):
    play.ready(room, first(room), tap(room, seat, decision), False)


def be_ready(room, seat):
    play.ready(room, first(room), tap(room, seat), True)


def play_a_card(room):
    send(room, next(move for move in _safest_first(room) if isinstance(move, Play)))


def _safest_first(room):
    game = match(room)
    return sorted(
        game.view(game.state.turn).moves,
        key=lambda move: move.card in {task.card for task in game.state.tasks},
    )


def move_of(room, seat, kind):
    return next(move for move in match(room).view(seat).moves if isinstance(move, kind))


def is_held(room):
    return play.is_held(room, first(room), default_move(match(room).state))


def has_led(room):
    return any(isinstance(move, Play) for move in match(room).moves)


@pytest.fixture
def crew(lessons):
    """Before its first trick."""
    room = playing(lessons, game="expedition", level=1)
    pick_tasks(room)
    return room


def test_a_crew_that_never_signals_plays_a_mission_without_a_wait_or_another_tap(crew):
    while crew.live(first(crew)):
        play_a_card(crew)
    assert len(match(crew).moves) > 9 and crew.lesson.clock.played == 0


@pytest.mark.parametrize("ended_by", ["time", "a signal", "being ready"])
def test_one_who_asks_during_a_trick_gets_the_next_window_and_only_that(crew, ended_by):
    seen = match(crew).decision
    play_a_card(crew)
    ask(crew, 0, seen)  # the card got there first
    pass_time(crew, 30)
    play_a_card(crew)
    play_a_card(crew)
    assert left(crew) == 10 and stopwatch.awaited(crew, first(crew)) == {0}
    pass_time(crew, 9)
    with refused("play.window_open", crew):
        play_a_card(crew)
    if ended_by == "time":
        pass_time(crew, 1)
    elif ended_by == "a signal":
        send(crew, move_of(crew, 0, Signal))
    else:
        be_ready(crew, 0)
    assert left(crew) == 120
    for _ in range(4):
        play_a_card(crew)


def test_a_request_can_be_taken_back_and_ends_with_its_mission(crew):
    play_a_card(crew)
    ask(crew, 0)
    be_ready(crew, 0)
    for _ in range(3):
        play_a_card(crew)
    ask(crew, 0)
    seen = match(crew).decision
    play.stop(crew, first(crew))
    dealing.next_game(crew, first(crew))
    with refused("play.stale", crew):
        ask(crew, 0, seen)
    pick_tasks(crew)
    assert not is_held(crew)


def test_each_player_has_ten_seconds_from_first_asking_and_cannot_renew_them(crew):
    ask(crew, 0)
    pass_time(crew, 4)
    be_ready(crew, 0)
    assert not is_held(crew)
    ask(crew, 0)
    assert left(crew) == 6
    ask(crew, 1)
    assert left(crew) == 10
    pass_time(crew, 10)
    ask(crew, 0)
    ask(crew, 1)
    assert not is_held(crew)


def test_a_window_waits_while_the_table_is_offline_but_not_for_a_stand_in(crew):
    ask(crew, 0)
    online = set(crew.online)
    crew.online.clear()
    pass_time(crew, 30)
    assert left(crew) == 10
    crew.online |= online
    people.stand_in(crew, crew.seated(first(crew), 0)[0], True)
    pass_time(crew, 1)
    assert not is_held(crew)


def test_a_shared_device_has_time_to_be_passed_on(crew):
    with crew.changing():
        one, other, _ = crew.members(first(crew))
        other.device = one.device
    ask(crew, other.seat)
    assert left(crew) == 20


def test_a_silent_commander_cannot_lead_while_a_task_may_be_handed_over_by_one_who_asked(lessons):
    room = playing(lessons, players=5, game="expedition", level=30)
    giver = (match(room).state.commander + 1) % 5
    ask(room, giver)
    pick_tasks(room)
    pass_time(room, 9)
    assert is_held(room)
    send(room, move_of(room, giver, HandOver))
    assert not is_held(room)


@pytest.mark.parametrize("newcomer", [False, True])
def test_a_second_try_gives_time_to_read_only_to_a_newcomer(lessons, newcomer):
    room = playing(lessons, game="expedition", level=1)
    play.stop(room, first(room))
    late = join(room, table=1) if newcomer else None
    dealing.next_game(room, first(room), 1)
    seat = late.seat if late else 0
    assert stopwatch.at_the_table(room, first(room), match(room), seat, 0) == newcomer * READING


def test_only_people_who_have_not_moved_need_time_to_read(lessons):
    room = playing(lessons, game="expedition", level=4)
    assert left(room) == READING + 60
    for player in room.members(first(room)):
        people.stand_in(room, player, True)
    assert left(room) == 60
    for player in room.members(first(room)):
        people.stand_in(room, player, False)
    pick_tasks(room)
    assert left(room) == 120


def beside_bots(lessons, level):
    """One person, who is not the commander."""
    room = playing(lessons, game="expedition", level=level)
    person = room.seated(first(room), (match(room).state.commander + 1) % 3)[0]
    for player in room.members(first(room)):
        people.stand_in(room, player, player is not person)
    return room, person


@pytest.mark.parametrize("asks", [False, True])
def test_a_bot_leads_only_once_a_person_has_come_from_the_briefing_and_could_ask(lessons, asks):
    room, person = beside_bots(lessons, 1)
    let_bots_play(room, 20)
    stopwatch.note_reading_done(room, person)
    let_bots_play(room, bots.COURTESY - 1)
    if asks:
        ask(room, person.seat)
        let_bots_play(room, 9)
    assert match(room).state.phase == "play" and not has_led(room)
    let_bots_play(room, 2)
    assert has_led(room)


def test_a_bot_does_not_wait_for_one_who_picked_a_task_and_did_not_ask(lessons):
    room, _ = beside_bots(lessons, 2)
    send(room, Timeout())
    pick_tasks(room)
    let_bots_play(room, 3)  # each may signal first
    assert has_led(room)
