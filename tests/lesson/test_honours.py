import pytest

from tests.exports.lessons import deal, enter, new_lesson, play_on, seat, take_back
from workshop.lesson import ceremony, crews, dealing, people, play, stages, standings
from workshop.rules.expedition.facts import TaskPicked
from workshop.rules.village.facts import Started

NAMES = ("Ann", "Bo", "Cy", "Di")


def honours(room, table):
    (results,) = standings.table_results(room, table, {})
    return {results.entrant(each.player).name: (each.feat, each.n, each.most) for each in results.honours}


def test_a_paper_table_is_honoured_for_its_closings(lessons):
    room = new_lesson(lessons)
    with room.changing():
        dealing.begin(room, table := seat(room, 1, NAMES, mode="paper"))
        for project, sums in ("bus", [9, 1, 5, 0]), ("osm", [9, 1, 0, 0]), ("join", [0, 0, 0, 9]):
            enter(room, table, do="close", project=project, initiator=0, sums=sums, confirmed=True)
        take_back(room, table)
        assert honours(room, table) == {}
        stages.go(room, "debrief")
    assert honours(room, table) == {
        "Bo": ("helper", 2, True),
        "Cy": ("best", 1, True),
        "Ann": ("founder", 2, True),
    }
    assert standings.all_tables(room)[0].games[0].podium == [(1, 0), (2, 2), (3, 1)]


@pytest.mark.parametrize(
    ("game", "feat", "fact"), [("village", "starter", Started), ("expedition", "volunteer", TaskPicked)]
)
def test_honours_are_true_and_spread_but_not_for_a_stand_in_or_a_removed_player(lessons, game, feat, fact):
    room = new_lesson(lessons)
    with room.changing():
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
    # The mission is too short to leave Di an honour while Bo has one.
    others = {"Cy", "Di"} if game == "village" else {"Cy"}
    assert set(honours(room, table)) == {"Bo", *others}
    (played,) = standings.table_games(room, table)
    counts = room.boxes[game].feats(played)
    assert sum(counts[feat].values()) == sum(isinstance(each, fact) for each in played.happened) > 0
    for name, (given, n, most) in honours(room, table).items():
        assert n == counts[given][NAMES.index(name)] and most == (n == max(counts[given].values()))
    people.remove(room, bo)
    assert set(honours(room, table)) == {"Cy", "Di"}


def test_with_hidden_scores_a_table_waits_for_its_slide(lessons):
    room = new_lesson(lessons, hide_scores=True)
    tables = [seat(room, number, [f"{name}{number}" for name in NAMES]) for number in (1, 2)]
    for table in tables:
        deal(room, table, "one")
    stages.go(room, "ceremony")
    for slide, secret in enumerate(([True, True], [False, True], [False, False])):
        stages.show_slide(room, slide)
        assert [ceremony.is_kept_secret(room, table) for table in tables] == secret
