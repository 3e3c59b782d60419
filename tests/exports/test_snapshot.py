import json

import pytest
from msgspec.structs import replace

from tests.exports.lessons import PLAYERS, deal, hall_in, mixed_lesson, new_lesson, play_on, seat
from workshop.catalog import BOXES
from workshop.exports.rows import rows
from workshop.exports.snapshot import snapshot
from workshop.lesson.playing import dealing, play
from workshop.packs.records import read_record


@pytest.fixture
def lessons(tmp_path):
    with hall_in(tmp_path) as lessons:
        yield lessons


def tables_with_records(room):
    return sorted({row.table for row in rows(snapshot(room)) if row.record})


def test_only_games_on_phones_that_have_ended_have_records(lessons):
    room = mixed_lesson(lessons)
    taken = snapshot(room)
    assert [name.removeprefix(room.code) for name in taken.records] == [
        "-table-01-village-01.json",
        "-table-03-expedition-01.json",  # abandoned
        "-table-03-expedition-02.json",
    ]
    assert taken.waiting == 1
    assert not any("pack" in json.loads(record) for record in taken.records.values())


def test_records_replay_to_the_scores_despite_an_undo_and_a_stop(lessons):
    room = mixed_lesson(lessons)
    match = room.latest(room.lesson.tables[1])
    assert match.last_number > len(match.moves) and min(match.result.scores) > 0
    taken = snapshot(room)
    checked = [row for row in rows(taken) if row.record]
    assert len(checked) == 9
    for row in checked:
        record = read_record(BOXES, taken.records[row.record])
        replay = record.replay()
        result = record.game.result(replay.state)
        assert replay.refused is None
        assert result.scores[row.seat] == row.score
        assert (row.seat in result.winners) == (row.outcome == "won")
        assert result.over == (row.outcome != "abandoned")


@pytest.mark.parametrize(
    ("game", "options", "waits"),
    [
        ("village", {}, False),
        ("village", {"starter_projects": True}, False),
        ("village", {"same_deal": True}, True),
        ("village", {"same_events": True}, True),
        ("expedition", {}, False),
        ("expedition", {"same_deal": True}, True),
    ],
)
def test_a_record_waits_while_another_table_holds_the_same_cards(lessons, game, options, waits):
    room = new_lesson(lessons, options={game: options})
    first, second = (seat(room, number, PLAYERS[number], game) for number in (1, 2))
    for table in (first, second):
        dealing.begin(room, table)
    play.stop(room, first)
    assert tables_with_records(room) == ([] if waits else [1])
    play.stop(room, second)
    assert tables_with_records(room) == [1, 2]


def test_a_record_waits_for_a_game_with_its_seed(lessons):
    room = new_lesson(lessons)
    first, second = (seat(room, number, PLAYERS[number]) for number in (1, 2))
    for table in (first, second):
        deal(room, table, "the same")
    play.stop(room, first)
    assert (snapshot(room).records, snapshot(room).waiting) == ({}, 2)


def test_a_record_carries_own_cards(lessons):
    room = new_lesson(lessons)
    own = replace(room.packs["village"], projects=room.packs["village"].projects[:20])
    room.use_pack("village", own)
    table = seat(room, 1, PLAYERS[1])
    deal(room, table, "own")
    play_on(room, table, 10)
    play.stop(room, table)
    (data,) = snapshot(room).records.values()
    assert read_record(BOXES, data).pack == own
    assert read_record(BOXES, data).replay().state == room.latest(table).state
