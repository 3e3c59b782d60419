"""The Village with everyone's turn at once, and the draw for the first seat where turns go in order."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.browser.village import finished, site
from tests.lesson.rooms import (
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
from workshop.features.lesson_form.forecast import past_paces
from workshop.games.village.pack import standard_pack
from workshop.lesson import stages
from workshop.lesson.players import people
from workshop.lesson.playing import bots, dealing, play, posts, stopwatch, take_back
from workshop.rules.game import LastRound, Timeout
from workshop.rules.village import facts
from workshop.rules.village.moves import Contribute, EndTurn, PlayForce, Point, Recruit, Settle
from workshop.rules.village.state import Player

PACK = standard_pack()
TOGETHER = {"options": {"village": {"turns": "together"}}}
OPASS = site(PACK, "opass", 0, designer=[(3, 1)], engineer=[(0, 1)])


def table_of(lessons, players=4, board=(OPASS,), hand=("designer", "engineer"), **settings):
    """Everyone holds the same cards."""
    room = playing(lessons, players, **TOGETHER, **settings)
    state = replace(match(room).state, board=board, players=(Player(resources=hand),) * players)
    laid_out = replace(match(room), state=state)
    room.commit(first(room), laid_out.after(laid_out.rules.room_moves(state)[-1], 0))
    return room


def finish(room, *seats):
    for seat in seats:
        send(room, Settle(seat))
        send(room, EndTurn(seat))


def rounds(room):
    return match(room).state.tally.round


def test_moves_chosen_at_the_same_moment_all_count_and_a_repeat_counts_once(lessons):
    room = table_of(lessons)
    seen = match(room).decision
    for id, move in zip(
        "abb", [Contribute(0), *[Recruit(1, "opass", "engineer", "engineer")] * 2], strict=True
    ):
        send(room, move, decision=seen, id=id)
    assert [turn.action_points for turn in match(restarted(room)).state.turns] == [2, 2, 3, 3]


def test_whoever_is_beaten_to_a_track_is_told_by_whom_and_spends_nothing(lessons):
    room = table_of(lessons)
    seen = match(room).decision
    send(room, Recruit(2, "opass", "designer", "designer"), decision=seen)
    with refused("village.no.late.track", room):
        send(room, Recruit(1, "opass", "designer", "designer"), decision=seen)


def test_a_move_that_would_now_do_something_else_is_stale(lessons):
    done = finished(PACK, "mask_map", 0, iter([0] * 6))
    room = table_of(lessons, board=(OPASS, done), hand=("squat", "count_me_in"))
    seen = match(room).decision
    send(room, Settle(1))
    counted = next(card for card in ("squat", "count_me_in") if "points_per" in PACK.force[card].effect.kind)
    with refused("village.no.late.changed", room):
        send(room, PlayForce(0, counted), decision=seen)
    play.call(room, first(room), Timeout())
    with refused("play.stale", room):
        send(room, Settle(2), decision=seen)


def test_a_tap_queued_behind_ones_own_counts_but_not_one_that_overlooks_it(lessons):
    room = table_of(lessons)
    seen, point = match(room).decision, {"do": "point", "project": "opass", "job": "engineer", "track": 0}
    send(room, Contribute(0), decision=seen, id="a")
    with refused("play.stale", room):
        play.submit(room, first(room), play.Submission("b", seen, 0), point)
    play.submit(room, first(room), play.Submission("b", seen, 0, after="a"), point)
    assert match(room).state.board[0].needed("engineer").total == 2


def test_asking_why_not_never_moves(lessons):
    room = table_of(lessons)
    before = match(room)
    play.submit(room, first(room), tap(room, 0), {"do": "settle"}, only_ask=True)
    assert match(room) is before


def test_an_undo_passes_over_the_moves_of_others_unless_they_depend_on_it(lessons):
    room = table_of(lessons)
    send(room, Recruit(1, "opass", "designer", "designer"))
    send(room, Recruit(2, "opass", "engineer", "engineer"))
    seen = match(room).decision
    take_back.undo(room, first(room), tap(room, 1))
    send(room, Contribute(0), decision=seen)
    state = match(restarted(room)).state
    assert (state.board[0].sums(4), state.turns[1].action_points) == ([1, 0, 1, 1], 3)
    send(room, Point(0, "opass", "engineer", 1))
    with refused("play.depended_on", room):
        take_back.undo(room, first(room), tap(room, 2))


@pytest.mark.parametrize(("restart", "left"), [(False, 30), (True, 60)])
def test_the_rest_have_a_minute_once_half_have_finished_which_a_pause_stops_and_a_restart_renews(
    lessons, restart, left
):
    room = table_of(lessons)
    finish(room, 0)
    pass_time(room, 200)
    finish(room, 1)
    pass_time(room, 30)
    stages.pause(room, True)
    pass_time(room, 100)
    stages.pause(room, False)
    if restart:
        room = restarted(room)
    pass_time(room, left - 1)
    assert rounds(room) == 1
    pass_time(room, 3)
    assert [fact.seat for fact in match(room).happened() if isinstance(fact, facts.TimedOut)] == [2, 3]


def test_the_timer_can_be_turned_off_and_ordered_turns_can_have_one(lessons):
    room = table_of(lessons, timers={"village": {"round": 0}})
    finish(room, 0, 1, 2)
    assert stopwatch.deadline(room, first(room)) is None
    ordered = playing(lessons, timers={"village": {"turn": 20}})
    pass_time(ordered, 21)
    assert match(ordered).state.turn == 1


def test_players_who_share_a_device_each_have_the_time(lessons):
    room = table_of(lessons)
    with room.changing():
        room.members(first(room))[3].device = room.members(first(room))[2].device
    finish(room, 0, 1)
    assert stopwatch.deadline(room, first(room)) == 120
    pass_time(room, 100)
    finish(room, 2)
    assert stopwatch.deadline(room, first(room)) == 160


def test_empty_seats_neither_count_as_playing_nor_hold_the_round_up(lessons):
    room = table_of(lessons, 5)
    people.remove(room, *room.members(first(room))[3:])
    finish(room, 0, 1)
    assert stopwatch.deadline(room, first(room)) == pytest.approx(60)
    finish(room, 2)
    pass_time(room, 5)
    assert rounds(room) == 2


def run_bots(room, seconds):
    table_bots = bots.TableBots()
    for _ in range(seconds):
        pass_time(room, 1)
        while asked := table_bots.next_question(room, first(room)):
            table_bots.answer(room, first(room), asked, bots.think(asked))


def test_bots_take_their_time_beside_people_and_hurry_nobody(lessons):
    room = playing(lessons, **TOGETHER)
    for player in room.members(first(room))[1:]:
        people.stand_in(room, player, True)
    run_bots(room, 25)
    assert Counter(move.seat for move in match(room).moves) == {1: 2, 2: 2}
    run_bots(room, 250)
    assert (match(room).wait.seats, stopwatch.deadline(room, first(room))) == ((0,), None)
    finish(room, 0)
    while match(room).state.phase == "giving":
        play.call(room, first(room), Timeout())
    finish(room, 0)
    run_bots(room, 25)
    assert rounds(room) == 3


def test_the_clock_calls_a_last_round_that_everyone_plays_and_the_pace_is_a_turns(lessons):
    room, chance = playing(lessons, 5, **TOGETHER, minutes=20, ending="clock"), Random(1)
    while game := room.live(first(room)):
        pass_time(room, 176)
        assert LastRound in match(room).calls or room.lesson.clock.play_left > 300
        while match(room).state.phase == "giving":
            play.call(room, first(room), Timeout())
        finish(room, *chance.sample(range(5), 5))
    assert (game, rounds(room)) == (None, 6)
    assert past_paces(lessons, "village") == [pytest.approx(132, rel=0.25)]


def test_a_post_is_answered_once_lapses_by_itself_and_is_in_no_record(lessons):
    room = table_of(lessons)
    ann, bo, *_ = room.members(first(room))
    moves = match(room).moves
    for player, saying in ((ann, "wanted"), (bo, "wanted"), (bo, "help"), (bo, "help"), (ann, "help")):
        posts.say(room, player, "opass/designer", saying)
    assert [(post.seat, post.helpers) for post in posts.standing(restarted(room), first(room))] == [(0, [1])]
    with refused("play.not_needed", room):
        posts.say(room, ann, "something rude", "wanted")
    assert match(room).moves == moves
    send(room, Recruit(1, "opass", "designer", "designer"))
    [game] = games(room)
    assert (posts.standing(room, first(room)), game.posts, game.offers) == ([], 1, 1)


@pytest.mark.parametrize(("asker", "answers"), [(0, 1), (1, 0)])
def test_joining_a_wanted_place_answers_the_post_unless_it_is_her_own(lessons, asker, answers):
    room = table_of(lessons)
    posts.say(room, room.members(first(room))[asker], "opass/designer", "wanted")
    send(room, Recruit(1, "opass", "designer", "designer"))
    assert [game.offers for game in games(room)] == [answers]


def test_the_first_seat_is_drawn_and_passes_on_for_a_rematch(lessons, monkeypatch):
    monkeypatch.setattr(dealing, "draw_lot", lambda among: among - 1)
    room = lesson(lessons)
    ids = [join(room).id for _ in range(3)]
    stages.go(room, "play")
    for _ in range(2):
        play.stop(room, first(room))
        dealing.next_game(room, first(room))
    assert [game.entrants[0].player for game in games(room)] == [ids[2], ids[0], ids[1]]
