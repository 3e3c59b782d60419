"""Steps that are compressed together behave as they did apart."""

from tests.lesson.rooms import bot_move, first, match, playing, restarted, send, tap
from tests.storage.folders import play
from workshop.lesson import stages
from workshop.lesson.playing import take_back
from workshop.storage.packing import STEPS_A_ROW


def test_moves_are_taken_back_across_packed_rows_in_a_lesson_that_was_put_aside(lessons):
    room, states = playing(lessons), []
    for _ in range(2 * STEPS_A_ROW + 3):
        states.append(match(room).state)
        play(room, 1)
    for status in ("aside", "open"):
        stages.set_status(room, status)
    assert lessons.store.db.table("steps").count == 0
    for state in reversed(states[STEPS_A_ROW - 3 :]):
        take_back.undo(room := restarted(room), first(room), tap(room))
        assert match(room).state == state


def test_a_tap_that_was_packed_long_ago_still_counts_once(lessons):
    room = playing(lessons)
    move, decision = bot_move(room), match(room).decision
    send(room, move, id="first tap")
    play(room, STEPS_A_ROW)
    send(room := restarted(room), move, id="first tap", decision=decision)
    assert len(match(room).moves) == STEPS_A_ROW + 1
    assert not lessons.store.has_submission(room.code, match(room).id, "first")


def test_a_move_takes_under_400_bytes_once_its_lesson_has_ended(lessons):
    room = playing(lessons, players=4, ending="clock")
    before = lessons.store.used()
    play(room, 200)
    stages.set_status(room, "ended")
    assert (lessons.store.used() - before) / 200 < 400
