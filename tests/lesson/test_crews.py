from tests.lesson.rooms import first, join, lesson, refused, restarted
from workshop.lesson import crews, dealing, play, stages, standings
from workshop.rules.record import read_move


def finish(room, table, outcome):
    play.make(room, table, read_move(room.rules_at(table), {"do": outcome}))


def paper_crews(hall, count=1):
    room = lesson(hall, game="expedition", mode="paper")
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


def test_success_unlocks_the_next_mission_and_failure_offers_the_same(hall):
    room = paper_crews(hall)
    attempt(room, first(room), "won", "lost", "won")
    assert [lineup.level for lineup in first(room).lineups] == [1, 2, 2]
    assert restarted(room).crew(first(room)).unlocked == 3
    with refused("crews.locked", room):
        dealing.next_game(room, first(room), 4)


def test_replaying_or_abandoning_never_lowers_progress(hall):
    room = paper_crews(hall)
    attempt(room, first(room), "won", "won")
    dealing.next_game(room, first(room), 1)
    attempt(room, first(room), "won")
    dealing.next_game(room, first(room))
    play.stop(room, first(room))
    assert [result.cause for result in room.results(first(room))][-1] == "abandoned"
    assert (room.crew(first(room)).unlocked, crews.offered_level(room, first(room))) == (3, 2)


def test_after_the_last_mission_it_is_offered_again(hall):
    room = paper_crews(hall)
    attempt(room, first(room), "lost")
    crews.unlock(room, room.crew(first(room)), 40)
    dealing.next_game(room, first(room), 40)
    attempt(room, first(room), "won")
    assert crews.offered_level(room, first(room)) == 40
    crews.reset(room, room.crew(first(room)))
    assert crews.offered_level(room, first(room)) == 1


def test_a_crew_outlasts_its_lesson(hall):
    room = paper_crews(hall)
    attempt(room, first(room), "won", "won")
    hall.delete(room.code)
    later = lesson(hall, 3, game="expedition")
    (crew,) = hall.store.crews()
    crews.give(later, first(later), crew)
    stages.go(later, "play")
    assert first(later).lineups[0].level == 3


def test_crews_rank_by_missions_then_the_highest_then_fewer_attempts(hall):
    room = paper_crews(hall, 5)
    one, two, three, four, five = list(room.lesson.tables.values())[:5]
    attempt(room, one, "won")
    attempt(room, two, "lost", "won")
    attempt(room, three, "lost", "lost", "won", "won")
    attempt(room, four, "lost")
    crews.unlock(room, room.crew(four), 9)
    dealing.next_game(room, four, 9)
    attempt(room, four, "won")
    attempt(room, five, "won")
    assert list(standings.places(room).values()) == [3, 5, 1, 2, 3]
