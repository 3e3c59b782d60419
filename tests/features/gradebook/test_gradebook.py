import io
from html import escape

import openpyxl
import pytest
from msgspec.structs import replace

from tests.clients import Facilitator
from tests.exports.lessons import deal, enter, hall_in, new_lesson, play_on, seat
from tests.exports.reading import csv_rows
from tests.lesson.rooms import bot_move
from tests.server import running
from workshop.catalog import BOXES
from workshop.exports.rows import results_csv
from workshop.exports.stored import stored_snapshot
from workshop.features.gradebook.comparison import Ratio, compare
from workshop.features.gradebook.gradebook import gradebook
from workshop.features.questions import asking
from workshop.lesson import stages
from workshop.lesson.players import joining, people, tables
from workshop.lesson.playing import crews, dealing, play, take_back
from workshop.model.classes import SchoolClass, Student
from workshop.model.history import Renumbered
from workshop.model.lesson import Enrolment
from workshop.rules.game import Timeout
from workshop.rules.village import facts, paper

NAMES = ("=1+1", "<b>王小明</b>", "Cy", "Di", "Absent")
TURNS, TIMED_OUT = "gradebook.turns", "gradebook.timed_out"


@pytest.fixture
def lessons(tmp_path):
    with hall_in(tmp_path / "data") as lessons:
        yield lessons


def enrol(room, day="2026-03-02"):
    """Its players become the class's students, in the order in which they joined."""
    with room.changing() as lesson:
        students = tuple(Student(10 + n, 2 * n + 1, name) for n, name in enumerate(NAMES))
        school_class = (room.store.classes() or [room.store.add_class(SchoolClass(0, "@7A", students))])[0]
        lesson.settings, lesson.played_on = replace(lesson.settings, school_class=school_class.id), day
        for player, student in zip(lesson.players.values(), students, strict=False):
            player.enrolment = Enrolment(student.id, student.number, student.name)
            lesson.history.append(Renumbered(player.id, student.id))
    return school_class


def counts(room):
    school_class = enrol(room)
    (taught,) = gradebook(room.store, BOXES, school_class.id).lessons
    return [taught.mark(student).counts for student in school_class.students]


def play_a_round(room, table):
    def rounds():
        return sum(isinstance(fact, facts.EventRevealed) for fact in room.live(table).happened())

    before = rounds()
    while rounds() == before:
        play_on(room, table, 1)


def test_a_turn_belongs_to_whoever_took_it(lessons):
    room = new_lesson(lessons, options={})  # in turn
    table = seat(room, 1, ["Al", "Bo", "Cy"])
    _, bo, cy = room.members(table)
    deal(room, table, "one")
    play_a_round(room, table)
    people.stand_in(room, bo, True)
    people.leave(room, cy)
    tables.take_free_seat(room, joining.by_name(room, "Di", "phone of Di", 1), 2)
    play_a_round(room, table)
    play_a_round(room, table)
    play.call(room, table, Timeout())  # Al's
    play.call(room, table, Timeout())  # the stand-in's
    people.stand_in(room, bo, False)
    play.call(room, table, Timeout())  # Di's, which is taken back
    take_back.undo(room, table, play.Submission(None, room.live(table).decision, facilitator=True))
    *players, absent = counts(room)
    assert [(each[TURNS], each[TIMED_OUT]) for each in players] == [(3, 1), (1, 0), (1, 0), (2, 0)]
    assert absent == {}


def test_moves_that_are_played_again_stay_their_makers(lessons):
    room = new_lesson(lessons, options={})
    table = seat(room, 1, ["Al", "Bo", "Cy"])
    deal(room, table, "one")
    stages.call_last_round(room)
    while room.live(table).wait.seats == (0,):
        play_on(room, table, 1)
    people.stand_in(room, room.members(table)[0], True)
    play_on(room, table, 1)
    stages.withdraw_last_round(room)
    assert counts(room)[0][TURNS] == 1


def test_the_village_counts_each_project_once_and_help_only_to_others():
    steps = [
        [facts.Started(0, "map", "c", "job", 1)],
        [facts.Recruited(0, "map", "c", "job"), facts.Recruited(1, "map", "c", "job")],
        [facts.Recruited(1, "map", "c", "job")],
        [facts.TokenMoved(0, "map", "job", 0, 0, 1, 2), facts.TokenMoved(0, "map", "job", 1, 1, -1, 1)],
        [facts.TokenMoved(0, "map", "job", 1, 1, 1, 2), facts.TokenMoved(1, "map", "job", 1, 1, 1, 3)],
    ]
    deeds = BOXES["village"].participation.deeds("phones", steps)
    assert [(step, seat, measure.split(".")[-1]) for step, seat, measure in deeds] == [
        (0, 0, "started"),
        (1, 1, "joined"),
        (4, 0, "helped"),
        (4, 1, "helped"),
    ]


