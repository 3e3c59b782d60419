"""One player, or one slip, can be put right."""

from datetime import date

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
    restarted,
    send,
    tap,
)
from workshop.lesson import rehearsal, stages
from workshop.lesson.outcomes import standings
from workshop.lesson.players import people
from workshop.lesson.playing import crews, dealing, play, rematch, take_back
from workshop.rules.game import LastRound


@pytest.fixture
def over(lessons):
    room = playing(lessons, 4, game="expedition", level=1)
    play.stop(room, first(room))
    return room


def ask(room, *seats, level=None):
    for seat in seats:
        rematch.ask(room, first(room), room.members(first(room))[seat], level)


def test_the_next_game_waits_for_the_whole_table(over):
    ask(over, 0, 0)
    pass_time(over, 2 * rematch.PATIENCE)
    ask(room := restarted(over), 1, 2)
    assert not room.live(first(room))
    ask(room, 3)
    assert room.live(first(room)) and first(room).ready == {}


def test_half_a_table_waits_only_so_long_for_the_rest(over):
    ask(over, 0, 1)
    pass_time(over, rematch.PATIENCE - 1)
    assert not over.live(first(over))
    pass_time(over, 2)
    assert over.live(first(over))


def test_nobody_waits_for_a_stand_in_or_for_one_who_left(over):
    *_, third, fourth = over.members(first(over))
    people.stand_in(over, third, True)
    ask(over, 0, 1)
    people.leave(over, fourth)
    pass_time(over, 1)
    assert match(over).seats == 3 and over.live(first(over))


def test_the_mission_that_most_chose_is_flown(over):
    crews.unlock(over, over.crew(first(over)), 5)
    with refused("crews.locked", over):
        ask(over, 0, level=6)
    ask(over, 0, level=5)
    ask(over, 1, 2, 3, level=2)
    assert first(over).lineups[-1].level == 2


def test_a_tie_goes_to_the_mission_on_offer(over):
    crews.unlock(over, over.crew(first(over)), 5)
    ask(over, 0, 1, level=3)
    ask(over, 2, 3)
    assert first(over).lineups[-1].level == 1


def test_the_last_round_cancels_a_game_that_was_asked_for(over):
    ask(over, 0, 1)
    stages.call_last_round(over)
    pass_time(over, rematch.PATIENCE + 1)
    assert len(first(over).lineups) == 1


def test_taking_back_goes_past_the_bots_to_the_persons_move(lessons):
    room = playing(lessons)
    for player in room.members(first(room))[1:]:
        people.stand_in(room, player, True)
    while match(room).wait.seats != (2,):
        if match(room).wait.seats == (0,):
            before, move = match(room).state, bot_move(room)
        send(room, bot_move(room))
    assert games(room)[0].bot_seats == (1,)
    take_back.undo(room, first(room), tap(room))
    assert match(room).state == match(restarted(room)).state == before
    assert match(room).taken_back[0].move == move and len(match(room).taken_back) > 1
    assert games(room)[0].bot_seats == ()


def test_a_table_of_bots_has_nothing_to_take_back(lessons):
    room = playing(lessons)
    for player in room.members(first(room)):
        people.stand_in(room, player, True)
    send(room, bot_move(room))
    with refused("play.only_bots_moved", room):
        take_back.undo(room, first(room), tap(room))


@pytest.mark.parametrize("seat", [0, None])
def test_a_paper_crew_takes_back_a_win_after_the_next_mission_began(lessons, seat):
    room = playing(lessons, game="expedition", mode="paper", level=1)
    for _ in range(2):
        play.submit(room, first(room), tap(room, 0), {"do": "won"})
        ask(room, 0)
    assert room.crew(first(room)).unlocked == 3
    for level in (2, 1):
        assert take_back.is_allowed(room, first(room), None)
        submission = tap(room, seat)
        for _ in range(2):  # its answer was lost, and it is sent again
            take_back.undo(room, first(room), submission)
        assert room.live(first(room)).setup.mission == room.crew(first(room)).unlocked == level
    again = restarted(room)
    assert [game.result.over for game in games(again)] == [False]


def test_the_teacher_withdraws_her_last_round(lessons):
    room = playing(lessons)
    stages.call_last_round(room)
    send(room, move := bot_move(room))
    stages.withdraw_last_round(room)
    pass_time(room, 2)
    assert match(room).moves == [move] and not room.too_late
    stages.add_minutes(room, -36)
    pass_time(room, 1)
    stages.withdraw_last_round(room)
    assert LastRound in match(room).calls


def test_a_rehearsal_leaves_no_crew_and_flies_none_of_a_class(lessons):
    real = playing(lessons, game="expedition", level=1)
    room = rehearsal.rehearse(lessons, "en")
    join(room)
    stages.go(room, "play")
    table = next(table for table in room.lesson.tables.values() if table.game == "expedition")
    crews.unlock(room, room.crew(table), 4)
    assert restarted(room).crew(table).unlocked == 4
    assert lessons.store.crews() == [real.crew(first(real))]
    with refused("crews.no_such_crew", room):
        crews.saved(room, first(real).crew)


def test_results_carry_the_day_of_play(lessons):
    room = lesson(lessons, 3)
    room.lesson.created = "2020-01-01T08:00"
    dealing.begin(room, first(room))
    assert standings.lesson_results(room).day == date.today().isoformat()


@pytest.mark.parametrize("game", [{"game": "village"}, {"game": "expedition", "level": 1}])
def test_a_latecomer_is_dealt_into_a_paper_game(lessons, game):
    room = playing(lessons, mode="paper", **game)
    village = game["game"] == "village"
    if village:
        play.submit(room, first(room), tap(room, 0), {"do": "adjust", "seat": 0, "points": 3})
    play.deal_in(room, late := join(room, "Late", table=1))
    if village:
        take_back.undo(room, first(room), tap(room))
    entry = {"do": "adjust", "seat": 3, "points": 5} if village else {"do": "won"}
    play.submit(room, first(room), tap(room, late.seat), entry)
    (played,) = games(restarted(room))
    assert played.names == ("P0", "P1", "P2", "Late")
    assert played.result.scores == ((0, 0, 0, 5) if village else (1, 1, 1, 1))
    assert {len(moment.scores) for moment in played.moments} == {4}


def test_a_player_withdraws_a_tap_on_the_next_game(over):
    ask(over, 0, 1)
    rematch.withdraw(over, first(over), over.members(first(over))[1])
    pass_time(over, rematch.PATIENCE + 1)
    assert not over.live(first(over)) and first(over).begins is None


def test_a_latecomer_stays_dealt_in_when_the_result_before_is_taken_back(lessons):
    room = playing(lessons, game="expedition", mode="paper", level=1)
    play.submit(room, first(room), tap(room, 0), {"do": "won"})
    ask(room, 0)
    play.deal_in(room, late := join(room, "Late", table=1))
    take_back.undo(room, first(room), tap(room, 0))
    assert (late.seat, match(room).seats, match(room).setup.mission) == (3, 4, 1)
