import pytest

from tests.lesson.rooms import (
    bot_move,
    first,
    lesson,
    match,
    pass_time,
    playing,
    refused,
    restarted,
    send,
    timekeeper,
)
from workshop.lesson import stages
from workshop.lesson.playing import dealing, stopwatch
from workshop.lesson.room import SAVE_EVERY
from workshop.rules.game import LastRound, Stop, Timeout


def pass_turns(room, seconds_a_turn):
    """Plays to the end, and gives the seconds that were left when the last round was called."""
    called = None
    while room.live(first(room)):
        for _ in range(seconds_a_turn // 4):
            timekeeper(room).tick(4)
            if called is None and LastRound in match(room).calls:
                called = room.lesson.clock.play_left
        turns = match(room).pace.turns_done
        while room.live(first(room)) and match(room).pace.turns_done == turns:
            send(room, Timeout())
    return called


@pytest.mark.parametrize(
    ("seats", "seconds_a_turn", "minutes"),
    [(5, 132, 36), (6, 132, 40), (3, 132, 20), (4, 240, 60), (3, 60, 36)],
)
def test_a_table_ends_within_half_a_round_of_zero(lessons, seats, seconds_a_turn, minutes):
    room = playing(lessons, seats, minutes=minutes)
    assert pass_turns(room, seconds_a_turn) >= 300
    assert abs(room.lesson.clock.play_left) <= max(300, seats * seconds_a_turn / 2)


def test_a_quick_table_is_called_five_minutes_before_the_end(lessons):
    assert pass_turns(playing(lessons, minutes=8), 12) == 300


def test_a_lesson_that_ends_by_projects_is_never_called(lessons):
    room = playing(lessons, minutes=1, ending="goal", at_zero="stop")
    pass_time(room, 70)
    assert match(room).moves == []


@pytest.mark.parametrize(("ending", "end_after"), [("clock", None), ("goal", 8), ("either", 8)])
def test_the_ending_decides_whether_projects_end_the_game(lessons, ending, end_after):
    room = lesson(lessons, 3, ending=ending)
    stages.go(room, "play")
    assert match(room).setup.end_after == end_after


def test_at_zero_tables_stop_and_the_ceremony_begins(lessons):
    room = playing(lessons, minutes=1, at_zero="stop")
    pass_time(room, 60)
    assert match(room).moves == [LastRound(), Stop()]
    assert room.lesson.clock.stage == "ceremony"


def test_at_zero_tables_may_finish_their_round_instead(lessons):
    room = playing(lessons, minutes=1)
    pass_time(room, 90)
    for _ in range(3):
        assert room.lesson.clock.stage == "play"
        send(room, Timeout())
        pass_time(room, 1)
    assert room.lesson.clock.stage == "ceremony"


def test_added_minutes_withdraw_the_clocks_call_but_not_the_facilitators(lessons):
    room = playing(lessons, minutes=4)
    pass_time(room, 1)
    send(room, move := bot_move(room))
    assert match(room).moves == [LastRound(), move]
    stages.add_minutes(room, 30)
    assert match(restarted(room)).moves == [move]
    stages.call_last_round(room)
    stages.add_minutes(room, 5)
    assert match(room).moves == [move, LastRound()]


def test_minutes_come_off_down_to_zero(lessons):
    room = playing(lessons, minutes=2)
    pass_time(room, 30)
    stages.add_minutes(room, -5)
    assert room.lesson.clock.play_left == 0


def test_a_restart_keeps_the_clock(lessons):
    room = playing(lessons)
    pass_time(room, 101)
    assert 101 - SAVE_EVERY <= restarted(room).lesson.clock.played <= 101


def test_a_lesson_put_aside_resumes_where_it_stood(lessons):
    room = playing(lessons)
    send(room, move := bot_move(room))
    stages.set_status(room, "aside")
    pass_time(room, 100)
    room = restarted(room)
    stages.set_status(room, "open")
    assert (room.lesson.clock.played, room.live(first(room)).moves) == (pytest.approx(0, abs=0.001), [move])


class TestCrewsTimers:
    def test_a_timer_decides_for_whoever_is_awaited(self, lessons):
        room = playing(lessons, game="expedition", level=2)
        pass_time(room, stopwatch.READING + 59)
        assert match(room).moves == []
        pass_time(room, 1)
        assert match(room).moves == [Timeout()]

    def test_a_timer_can_be_switched_off(self, lessons):
        room = playing(lessons, game="expedition", level=2, timers={"expedition": {"pick": 0}})
        pass_time(room, 200)
        assert match(room).moves == []

    def test_timers_freeze_while_paused_and_begin_afresh_after_a_restart(self, lessons):
        room = playing(lessons, game="expedition", level=2)
        pass_time(room, stopwatch.READING + 40)
        stages.pause(room, True)
        pass_time(room, 100)
        assert stopwatch.deadline(room, first(room)) - room.lesson.clock.played == 20
        room = restarted(room)
        assert stopwatch.deadline(room, first(room)) - room.lesson.clock.played == 60

    def test_a_table_whose_phones_are_all_offline_waits(self, lessons):
        room = playing(lessons, game="expedition", level=2)
        room.online.clear()
        pass_time(room, 300)
        assert stopwatch.deadline(room, first(room)) - room.lesson.clock.played == 60

    def test_after_the_last_round_a_crew_finishes_but_begins_no_mission(self, lessons):
        room = playing(lessons, game="expedition", level=1)
        stages.call_last_round(room)
        while room.live(first(room)):
            send(room, Timeout())
        with refused("play.too_late", room):
            dealing.next_game(room, first(room))
