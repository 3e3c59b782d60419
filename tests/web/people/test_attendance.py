"""The gradebook says who came and what they answered, whatever numbers were typed."""

import pytest

from tests.web.in_class import HOUR, done, name_of, reason

ABSENT, RIGHT, WRONG = {"Attendance": "Absent"}, 1, 0  # the choices are of the Village's first question


@pytest.fixture
def laptop(laptop):
    laptop.add_class(9)
    return laptop.lesson(table_size=4)


def answered(right):
    return {"Attendance": "Present", "Pre-test (of 1)": str(right)}


def attendance(laptop):
    return {n: row["Class 7A Attendance"] for n, row in laptop.gradebook().items()}


def present(laptop):
    return [n for n, mark in attendance(laptop).items() if mark == "Present"]


def test_a_wrong_number_that_is_given_back_leaves_no_trace(laptop):
    laptop.do("questions/ask", question=1)
    six = laptop.seat(8)[8]
    six.do("answer", question=1, choice=WRONG)
    six.do("leave")
    six.join(6)
    six.do("answer", question=1, choice=RIGHT)
    assert (laptop.marks(8), laptop.marks(6)) == (ABSENT, answered(1))
    assert f"8. <bdi>{name_of(8)}</bdi>" in laptop.shows().partition('class="absent"')[2].partition("</p>")[0]
    laptop.do("questions/show", question=1)
    assert "1 answer" in laptop.projector()


@pytest.mark.parametrize("asks_first", [False, True])
def test_the_numbers_owner_then_starts_afresh(laptop, asks_first):
    laptop.do("questions/ask", question=1)
    six, eight = laptop.seat(8)[8], laptop.device()
    six.do("answer", question=1, choice=WRONG)
    if asks_first:
        assert eight.join(8) is None
    six.do("leave")
    six.join(6)
    assert laptop.let_in(eight) if asks_first else eight.join(8)
    assert laptop.gradebook()[8].get("Class 7A Pre-test (of 1)", "") == ""
    eight.do("answer", question=1, choice=RIGHT)
    assert laptop.marks(8) == answered(1)


def test_one_who_leaves_by_mistake_gets_her_answers_back(laptop):
    laptop.do("questions/ask", question=1)
    six = laptop.seat(6)[6]
    six.do("answer", question=1, choice=RIGHT)
    six.do("leave")
    six.join(6)
    assert laptop.marks(6) == answered(1)


def played_as_eight(laptop):
    """Student 6 answers and plays as 8, leaves, and joins as herself."""
    laptop.do("questions/ask", question=1)
    devices = laptop.seat(8, 1, 2)
    devices[8].do("answer", question=1, choice=RIGHT)
    laptop.do("stage", stage="play")
    devices[8].take_turn()
    devices[8].do("leave")
    devices[8].join(6)
    assert f"played as 8. {name_of(8)} has now joined as 6. {name_of(6)}" in laptop.shows()
    return devices[8]


def is_sixes(laptop):
    assert laptop.marks(6).items() >= (answered(1) | {"Turns taken": "1"}).items()
    assert [row["number"] for row in laptop.rows() if row["table"] == "1"] == ["6", "1", "2"]
    assert "has now joined as" not in laptop.shows()


@pytest.mark.parametrize("later", [0, 2 * HOUR])
@pytest.mark.parametrize("way", ["asked", "corrected"])
def test_a_wrong_number_that_was_played_under_goes_to_the_right_student(laptop, way, later):
    six = played_as_eight(laptop).player
    laptop.restart(after=later)
    if way == "asked":
        assert "has now joined as" in laptop.shows()
        laptop.do(f"players/{six.id}/follows", same="true")
    else:
        laptop.do("attendance/number", typed=8, meant=6)
    is_sixes(laptop)
    assert laptop.marks(8) == ABSENT


def test_the_numbers_owner_who_is_waiting_meanwhile_gets_nothing_of_hers(laptop):
    six, eight = played_as_eight(laptop).player, laptop.device()
    assert eight.join(8) is None
    assert "may have been typed by mistake" in laptop.shows()
    laptop.do(f"players/{six.id}/follows", same="true")
    assert laptop.let_in(eight).number == 8
    assert laptop.marks(6)["Turns taken"] == "1"
    assert laptop.marks(8).get("Turns taken", "0") == "0"
    assert "Pre-test (of 1)" not in laptop.marks(8)


def test_one_who_comes_back_from_a_break_under_her_own_number_can_be_made_one_student(laptop):
    laptop.do("questions/ask", question=1)
    devices = laptop.seat(8, 1, 2)
    devices[8].do("answer", question=1, choice=RIGHT)
    laptop.do("stage", stage="play")
    devices[8].take_turn()
    laptop.restart(after=HOUR)
    laptop.device().join(6)
    laptop.press_yellow()
    laptop.do("attendance/number", typed=8, meant=6, one_student="on")
    assert laptop.marks(8) == ABSENT
    is_sixes(laptop)