def test_a_card_that_the_timer_played_is_no_turn_taken(lessons):
    room = new_lesson(lessons)
    with room.changing():
        table = seat(room, 1, ["Al", "Bo", "Cy"], "expedition")
        crews.get_or_create(room, table)
        deal(room, table, "three", level=1)
        while room.live(table):
            room.stopwatches.pop(table.number, None)
            timed_out = room.live(table).wait.seats == (0,)
            play.make(room, table, Timeout() if timed_out else bot_move(room, table))
    al, bo, *_ = counts(room)
    assert al[TURNS] == bo[TIMED_OUT] == 0 and al[TIMED_OUT] == bo[TURNS] > 0
    assert al["expedition.measure.missions"] == 1


def test_paper_tells_no_turns_so_they_are_blank_and_not_zero(lessons):
    room = new_lesson(lessons)
    with room.changing():
        table = seat(room, 1, ["Al", "Bo", "Cy"], "expedition", "paper")
        for entry in ("lost", "won"):
            dealing.begin(room, table)
            enter(room, table, do=entry)
        tables.set_game(room, table, "village", "paper")
        dealing.begin(room, table)
        project = room.live(table).view(None).projects[0]
        play.make(room, table, paper.Close(project, 0, (2, 3, 0), confirmed=True))
    assert [list(each.values()) for each in counts(room)[:3]] == [[2, 1, 1, 0], [2, 1, 0, 1], [2, 1, 0, 0]]


def answered(lessons, name, day, round, choices):
    room = new_lesson(lessons, name)
    table = seat(room, 1, ["Al", "Bo", "Cy", "Di"][: len(choices)])
    deal(room, table, "one")
    play_a_round(room, table)
    room.lesson.clock.stage = "join" if round == "before" else "debrief"
    asking.put(room)
    for player, choice in zip(room.members(table), choices, strict=True):
        asking.answer(room, player, 1, choice, "")
    if round == "after":
        asking.answer(room, room.members(table)[0], 6, 3, "")
        asking.answer(room, room.members(table)[0], 7, None, "=HYPERLINK(1)<script>")
    enrol(room, day)
    return room


def test_a_unit_on_screen_in_spreadsheets_and_compared(lessons, tmp_path):
    answered(lessons, "Week 3", "2026-03-16", "after", [1, 1, 0])
    first = answered(lessons, "Week 1", "2026-03-02", "before", [0, 1, 2, 3])
    people.remove(first, first.members(first.lesson.tables[1])[3])
    school_class = enrol(new_lesson(lessons, "Prepared"))
    (standing,) = compare(lessons.store)
    assert (standing.lessons, standing.attendance) == (2, Ratio(7, 10))
    assert (standing.overall.before, standing.overall.after, standing.overall.change) == (
        Ratio(1, 4),
        Ratio(2, 3),
        42,
    )
    row = csv_rows(results_csv(stored_snapshot(BOXES, tmp_path / "data", first.code)))[1]
    assert list(row.items())[-5:] == [
        ("record", ""),
        ("class", "'@7A"),
        ("date", "2026-03-02"),
        ("number", "3"),
        ("place", ""),
    ]

    url = f"/console/classes/{school_class.id}/gradebook"
    with running(tmp_path / "data") as server:
        teacher = Facilitator(server)
        page, rows = teacher.get(f"{url}/counts").text, csv_rows(teacher.get(f"{url}.csv").content)
        marks, answers, grades = openpyxl.load_workbook(io.BytesIO(teacher.get(f"{url}.xlsx").content))
        assert "+42" in teacher.get("/console/classes/compare").text
        assert (
            teacher.get("/console/classes/99/gradebook").headers["Workshop-Reason"] == "classes.no_such_class"
        )
    assert all(escape(text) in page and text not in page for text in (NAMES[1], "(1)<script>"))
    assert [(row["No."], row["2026-03-02 Week 1 Attendance"]) for row in rows[2:]] == [
        ("5", "Present"),
        ("7", "Removed"),
        ("9", "Absent"),
    ]
    assert [row["2026-03-16 Week 3 Post-test (of 1)"] for row in rows] == ["1", "1", "0", "", ""]
    assert [*rows[0].values()][:4] == ["'@7A", "1", "'=1+1", "2"]
    assert [*rows[0].values()][-7:-5] == ["4", "'=HYPERLINK(1)<script>"]
    assert list(marks.values)[1][-8:-5] == (1, 4, "=HYPERLINK(1)<script>")
    assert list(grades.values)[1:] == [(*row[:3], *row[-5:]) for row in marks.values][1:]
    assert grades.parent.active is grades
    assert [row[-1] for row in answers.values][1:3] == [0, 1]
    assert {cell.data_type for sheet in (marks, answers, grades) for row in sheet for cell in row} == {
        "s",
        "n",
    }
