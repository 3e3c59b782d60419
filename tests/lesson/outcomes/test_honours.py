from collections import Counter, defaultdict

import pytest

from tests.exports.lessons import deal, enter, new_lesson, play_on, seat, take_back
from tests.lesson.rooms import all_tables, games
from workshop.lesson import stages
from workshop.lesson.outcomes import ceremony
from workshop.lesson.players import people
from workshop.lesson.playing import crews, dealing, play
from workshop.rules.expedition.facts import TaskPicked
from workshop.rules.village.facts import Started

NAMES = ("Ann", "Bo", "Cy", "Di")


def honours(room):
    (results,) = all_tables(room)
    return {results.entrant(each.player).name: (each.feat, each.n, each.most) for each in results.honours}


def test_a_paper_table_is_honoured_for_its_closings(lessons):
    room = new_lesson(lessons)
    with room.changing():
        dealing.begin(room, table := seat(room, 1, NAMES, mode="paper"))
        for project, sums in ("bus", [9, 1, 5, 0]), ("osm", [9, 1, 0, 0]), ("join", [0, 0, 0, 9]):
            enter(room, table, do="close", project=project, initiator=0, sums=sums, confirmed=True)
        take_back(room, table)
        assert honours(room) == {}
        stages.go(room, "debrief")
    assert honours(room) == {
        "Bo": ("helper", 2, True),
        "Cy": ("best", 1, False),
        "Ann": ("founder", 2, True),
    }
    assert all_tables(room)[0].games[0].podium == [(1, 0), (2, 2), (3, 1)]


@pytest.mark.parametrize(
    ("game", "feat", "fact", "honoured"),
    [
        ("village", "starter", Started, set(NAMES)),
        ("expedition", "volunteer", TaskPicked, {"Bo", "Cy"}),  # too short to have a feat for each
    ],
)
def test_honours_are_true_and_spread_and_not_for_a_stand_in_or_the_removed(
    lessons, game, feat, fact, honoured
):
    room = new_lesson(lessons)
    table = seat(room, 1, NAMES, game)
    if game == "expedition":
        crews.get_or_create(room, table)
    ann, bo, *_ = room.members(table)
    people.stand_in(room, ann, on=True)
    deal(room, table, "one", 9 * (game == "expedition"))
    play_on(room, table, 12)
    people.stand_in(room, ann, on=False)
    play_on(room, table, 150)
    play.stop(room, table)
    (played,) = games(room)
    counts, in_person = defaultdict(Counter), defaultdict(Counter)
    for step, number, measure in room.boxes[game].feats.deeds(played):
        counts[measure][NAMES[number]] += 1
        in_person[measure][NAMES[number]] += NAMES[number] != "Ann" or step > 12
    assert sum(counts[feat].values()) == sum(isinstance(each, fact) for each in played.happened) > 0
    assert in_person[feat]["Ann"] == counts[feat]["Ann"] - 1
    assert set(honours(room)) == honoured
    for name, (given, n, most) in honours(room).items():
        assert n == in_person[given][name]
        assert most == ([m for m in counts[given].values() if m >= n] == [n])
    people.remove(room, bo)
    assert set(honours(room)) == honoured - {"Bo"} | {"Di"}


def test_with_hidden_scores_a_table_waits_for_its_slide(lessons):
    room = new_lesson(lessons, hide_scores=True)
    tables = [seat(room, number, [f"{name}{number}" for name in NAMES]) for number in (1, 2)]
    for table in tables:
        deal(room, table, "one")
    stages.go(room, "ceremony")
    for slide, secret in enumerate(([True, True], [False, True], [False, False])):
        stages.show_slide(room, slide)
        assert [ceremony.is_kept_secret(room, table) for table in tables] == secret