def test_two_students_who_took_turns_on_a_device_both_came(laptop):
    laptop.do(f"players/{played_as_eight(laptop).player.id}/follows", same="false")
    assert present(laptop) == [1, 2, 6, 8]
    assert laptop.marks(8)["Turns taken"] == "1"


def test_nobody_is_asked_who_was_who_once_both_are_back(laptop):
    device = played_as_eight(laptop)
    device.join(8, another=True)
    assert "has now joined as" not in laptop.shows()
    laptop.do("attendance/number", typed=8, meant=9)
    assert present(laptop) == [1, 2, 6, 9]


@pytest.mark.parametrize("way", ["leaves", "is removed"])
@pytest.mark.parametrize("dealt_in", [False, True])
def test_a_friend_who_was_only_added_to_a_phone_is_absent(laptop, way, dealt_in):
    devices = laptop.seat(1, 2, 3)
    friend = devices[1].join(9, another=True)
    if dealt_in:
        laptop.do("stage", stage="play")
    devices[1].do("leave") if way == "leaves" else laptop.do(f"players/{friend.id}/remove")
    laptop.do("stage", stage="play")
    laptop.do("stage", stage="ceremony")
    assert present(laptop) == [1, 2, 3]
    assert laptop.marks(9) == ABSENT
    assert "9" not in [row["number"] for row in laptop.rows()]


def test_one_who_is_unticked_and_then_really_arrives_is_present(laptop):
    devices = laptop.seat(1, 2, 3, 4)
    laptop.do("stage", stage="play")
    laptop.do("attendance", present=[1, 2, 3])
    assert present(laptop) == [1, 2, 3]
    late = laptop.device()
    assert late.join(4) is None
    laptop.let_in(late)
    assert present(laptop) == [1, 2, 3, 4]
    assert devices[4].ask("here").status_code == 403


def test_one_without_a_device_is_present_on_the_teachers_word(laptop):
    laptop.do("attendance", present=[5])
    laptop.restart(after=HOUR)
    assert present(laptop) == [5]


def test_a_transfer_is_not_absent_from_the_lessons_before_she_came(laptop):
    laptop.seat(1, 2, 3)
    laptop.do("stage", stage="play")
    done(laptop.teacher.post("/console/classes/1/students", data={"number": 10, "name": name_of(10)}))
    laptop.do("attendance", present=[1, 2, 3, 4])  # a later correction does not change that
    assert (attendance(laptop)[9], attendance(laptop)[10]) == ("Absent", "Not in the class yet")
    laptop.lesson(name="Next").seat(1, 2, 3)
    laptop.do("stage", stage="play")
    assert laptop.marks(10) == ABSENT
    assert "37%" in laptop.teacher.read("/console/classes/compare")  # 7 of 19


def test_one_who_leaves_after_playing_came_and_one_who_is_removed_is_marked(laptop):
    devices = laptop.seat(1, 2, 3)
    laptop.do("stage", stage="play")
    for number in (1, 2):
        devices[number].take_turn()
    devices[1].do("leave")
    laptop.do(f"players/{devices[2].player.id}/remove")
    assert [attendance(laptop)[n] for n in (1, 2, 3)] == ["Present", "Removed", "Present"]
    assert [row["player"] for row in laptop.rows()] == [name_of(1), "Player 2", name_of(3)]
    laptop.do(f"players/{devices[2].player.id}/let-back")
    assert present(laptop) == [1, 2, 3]


def test_two_who_typed_each_others_numbers_swap(laptop):
    laptop.do("questions/ask", question=1)
    devices = laptop.seat(1, 2)
    devices[1].do("answer", question=1, choice=RIGHT)
    devices[2].do("answer", question=1, choice=WRONG)
    laptop.do("attendance/number", typed=1, meant=2)
    assert (laptop.marks(1), laptop.marks(2)) == (answered(0), answered(1))


def test_a_class_that_only_tried_the_door_last_week_has_not_attended(laptop):
    laptop.seat(1, 2, 9)
    laptop.restart(after=HOUR)
    laptop.seat(1, 2, 3)
    laptop.do("stage", stage="play")
    assert present(laptop) == [1, 2, 3]


def test_a_swap_says_so_and_is_not_undone_by_a_stale_page(laptop):
    players = {n: device.player for n, device in laptop.seat(6, 8).items()}
    swap = {"typed": 6, "meant": 8, "corrections": 0}
    assert "Numbers 6 and 8 have swapped" in laptop.do("attendance/number", **swap).text
    assert reason(laptop.ask("attendance/number", **swap)) == "roll.corrected_meanwhile"
    assert (players[6].number, players[8].number) == (8, 6)
