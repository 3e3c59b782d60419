import pytest

from tests.lesson.rooms import bot_move, first, join, lesson, match, pass_time, playing, send
from workshop.catalog import BOXES
from workshop.features.lesson_form import forecast
from workshop.lesson import rehearsal, stages
from workshop.lesson.players import people
from workshop.lesson.playing import bots, stopwatch
from workshop.rules.game import Timeout


def let_bots_play(room, seconds):
    players = bots.TableBots()
    for _ in range(seconds):
        pass_time(room, 1)
        bots.carry_on(room, first(room))
        while asked := players.next_question(room, first(room)):
            players.answer(room, first(room), asked, bots.think(asked))


def test_a_stand_in_moves_once_a_second_until_the_seat_is_taken_back(lessons):
    room = playing(lessons)
    player = room.members(first(room))[0]
    people.stand_in(room, player, True)
    let_bots_play(room, 2)
    assert [step.at for step in match(room).steps] == [0, 1, 2]
    people.stand_in(room, player, False)
    let_bots_play(room, 5)
    assert len(match(room).moves) == 2


def test_an_answer_that_arrives_after_the_table_moved_on_is_dropped(lessons):
    room = playing(lessons)
    people.stand_in(room, room.members(first(room))[0], True)
    pass_time(room, 1)
    players = bots.TableBots()
    asked = players.next_question(room, first(room))
    send(room, Timeout())
    players.answer(room, first(room), asked, bots.think(asked))
    assert match(room).moves == [Timeout()]


def test_a_bot_commander_gives_people_time_to_answer(lessons):
    room = playing(lessons, game="expedition", level=18)
    people.stand_in(room, room.seated(first(room), match(room).wait.seats[0])[0], True)
    let_bots_play(room, stopwatch.READING + bots.COURTESY - 1)
    assert not any("Assign" in repr(move) for move in match(room).moves)
    let_bots_play(room, 3)
    assert any("Assign" in repr(move) for move in match(room).moves)


def test_a_crew_of_bots_goes_on_to_another_mission(lessons):
    room = playing(lessons, game="expedition", level=1)
    for player in room.members(first(room)):
        people.stand_in(room, player, True)
    let_bots_play(room, 60)
    assert len(first(room).lineups) > 1
    assert Timeout() not in room.matches[first(room).lineups[0].match].moves


@pytest.mark.parametrize("with_a_phone", [True, False])
def test_a_rehearsal_keeps_a_seat_for_the_facilitator_but_can_start_without(lessons, with_a_phone):
    room = rehearsal.rehearse(lessons, "en")
    if with_a_phone:
        assert join(room, "Teacher").table == 1
    stages.go(room, "play")
    assert [room.live(table).game for table in room.lesson.tables.values()] == ["village", "expedition"] * 2


def test_a_forecast_uses_the_pace_of_past_lessons_once_there_are_some(lessons, tmp_path):
    new = lesson(lessons)

    def what_fits(
        BOXES,
    ):
        return forecast.what_fits(
            BOXES, tmp_path, new.lesson.settings, new.packs["village"], new.options("village"), "en"
        )

    assert "beginners' pace, 132 s a turn" in what_fits(
        BOXES,
    )
    past = playing(lessons)
    while (turns := match(past).pace.turns_done) < 6:
        pass_time(past, 50)
        while match(past).pace.turns_done == turns:
            send(past, bot_move(past))
    assert "own classes' pace, 50 s a turn over 1 game" in what_fits(
        BOXES,
    )
