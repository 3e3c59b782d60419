from tests.lesson.rooms import all_tables, first, join, lesson, refused, restarted, tap
from workshop.lesson import stages
from workshop.lesson.playing import crews, dealing, play, take_back
from workshop.rules.record import read_move


def finish(room, table, outcome):
    play.make(room, table, read_move(room.rules_at(table), {"do": outcome}))


def paper_crews(lessons, count=1):
    room = lesson(lessons, game="expedition", mode="paper")
    for number in range(1, count + 1):
        for _ in range(3):
            join(room, table=number)
    stages.go(room, "play")
    return room


def attempt(room, table, *outcomes):
    for outcome in outcomes:
        if not room.live(table):
            dealing.next_game(room, table)
        finish(room, table, outcome)


def test_success_unlocks_the_next_mission_and_failure_offers_the_same(lessons):
    room = paper_crews(lessons)
    attempt(room, first(room), "won", "lost", "won")
    assert [lineup.level for lineup in first(room).lineups] == [1, 2, 2]
    assert restarted(room).crew(first(room)).unlocked == 3
    with refused("crews.locked", room):
        dealing.next_game(room, first(room), 4)


def test_replaying_or_abandoning_never_lowers_progress(lessons):
    room = paper_crews(lessons)
    attempt(room, first(room), "won", "won")
    dealing.next_game(room, first(room), 1)
    attempt(room, first(room), "won")
    dealing.next_game(room, first(room))
    play.stop(room, first(room))
    assert [result.cause for result in room.results(first(room))][-1] == "abandoned"
    assert (room.crew(first(room)).unlocked, crews.offered_level(room, first(room))) == (3, 2)


def test_after_the_last_mission_it_is_offered_again(lessons):
    room = paper_crews(lessons)
    attempt(room, first(room), "lost")
    crews.unlock(room, room.crew(first(room)), 40)
    dealing.next_game(room, first(room), 40)
    attempt(room, first(room), "won")
    assert crews.offered_level(room, first(room)) == 40
    crews.reset(room, room.crew(first(room)))
    assert crews.offered_level(room, first(room)) == 1


def test_a_crew_outlasts_its_lesson(lessons):
    room = paper_crews(lessons)
    attempt(room, first(room), "won", "won")
    lessons.delete(room.code)
    later = lesson(lessons, 3, game="expedition")
    (crew,) = lessons.store.crews()
    crews.give(later, first(later), crew)
    stages.go(later, "play")
    assert first(later).lineups[0].level == 3


def test_crews_rank_by_missions_then_the_highest_then_fewer_attempts(lessons):
    room = paper_crews(lessons, 5)
    one, two, three, four, five = list(room.lesson.tables.values())[:5]
    attempt(room, one, "won")
    attempt(room, two, "lost", "won")
    attempt(room, three, "lost", "lost", "won", "won")
    attempt(room, four, "lost")
    crews.unlock(room, room.crew(four), 9)
    dealing.next_game(room, four, 9)
    attempt(room, four, "won")
    attempt(room, five, "won")
    assert [table.place for table in all_tables(room)] == [3, 5, 1, 2, 3]


def test_being_stopped_in_mid_mission_costs_a_crew_no_place(lessons):
    room = paper_crews(lessons, 2)
    one, two = list(room.lesson.tables.values())[:2]
    attempt(room, one, "won")
    attempt(room, two, "won")
    dealing.next_game(room, two)
    stages.go(room, "debrief")
    assert [table.place for table in all_tables(room)] == [1, 1]


def test_a_paper_crew_can_enter_its_result_during_the_ceremony(lessons):
    room = paper_crews(lessons)
    stages.go(room, "ceremony")
    finish(room, first(room), "won")
    assert all_tables(room)[0].levels_won == [1]


def test_undoing_a_mistaken_win_locks_the_next_mission_again(lessons):
    room = paper_crews(lessons)
    attempt(room, first(room), "won")
    take_back.undo(room, first(room), tap(room))
    assert room.crew(first(room)).unlocked == 1


def test_a_crew_cannot_inherit_anothers_results(lessons):
    room = paper_crews(lessons)
    attempt(room, first(room), "won")
    with refused("crews.already_flown", room):
        crews.give(room, first(room), None)
