"""Marks, weights and overruled grades, through the pages' own routes."""

import re

import pytest

from tests.web.in_class import DAY, done, laptop_in, name_of, reason
from workshop.model import questions

BOOK = "/console/classes/1/gradebook"
WRITTEN = 7  # the Village's question


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    """1, 2 and 3 got 5, 4 and 3 of the post-test right, and wrote. 4 was absent."""
    with laptop_in(tmp_path, monkeypatch) as laptop:
        laptop.add_class(4)
        laptop.lesson(name="Week 3", game="village")
        laptop.devices = laptop.seat(1, 2, 3)
        laptop.do("stage", stage="play")
        for device in sorted(laptop.devices.values(), key=lambda device: device.player.seat):
            device.take_turn()
        for stage in ("ceremony", "debrief"):
            laptop.do("stage", stage=stage)
        laptop.do("questions/ask")
        for number, device in laptop.devices.items():
            for question in questions.of(laptop.room.lesson)[:5]:
                device.do(
                    "answer", question=question.id, choice=(question.right + (question.id < number)) % 4
                )
            device.do("answer", question=WRITTEN, text=f"Words of {number}")
        yield laptop


def row(laptop, number):
    return list(laptop.gradebook()[number].values())[-5:]


def answers(laptop):
    return re.findall(r'data-url="([^"]+)"', laptop.teacher.get(f"{BOOK}/answers").text)


def put(laptop, url, value, was=None):
    return laptop.teacher.post(url, data={"value": value} | ({} if was is None else {"was": f"value={was}"}))


def weigh(laptop, concepts, reflection, taking_part, **more):
    shares = {"concepts": concepts, "reflection": reflection, "taking_part": taking_part}
    return laptop.teacher.post(f"{BOOK}/weights", data=shares | more)


def test_what_is_missing_is_flagged_and_is_no_zero(laptop):
    assert row(laptop, 2) == ["80", "80", "", "80", "Week 3: not marked yet"]
    assert row(laptop, 4) == ["", "", "", "", "Week 3: absent"]
    done(put(laptop, answers(laptop)[1], 2))
    assert row(laptop, 2) == ["72", "80", "60", "80", ""]
    for column, value in (("after", "５"), (WRITTEN, 3)):
        laptop.do(f"marks/4/{column}", value=value)
    assert row(laptop, 4) == ["90", "100", "80", "", "Week 3: work made up, but no level for taking part"]
    laptop.do("marks/4/taking-part", value=0)
    assert row(laptop, 4) == ["72", "100", "80", "0", ""]
    laptop.do("marks/counts", counts="false")
    assert row(laptop, 4)[0] == "" and "No lesson counts" in row(laptop, 4)[4]


@pytest.mark.parametrize(
    ("game", "mode"), [("village", "phones"), ("expedition", "phones"), ("scoreboard", "paper")]
)
def test_one_who_made_no_move_gets_no_level_for_taking_part(laptop, game, mode):
    laptop.do("marks/counts", counts="false")
    laptop.lesson(name="Week 4", game=game, mode=mode)
    laptop.seat(1, 2, 3)
    laptop.do("tables/even-out")
    for stage in ("play", "ceremony"):
        laptop.do("stage", stage=stage)
    assert row(laptop, 1)[:4] == ["", "", "", ""] and "Week 4: no moves on record" in row(laptop, 1)[4]
    laptop.do("marks/1/taking-part", value=4)
    assert row(laptop, 1)[0] == "100" and "no moves" not in row(laptop, 1)[4]
    assert "from only 20% of the work" in laptop.teacher.read(BOOK)


def test_a_changed_answer_is_unmarked_and_its_old_words_take_no_mark(laptop):
    done(put(laptop, url := answers(laptop)[0], 4))
    laptop.devices[1].do("answer", question=WRITTEN, text="Other words")
    assert reason(put(laptop, url, 3)) == "questions.refused.changed"
    laptop.restart()
    assert row(laptop, 1)[2:] == ["", "80", "Week 3: not marked yet"]


def test_a_stale_page_undoes_no_newer_mark(laptop):
    for url in (answers(laptop)[0], f"{laptop.console}/marks/1/after", f"{BOOK}/grades/1"):
        done(put(laptop, url, 4, was=""))
        done(put(laptop, url, 4, was=""))  # sent twice
        assert reason(put(laptop, url, 1, was="")) == "form.changed_meanwhile"
        assert reason(put(laptop, url, "", was=2)) == "form.changed_meanwhile"
    done(weigh(laptop, 50, 30, 20))
    stale = weigh(laptop, 40, 30, 30, was="concepts=40&reflection=40&taking_part=20")
    assert reason(stale) == "form.changed_meanwhile"
    assert row(laptop, 1) == ["4", "80", "100", "80", "Overruled by the teacher"]
    done(put(laptop, f"{BOOK}/grades/1", "", was=4))
    assert row(laptop, 1)[0] == "86"


def test_bad_numbers_are_refused_with_the_limit(laptop):
    before, marks = laptop.gradebook(), f"{laptop.console}/marks"
    for url, most in ((answers(laptop)[0], 4), (f"{marks}/1/after", 5), (f"{BOOK}/grades/1", 100)):
        for value in (most + 1, -1, 2.5, "A", "9" * 5000):
            assert f"from 0 to {most}," in put(laptop, url, value).text
    assert reason(put(laptop, f"{marks}/9/after", 1)) == "classes.no_such_student"
    assert reason(put(laptop, f"{marks}/1/6", 1)) == "questions.refused.no_such"
    assert "add up to 110%" in weigh(laptop, 50, 40, 20).text
    assert laptop.gradebook() == before


def test_marks_follow_a_corrected_number_and_outlast_the_year(laptop):
    done(put(laptop, answers(laptop)[0], 1))
    laptop.do("attendance/number", typed=1, meant=4)
    assert (row(laptop, 1)[0], row(laptop, 4)[:4]) == ("", ["72", "100", "40", "80"])
    laptop.do("marks/2/after", value=1)
    done(put(laptop, f"{BOOK}/grades/3", 61))
    done(weigh(laptop, 60, 20, 20))
    done(laptop.teacher.post("/console/classes/1/students/3", data={"number": 9, "name": name_of(3)}))
    before = laptop.gradebook()
    assert [before[n]["Grade"] for n in (2, 4, 9)] == ["35", "84", "61"]
    text = "\n".join(f"{n}\t{cells['Name']}" for n, cells in before.items())
    draft = laptop.teacher.post("/console/classes/preview", data={"text": text}).location.split("=")[1]
    done(laptop.teacher.post("/console/classes", data={"draft": draft, "save": 0, "name.0": "801"}))
    done(laptop.teacher.post("/console/classes/1/put-away", data={"away": "true"}))
    laptop.restart(after=200 * DAY)
    assert laptop.gradebook() == before


def test_a_deleted_students_marks_are_erased(laptop):
    for number in (1, 4):
        laptop.do(f"marks/{number}/after", value=2)
        done(put(laptop, f"{BOOK}/grades/{number}", 50))
    done(laptop.teacher.post("/console/classes/1/students/4/delete"))
    assert list(laptop.store.lesson(laptop.code).marking.sheets) == [1]
    assert laptop.store.school_class(1).overruled == ((1, 50),)


def test_only_the_pages_that_cover_them_hold_written_answers(laptop):
    assert not any("Words of" in laptop.teacher.read(BOOK + path) for path in ("", "/marks"))
    assert reason(laptop.devices[1].post(answers(laptop)[0], data={"value": 4})) == "console.locked"
