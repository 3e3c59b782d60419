"""Any tabletop game, through a lesson."""

import pytest

from tests.lesson.rooms import first, lesson, match, pass_time, refused, restarted, tap
from tests.packs.spreadsheets import read_pack
from workshop.catalog import BOXES
from workshop.exports.rows import rows
from workshop.exports.snapshot import snapshot
from workshop.lesson import stages
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes import ceremony, standings
from workshop.lesson.players import people, tables
from workshop.lesson.playing import play, take_back
from workshop.print.handouts.certificates import honours
from workshop.rules.text import Text
from workshop.storage.opening import sole_use


@pytest.fixture
def start(tmp_path):
    def begin(*seated, pack=None, **options):
        room = lesson(Lessons(store, BOXES), game="scoreboard", minutes=20, options={"scoreboard": options})
        if pack:
            room.use_pack("scoreboard", pack)
        for number, names in enumerate(seated, 1):
            people.add_by_name(room, tables.numbered(room, number), names.split())
        stages.go(room, "play")
        return room

    with sole_use(tmp_path) as store:
        yield begin


def enter(room, do, table=1, decision=None, id=None, **fields):
    table = room.lesson.table(table)
    submission = play.Submission(id, decision or room.latest(table).decision)
    play.submit(room, table, submission, {"do": do, **fields})


def test_it_is_played_on_paper_whatever_the_form_said(start):
    room = start("Ann Bo")
    assert (room.lesson.settings.mode, first(room).mode) == ("paper", "paper")


def test_quick_taps_all_count_and_a_tap_sent_twice_counts_once(start):
    room = start("Ann Bo")
    seen = match(room).decision
    for id in "abbc":
        enter(room, "score", decision=seen, id=id, seat=1, points=1)
    enter(room, "next_round", decision=seen, id="d")
    with refused("play.stale", room):
        enter(room, "next_round", decision=seen, id="e")
    assert (match(restarted(room)).state.scores, match(room).state.round) == ((0, 3), 2)


@pytest.mark.parametrize("points", [0, 10_000, -10_000])
def test_points_out_of_range_are_refused(start, points):
    room = start("Ann")
    with refused("scoreboard.no.such_points", room):
        enter(room, "score", points=points)


def test_the_clock_calls_the_last_round_and_a_stopped_table_enters_its_last_points(start):
    room = start("Ann Bo Cy", "Di")
    pass_time(room, 15 * 60)
    with refused("scoreboard.no.more_rounds", room):
        enter(room, "next_round")
    stages.go(room, "ceremony")
    enter(room, "score", seat=2, points=7)
    enter(room, "score", seat=0, points=70)
    take_back.undo(room, first(room), tap(room))
    enter(room, "finish")
    assert [player.name for player in ceremony.speakers(room, first(room))] == ["Ann", "Bo"]
    assert [(row.player, row.score, row.outcome) for row in rows(snapshot(room))][1:3] == [
        ("Bo", 0, "lost"),
        ("Cy", 7, "won"),
    ]


def test_only_the_best_team_wins_and_a_latecomer_shares_its_score(start):
    room = start("Ann Bo", "Cy Di", scoring="team")
    enter(room, "score", points=5)
    enter(room, "score", table=2, points=9)
    people.add_by_name(room, room.lesson.table(2), ["Ed"])
    play.deal_in(room, room.members(room.lesson.table(2))[-1])
    stages.go(room, "debrief")
    results = standings.lesson_results(room)
    assert [(table.place, table.team_score) for table in results.tables] == [(2, 5), (1, 9)]
    assert [(honour.name, honour.score) for honour in honours(results)] == [("Cy", 9), ("Di", 9), ("Ed", 9)]


def test_her_own_events_are_revealed_in_order_and_begin_again(start):
    game, pack = read_pack("事件清單\n名稱;說明\n停電;跳過一回合\n\n豐收;\n".encode("cp950"), "events.csv")
    assert (game, pack.events[0].about) == ("scoreboard", Text("跳過一回合", "跳過一回合"))
    room = start("Ann", pack=pack)
    enter(room, "next_round")
    enter(room, "next_round")
    assert [fact.event for fact in match(room).happened() if fact.headline] == [0, 1, 0]


def test_shuffled_events_are_alike_at_every_table_and_none_means_none(start):
    one, other = (each.state.events for each in start("Ann", "Bo", events="shuffled").matches.values())
    assert one == other and sorted(one) == list(range(6))
    assert not any(fact.headline for fact in match(start("Ann", events="none")).happened())
